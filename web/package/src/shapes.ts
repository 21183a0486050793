/** Short ways to write shapes. Each returns a plain object, which any number of bodies may share. */

import { type ImageSource, Texture } from "./texture.ts";
import type { Shape, Vec2 } from "./types.ts";

type Rest<Type extends Shape["type"], Given extends keyof Shape<Type>> = Omit<Shape<Type>, "type" | Given>;

/** A disc. */
export function circle(radius: number, options?: Rest<"circle", "radius">): Shape<"circle"> {
  return { type: "circle", radius, ...options };
}

/** A rectangle, from its full width and height. */
export function rect(width: number, height: number, options?: Rest<"rect", "size">): Shape<"rect"> {
  return { type: "rect", size: [width, height], ...options };
}

/** Every point within `radius` of a segment. */
export function capsule(
  from: Vec2,
  to: Vec2,
  radius: number,
  options?: Rest<"capsule", "from" | "to" | "radius">,
): Shape<"capsule"> {
  return { type: "capsule", from, to, radius, ...options };
}

/** A line with no thickness or mass, solid from both sides. */
export function segment(from: Vec2, to: Vec2, options?: Rest<"segment", "from" | "to">): Shape<"segment"> {
  return { type: "segment", from, to, ...options };
}

/** Segments joined end to end. */
export function chain(points: readonly Vec2[], options?: Rest<"chain", "points">): Shape<"chain"> {
  return { type: "chain", points, ...options };
}

/** A filled outline: any number of points, convex or not, in either winding. */
export function polygon(points: readonly Vec2[], options?: Rest<"polygon", "points">): Shape<"polygon"> {
  return { type: "polygon", points, ...options };
}

/** The solid pixels of an image, as they are now. For many frames of one atlas, make a {@link Texture} of it first. */
export function sprite(image: ImageSource, options?: Rest<"sprite", "image" | "rows">): Shape<"sprite"> {
  return { type: "sprite", image: Texture.from(image), ...options };
}

/** A tile map, from the top row down. A dot, a space or a zero is an empty cell. */
export function tiles(rows: readonly string[], options?: Rest<"tiles", "rows">): Shape<"tiles"> {
  return { type: "tiles", rows, ...options };
}
