import type { Checkpoint, World } from "carom";

/** Steps between moments, and how many are kept: six seconds in all. */
const SPACING = 6;
const LENGTH = 60;

interface Moment {
  checkpoint: Checkpoint;
  /** The demo's state, as JSON. */
  state: string;
}

/**
 * The last few seconds of a world and of its demo's state, to move through both ways. What lies ahead of the moment that
 * is shown is kept until the world is played or changed from there.
 */
export class History {
  readonly #world: World;
  readonly #state: object;
  readonly #tidy: () => void;
  readonly #moments: Moment[] = [];
  /** Checkpoints whose memory can be used again. */
  readonly #spare: Checkpoint[] = [];
  #position = 0;
  /** How the world and the state were when a moment was last kept or shown. If they differ now, something happened. */
  #seen = "";
  #isReplaying = false;

  /** `tidy` is called when a moment has been restored. */
  constructor(world: World, state: object, tidy: () => void) {
    this.#world = world;
    this.#state = state;
    this.#tidy = tidy;
    this.#keep();
    world.on("beforeStep", () => this.#isReplaying || this.#dropFuture());
    world.on("afterStep", ({ step }) => {
      if (this.#isReplaying || step % SPACING !== 0) return;
      this.#release(this.#moments.splice(0, this.#moments.length + 1 - LENGTH));
      this.#keep();
    });
  }

  /** The index of the latest moment. */
  get last(): number {
    return this.#moments.length - 1;
  }

  /** The index of the moment that is shown, or was last passed. */
  get position(): number {
    return this.#position;
  }

  /** Takes over the memory of a history that is done with. */
  inherit(former: History): void {
    this.#spare.push(...former.#spare);
    this.#release(former.#moments);
  }

  show(index: number): void {
    this.#keepChanges();
    const moment = this.#moments[index];
    if (!moment) return;
    this.#world.restore(moment.checkpoint);
    Object.assign(this.#state, JSON.parse(moment.state));
    this.#tidy();
    [this.#position, this.#seen] = [index, this.#fingerprint()];
  }

  /** Goes to the moment before the present. */
  back(): void {
    this.#keepChanges();
    const isPast = this.#world.steps > (this.#moments[this.#position]?.checkpoint.steps ?? 0);
    this.show(isPast ? this.#position : this.#position - 1);
  }

  /** Takes one step, along the kept moments if any lie ahead. */
  forward(): void {
    const next = this.#moments[this.#position + 1];
    if (!next || this.#seen !== this.#fingerprint()) this.#world.step();
    else if (next.checkpoint.steps <= this.#world.steps + 1) this.show(this.#position + 1);
    else this.#replayStep();
  }

  #replayStep(): void {
    this.#isReplaying = true;
    try {
      this.#world.step();
    } finally {
      [this.#isReplaying, this.#seen] = [false, this.#fingerprint()];
    }
  }

  /** Makes a moment of whatever has happened since the last, such as a cut while paused, so that it can be returned to. */
  #keepChanges(): void {
    if (this.#seen === this.#fingerprint()) return;
    this.#dropFuture();
    this.#keep();
  }

  #keep(): void {
    this.#moments.push({ checkpoint: this.#world.checkpoint(this.#spare.pop()), state: JSON.stringify(this.#state) });
    [this.#position, this.#seen] = [this.last, this.#fingerprint()];
  }

  #dropFuture(): void {
    this.#release(this.#moments.splice(this.#position + 1));
  }

  #release(moments: Moment[]): void {
    this.#spare.push(...moments.map(({ checkpoint }) => checkpoint));
  }

  #fingerprint(): string {
    return `${this.#world.steps} ${this.#world.hash()} ${JSON.stringify(this.#state)}`;
  }
}
