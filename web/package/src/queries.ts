/** Questions about a world as it is now. They see every change at once, without a step. */

import { Body } from "./body.ts";
import { bits, boxNumbers, callback, flag, options as known, point, rayNumbers, reach } from "./check.ts";
import type { Core } from "./core.ts";
import { Emitter } from "./emitter.ts";
import type { WorldEvents } from "./events.ts";
import { type LiveShape, ShapeHandle } from "./shape.ts";
import { Tape } from "./tape.ts";
import type { Box, Point, Ray, RayHit, Shape, Vec2 } from "./types.ts";

/** A shape of a world. */
export interface Overlap<User = unknown> {
  body: Body<User>;
  /** Its index among the body's shapes. */
  shape: number;
}

/** Where a ray or a moving shape meets a shape of a world. */
export type CastHit<User = unknown> = Overlap<User> & RayHit;

/** The point of a world's shapes that is closest to another. */
export type Closest<User = unknown> = Overlap<User> & { point: Vec2; distance: number };

/** Which shapes a query sees. By default, all but sensors. */
export interface QueryOptions<User = unknown> {
  /** Only those that are on any of these layers. */
  layers?: number;
  /** Whether to see sensors. */
  sensors?: boolean;
  /** A body to leave out. */
  without?: Body<User>;
  /** Only those of this body, or only this shape. */
  only?: Body<User> | LiveShape<User>;
  /** Only those that this accepts. */
  filter?: (found: Overlap<User>) => boolean;
}

const OPTIONS = ["layers", "sensors", "without", "only", "filter"] as const;
const CLOSEST_OPTIONS = ["layers", "sensors", "without", "only", "range"] as const;
type Allowed = typeof OPTIONS | typeof CLOSEST_OPTIONS;

/** The part of a world that answers questions. Lists of hits are nearest first, and other lists are by body. */
export abstract class Queries<User> extends Emitter<WorldEvents<User>> {
  /** @internal */
  abstract get core(): Core<User>;

  /** The first shape that a ray meets. A ray that starts in a shape hits it at once, with a zero normal. */
  castRay(ray: Ray, options?: QueryOptions<User>): CastHit<User> | undefined {
    return this.#castRay(ray, options, options?.filter !== undefined)[0];
  }

  /** Each shape that a ray meets. */
  castRayAll(ray: Ray, options?: QueryOptions<User>): CastHit<User>[] {
    return this.#castRay(ray, options, true);
  }

  /** The first shape that `shape`, which is in world coordinates, meets as it moves by `shift`. */
  castShape(shape: Shape, shift: Point, options?: QueryOptions<User>): CastHit<User> | undefined {
    return this.#castShape(shape, shift, options, options?.filter !== undefined)[0];
  }

  /** Each shape that a moving shape meets. */
  castShapeAll(shape: Shape, shift: Point, options?: QueryOptions<User>): CastHit<User>[] {
    return this.#castShape(shape, shift, options, true);
  }

  /** The shapes that a point is in or on. */
  atPoint(at: Point, options?: QueryOptions<User>): Overlap<User>[] {
    return this.#overlaps(this.core.engine.at_point(this.#choice(options), ...point("at", at)), options);
  }

  /** The shapes that share a point with a box. */
  inBox(box: Box<Point>, options?: QueryOptions<User>): Overlap<User>[] {
    const found = this.core.engine.in_box(this.#choice(options), ...boxNumbers(box));
    return this.#overlaps(found, options);
  }

  /** The shapes that share a point with `shape`, which is in world coordinates. */
  overlapping(shape: Shape, options?: QueryOptions<User>): Overlap<User>[] {
    return this.#overlaps(
      this.core.engine.overlapping(this.#choice(options), this.core.encode("shape", shape)),
      options,
    );
  }

  /** The point of any shape that is closest to `at`, if one is within `range`. */
  closestPoint(
    at: Point,
    options?: Omit<QueryOptions<User>, "filter"> & { range?: number },
  ): Closest<User> | undefined {
    const found = this.core.engine.closest_point(
      this.#choice(options, CLOSEST_OPTIONS),
      ...point("at", at),
      reach("range", options?.range),
    );
    return new Tape(found).maybe((tape) => ({ ...this.#overlap(tape), point: tape.point(), distance: tape.number() }));
  }

  #castRay(ray: Ray, options: QueryOptions<User> | undefined, all: boolean): CastHit<User>[] {
    return this.#hits(this.core.engine.cast_ray(this.#choice(options), rayNumbers(ray), all), options);
  }

  #castShape(shape: Shape, shift: Point, options: QueryOptions<User> | undefined, all: boolean): CastHit<User>[] {
    const found = this.core.engine.cast_shape(
      this.#choice(options),
      this.core.encode("shape", shape),
      ...point("shift", shift),
      all,
    );
    return this.#hits(found, options);
  }

  #choice(options: (QueryOptions<User> & { range?: number }) | undefined, allowed: Allowed = OPTIONS): number[] {
    if (options === undefined) return [];
    const { sensors = false, layers, without, only, filter } = known(options, allowed);
    if (filter !== undefined) callback("filter", filter);
    // No body has a generation of zero.
    const { index, generation } =
      without === undefined || (without instanceof Body && without.removed)
        ? { index: 0, generation: 0 }
        : this.core.own(without);
    return [
      Number(flag("sensors", sensors)),
      Number(layers !== undefined),
      layers === undefined ? 0 : bits("layers", layers),
      index,
      generation,
      ...(only === undefined ? [] : this.#handles(only)),
    ];
  }

  #handles(only: Body<User> | ShapeHandle<User>): number[] {
    const { index, generation } = this.core.own(only instanceof ShapeHandle ? only.body : only);
    return [index, generation, ...(only instanceof ShapeHandle ? only.living : [])];
  }

  #overlap(tape: Tape): Overlap<User> {
    return { body: this.core.bodies.read(tape), shape: tape.number() };
  }

  #overlaps(found: Float64Array, options: QueryOptions<User> | undefined): Overlap<User>[] {
    return sift(
      new Tape(found).list((tape) => this.#overlap(tape)),
      options,
    );
  }

  #hits(found: Float64Array, options: QueryOptions<User> | undefined): CastHit<User>[] {
    const hit = (tape: Tape) => {
      const { body, shape } = this.#overlap(tape);
      return { body, shape, t: tape.number(), point: tape.point(), normal: tape.point() };
    };
    return sift(new Tape(found).list(hit), options);
  }
}

function sift<User, T extends Overlap<User>>(found: T[], options: QueryOptions<User> | undefined): T[] {
  return options?.filter ? found.filter(options.filter) : found;
}
