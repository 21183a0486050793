/** What a step tells the game, and how it is delivered. */

import { News } from "../wasm/carom_wasm.js";
import type { Body } from "./body.ts";
import type { Core } from "./core.ts";
import type { Emitter } from "./emitter.ts";
import type { Joint } from "./joint.ts";
import { keyOf } from "./roster.ts";
import { Tape } from "./tape.ts";
import type { PixelRect, Vec2 } from "./types.ts";

/** Two bodies that began or ceased to touch. Sensors count, and a bounce does both in one step. */
export interface Touch<User = unknown> {
  a: Body<User>;
  b: Body<User>;
}

/** A contact that closed faster than the world's `hitSpeed`. */
export interface Impact {
  point: Vec2;
  /** A unit vector from `a` toward `b`, or from the body that is listened to toward the other. */
  normal: Vec2;
  /** How fast they were closing along the normal. */
  speed: number;
  /** The momentum that passed along the normal: a good measure for the volume of a sound. */
  impulse: number;
}

/** What a cut did to one body. */
export interface Cut<User = unknown> {
  /** The body that was cut. It has been removed if nothing is left of it. */
  body: Body<User>;
  /** What is left. The first is the largest, and is `body` itself. */
  pieces: Body<User>[];
  /** For a slice, each stretch of the path inside the body, as its points of entry and exit. */
  crossings: [Vec2, Vec2][];
  /** The area that a wide blade or a carve took away. */
  removedArea: number;
  /** The mass of the slivers that were too thin to keep. */
  droppedMass: number;
  /** The joints that were removed because their anchors were cut away. */
  brokenJoints: Joint<User>[];
  /** For each sprite that lost pixels, the index of its shape and the rectangle around them. */
  pixels: { shape: number; rect: PixelRect }[];
}

/** A joint that passed on more than it could bear, and has been removed. */
export interface JointBreak<User = unknown> extends Touch<User> {
  joint: Joint<User>;
  point: Vec2;
  force: Vec2;
  torque: number;
}

/** A step that is about to be taken, or has been. */
export interface Step {
  /** How many steps are done. */
  step: number;
  /** Whether it is being replayed, without events. */
  silent: boolean;
}

/** The events of a world, in the order in which a step delivers them. */
export interface WorldEvents<User = unknown> {
  /** The place for input and forces. It is called for silent steps too. */
  beforeStep: Step;
  begin: Touch<User>;
  hit: Touch<User> & Impact;
  /** If the touch ended because a body was removed, that body is stale. */
  end: Touch<User>;
  jointBreak: JointBreak<User>;
  /** A cut that was made since the step before, or by the script. */
  cut: Cut<User>;
  /** It is called for silent steps too. */
  afterStep: Step;
}

/** The events of one body. */
export interface BodyEvents<User = unknown> {
  begin: { other: Body<User> };
  hit: { other: Body<User> } & Impact;
  end: { other: Body<User> };
  cut: Cut<User>;
}

/** Reads a cut. If it has only just been made, its pieces are taken in and what it removed is retired. */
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

/** Brings the objects of a cut body and its pieces up to date. */
export function bequeath<User>({ body, pieces }: Cut<User>): void {
  body.revise();
  for (const piece of pieces) piece.userData ??= body.userData;
}

/**
 * Calls the listeners of one world. They may change it in any way, so a step's events are all read before any is told.
 *
 * A begin or a hit is not told once either body has been removed, so that their listeners never meet a stale body. A
 * pair that was not told of its begin is not told of its end.
 */
export class Herald<User> {
  readonly #world: Emitter<WorldEvents<User>>;
  readonly #core: Core<User>;
  /** The pairs whose begin was held back. */
  unbegun = new Set<string>();
  #errors: unknown[] = [];

  constructor(world: Emitter<WorldEvents<User>>, core: Core<User>) {
    [this.#world, this.#core] = [world, core];
  }

  /** Tells each listener, for as long as `holds`. One that throws does not stop the others. */
  tell<Events, Type extends keyof Events>(
    to: Emitter<Events>,
    type: Type,
    event: () => Events[Type],
    holds?: () => boolean,
  ) {
    for (const listener of to.listeners(type)) {
      try {
        if (holds?.() ?? true) listener(event());
      } catch (error) {
        this.keep(error);
      }
    }
  }

  /** Holds an error back until the steps that are due have been taken. */
  keep(error: unknown): void {
    this.#errors.push(error);
  }

  /** Throws the first error that was held back. */
  rethrow(): void {
    const errors = this.#errors.splice(0);
    if (errors.length > 0) throw errors[0];
  }

  /** Tells what happened in the step that gave this news. */
  report(news: number, cuts: Cut<User>[]): void {
    const { engine, bodies, joints, heard } = this.#core;
    const pair = (tape: Tape) => ({ a: bodies.read(tape), b: bodies.read(tape) });
    const hasTouches = news & News.Touches && (heard.has("begin") || heard.has("end"));
    const begins = hasTouches ? new Tape(engine.begins()).list(pair) : [];
    const ends = hasTouches ? new Tape(engine.ends()).list(pair) : [];
    const hit = (tape: Tape) => {
      const { a, b } = pair(tape);
      return { a, b, point: tape.point(), normal: tape.point(), speed: tape.number(), impulse: tape.number() };
    };
    const hits = news & News.Hits && heard.has("hit") ? new Tape(engine.hits()).list(hit) : [];
    const snap = (tape: Tape) => ({
      joint: joints.read(tape),
      ...pair(tape),
      point: tape.point(),
      force: tape.point(),
      torque: tape.number(),
    });
    const breaks = news & News.Damage ? new Tape(engine.joint_breaks()).list(snap) : [];

    for (const touch of begins) this.#begin(touch);
    for (const impact of hits) this.#hit(impact);
    for (const touch of ends)
      if (!(this.unbegun.size && this.unbegun.delete(pairKey(touch)))) this.#touch("end", touch);
    for (const broken of breaks) this.tell(this.#world, "jointBreak", () => broken);
    for (const cut of cuts) {
      this.tell(this.#world, "cut", () => cut);
      this.tell(cut.body, "cut", () => cut);
    }
  }

  #begin(touch: Touch<User>): void {
    if (areLiving(touch)) this.#touch("begin", touch, () => areLiving(touch));
    else this.unbegun.add(pairKey(touch));
  }

  #touch(type: "begin" | "end", touch: Touch<User>, holds?: () => boolean): void {
    this.tell(this.#world, type, () => touch, holds);
    this.tell(touch.a, type, () => ({ other: touch.b }), holds);
    this.tell(touch.b, type, () => ({ other: touch.a }), holds);
  }

  #hit(hit: Touch<User> & Impact): void {
    const { a, b, point, normal, speed, impulse } = hit;
    const holds = () => areLiving(hit);
    this.tell(this.#world, "hit", () => hit, holds);
    this.tell(a, "hit", () => ({ other: b, point, normal, speed, impulse }), holds);
    this.tell(b, "hit", () => ({ other: a, point, normal: [-normal[0], -normal[1]] as const, speed, impulse }), holds);
  }
}

function areLiving<User>({ a, b }: Touch<User>): boolean {
  return !a.removed && !b.removed;
}

function pairKey<User>({ a, b }: Touch<User>): string {
  return `${keyOf(a)} ${keyOf(b)}`;
}
