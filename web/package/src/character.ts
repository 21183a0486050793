import type { Body } from "./body.ts";
import { finite, options, point } from "./check.ts";
import type { Overlap } from "./queries.ts";
import { refuseStrayEdits } from "./strict.ts";
import { Tape } from "./tape.ts";
import type { Point, Vec2 } from "./types.ts";

/** Something that a character stands on or has run into. */
export type Surface<User = unknown> = Overlap<User> & { point: Vec2; normal: Vec2 };

/** How a character moves. */
export interface CharacterOptions {
  /** How strongly gravity pulls it. By default 1. */
  gravityScale?: number;
  /** The steepest ground that it stands on, in radians. By default 50°, and at most 85°. */
  maxSlope?: number;
  /** The highest step that it walks up. By default a fifth of its height. */
  stepHeight?: number;
  /** The deepest drop that it walks down without leaving the ground. By default a fifth of its height. */
  snapDistance?: number;
  /** The mass with which it meets dynamic bodies and joints. By default from its shape. */
  mass?: number;
  /** The most force with which it pushes dynamic bodies. */
  pushForce?: number;
  /** How much blows, blasts and impulses move it: from 0, the default, to 1 for all that its mass allows. */
  knockback?: number;
}

const OPTIONS = ["gravityScale", "maxSlope", "stepHeight", "snapDistance", "mass", "pushForce", "knockback"] as const;

/** The velocity and then the options, as the engine takes them. A NaN leaves one as it is. */
function numbersOf(settings: CharacterOptions | undefined): Float32Array {
  const known = options(settings, OPTIONS);
  const given = OPTIONS.map((name) => (known[name] === undefined ? NaN : finite(name, known[name])));
  return Float32Array.of(NaN, NaN, ...given);
}

/** Moves a kinematic body as the hero of a platform game moves. Each step moves it, and checkpoints and saves hold it. */
export class Character<User = unknown> {
  readonly #body: Body<User>;

  static {
    refuseStrayEdits(this, "a character has no such property. Its options are changed by `configure`");
  }

  /** @internal */
  constructor(body: Body<User>, options: CharacterOptions | undefined) {
    this.#body = body;
    body.core.engine.add_character(...this.#handle, numbersOf(options));
  }

  /** The body that it moves. */
  get body(): Body<User> {
    return this.#body;
  }

  /** How it means to move. Set it to run and to jump: each step adds gravity, and takes away what is stopped. */
  get velocity(): Vec2 {
    return new Tape(this.body.core.engine.character_velocity(...this.#handle)).point();
  }

  set velocity(velocity: Point) {
    this.body.core.engine.set_character(...this.#handle, Float32Array.from(point("velocity", velocity)));
  }

  /** The sideways velocity that blows and joints have given it, which adds to `velocity` and dies away on the ground. */
  get knock(): Vec2 {
    return new Tape(this.body.core.engine.character_velocity(...this.#handle)).skip(2).point();
  }

  set knock(knock: Point) {
    this.body.core.engine.set_knock(...this.#handle, ...point("knock", knock));
  }

  /** What it stands on. */
  get ground(): Surface<User> | undefined {
    return this.#surroundings().ground;
  }

  /** What stopped it going sideways in the last step. */
  get wall(): Surface<User> | undefined {
    return this.#surroundings().wall;
  }

  /** What stopped it rising in the last step. */
  get ceiling(): Surface<User> | undefined {
    return this.#surroundings().ceiling;
  }

  /** Whether the last step found no room for it. */
  get crushed(): boolean {
    return this.#surroundings().crushed;
  }

  /** Changes the options that are given. */
  configure(options: CharacterOptions): void {
    this.body.core.engine.set_character(...this.#handle, numbersOf(options));
  }

  /** Has it fall through the one-way platform that it stands on. */
  dropThrough(): void {
    this.body.core.engine.drop_through(...this.#handle);
  }

  /** Leaves its body a plain kinematic one. */
  remove(): void {
    this.body.core.engine.remove_character(...this.#handle);
  }

  get #handle(): [number, number] {
    return [this.body.core.own(this.body).index, this.body.generation];
  }

  #surroundings() {
    const { engine, bodies } = this.body.core;
    const tape = new Tape(engine.surroundings(...this.#handle));
    const surface = () => ({
      body: bodies.read(tape),
      shape: tape.number(),
      point: tape.point(),
      normal: tape.point(),
    });
    return {
      ground: tape.maybe(surface),
      wall: tape.maybe(surface),
      ceiling: tape.maybe(surface),
      crushed: tape.flag(),
    };
  }
}
