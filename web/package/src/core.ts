import { BodyFact, Engine } from "../wasm/carom_wasm.js";
import { Body } from "./body.ts";
import { mustBe } from "./check.ts";
import { Departed } from "./departed.ts";
import { CaromError, invalid, stale } from "./error.ts";
import { Gallery } from "./gallery.ts";
import { Joint } from "./joint.ts";
import { encode } from "./json.ts";
import { type Handle, Roster } from "./roster.ts";
import type { LiveShape } from "./shape.ts";
import { Table } from "./table.ts";
import { Tape } from "./tape.ts";
import { guarded, guardMethods } from "./traps.ts";
import type { BodyKey } from "./types.ts";

/** Engines that a trap has wrecked. They are kept from the collector, which would free them a second time. */
const wrecks = new Map<Engine, CaromError>();
/** What to do for each engine if it traps. */
const rescues = new WeakMap<Engine, () => void>();

guardMethods(Engine, (engine, error) => {
  wrecks.set(engine, new CaromError(error.code, `the world was lost: ${error.message}`));
  rescues.get(engine)?.();
});
const newEngine = guarded((gallery: Gallery) => new Engine(gallery));

/** What a world shares with its bodies and joints. */
export class Core<User> {
  readonly bodies = new Roster<Body<User>>(
    (index, generation) => new Body(this, index, generation),
    () => new Tape(this.engine.bodies()),
  );
  readonly joints = new Roster<Joint<User>>(
    (index, generation) => new Joint(this, index, generation),
    () => new Tape(this.engine.joints()),
  );
  readonly goneShapes = new Departed<LiveShape<User>>();
  readonly poses = this.#table((poses) => this.engine.write_poses(1, poses));
  readonly drawnPoses = this.#table((poses) => this.engine.write_poses(this.alpha, poses));
  readonly velocities = this.#table((velocities) => this.engine.write_velocities(velocities));
  readonly gallery = new Gallery();
  /** The kinds of event that anyone has listened for. The others are never fetched. */
  readonly heard = new Set<PropertyKey>();
  /** How far through the last step bodies are drawn. */
  alpha = 1;
  /** Whether the engine is within a step, and calling the pre-solve hook. */
  isInHook = false;
  readonly #engine = newEngine(this.gallery);
  #isOpen = true;

  constructor() {
    const address = this.#engine.address();
    rescues.set(this.#engine, () => {
      this.#close();
      Engine.abandon(address);
    });
  }

  get engine(): Engine {
    if (this.#isOpen && !this.isInHook) return this.#engine;
    if (this.#isOpen) {
      throw new CaromError(
        "busy",
        "a `preSolve` listener cannot reach the world: it has the contact, and each body's `name` and `userData`",
      );
    }
    throw wrecks.get(this.#engine) ?? new CaromError("disposed", "the world has been disposed of");
  }

  dispose(): void {
    if (!this.#isOpen) return;
    this.#close();
    rescues.delete(this.#engine);
    this.#engine.free();
  }

  /** Writes a description as JSON, and takes its textures into the gallery. */
  encode(name: string, description: object): string {
    this.tidy(0);
    return encode(name, description, (texture) => this.gallery.add(texture));
  }

  /** Lets go of the textures that are out of use, if that is due. */
  tidy(credit: number): void {
    this.gallery.tidy(credit, this.bodies.size, () => this.engine.image_names());
  }

  /** A body as it goes into wasm: a name for the JSON, and a handle that takes the place of that name if there is one. */
  key(key: BodyKey<User> | undefined): [string | undefined, Uint32Array] {
    return key instanceof Body ? ["", Uint32Array.of(this.own(key).index, key.generation)] : [key, new Uint32Array()];
  }

  /** Throws unless it is a living body of this world. */
  own(body: unknown): Body<User> {
    if (!(body instanceof Body)) throw mustBe("body", "a body", body);
    const known = this.bodies.slots[body.index];
    if (known === body) return known;
    throw body.removed ? stale("body") : invalid("body", "it is in another world");
  }

  /** The handles of two living bodies. */
  pair(a: unknown, b: unknown): Uint32Array {
    return Uint32Array.from([this.own(a), this.own(b)].flatMap(({ index, generation }) => [index, generation]));
  }

  moved({ index, generation }: Handle): void {
    this.poses.patch(index, () => this.engine.pose(index, generation, 1));
    this.drawnPoses.patch(index, () => this.engine.pose(index, generation, this.alpha));
    this.pushed(index, generation);
  }

  pushed(index: number, generation: number): void {
    this.velocities.patch(index, () => this.engine.read(index, generation, BodyFact.Motion));
  }

  allMoved(): void {
    this.poses.expire();
    this.drawnPoses.expire();
    this.velocities.expire();
  }

  #close(): void {
    this.#isOpen = false;
    this.bodies.restore({ living: [], gone: [] });
    this.joints.restore({ living: [], gone: [] });
    this.gallery.clear();
    this.allMoved();
  }

  #table(fill: (numbers: Float32Array) => void): Table {
    return new Table(() => this.engine.body_index_limit(), fill);
  }
}
