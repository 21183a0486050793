/** Drawing a world on a canvas. */

import { Form } from "../wasm/carom_wasm.js";
import type { Body } from "./body.ts";
import { boxNumbers, choice, finite } from "./check.ts";
import type { Core } from "./core.ts";
import type { Global } from "./platform.ts";
import { Tape } from "./tape.ts";
import type { Box, Point, Vec2, YAxis } from "./types.ts";

/** The 2D context of a canvas, on screen or off. */
export type Context = Global<"CanvasRenderingContext2D" | "OffscreenCanvasRenderingContext2D">;

/** A transform as `context.setTransform` takes it. */
export type Matrix = [a: number, b: number, c: number, d: number, e: number, f: number];

/** The names that `data.color` may have besides those of CSS. They are the ones that the `carom` command paints with. */
const HUES = {
  red: "#f2626b",
  orange: "#f99b55",
  yellow: "#fad46b",
  green: "#56d1a8",
  blue: "#55acf0",
  violet: "#a58bf2",
};
const NAMED: Partial<Record<string, string>> = { ...HUES, white: "#f1ede4" };
const RAINBOW = Object.values(HUES);
const STILL = { fixed: "#4b5a63", kinematic: "#8fa2ab" };
const SHADE = "#00000059";
/** Pixels of the canvas: the radius below which a disc is too small to show its turning. */
const PLAIN_DISC = 9;

/** One shape, ready to draw in its body's frame. */
interface Figure {
  form: Form;
  path: Path2D;
  center: Vec2;
  radius: number;
  sensor: boolean;
  image: { name: string | undefined; placement: Matrix } | undefined;
}

interface Look {
  revision: number;
  color: string;
  figures: Figure[];
}

const looks = new WeakMap<object, Look>();

/** The transform that shows all of `view`, centred and as large as it fits, on a canvas of this size. */
export function fitView(view: Box<Point>, canvas: { width: number; height: number }, yAxis: YAxis = "up"): Matrix {
  const [left, low, right, high] = boxNumbers(view);
  const size = canvas as Partial<typeof canvas> | undefined;
  const [width, height] = [finite("width", size?.width as number), finite("height", size?.height as number)];
  const scale = Math.min(width / (right - left), height / (high - low));
  const down = choice("yAxis", yAxis, ["down", "up"]) ? -scale : scale;
  return [scale, 0, 0, down, (width - scale * (left + right)) / 2, (height - down * (low + high)) / 2];
}

/** How many pixels of the canvas a unit of the world takes. */
export function zoomOf(context: Context): number {
  const { a, b } = context.getTransform();
  return Math.hypot(a, b);
}

export function drawBodies<User>(
  core: Core<User>,
  context: Context,
  colorOf?: (body: Body<User>) => string | null | undefined,
): void {
  const zoom = zoomOf(context);
  const poses = core.drawnPoses.numbers;
  context.lineJoin = context.lineCap = "round";
  for (const body of core.bodies.all) {
    const chosen = colorOf?.(body);
    if (chosen === null) continue;
    const { color, figures } = lookOf(core, body);
    const [x = 0, y = 0, angle = 0] = [poses[3 * body.index], poses[3 * body.index + 1], poses[3 * body.index + 2]];
    context.fillStyle = chosen ?? color;
    const [first] = figures;
    if (first && figures.length === 1 && isSpeck(first, zoom)) {
      // There may be thousands of these, and a bare arc is the quickest thing that a canvas draws.
      context.beginPath();
      context.arc(x, y, first.radius, 0, 2 * Math.PI);
      context.fill();
      continue;
    }
    context.save();
    context.translate(x, y);
    context.rotate(angle);
    for (const figure of figures) drawFigure(core, context, figure, zoom);
    context.restore();
  }
}

function isSpeck({ form, center, radius, sensor }: Figure, zoom: number): boolean {
  return form === Form.Disc && !sensor && center[0] === 0 && center[1] === 0 && radius * zoom < PLAIN_DISC;
}

function drawFigure<User>(core: Core<User>, context: Context, figure: Figure, zoom: number): void {
  const { form, path, center, radius, image } = figure;
  const texture = image?.name === undefined ? undefined : core.gallery.get(image.name);
  if (image && texture) {
    context.save();
    context.clip(path);
    context.transform(...image.placement);
    context.drawImage(texture.canvas, 0, 0);
    context.restore();
  } else if (form === Form.Line || figure.sensor) {
    context.strokeStyle = context.fillStyle;
    context.lineWidth = 3 / zoom;
    context.stroke(path);
  } else {
    context.fill(path);
    context.strokeStyle = SHADE;
    context.lineWidth = 1 / zoom;
    context.stroke(path);
    if (form === Form.Disc && radius * zoom >= PLAIN_DISC) {
      context.lineWidth = radius / 3;
      context.beginPath();
      context.moveTo(center[0] + 0.55 * radius, center[1]);
      context.lineTo(center[0] + 0.56 * radius, center[1]);
      context.stroke();
    }
  }
}

function lookOf<User>(core: Core<User>, body: Body<User>): Look {
  let look = looks.get(body);
  if (look?.revision !== body.revision) {
    let shape = 0;
    const name = (index: number) => core.engine.image_name(body.index, body.generation, index);
    const figures = new Tape(core.engine.figures(body.index, body.generation)).list((tape) =>
      readFigure(tape, name(shape++)),
    );
    looks.set(body, (look = { revision: body.revision, color: ownColor(body), figures }));
  }
  return look;
}

function ownColor<User>({ data, type, index }: Body<User>): string {
  const color = (data as { color?: unknown } | null)?.color;
  if (typeof color === "string") return NAMED[color] ?? color;
  return type === "dynamic" ? (RAINBOW[index % RAINBOW.length] ?? SHADE) : STILL[type];
}

function readFigure(tape: Tape, name: string | undefined): Figure {
  const form = tape.choice([Form.Disc, Form.Line, Form.Area]);
  const path = new Path2D();
  const [center, radius] = form === Form.Disc ? [tape.point(), tape.number()] : [[0, 0] as const, 0];
  if (form === Form.Disc) path.arc(...center, radius, 0, 2 * Math.PI);
  else if (form === Form.Line) trace(path, tape.points(), false);
  else for (const { points, holes } of tape.region()) for (const ring of [points, ...holes]) trace(path, ring, true);
  const sensor = tape.flag();
  const image = tape.maybe(() => ({
    name,
    placement: [...tape.point(), ...tape.point(), ...tape.point()] satisfies Matrix,
  }));
  return { form, path, center, radius, sensor, image };
}

/** @internal */
export function trace(path: CanvasPath, points: readonly Vec2[], closed: boolean): void {
  points.forEach(([x, y], index) => (index === 0 ? path.moveTo(x, y) : path.lineTo(x, y)));
  if (closed) path.closePath();
}

/** Draws the joints that have a length, as lines. */
export function drawLinks<User>(core: Core<User>, context: Context): void {
  context.beginPath();
  for (const joint of core.joints.all) if (LINKS.has(joint.type)) trace(context, joint.path, false);
  context.strokeStyle = STILL.kinematic;
  context.lineWidth = 2 / zoomOf(context);
  context.stroke();
}

const LINKS = new Set(["distance", "rope", "spring", "pulley", "drag"]);
