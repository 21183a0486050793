/** Checks on what the way into wasm would otherwise hide, by rounding it or turning it into something else. */

import { type CaromError, invalid } from "./error.ts";
import type { Box, Point, Polygon, Ray, Region, Vec2 } from "./types.ts";

/** The error for a value of the wrong kind. */
export function mustBe(name: string, kind: string, value: unknown): CaromError {
  return invalid(name, `must be ${kind}, not ${describe(value)}`);
}

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "function") return "a function";
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return `a list of ${value.length}`;
  return isRecord(value) ? "this object" : Object.prototype.toString.call(value);
}

/** Any number, for the engine to judge. */
export function real(name: string, value: number): number {
  if (typeof value === "number") return value;
  throw mustBe(name, "a number", value);
}

export function finite(name: string, value: number): number {
  // The engine's numbers have 32 bits.
  if (typeof value === "number" && Number.isFinite(Math.fround(value))) return value;
  throw mustBe(name, "a finite number", value);
}

/** A number that may be infinite. */
export function reach(name: string, value = Infinity): number {
  return value === Infinity ? value : finite(name, value);
}

export function whole(name: string, value: number, most = 0xffffffff, least = 0): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw mustBe(name, `a whole number from ${least} to ${most}`, value);
}

/** A mask of 32 bits, which JavaScript's operators leave with a sign. */
export function bits(name: string, value: number): number {
  return whole(name, value, 0xffffffff, -0x80000000) >>> 0;
}

export function flag(name: string, value: boolean): boolean {
  if (typeof value === "boolean") return value;
  throw mustBe(name, "true or false", value);
}

export function text(name: string, value: string): string {
  if (typeof value === "string") return value;
  throw mustBe(name, "a string", value);
}

/** The index of a value among those that are allowed. */
export function choice<T extends string>(name: string, value: T, allowed: readonly T[]): number {
  if (allowed.includes(value)) return allowed.indexOf(value);
  throw mustBe(name, `one of ${allowed.join(", ")}`, value);
}

export function callback<T extends (...given: never[]) => unknown>(name: string, value: T): T {
  if (typeof value === "function") return value;
  throw mustBe(name, "a function", value);
}

export function list<T extends readonly unknown[]>(name: string, value: T, length?: number): T {
  if (Array.isArray(value) && (length ?? value.length) === value.length) return value;
  throw mustBe(name, length === undefined ? "a list" : `a list of ${length}`, value);
}

/** Whether it is an object that is known by its fields: not a list, a map or a promise. */
export function isRecord(value: unknown): value is object {
  return Object.prototype.toString.call(value) === "[object Object]";
}

export function record<T extends object>(name: string, value: T): T {
  if (isRecord(value)) return value;
  throw mustBe(name, "an object", value);
}

/** Options that may be left out as a whole. One that is misspelt is refused. */
export function options<T extends object>(
  value: T | undefined,
  known: readonly (keyof T & string)[],
  name = "options",
): Partial<T> {
  if (value === undefined) return {};
  for (const key in record(name, value)) {
    if (!known.includes(key)) throw invalid(name, `unknown field \`${key}\`, expected one of ${known.join(", ")}`);
  }
  return value;
}

export function point(name: string, value: Point): Vec2 {
  const given = value as Partial<Vec2 & { x: number; y: number }> | undefined;
  if (given?.length === 2 && typeof given === "object")
    return [finite(name, given[0] as number), finite(name, given[1] as number)];
  if (given?.x !== undefined && given.y !== undefined) return [finite(name, given.x), finite(name, given.y)];
  throw mustBe(name, "[x, y] or { x, y }", value);
}

export function boxNumbers(box: Box<Point>): [number, number, number, number] {
  return [...point("min", record("box", box).min), ...point("max", box.max)];
}

export function rayNumbers(ray: Ray): number[] {
  const { origin, direction, limit } = record("ray", ray);
  const [from, along] = [point("origin", origin), point("direction", direction)];
  options(ray, ["origin", "direction", "limit"], "ray");
  return [from[0], from[1], along[0], along[1], reach("limit", limit)];
}

export function pathNumbers(points: readonly Point[]): number[] {
  return [list("points", points).length, ...points.flatMap((at) => point("point", at))];
}

export function regionNumbers(region: Region): number[] {
  const islands = (Array.isArray(region) ? region : [region]) as Polygon<Point>[];
  const island = (polygon: Polygon<Point>) => {
    const { points, holes = [] } = record("region", polygon);
    return [...pathNumbers(points), list("holes", holes).length, ...holes.flatMap(pathNumbers)];
  };
  return [islands.length, ...islands.flatMap(island)];
}
