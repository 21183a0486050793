/** What is drawn for the player at the table: the cue, the guide, the nomination and the ball in hand. Lengths are metres. */

import { IVORY } from "../colours.ts";
import type { DVec2, Equipment, Guide, Nomination, Strike, Zone } from "../core.ts";
import type { Camera } from "./camera.ts";
import { type Context, circle, disc, polyline, shade } from "./paint.ts";

const GOLD = "#ffe08a";
/** The length of the cue. */
export const CUE_LENGTH = 1.45;
/** Its radius at the tip and at the butt: a little over life size, or it would vanish on a phone. */
const TAPER = [0.006, 0.017] as const;
/** Where each part ends, as a share of the length: tip, ferrule, ash shaft, splice, ebony butt, badge and cap. */
const PARTS: [end: number, colour: string][] = [
  [0.005, "#4f8fd0"],
  [0.014, "#d9b65c"],
  [0.62, "#e6c793"],
  [0.7, "#9a5a28"],
  [0.93, "#231815"],
  [0.94, "#d9b65c"],
  [1, "#231815"],
];

/** How far the tip is drawn back from the ball for a stroke of this power. */
export function backswing(power: number): number {
  return 0.01 + 0.3 * power ** 2;
}

/** Draws the cue with its tip `gap` behind the ball at `ball`. */
export function drawCue(
  ctx: Context,
  camera: Camera,
  ballRadius: number,
  ball: DVec2,
  strike: Strike,
  gap: number,
): void {
  const { aim, elevation = 0, side = 0 } = strike;
  const flat = Math.cos(elevation);
  const length = CUE_LENGTH * flat;
  const outline = (from: number, to: number, drift = 0) => {
    // A raised butt is nearer the eye.
    const radius = (share: number) => TAPER[0] + share * (TAPER[1] * (1 + Math.sin(elevation)) - TAPER[0]);
    const edge = (share: number, sign: number): DVec2 => [
      share * length,
      sign * radius(share) + drift * (0.15 + share),
    ];
    polyline(ctx, [edge(from, -1), edge(to, -1), edge(to, 1), edge(from, 1)]);
  };
  camera.useMetres(ctx);
  ctx.translate(...ball);
  ctx.rotate(aim + Math.PI);
  ctx.translate((ballRadius + gap) * flat, -side * ballRadius);
  outline(0, 1, 0.035 + 0.25 * Math.sin(elevation));
  ctx.fillStyle = "#00000038";
  ctx.fill();
  PARTS.forEach(([end, colour], index) => {
    outline(PARTS[index - 1]?.[0] ?? 0, end);
    ctx.fillStyle = colour;
    ctx.fill();
  });
  outline(0, 1);
  const round = ctx.createLinearGradient(0, -TAPER[1], 0, TAPER[1]);
  ctx.fillStyle = shade(round, [0, "#00000050"], [0.4, "#ffffff48"], [0.6, "#ffffff00"], [1, "#00000080"]);
  ctx.fill();
}

/**
 * Draws the paths of a stroke, a ring where the cue ball first meets something, crossed if that is a foul, and a dashed
 * ring where each path ends at rest.
 */
export function drawGuide(
  ctx: Context,
  camera: Camera,
  equipment: Equipment,
  { paths, ghost, wrong }: Guide<Nomination>,
): void {
  camera.useMetres(ctx);
  ctx.lineWidth = 1.25 / camera.scale;
  for (const { ball, curves, rest } of paths) {
    ctx.beginPath();
    for (const [start, control, end] of curves) {
      ctx.lineTo(...start);
      ctx.quadraticCurveTo(...control, ...end);
    }
    ctx.strokeStyle = ball === 0 ? "#ffffffa0" : GOLD;
    ctx.stroke();
    if (rest) dashedRing(ctx, camera, rest, equipment.ballRadius);
  }
  circle(ctx, ghost, equipment.ballRadius - ctx.lineWidth / 2);
  ctx.fillStyle = "#ffffff28";
  ctx.fill();
  const arm = 0.7 * equipment.ballRadius;
  for (const slope of wrong ? [arm, -arm] : []) {
    ctx.moveTo(ghost[0] - arm, ghost[1] - slope);
    ctx.lineTo(ghost[0] + arm, ghost[1] + slope);
  }
  ctx.strokeStyle = wrong ? "#ffb3a6" : IVORY;
  ctx.stroke();
}

/** Rings the ball that a stroke declares, and lights the pocket that is called for it. `placeOf` finds a ball by its index. */
export function drawNomination(
  ctx: Context,
  camera: Camera,
  { balls, pockets, ballRadius }: Equipment,
  nomination: Nomination | null,
  placeOf: (ball: number) => DVec2,
): void {
  const ring = (at: DVec2, radius: number) => {
    circle(ctx, at, radius);
    ctx.stroke();
  };
  camera.useMetres(ctx);
  ctx.lineWidth = 2 / camera.scale;
  ctx.strokeStyle = GOLD;
  const around = ballRadius + 3 / camera.scale;
  if (typeof nomination === "string") {
    if (nomination !== "red") ring(placeOf(balls.indexOf(nomination)), around);
  } else if (nomination?.type === "pot") {
    const pocket = pockets[nomination.pocket];
    ring(placeOf(nomination.ball), around);
    if (!pocket) return;
    // A ring alone would pass for the pocket's brass.
    disc(ctx, pocket.center, pocket.radius, `${GOLD}90`);
    ring(pocket.center, pocket.radius);
  }
}

/** Lights the part of the table where the ball in hand may be put. */
export function drawZone(ctx: Context, camera: Camera, zone: Zone): void {
  camera.useMetres(ctx);
  ctx.beginPath();
  if (zone.type === "d") ctx.arc(...zone.center, zone.radius, Math.PI, 0);
  else ctx.rect(...zone.min, zone.max[0] - zone.min[0], zone.max[1] - zone.min[1]);
  ctx.fillStyle = "#ffffff14";
  ctx.fill();
}

/** Rings a ball that can be moved. */
export function drawHandle(ctx: Context, camera: Camera, ballRadius: number, ball: DVec2): void {
  camera.useMetres(ctx);
  ctx.strokeStyle = GOLD;
  dashedRing(ctx, camera, ball, ballRadius + 7 / camera.scale);
}

function dashedRing(ctx: Context, camera: Camera, at: DVec2, radius: number): void {
  const pixel = 1 / camera.scale;
  circle(ctx, at, radius);
  ctx.setLineDash([4 * pixel, 3 * pixel]);
  ctx.lineWidth = 1.25 * pixel;
  ctx.stroke();
  ctx.setLineDash([]);
}
