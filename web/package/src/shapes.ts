/** Short ways to write shapes. Each returns a plain object, which any number of bodies may share. */

import { list, point, real, record } from "./check.ts";
import { type ImageSource, Texture } from "./texture.ts";
import type { Point, Shape } from "./types.ts";

type Rest<Type extends Shape["type"], Given extends keyof Shape<Type>> = Omit<Shape<Type>, "type" | Given>;

const rest = <T extends object>(options: T | undefined) =>
  options === undefined ? options : record("options", options);

/** A disc. */
export function circle(radius: number, options?: Rest<"circle", "radius">): Shape<"circle"> {
  return { type: "circle", radius: real("radius", radius), ...rest(options) };
}

/** A rectangle, from its full width and height. */
export function rect(width: number, height: number, options?: Rest<"rect", "size">): Shape<"rect"> {
  return { type: "rect", size: [real("width", width), real("height", height)], ...rest(options) };
}

/** Every point within `radius` of a segment. */
export function capsule(
  from: Point,
  to: Point,
  radius: number,
  options?: Rest<"capsule", "from" | "to" | "radius">,
): Shape<"capsule"> {
  return {
    type: "capsule",
    from: point("from", from),
    to: point("to", to),
    radius: real("radius", radius),
    ...rest(options),
  };
}

/** A line with no thickness or mass, solid from both sides. */
export function segment(from: Point, to: Point, options?: Rest<"segment", "from" | "to">): Shape<"segment"> {
  return { type: "segment", from: point("from", from), to: point("to", to), ...rest(options) };
}

/** Segments joined end to end. */
export function chain(points: readonly Point[], options?: Rest<"chain", "points">): Shape<"chain"> {
  return { type: "chain", points: list("points", points), ...rest(options) };
}

/** A filled outline: any number of points, convex or not, in either winding. */
export function polygon(points: readonly Point[], options?: Rest<"polygon", "points">): Shape<"polygon"> {
  return { type: "polygon", points: list("points", points), ...rest(options) };
}

/** The solid pixels of an image, as they are now. For many frames of one atlas, make a {@link Texture} of it first. */
export function sprite(image: ImageSource, options?: Rest<"sprite", "image" | "rows">): Shape<"sprite"> {
  return { type: "sprite", image: Texture.from(image), ...rest(options) };
}

/** A tile map, from the top row down. A dot, a space or a zero is an empty cell, and a `legend` gives other symbols shapes. */
export function tiles(rows: readonly string[], options?: Rest<"tiles", "rows">): Shape<"tiles"> {
  return { type: "tiles", rows: list("rows", rows), ...rest(options) };
}
