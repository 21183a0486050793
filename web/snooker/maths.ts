import type { DVec2 } from "./core.ts";

/** Radians in a whole turn. */
export const TURN = 2 * Math.PI;
/** Radians in a degree. */
export const DEGREE = TURN / 360;

/** The number from `low` to `high` that is nearest to `value`. */
export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** Between two points. */
export function distance(a: DVec2, b: DVec2): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/** The same angle, within half a turn of zero. */
export function wrap(angle: number): number {
  return angle - TURN * Math.round(angle / TURN);
}
