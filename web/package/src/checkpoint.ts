import { RawCheckpoint } from "../wasm/carom_wasm.js";
import type { Body } from "./body.ts";
import type { Core } from "./core.ts";
import type { Herald } from "./events.ts";
import type { Joint } from "./joint.ts";
import type { Snapshot } from "./roster.ts";

/** Bytes: about what a checkpoint holds in wasm for each body, with its share of parts and contacts. */
const BYTES_PER_BODY = 1024;

interface State {
  core: Core;
  steps: number;
  bodies: Snapshot<Body>;
  joints: Snapshot<Joint>;
  revisions: number[];
  unbegun: string[];
}

/** A moment of one world, to go back to. It lives in memory: for a file, see `World.save`. */
export class Checkpoint {
  readonly #raw = new RawCheckpoint();
  #state: State;
  /** @internal The collector cannot see into wasm. This tells it what there is to gain, and is never written to. */
  readonly ballast: ArrayBuffer;

  /** @internal */
  constructor(core: Core, herald: Herald) {
    this.#state = this.take(core, herald);
    this.ballast = new ArrayBuffer(BYTES_PER_BODY * this.#state.revisions.length);
  }

  /** How many steps the world had taken. */
  get steps(): number {
    return this.#state.steps;
  }

  /** @internal */
  take(core: Core, herald: Herald): State {
    core.engine.checkpoint_into(this.#raw);
    const [bodies, joints] = [core.bodies.snapshot(), core.joints.snapshot()];
    const revisions = bodies.living.map((body) => body.revision);
    return (this.#state = {
      core,
      steps: core.engine.steps(),
      bodies,
      joints,
      revisions,
      unbegun: [...herald.unbegun],
    });
  }

  /** @internal */
  restore(core: Core, herald: Herald): void {
    const { bodies, joints, revisions, unbegun } = this.#state;
    if (core !== this.#state.core) throw new Error("checkpoint: it was taken from another world");
    core.engine.restore(this.#raw);
    core.bodies.restore(bodies);
    core.joints.restore(joints);
    bodies.living.forEach((body, order) => body.revise(revisions[order]));
    herald.unbegun = new Set(unbegun);
    core.allMoved();
  }
}
