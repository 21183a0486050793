/** Cutting bodies, and blowing them about. */

import { RawBlade } from "../wasm/carom_wasm.js";
import type { Body } from "./body.ts";
import { point } from "./check.ts";
import type { Core } from "./core.ts";
import { type Cut, readCut } from "./events.ts";
import { Queries } from "./queries.ts";
import { Tape } from "./tape.ts";
import type { BodyKey, Carve, Explosion, Fracture, Shape, Slice, Vec2 } from "./types.ts";

/** The part of a world that cuts. Each cut acts at once, and is also an event of the next step. */
export abstract class Cutting extends Queries {
  /** Cuts along a path. With no width, a path that stops inside a body changes nothing. */
  slice(path: readonly Vec2[], options?: Omit<Slice, "path">): Cut[] {
    return takeIn(this.core, this.core.engine.slice(...aimed(this.core, { ...options, path })));
  }

  /** Removes all that a shape, in world coordinates, covers. */
  carve(shape: Shape, options?: Omit<Carve, "shape">): Cut[] {
    return takeIn(this.core, this.core.engine.carve(...aimed(this.core, { ...options, shape })));
  }

  /** Breaks a body into about this many pieces. */
  fracture(body: BodyKey, pieces: number, options?: Omit<Fracture, "body" | "pieces">): Cut | undefined {
    return takeIn(this.core, this.core.engine.fracture(...aimed(this.core, { ...options, body, pieces })))[0];
  }

  /** Pushes the dynamic bodies around a point, and returns them. */
  explode(explosion: Explosion): Body[] {
    const pushed = new Tape(this.core.engine.explode(this.core.encode(explosion)));
    this.core.velocities.expire();
    return pushed.list((tape) => this.core.bodies.read(tape));
  }

  /** A blade for a swipe that takes several frames. */
  blade(options?: Omit<Slice, "path">): Blade {
    return new Blade(this.core, options);
  }
}

/** Cuts each body as its tip comes out of it, along the line that it took through that body as the body moved. */
export class Blade {
  readonly #core: Core;
  readonly #raw: RawBlade;

  /** @internal */
  constructor(core: Core, options: Omit<Slice, "path"> | undefined) {
    this.#core = core;
    this.#raw = new RawBlade(...aimed(core, { ...options, path: [] }));
  }

  /** Moves the tip in a straight line to a point, or puts it down there. */
  moveTo(at: Vec2): Cut[] {
    return takeIn(this.#core, this.#raw.move_to(this.#core.engine, ...point("at", at)));
  }

  /** Ends the swipe. A blade with a width leaves a slit in each body that it is still in. */
  lift(): Cut[] {
    return takeIn(this.#core, this.#raw.lift(this.#core.engine));
  }
}

/** A cut as JSON, and the handle of its body. */
function aimed(core: Core, cut: Slice | Carve | Fracture): [string, Uint32Array] {
  const [body, handle] = core.key(cut.body);
  return [core.encode({ ...cut, body }), handle];
}

function takeIn(core: Core, made: Float64Array): Cut[] {
  const cuts = new Tape(made).list((tape) => readCut(core, tape, true));
  for (const { pieces } of cuts) for (const piece of pieces) if (!piece.removed) core.moved(piece);
  return cuts;
}
