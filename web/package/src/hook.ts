/** The pre-solve hook: a game's say in a contact, before anything acts on it. */

import type { Body } from "./body.ts";
import { finite } from "./check.ts";
import type { Core } from "./core.ts";
import { CaromError } from "./error.ts";
import type { Herald } from "./herald.ts";
import type { LiveShape } from "./shape.ts";
import { refuseStrayEdits } from "./strict.ts";
import { Tape } from "./tape.ts";
import type { Vec2 } from "./types.ts";

interface Side<User> {
  body: Body<User>;
  shape: LiveShape<User>;
  center: Vec2;
  velocity: Vec2;
}

/** What listeners have decided of a contact so far. */
interface Ruling {
  friction: number;
  restitution: number;
  surfaceSpeed: number;
  isCancelled: boolean;
  isOpen: boolean;
}

/** Two shapes that touch or are about to. What a listener changes holds for this step alone. */
export class PreSolve<User = unknown> {
  /** The shape that is listened to, and its body. */
  readonly shape: LiveShape<User>;
  readonly body: Body<User>;
  /** The shape that it meets, and that one's body. */
  readonly otherShape: LiveShape<User>;
  readonly other: Body<User>;
  /** Where each body's centre of mass is. */
  readonly center: Vec2;
  readonly otherCenter: Vec2;
  /** Each body's velocity at the point. */
  readonly velocity: Vec2;
  readonly otherVelocity: Vec2;
  /** Where they are nearest. */
  readonly point: Vec2;
  /** A unit vector from `shape` toward `otherShape`. */
  readonly normal: Vec2;
  /** The gap between them: negative in an overlap. */
  readonly separation: number;
  /** How fast they close along the normal: negative if they part. */
  readonly speed: number;
  readonly #ruling: Ruling;

  static {
    refuseStrayEdits(this, "a contact has `friction`, `restitution` and `surfaceSpeed` to change");
  }

  /** @internal */
  constructor(
    own: Side<User>,
    other: Side<User>,
    meeting: Pick<PreSolve, "point" | "normal" | "separation" | "speed">,
    ruling: Ruling,
  ) {
    ({ shape: this.shape, body: this.body, center: this.center, velocity: this.velocity } = own);
    ({ shape: this.otherShape, body: this.other, center: this.otherCenter, velocity: this.otherVelocity } = other);
    ({ point: this.point, normal: this.normal, separation: this.separation, speed: this.speed } = meeting);
    this.#ruling = ruling;
    Object.freeze(this);
  }

  /** At first the shapes' own, mixed. */
  get friction(): number {
    return this.#ruling.friction;
  }

  set friction(friction: number) {
    this.#open.friction = finite("friction", friction);
  }

  /** At first the shapes' own, mixed. */
  get restitution(): number {
    return this.#ruling.restitution;
  }

  set restitution(restitution: number) {
    this.#open.restitution = finite("restitution", restitution);
  }

  /** How fast either surface runs around its shape, clockwise on screen: at first the sum of their conveyors. */
  get surfaceSpeed(): number {
    return this.#ruling.surfaceSpeed;
  }

  set surfaceSpeed(speed: number) {
    this.#open.surfaceSpeed = finite("surfaceSpeed", speed);
  }

  /** Lets them pass through each other, with no event. */
  cancel(): void {
    this.#open.isCancelled = true;
  }

  get #open(): Ruling {
    if (this.#ruling.isOpen) return this.#ruling;
    throw new CaromError("stale", "a contact can be changed only until its listener returns");
  }
}

/** What the engine calls from within a step. Nothing may be thrown through the engine, so the herald keeps it. */
export class Hook<User> {
  readonly #core: Core<User>;
  readonly #herald: Herald<User>;

  constructor(core: Core<User>, herald: Herald<User>) {
    [this.#core, this.#herald] = [core, herald];
  }

  /** Returns the contact's coefficients, or none if it is cancelled. */
  ask(numbers: Float64Array): number[] {
    const tape = new Tape(numbers);
    const [own, other] = [this.#side(tape), this.#side(tape)];
    const meeting = { point: tape.point(), normal: tape.point(), separation: tape.number(), speed: tape.number() };
    const [friction, restitution, surfaceSpeed] = [tape.number(), tape.number(), tape.number()];
    const ruling = { friction, restitution, surfaceSpeed, isCancelled: false, isOpen: true };
    const contact = () => new PreSolve(own, other, meeting, ruling);
    const reversed = () =>
      new PreSolve(other, own, { ...meeting, normal: [-meeting.normal[0], -meeting.normal[1]] }, ruling);
    this.#core.isInHook = true;
    this.#herald.tell(this.#herald.world, "preSolve", contact);
    this.#herald.tell(own.shape, "preSolve", contact);
    this.#herald.tell(other.shape, "preSolve", reversed);
    this.#core.isInHook = ruling.isOpen = false;
    return ruling.isCancelled ? [] : [ruling.friction, ruling.restitution, ruling.surfaceSpeed];
  }

  refuse(error: unknown): void {
    this.#herald.keep(error);
  }

  #side(tape: Tape): Side<User> {
    const body = this.#core.bodies.read(tape);
    return { body, shape: body.shapeList.get(tape.handle()), center: tape.point(), velocity: tape.point() };
  }
}
