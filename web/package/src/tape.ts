import type { Handle } from "./roster.ts";
import type { Box, PixelRect, Polygon, RayHit, Vec2 } from "./types.ts";

/** Reads an answer from wasm, in the order that `crates/carom-wasm/src/tape.rs` wrote it. */
export class Tape {
  readonly #numbers: Float64Array;
  #next = 0;

  constructor(numbers: Float64Array) {
    this.#numbers = numbers;
  }

  number(): number {
    return this.#numbers[this.#next++] ?? NaN;
  }

  skip(count: number): this {
    this.#next += count;
    return this;
  }

  flag(): boolean {
    return this.number() !== 0;
  }

  /** The one of `options` that has the next number for its index. */
  choice<T>(options: readonly T[]): T {
    return options[this.number()] as T;
  }

  list<T>(item: (tape: this) => T): T[] {
    const items = [];
    for (let left = this.number(); left > 0; left--) items.push(item(this));
    return items;
  }

  maybe<T>(item: (tape: this) => T): T | undefined {
    return this.flag() ? item(this) : undefined;
  }

  /** A list whose items are `width` numbers each, without taking it apart. */
  run(width: number): Float64Array {
    const length = width * this.number();
    return this.#numbers.subarray(this.#next, (this.#next += length));
  }

  handle(): Handle {
    return { index: this.number(), generation: this.number() };
  }

  point(): Vec2 {
    return [this.number(), this.number()];
  }

  points(): Vec2[] {
    return this.list(() => this.point());
  }

  pair(): [Vec2, Vec2] {
    return [this.point(), this.point()];
  }

  box(): Box {
    return { min: this.point(), max: this.point() };
  }

  rect(): PixelRect {
    return { x: this.number(), y: this.number(), width: this.number(), height: this.number() };
  }

  rayHit(): RayHit {
    return { t: this.number(), point: this.point(), normal: this.point() };
  }

  region(): Required<Polygon>[] {
    return this.list(() => ({ points: this.points(), holes: this.list(() => this.points()) }));
  }
}
