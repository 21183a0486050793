/**
 * Geometry without a world, on plain objects. Nothing here has a unit, and results have the same bits on every machine.
 * "Left" is the side that +y is on, looking along +x.
 */

import * as engine from "../wasm/carom_wasm.js";
import { Question } from "../wasm/carom_wasm.js";
import {
  boxNumbers,
  finite,
  list,
  mustBe,
  options,
  pathNumbers as path,
  point,
  rayNumbers,
  reach,
  record,
  regionNumbers,
  whole,
} from "./check.ts";
import { encode } from "./json.ts";
import { Tape } from "./tape.ts";
import { guarded } from "./traps.ts";
import type { Box, Point, Polygon, Ray, RayHit, Region, Shape, Vec2 } from "./types.ts";

/** Two points: the ends of a segment, or any two on an endless line. */
export type Segment<P extends Point = Point> = readonly [P, P];

/** A filled circle. */
export interface Circle {
  center: Point;
  radius: number;
}

/** A frictionless ball, for a game that moves its own. One of infinite mass is never deflected. */
export interface Ball extends Circle {
  velocity: Point;
  mass: number;
}

/** How a circle overlaps an obstacle. Moving the circle by `depth` along `normal` frees it. */
export interface Penetration {
  point: Vec2;
  normal: Vec2;
  depth: number;
}

/** Where two convex shapes touch, overlap or are nearest. */
export interface Manifold {
  /** A unit vector from the first shape toward the second. */
  normal: Vec2;
  /** The distance between them, or the negative depth of their overlap. */
  separation: number;
  /** One pair of facing points, or two where a face meets an edge. */
  points: { onA: Vec2; onB: Vec2; separation: number }[];
}

type Pieces = Required<Polygon>[];

const wasm = {
  answer: guarded(engine.answer),
  fracture: guarded(engine.fracture),
  manifold: guarded(engine.manifold),
  outline: guarded(engine.outline),
  sweep: guarded(engine.sweep),
};

const at = (value: Point) => point("point", value);
const ends = (line: Segment) => [...point("from", list("segment", line, 2)[0]), ...point("to", line[1])];
const disc = (one: Circle) => [...point("center", record("circle", one).center), finite("radius", one.radius)];
const ball = (one: Ball) => [...disc(one), ...point("velocity", one.velocity), reach("mass", one.mass)];

/** Tells the kinds of figure apart by a field. */
function has<T extends object, Field extends string>(
  field: Field,
  name: string,
  figure: T,
): figure is Extract<T, Record<Field, unknown>> {
  if (typeof figure === "object" && (figure as T | null) !== null) return field in figure;
  throw mustBe(name, "a figure", figure);
}

function ask(question: Question, ...numbers: (readonly number[])[]): Tape {
  return new Tape(wasm.answer(question, new Float32Array(([] as number[]).concat(...numbers))));
}

const readPenetration = (tape: Tape) => ({ point: tape.point(), normal: tape.point(), depth: tape.number() });
const readPieces = (tape: Tape) => tape.list(() => tape.region()).flat();

/** A sine that is the same on every machine, as `Math.sin` need not be. */
export function sin(angle: number): number {
  return ask(Question.Sin, [finite("angle", angle)]).number();
}

/** A cosine that is the same on every machine. */
export function cos(angle: number): number {
  return ask(Question.Cos, [finite("angle", angle)]).number();
}

/** The angle from +x to the point (`x`, `y`), the same on every machine. */
export function atan2(y: number, x: number): number {
  return ask(Question.Atan2, [finite("y", y), finite("x", x)]).number();
}

/** 1 if a point is to the left of a line, -1 if it is to the right, and 0 if it is exactly on it. */
export function sideOfLine(line: Segment, p: Point): number {
  return ask(Question.SideOfLine, ends(line), at(p)).number();
}

/** How far a point is to the left of a line: negative on the right. */
export function distanceToLine(line: Segment, p: Point): number {
  return ask(Question.DistanceToLine, ends(line), at(p)).number();
}

/** The point of a line that is closest to another. */
export function projectOnLine(line: Segment, p: Point): Vec2 {
  return ask(Question.ProjectOnLine, ends(line), at(p)).point();
}

/** The mirror image of a point. */
export function reflectInLine(line: Segment, p: Point): Vec2 {
  return ask(Question.ReflectInLine, ends(line), at(p)).point();
}

/** What two lines share: no point if they are parallel, one if they cross, and two if they are the same line. */
export function intersectLines(a: Segment, b: Segment): Vec2[] {
  return ask(Question.IntersectLines, ends(a), ends(b)).points();
}

/** What two segments share: no point, one where they cross or touch, or the two ends of their overlap. */
export function intersectSegments(a: Segment, b: Segment): Vec2[] {
  return ask(Question.IntersectSegments, ends(a), ends(b)).points();
}

/** The point of a segment that is closest to another. */
export function closestOnSegment(segment: Segment, p: Point): Vec2 {
  return ask(Question.ClosestOnSegment, ends(segment), at(p)).point();
}

/** The shortest way from one segment to another. */
export function shortestLink(a: Segment, b: Segment): Segment<Vec2> {
  return ask(Question.ShortestLink, ends(a), ends(b)).pair();
}

/** The part of a segment that lies in a box or a circle. */
export function clipSegment(segment: Segment, within: Box<Point> | Circle): Segment<Vec2> | undefined {
  const answer = has("min", "within", within)
    ? ask(Question.ClipSegment, ends(segment), boxNumbers(within))
    : ask(Question.Chord, disc(within), ends(segment));
  return answer.maybe((tape) => tape.pair());
}

/** How a circle overlaps a segment or another circle, if it does. */
export function penetration(circle: Circle, obstacle: Segment | Circle): Penetration | undefined {
  const [question, numbers] = has("center", "obstacle", obstacle)
    ? [Question.TouchCircle, disc(obstacle)]
    : [Question.TouchSegment, ends(obstacle)];
  return ask(question, disc(circle), numbers).maybe(readPenetration);
}

/** The velocity after a frictionless bounce off a fixed surface. */
export function bounce(velocity: Point, normal: Point, restitution = 1): Vec2 {
  const numbers = [...point("velocity", velocity), ...point("normal", normal), finite("restitution", restitution)];
  return ask(Question.Bounce, numbers).point();
}

/** If two balls touch and are closing: the size of the impulse, and their velocities afterwards. */
export function collideBalls(
  a: Ball,
  b: Ball,
  restitution = 1,
): { impulse: number; velocities: [Vec2, Vec2] } | undefined {
  const answer = ask(Question.CollideBalls, ball(a), ball(b), [finite("restitution", restitution)]);
  return answer.maybe((tape) => ({ impulse: tape.number(), velocities: tape.pair() }));
}

/** Where a ray first meets a segment, a circle, a box or a polygon. */
export function castRay(ray: Ray, target: Segment | Circle | Box<Point> | Polygon<Point>): RayHit | undefined {
  const cast = (question: Question, numbers: number[]) =>
    ask(question, numbers, rayNumbers(ray)).maybe((tape) => tape.rayHit());
  if (has("points", "target", target)) return cast(Question.RayAtRegion, regionNumbers(target));
  if ("center" in target) return cast(Question.RayAtCircle, disc(target));
  return "min" in target ? cast(Question.RayAtBox, boxNumbers(target)) : cast(Question.RayAtSegment, ends(target));
}

/** The manifold of two convex shapes, each at its own `at` and `angle`, however far apart they are. */
export function manifold(a: Shape, b: Shape): Manifold {
  const tape = new Tape(wasm.manifold(encode("a", a), encode("b", b)));
  const facing = () => ({ onA: tape.point(), onB: tape.point(), separation: tape.number() });
  return { normal: tape.point(), separation: tape.number(), points: tape.list(facing) };
}

/** Where a convex shape that moves by `shift` first meets another. An overlap within `tolerance` is only a touch. */
export function sweep(mover: Shape, shift: Point, obstacle: Shape, tolerance = 1e-4): RayHit | undefined {
  const answer = wasm.sweep(
    encode("mover", mover),
    ...point("shift", shift),
    encode("obstacle", obstacle),
    finite("tolerance", tolerance),
  );
  return new Tape(answer).maybe((tape) => tape.rayHit());
}

/** The area that a shape fills, with 64 edges to a turn of rounding. For a sprite, see `Mask.trace`. */
export function outline(shape: Exclude<Shape, { type: "sprite" | "tiles" }>): Pieces {
  return new Tape(wasm.outline(encode("shape", shape))).region();
}

/** A region's area, its centre of mass, and its moment of inertia about that at unit density. */
export function massProperties(region: Region): { area: number; center: Vec2; inertia: number } {
  const tape = ask(Question.Mass, regionNumbers(region));
  return { area: tape.number(), center: tape.point(), inertia: tape.number() };
}

/** The tightest box around a region. */
export function bounds(region: Region): Box {
  return ask(Question.Bounds, regionNumbers(region)).box();
}

/** Whether a point is in a region or on its boundary. */
export function contains(region: Region, p: Point): boolean {
  return ask(Question.Contains, regionNumbers(region), at(p)).flag();
}

/** How far a point is outside a region: negative inside. */
export function signedDistance(region: Region, p: Point): number {
  return ask(Question.DistanceToRegion, regionNumbers(region), at(p)).number();
}

/** The point of a region that is closest to another, which is that point itself inside. */
export function closestPoint(region: Region, p: Point): Vec2 | undefined {
  return ask(Question.ClosestInRegion, regionNumbers(region), at(p)).maybe((tape) => tape.point());
}

/** What is in either region. */
export function union(a: Region, b: Region): Pieces {
  return ask(Question.Union, regionNumbers(a), regionNumbers(b)).region();
}

/** What is in the first region and not in the second. */
export function subtract(a: Region, b: Region): Pieces {
  return ask(Question.Subtract, regionNumbers(a), regionNumbers(b)).region();
}

/** What is in both regions. */
export function intersect(a: Region, b: Region): Pieces {
  return ask(Question.Intersect, regionNumbers(a), regionNumbers(b)).region();
}

/** The pieces that are left by a cut along a path, which removes a strip of this width. */
export function split(region: Region, along: readonly Point[], width = 0): Pieces {
  const question = width === 0 ? Question.Split : Question.SplitWide;
  return readPieces(ask(question, regionNumbers(region), path(along), [finite("width", width)]));
}

/** The stretches of a path that lie in a region, each as its points of entry and exit. */
export function crossings(region: Region, along: readonly Point[]): Segment<Vec2>[] {
  return ask(Question.Crossings, regionNumbers(region), path(along)).list((tape) => tape.pair());
}

/** Breaks a region into Voronoi cells, which are smaller near `at`. The same seed gives the same pieces. */
export function fracture(region: Region, pieces: number, how?: { seed?: number; at?: Point }): Pieces {
  const { seed = 0, at } = options(how, ["seed", "at"]);
  const numbers = new Float32Array([...regionNumbers(region), ...path(at === undefined ? [] : [at])]);
  const start = BigInt(whole("seed", seed, Number.MAX_SAFE_INTEGER));
  return readPieces(new Tape(wasm.fracture(numbers, whole("pieces", pieces), start)));
}

/** The pieces of a region that are nearest to each of `sites`. */
export function voronoi(region: Region, sites: readonly Point[]): Pieces {
  return readPieces(ask(Question.Voronoi, regionNumbers(region), path(sites)));
}

/** Triangles that cover a region. */
export function triangles(region: Region): [Vec2, Vec2, Vec2][] {
  return ask(Question.Triangles, regionNumbers(region)).list((tape) => [tape.point(), tape.point(), tape.point()]);
}

/** Convex polygons, of at most eight corners each, that cover a region. */
export function convexParts(region: Region): Vec2[][] {
  return ask(Question.ConvexParts, regionNumbers(region)).list((tape) => tape.points());
}
