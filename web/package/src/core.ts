import { BodyFact, Engine } from "../wasm/carom_wasm.js";
import { Body } from "./body.ts";
import { Joint } from "./joint.ts";
import { encode } from "./json.ts";
import { Roster } from "./roster.ts";
import { Tape } from "./tape.ts";
import { alphaOf, type Texture } from "./texture.ts";
import type { BodyKey } from "./types.ts";

/** Three numbers for each body, fetched all at once when they are first wanted. */
export class Table {
  #numbers = new Float32Array(0);
  #isFresh = false;
  readonly #core: Core;
  readonly #fill: (numbers: Float32Array) => void;

  constructor(core: Core, fill: (numbers: Float32Array) => void) {
    this.#core = core;
    this.#fill = fill;
  }

  get numbers(): Float32Array {
    if (!this.#isFresh) {
      const length = 3 * this.#core.engine.body_index_limit();
      if (length > this.#numbers.length) this.#numbers = new Float32Array(2 * length);
      this.#fill(this.#numbers.subarray(0, length));
      this.#isFresh = true;
    }
    return this.#numbers;
  }

  expire(): void {
    this.#isFresh = false;
  }

  /** Brings one body up to date, so that a loop that moves and reads each in turn does not fetch them all each time. */
  patch(index: number, read: () => Float64Array): void {
    this.#isFresh &&= 3 * index < this.#numbers.length;
    if (this.#isFresh) this.#numbers.set(read(), 3 * index);
  }
}

/** What a world shares with its bodies and joints. */
export class Core {
  readonly bodies: Roster<Body>;
  readonly joints: Roster<Joint>;
  readonly poses = new Table(this, (poses) => this.engine.write_poses(1, poses));
  readonly drawnPoses = new Table(this, (poses) => this.engine.write_poses(this.alpha, poses));
  readonly velocities = new Table(this, (velocities) => this.engine.write_velocities(velocities));
  readonly textures = new Map<string, Texture>();
  /** The kinds of event that anyone has listened for. The others are never fetched. */
  readonly heard = new Set<string>();
  /** How far through the last step bodies are drawn. */
  alpha = 1;
  #engine: Engine | undefined = new Engine();

  constructor() {
    this.bodies = new Roster(
      (index, generation) => new Body(this, index, generation),
      () => new Tape(this.engine.bodies()),
    );
    this.joints = new Roster(
      (index, generation) => new Joint(this, index, generation),
      () => new Tape(this.engine.joints()),
    );
  }

  get engine(): Engine {
    if (!this.#engine) throw new Error("the world has been disposed of");
    return this.#engine;
  }

  dispose(): void {
    this.#engine?.free();
    this.#engine = undefined;
    this.bodies.restore({ living: [], gone: [] });
    this.joints.restore({ living: [], gone: [] });
    this.allMoved();
  }

  /** Writes a description as JSON, and makes sure that the engine has the images in it. */
  encode(description: unknown): string {
    return encode(description, (texture) => this.addTexture(texture));
  }

  addTexture(texture: Texture): void {
    if (this.textures.get(texture.name) === texture) return;
    this.engine.add_image(texture.name, alphaOf(texture), texture.width, texture.height);
    this.textures.set(texture.name, texture);
  }

  /** A body as it goes into wasm: a name for the JSON, and a handle that takes the place of that name if there is one. */
  key(key: BodyKey | undefined): [string | undefined, Uint32Array] {
    return key instanceof Body ? ["", Uint32Array.of(this.own(key).index, key.generation)] : [key, new Uint32Array()];
  }

  /** Throws unless the body is living, and in this world. */
  own(body: Body): Body {
    if (this.bodies.slots[body.index] === body) return body;
    throw new Error(body.removed ? "stale handle: the body has been removed" : "the body is in another world");
  }

  moved({ index, generation }: Body): void {
    this.poses.patch(index, () => this.engine.read(index, generation, BodyFact.Pose));
    this.drawnPoses.expire();
    this.velocities.expire();
  }

  allMoved(): void {
    this.poses.expire();
    this.drawnPoses.expire();
    this.velocities.expire();
  }
}
