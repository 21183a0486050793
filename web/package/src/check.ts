/** Checks on what the way into wasm would otherwise hide, by rounding it or turning it into something else. */

import type { Polygon, Ray, Region, Vec2 } from "./types.ts";

export function finite(name: string, value: number): number {
  // The engine's numbers have 32 bits.
  if (typeof value === "number" && Number.isFinite(Math.fround(value))) return value;
  throw new Error(`${name}: must be a finite number, not ${String(value)}`);
}

/** A number that may be infinite. */
export function reach(name: string, value = Infinity): number {
  return value === Infinity ? value : finite(name, value);
}

export function whole(name: string, value: number, most = 0xffffffff, least = 0): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new Error(`${name}: must be a whole number from ${least} to ${most}, not ${String(value)}`);
}

/** A mask of 32 bits, which JavaScript's operators leave with a sign. */
export function bits(name: string, value: number): number {
  return whole(name, value, 0xffffffff, -0x80000000) >>> 0;
}

export function point(name: string, value: Vec2): Vec2 {
  if ((value as Partial<Vec2> | undefined)?.length !== 2) throw new Error(`${name}: must be [x, y]`);
  finite(name, value[0]);
  finite(name, value[1]);
  return value;
}

export function rayNumbers({ origin, direction, limit }: Ray): number[] {
  const [from, along] = [point("origin", origin), point("direction", direction)];
  return [from[0], from[1], along[0], along[1], reach("limit", limit)];
}

export function pathNumbers(points: readonly Vec2[]): number[] {
  return [points.length, ...points.flatMap((at) => point("point", at))];
}

export function regionNumbers(region: Region): number[] {
  const islands = "points" in region ? [region] : region;
  const island = ({ points, holes = [] }: Polygon) => [
    ...pathNumbers(points),
    holes.length,
    ...holes.flatMap(pathNumbers),
  ];
  return [islands.length, ...islands.flatMap(island)];
}
