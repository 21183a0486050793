import { RawCheckpoint } from "../wasm/carom_wasm.js";
import type { Body } from "./body.ts";
import type { Core } from "./core.ts";
import { invalid } from "./error.ts";
import type { Herald } from "./herald.ts";
import type { Joint } from "./joint.ts";
import type { Snapshot } from "./roster.ts";
import type { LiveShape } from "./shape.ts";
import type { Added } from "./shape-list.ts";
import type { Texture } from "./texture.ts";
import { guarded } from "./traps.ts";

/** Bytes: about what a checkpoint holds in wasm for each body, with its share of parts and contacts. */
const BYTES_PER_BODY = 1024;

const newCheckpoint = guarded(() => new RawCheckpoint());

interface State<User> {
  core: Core<User>;
  steps: number;
  bodies: Snapshot<Body<User>>;
  joints: Snapshot<Joint<User>>;
  revisions: number[];
  shapes: (Added<User> | undefined)[];
  goneShapes: [number, LiveShape<User>][];
  unbegun: string[];
  textures: ReadonlyMap<string, Texture>;
}

/** A moment of one world, to go back to. It lives in memory: for a file, see `World.save`. */
export class Checkpoint<User = unknown> {
  readonly #raw = newCheckpoint();
  #state: State<User>;
  /** @internal The collector cannot see into wasm. This tells it what there is to gain, and is never written to. */
  readonly ballast: ArrayBuffer;

  /** @internal */
  constructor(core: Core<User>, herald: Herald<User>) {
    this.#state = this.take(core, herald);
    this.ballast = new ArrayBuffer(BYTES_PER_BODY * this.#state.revisions.length);
    Object.freeze(this);
  }

  /** How many steps the world had taken. */
  get steps(): number {
    return this.#state.steps;
  }

  /** @internal */
  take(core: Core<User>, herald: Herald<User>): State<User> {
    core.engine.checkpoint_into(this.#raw);
    const [bodies, joints] = [core.bodies.snapshot(), core.joints.snapshot()];
    const revisions = bodies.living.map((body) => body.revision);
    return (this.#state = {
      core,
      steps: core.engine.steps(),
      bodies,
      joints,
      revisions,
      shapes: bodies.living.map((body) => body.addedShapes),
      goneShapes: core.goneShapes.snapshot(),
      unbegun: [...herald.unbegun],
      textures: core.gallery.snapshot(),
    });
  }

  /** @internal */
  restore(core: Core<User>, herald: Herald<User>): void {
    const { bodies, joints, revisions, shapes, goneShapes, unbegun, textures } = this.#state;
    if (core !== this.#state.core) throw invalid("checkpoint", "it was taken from another world");
    core.engine.restore(this.#raw);
    core.bodies.restore(bodies);
    core.joints.restore(joints);
    core.goneShapes.restore(goneShapes);
    bodies.living.forEach((body, order) => body.rewind(revisions[order], shapes[order]));
    herald.unbegun = new Set(unbegun);
    core.gallery.restore(textures);
    core.allMoved();
  }
}
