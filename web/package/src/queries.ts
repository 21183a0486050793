/** Questions about a world as it is now. They see every change at once, without a step. */

import type { Body } from "./body.ts";
import { bits, point, rayNumbers, reach } from "./check.ts";
import { Emitter } from "./emitter.ts";
import type { WorldEvents } from "./events.ts";
import { Tape } from "./tape.ts";
import type { Box, Ray, RayHit, Shape, Vec2 } from "./types.ts";

/** A shape of a world. */
export interface Overlap {
  body: Body;
  /** Its index among the body's shapes. */
  shape: number;
}

/** Where a ray or a moving shape meets a shape of a world. */
export type CastHit = Overlap & RayHit;

/** The point of a world's shapes that is closest to another. */
export type Closest = Overlap & { point: Vec2; distance: number };

/** Which shapes a query sees. By default, all but sensors. */
export interface QueryOptions {
  /** Only those that are on any of these layers. */
  layers?: number;
  /** Whether to see sensors. */
  sensors?: boolean;
  /** A body to leave out. */
  without?: Body;
  /** Only those that this accepts. */
  filter?: (found: Overlap) => boolean;
}

/** The part of a world that answers questions. Lists of hits are nearest first, and other lists are by body. */
export abstract class Queries extends Emitter<WorldEvents> {
  /** The first shape that a ray meets. A ray that starts in a shape hits it at once, with a zero normal. */
  castRay(ray: Ray, options?: QueryOptions): CastHit | undefined {
    return this.#castRay(ray, options, options?.filter !== undefined)[0];
  }

  /** Each shape that a ray meets. */
  castRayAll(ray: Ray, options?: QueryOptions): CastHit[] {
    return this.#castRay(ray, options, true);
  }

  /** The first shape that `shape`, which is in world coordinates, meets as it moves by `shift`. */
  castShape(shape: Shape, shift: Vec2, options?: QueryOptions): CastHit | undefined {
    return this.#castShape(shape, shift, options, options?.filter !== undefined)[0];
  }

  /** Each shape that a moving shape meets. */
  castShapeAll(shape: Shape, shift: Vec2, options?: QueryOptions): CastHit[] {
    return this.#castShape(shape, shift, options, true);
  }

  /** The shapes that a point is in or on. */
  atPoint(at: Vec2, options?: QueryOptions): Overlap[] {
    return this.#overlaps(this.core.engine.at_point(this.#choice(options), ...point("at", at)), options);
  }

  /** The shapes that share a point with a box. */
  inBox({ min, max }: Box, options?: QueryOptions): Overlap[] {
    const found = this.core.engine.in_box(this.#choice(options), ...point("min", min), ...point("max", max));
    return this.#overlaps(found, options);
  }

  /** The shapes that share a point with `shape`, which is in world coordinates. */
  overlapping(shape: Shape, options?: QueryOptions): Overlap[] {
    return this.#overlaps(this.core.engine.overlapping(this.#choice(options), this.core.encode(shape)), options);
  }

  /** The point of any shape that is closest to `at`, if one is within `range`. */
  closestPoint(at: Vec2, options?: Omit<QueryOptions, "filter"> & { range?: number }): Closest | undefined {
    const found = this.core.engine.closest_point(
      this.#choice(options),
      ...point("at", at),
      reach("range", options?.range),
    );
    return new Tape(found).maybe((tape) => ({ ...this.#overlap(tape), point: tape.point(), distance: tape.number() }));
  }

  #castRay(ray: Ray, options: QueryOptions | undefined, all: boolean): CastHit[] {
    return this.#hits(this.core.engine.cast_ray(this.#choice(options), rayNumbers(ray), all), options);
  }

  #castShape(shape: Shape, shift: Vec2, options: QueryOptions | undefined, all: boolean): CastHit[] {
    const found = this.core.engine.cast_shape(
      this.#choice(options),
      this.core.encode(shape),
      ...point("shift", shift),
      all,
    );
    return this.#hits(found, options);
  }

  #choice(options: QueryOptions | undefined): number[] {
    if (!options) return [];
    const { sensors = false, layers, without } = options;
    // No body has a generation of zero.
    const { index, generation } = without && !without.removed ? this.core.own(without) : { index: 0, generation: 0 };
    return [Number(sensors), Number(layers !== undefined), bits("layers", layers ?? 0), index, generation];
  }

  #overlap(tape: Tape): Overlap {
    return { body: this.core.bodies.read(tape), shape: tape.number() };
  }

  #overlaps(found: Float64Array, options: QueryOptions | undefined): Overlap[] {
    return sift(
      new Tape(found).list((tape) => this.#overlap(tape)),
      options,
    );
  }

  #hits(found: Float64Array, options: QueryOptions | undefined): CastHit[] {
    const hit = (tape: Tape) => {
      const { body, shape } = this.#overlap(tape);
      return { body, shape, t: tape.number(), point: tape.point(), normal: tape.point() };
    };
    return sift(new Tape(found).list(hit), options);
  }
}

function sift<T extends Overlap>(found: T[], options: QueryOptions | undefined): T[] {
  return options?.filter ? found.filter(options.filter) : found;
}
