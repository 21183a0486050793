/** Radians in a whole turn. */
export const TURN = 2 * Math.PI;
/** Radians in a degree. */
export const DEGREE = TURN / 360;

/** The number from `low` to `high` that is nearest to `value`. */
export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** The same angle, within half a turn of zero. */
export function wrap(angle: number): number {
  return angle - TURN * Math.round(angle / TURN);
}
