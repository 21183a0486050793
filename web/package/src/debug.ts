/** What the engine sees. */

import { flag, options } from "./check.ts";
import type { Core } from "./core.ts";
import { type Context, trace, zoomOf } from "./draw.ts";
import { Tape } from "./tape.ts";
import type { Vec2 } from "./types.ts";

/** Which things to show. By default, all but the bounds. */
export interface DebugLayers {
  /** The outline of each convex part. */
  outlines?: boolean;
  /** Each point of contact, with its normal. */
  contacts?: boolean;
  /** Each joint's anchors. */
  joints?: boolean;
  /** The box around each body. */
  bounds?: boolean;
}

/** In the order of the engine's `DebugRole`. */
const COLORS = {
  awake: "#ffffff",
  asleep: "#7f8fa6",
  fixed: "#56d1a8",
  kinematic: "#55acf0",
  contact: "#ff4d5e",
  joint: "#fad46b",
  bounds: "#a58bf280",
};
const ROLES = Object.keys(COLORS) as (keyof typeof COLORS)[];

/** Something to draw, in world coordinates. */
export interface DebugShape {
  role: keyof typeof COLORS;
  /** The colour for its role, as `#rrggbb` or `#rrggbbaa`. */
  color: string;
  /** One point is a dot, two are a line, and more are a closed outline. */
  points: Vec2[];
}

export function debugShapes<User>(core: Core<User>, layers?: DebugLayers): DebugShape[] {
  const given = options(layers, ["outlines", "contacts", "joints", "bounds"], "layers");
  const { outlines = true, contacts = true, joints = true, bounds = false } = given;
  for (const [name, isShown] of Object.entries({ outlines, contacts, joints, bounds })) flag(name, isShown);
  const shapes = new Tape(core.engine.debug_draw(outlines, contacts, joints, bounds));
  return shapes.list((tape) => {
    const role = tape.choice(ROLES);
    return { role, color: COLORS[role], points: tape.points() };
  });
}

export function drawDebug<User>(core: Core<User>, context: Context, layers: DebugLayers): void {
  const pixel = 1 / zoomOf(context);
  context.lineWidth = pixel;
  for (const { color, points } of debugShapes(core, layers)) {
    const [[x, y] = [0, 0]] = points;
    context.strokeStyle = context.fillStyle = color;
    if (points.length === 1) context.fillRect(x - 2.5 * pixel, y - 2.5 * pixel, 5 * pixel, 5 * pixel);
    context.beginPath();
    trace(context, points, points.length > 2);
    context.stroke();
  }
}
