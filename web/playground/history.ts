import type { Checkpoint, World } from "carom";

/** Steps between checkpoints, and how many are kept: six seconds in all. */
const SPACING = 6;
const LENGTH = 60;

/** The last few seconds of a world, to rewind through. */
export class History {
  readonly #world: World;
  readonly #moments: Checkpoint[];
  /** Checkpoints whose memory can be used again. */
  readonly #spare: Checkpoint[];
  /** The moment that is being shown, while the world is rewound. */
  #shown: number | undefined;

  /** It takes over the memory of `former`. */
  constructor(world: World, former?: History) {
    this.#world = world;
    this.#spare = former ? [...former.#spare, ...former.#moments] : [];
    this.#moments = [world.checkpoint(this.#spare.pop())];
    world.on("beforeStep", () => this.#dropFuture());
    world.on("afterStep", ({ step }) => step % SPACING === 0 && this.#keep());
  }

  /** The index of the latest moment. */
  get last(): number {
    return this.#moments.length - 1;
  }

  get position(): number {
    return this.#shown ?? this.last;
  }

  show(index: number): void {
    const moment = this.#moments[index];
    if (!moment) return;
    this.#world.restore(moment);
    this.#shown = index;
  }

  #dropFuture(): void {
    if (this.#shown !== undefined) this.#spare.push(...this.#moments.splice(this.#shown + 1));
    this.#shown = undefined;
  }

  #keep(): void {
    const reuse = this.#moments.length >= LENGTH ? this.#moments.shift() : this.#spare.pop();
    this.#moments.push(this.#world.checkpoint(reuse));
  }
}
