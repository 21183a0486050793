/** The table itself. All that a ball can touch is drawn from the simulator's own numbers, which are metres. */

import type { DVec2, Equipment, Pocket } from "../core.ts";
import { clamp } from "../maths.ts";
import type { Camera } from "./camera.ts";
import { type Context, disc, polyline, shade, sprite } from "./paint.ts";

/** From a cushion's nose to the wood. */
const CUSHION = 0.05;
/** From a cushion's nose to the outside of the table. */
export const RAIL = 0.14;

/** The cloth under the lamp, further out and at the ends; on the cushions; and where their noses catch the light. */
const CLOTH = {
  snooker: { bed: ["#249a58", "#1b864b", "#106338"], cushion: "#17794a", nose: "#4fc78655" },
  pool: { bed: ["#3b9cc9", "#2c86b4", "#1c6590"], cushion: "#237aa8", nose: "#7fd0f555" },
} as const;

const clothOf = ({ pool }: Equipment) => CLOTH[pool ? "pool" : "snooker"];

/** A tile of faint specks, for the nap of the cloth. */
let nap: HTMLCanvasElement | undefined;

/** Paints the whole table. */
export function drawTable(ctx: Context, camera: Camera, equipment: Equipment): void {
  camera.useMetres(ctx);
  drawBed(ctx, camera, equipment);
  drawMarkings(ctx, camera, equipment);
  for (const pocket of equipment.pockets) drawHole(ctx, pocket);
  for (const face of equipment.cushions) drawCushion(ctx, camera, face, equipment);
  drawRails(ctx, camera, equipment.size);
  if (equipment.pool) drawSights(ctx, equipment.size);
  for (const pocket of equipment.pockets) drawLeather(ctx, pocket, equipment);
}

function drawBed(ctx: Context, camera: Camera, equipment: Equipment): void {
  const [[width, length], [near, middle, far]] = [equipment.size, clothOf(equipment).bed];
  const lamp = ctx.createRadialGradient(width / 2, length / 2, 0.2, width / 2, length / 2, 0.62 * length);
  ctx.fillStyle = shade(lamp, [0, near], [0.55, middle], [1, far]);
  ctx.beginPath();
  ctx.rect(-CUSHION, -CUSHION, width + 2 * CUSHION, length + 2 * CUSHION);
  ctx.fill();
  nap ??= sprite(96, (tile) => {
    const specks = tile.createImageData(96, 96);
    for (let alpha = 3; alpha < specks.data.length; alpha += 4) specks.data[alpha] = 16 * Math.random();
    tile.putImageData(specks, 0, 0);
  });
  ctx.resetTransform();
  ctx.fillStyle = ctx.createPattern(nap, "repeat") ?? "transparent";
  ctx.fill();
  camera.useMetres(ctx);
}

function drawMarkings(ctx: Context, camera: Camera, { markings: { lines, spots } }: Equipment): void {
  const chalk = "#ffffff70";
  ctx.strokeStyle = chalk;
  ctx.lineWidth = Math.max(0.003, 0.8 / camera.scale);
  for (const line of lines) {
    polyline(ctx, line);
    ctx.stroke();
  }
  for (const spot of spots) disc(ctx, spot, 0.006, chalk);
}

function drawHole(ctx: Context, { center, radius }: Pocket): void {
  const depth = ctx.createRadialGradient(...center, 0, ...center, radius);
  disc(ctx, center, radius, shade(depth, [0.6, "#020303"], [0.9, "#040d0d"], [1, "#0a2c2c"]));
}

function drawCushion(ctx: Context, camera: Camera, face: DVec2[], equipment: Equipment): void {
  const [[width, length], cloth] = [equipment.size, clothOf(equipment)];
  ctx.save();
  polyline(ctx, face);
  ctx.shadowColor = "#00140ab0";
  ctx.shadowBlur = 0.035 * camera.scale * devicePixelRatio;
  ctx.fillStyle = cloth.cushion;
  ctx.fill();
  ctx.shadowColor = "transparent";
  // Light on the nose, and shade where the cloth tucks under the wood.
  ctx.clip();
  ctx.strokeStyle = cloth.nose;
  ctx.lineWidth = 0.012;
  ctx.stroke();
  ctx.strokeStyle = "#00200f38";
  for (const band of [0.012, 0.026, 0.044]) {
    ctx.lineWidth = band;
    ctx.strokeRect(-CUSHION, -CUSHION, width + 2 * CUSHION, length + 2 * CUSHION);
  }
  ctx.restore();
}

function drawRails(ctx: Context, camera: Camera, [width, length]: DVec2): void {
  const ring = (out: number): [number, number, number, number] => [-out, -out, width + 2 * out, length + 2 * out];
  const corner = 0.085;
  ctx.save();
  ctx.beginPath();
  ctx.roundRect(...ring(RAIL), corner);
  ctx.rect(...ring(CUSHION));
  const polish = ctx.createLinearGradient(0, 0, width, length);
  ctx.fillStyle = shade(polish, [0, "#4a2013"], [0.3, "#6d3319"], [0.55, "#562614"], [0.8, "#6d3319"], [1, "#451d11"]);
  ctx.fill("evenodd");
  ctx.clip("evenodd");
  // The grain runs along each rail, and the outer edge is rounded over.
  const lines: [out: number, width: number, colour: string][] = [
    [0.052, 0.005, "#00000070"],
    [0.063, 0.002, "#00000026"],
    [0.074, 0.016, "#ffd9a00e"],
    [0.082, 0.002, "#00000026"],
    [0.097, 0.003, "#0000001c"],
    [0.112, 0.012, "#ffd9a01c"],
    [0.134, 0.014, "#00000040"],
    [0.14, 0.008, "#00000070"],
  ];
  for (const [out, thickness, colour] of lines) {
    ctx.beginPath();
    ctx.roundRect(...ring(out), Math.max(0, corner - (RAIL - out)));
    ctx.strokeStyle = colour;
    ctx.lineWidth = Math.max(thickness, 0.5 / camera.scale);
    ctx.stroke();
  }
  ctx.restore();
}

/** The diamonds that part a pool table's rails into eighths of its length. */
function drawSights(ctx: Context, [width, length]: DVec2): void {
  const [out, step] = [0.094, length / 8];
  const sight = (x: number, y: number) => disc(ctx, [x, y], 0.006, "#f3ead2");
  for (const k of [1, 2, 3]) {
    for (const y of [-out, length + out]) sight(k * step, y);
    for (const x of [-out, width + out]) for (const y of [k * step, length - k * step]) sight(x, y);
  }
}

/** The opening that a pocket cuts in the wood, with its leather and brass. */
function drawLeather(ctx: Context, { center: [x, y] }: Pocket, { size: [width, length], pool }: Equipment): void {
  const [mouthX, mouthY] = [clamp(x, 0, width), clamp(y, 0, length)];
  const [outX, outY] = [Math.sign(x - mouthX), Math.sign(y - mouthY)];
  const openings: [corner: DVec2, middle: DVec2] = pool
    ? [
        [0.032, 0.06],
        [0.056, 0.053],
      ]
    : [
        [0.036, 0.05],
        [0.064, 0.04],
      ];
  const [depth, radius] = openings[outY ? 0 : 1];
  const at: DVec2 = [mouthX + depth * outX, mouthY + depth * outY];
  ctx.save();
  ctx.beginPath();
  ctx.rect(-RAIL, -RAIL, width + 2 * RAIL, length + 2 * RAIL);
  ctx.rect(-CUSHION, -CUSHION, width + 2 * CUSHION, length + 2 * CUSHION);
  ctx.clip("evenodd");
  const brass = ctx.createRadialGradient(...at, radius, ...at, radius + 0.03);
  disc(
    ctx,
    at,
    radius + 0.03,
    shade(brass, [0, "#1c120b"], [0.42, "#3d2a1a"], [0.5, "#8a6a2c"], [0.72, "#efd28a"], [1, "#8a6a2c"]),
  );
  disc(ctx, at, radius, "#020303");
  ctx.restore();
}
