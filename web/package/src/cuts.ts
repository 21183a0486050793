/** Cutting bodies, and blowing them about. */

import { RawBlade } from "../wasm/carom_wasm.js";
import type { Body } from "./body.ts";
import { point, record } from "./check.ts";
import type { Core } from "./core.ts";
import type { Cut } from "./events.ts";
import { Queries } from "./queries.ts";
import { Tape } from "./tape.ts";
import { guarded } from "./traps.ts";
import type { BodyKey, Carve, Explosion, Fracture, Point, Shape, Slice } from "./types.ts";

/** The part of a world that cuts. Each cut acts at once, and is also an event of the next step. */
export abstract class Cutting<User> extends Queries<User> {
  /** Cuts along a path. With no width, a path that stops inside a body changes nothing. */
  slice(path: readonly Point[], options?: Omit<Slice<BodyKey<User>>, "path">): Cut<User>[] {
    return takeIn(this.core, this.core.engine.slice(...aimed(this.core, { path }, options)));
  }

  /** Removes all that a shape, in world coordinates, covers. */
  carve(shape: Shape, options?: Omit<Carve<BodyKey<User>>, "shape">): Cut<User>[] {
    return takeIn(this.core, this.core.engine.carve(...aimed(this.core, { shape }, options)));
  }

  /** Adds to a body all that a shape, in world coordinates, covers. It is reported as a cut of negative area. */
  fill(body: BodyKey<User>, shape: Shape, options?: { tile?: string }): Cut<User> | undefined {
    return takeIn(this.core, this.core.engine.fill(...aimed(this.core, { body, shape }, options)))[0];
  }

  /** Breaks a body into about this many pieces. */
  fracture(
    body: BodyKey<User>,
    pieces: number,
    options?: Omit<Fracture<BodyKey<User>>, "body" | "pieces">,
  ): Cut<User> | undefined {
    return takeIn(this.core, this.core.engine.fracture(...aimed(this.core, { body, pieces }, options)))[0];
  }

  /** Pushes the dynamic bodies around a point, and returns them. */
  explode(explosion: Explosion): Body<User>[] {
    const pushed = new Tape(this.core.engine.explode(this.core.encode("explosion", explosion)));
    this.core.velocities.expire();
    return pushed.list((tape) => this.core.bodies.read(tape));
  }

  /** A blade for a swipe that takes several frames. */
  blade(options?: Omit<Slice<BodyKey<User>>, "path">): Blade<User> {
    return new Blade(this.core, options);
  }
}

const newBlade = guarded((slice: string, body: Uint32Array) => new RawBlade(slice, body));

/** Cuts each body as its tip comes out of it, along the line that it took through that body as the body moved. */
export class Blade<User = unknown> {
  readonly #core: Core<User>;
  readonly #raw: RawBlade;

  /** @internal */
  constructor(core: Core<User>, options: Omit<Slice<BodyKey<User>>, "path"> | undefined) {
    this.#core = core;
    this.#raw = newBlade(...aimed(core, { path: [] }, options));
    Object.freeze(this);
  }

  /** Moves the tip in a straight line to a point, or puts it down there. */
  moveTo(at: Point): Cut<User>[] {
    return takeIn(this.#core, this.#core.engine.move_blade(this.#raw, ...point("at", at)));
  }

  /** Ends the swipe. A blade with a width leaves a slit in each body that it is still in. */
  lift(): Cut<User>[] {
    return takeIn(this.#core, this.#core.engine.lift_blade(this.#raw));
  }
}

/** A cut as JSON, and the handle of its body. */
function aimed<User>(core: Core<User>, tool: object, options: object = {}): [string, Uint32Array] {
  const cut: { body?: BodyKey<User> } = { ...record("options", options), ...tool };
  const [body, handle] = core.key(cut.body);
  return [core.encode("cut", { ...cut, body }), handle];
}

function takeIn<User>(core: Core<User>, made: Float64Array): Cut<User>[] {
  const cuts = new Tape(made).list((tape) => readCut(core, tape, true));
  for (const { pieces } of cuts) for (const piece of pieces) if (!piece.removed) core.moved(piece);
  return cuts;
}

/** @internal Reads a cut. If it has only just been made, its pieces are taken in and what it removed is retired. */
export function readCut<User>(core: Core<User>, tape: Tape, isNew: boolean): Cut<User> {
  const cut = {
    body: core.bodies.read(tape),
    pieces: tape.list(() => (isNew ? core.bodies.admit(tape) : core.bodies.read(tape))),
    crossings: tape.list(() => tape.pair()),
    removedArea: tape.number(),
    droppedMass: tape.number(),
    brokenJoints: tape.list(() => core.joints.read(tape)),
    pixels: tape.list(() => ({ shape: tape.number(), rect: tape.rect() })),
  };
  if (isNew) {
    bequeath(cut);
    core.bodies.doubt();
    if (cut.pieces.length === 0 && !cut.body.removed) core.bodies.retire(cut.body);
    core.joints.doubt();
  }
  return cut;
}

/** @internal Brings the objects of a cut body and its pieces up to date. */
export function bequeath<User>({ body, pieces }: Cut<User>): void {
  body.revise();
  for (const piece of pieces) piece.userData = body.userData;
}
