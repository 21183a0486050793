import { type Body, CaromError, polygon, type Vec2 } from "../index.ts";
import { splitMaterial } from "./fit.ts";
import type { Movable } from "./link.ts";
import { pictureOf } from "./picture.ts";

type Flippable = Movable & { flipX?: boolean; flipY?: boolean };

/** Keeps a body as stretched and as flipped as its game object is. */
export class Stretch {
  /** The object's scale when the body was last fitted to it, negative along a flip. */
  #x: number;
  #y: number;
  /** Where the object's picture started then. */
  #corner: Vec2;

  constructor(object: Flippable) {
    [this.#x, this.#y] = scaleOf(object);
    this.#corner = cornerOf(object);
  }

  follow(object: Flippable, body: Body): void {
    const isSame =
      this.#x === (object.flipX ? -object.scaleX : object.scaleX) &&
      this.#y === (object.flipY ? -object.scaleY : object.scaleY);
    if (isSame) return;
    const [x, y] = scaleOf(object);
    const factors = [x / this.#x, y / this.#y] as const;
    if (Math.abs(factors[0]) !== Math.abs(factors[1])) outlineSprites(body);
    try {
      body.scale(...factors);
    } catch (error) {
      // A tween may pass through a size that is too small for a body, which then keeps the last one that it had.
      if (error instanceof CaromError && Math.min(...factors.map(Math.abs)) < 1) return;
      throw error;
    }
    // A body is mirrored about its origin, and a picture about its middle.
    const corner = cornerOf(object);
    const shift = ([0, 1] as const).map((axis) =>
      factors[axis] < 0 ? corner[axis] - factors[axis] * this.#corner[axis] : 0,
    );
    const [across = 0, down = 0] = shift;
    if (across || down) for (const shape of body.shapes) shape.at = [shape.at[0] + across, shape.at[1] + down];
    [this.#x, this.#y, this.#corner] = [x, y, corner];
  }
}

function scaleOf({ scaleX, scaleY, flipX, flipY }: Flippable): Vec2 {
  return [flipX ? -scaleX : scaleX, flipY ? -scaleY : scaleY];
}

/** Where the top left of the untrimmed frame is drawn, from the object's origin. */
function cornerOf(object: Movable): Vec2 {
  const picture = pictureOf(object);
  if (!picture) return [0, 0];
  const { frame, x, y, stepX, stepY } = picture;
  return [(x - stepX * frame.x) * object.scaleX, (y - stepY * frame.y) * object.scaleY];
}

/** Pixels are square, so a sprite that is to be stretched gives way to its outline. */
function outlineSprites(body: Body): void {
  const [only, ...others] = body.shapes;
  if (only?.type !== "sprite" || others.length > 0) return;
  const [material] = splitMaterial(only);
  for (const { points, holes } of body.outline()) body.addShape(polygon(points, { ...material, holes }));
  only.remove();
}
