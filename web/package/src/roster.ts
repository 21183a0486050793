import { Departed } from "./departed.ts";
import type { Tape } from "./tape.ts";

export interface Handle {
  readonly index: number;
  readonly generation: number;
}

/** One number for each handle. It is exact for the first two million indices, which is more than fit in memory. */
export function keyOf({ index, generation }: Handle): number {
  return index * 2 ** 32 + generation;
}

/** The one object that stands for each of a world's bodies or joints, so that they can be compared and used as keys. */
export class Roster<T extends Handle> {
  /** The living, by index. */
  slots: (T | undefined)[] = [];
  /** How many are living. */
  size = 0;
  /** The living as they were last listed, unless the engine has to be asked again. */
  #inOrder: readonly T[] | undefined;
  /** Those added since, or nothing if none has been added or retired. */
  #added: T[] | undefined;
  readonly #gone = new Departed<T>();
  readonly #make: (index: number, generation: number) => T;
  readonly #list: () => Tape;

  constructor(make: (index: number, generation: number) => T, list: () => Tape) {
    this.#make = make;
    this.#list = list;
  }

  /** Reads a handle, living or not. */
  read(tape: Tape): T {
    const index = tape.number();
    const generation = tape.number();
    const known = this.slots[index];
    if (known?.generation === generation) return known;
    const key = keyOf({ index, generation });
    return this.#gone.get(key) ?? this.#make(index, generation);
  }

  /** Reads a handle that is living, and may be new. */
  admit(tape: Tape): T {
    const item = this.read(tape);
    const former = this.slots[item.index];
    if (former === item) return item;
    if (former) this.retire(former);
    if (this.#inOrder) (this.#added ??= []).push(item);
    this.size++;
    return (this.slots[item.index] = item);
  }

  retire(item: T): void {
    this.slots[item.index] = undefined;
    this.size--;
    this.#added ??= [];
    this.#gone.add(keyOf(item), item);
  }

  /** The living, in the engine's order. The list is replaced when that changes, and is never altered. */
  get all(): readonly T[] {
    if (this.#inOrder && this.#added) {
      this.#inOrder = Object.freeze(
        [...this.#inOrder, ...this.#added].filter((item) => this.slots[item.index] === item),
      );
      this.#added = undefined;
    }
    return this.#inOrder ?? this.sync();
  }

  /** Notes that some may have gone without being retired, or come in another order. */
  doubt(): void {
    this.#inOrder = this.#added = undefined;
  }

  /** Asks the engine who is living. */
  sync(): readonly T[] {
    const living = Object.freeze(this.#list().list((tape) => this.admit(tape)));
    const before = this.slots;
    this.#seat(living);
    for (const item of before) if (item && this.slots[item.index] !== item) this.#gone.add(keyOf(item), item);
    return living;
  }

  /** Forgets those that no event can name any more. */
  age(): void {
    this.#gone.age();
    // A game that never asks for the list must not keep all that it ever added.
    if (this.#added && this.#added.length > this.size) this.doubt();
  }

  /** What {@link restore} needs. */
  snapshot(): Snapshot<T> {
    return { living: this.all, gone: this.#gone.snapshot() };
  }

  /** Goes back to an earlier cast. Those who came later stay stale, even once their handles are given out again. */
  restore({ living, gone }: Snapshot<T>): void {
    if (living !== this.#inOrder || this.#added) this.#seat(living);
    this.#gone.restore(gone);
  }

  #seat(living: readonly T[]): void {
    this.slots = new Array<T | undefined>(this.slots.length).fill(undefined);
    for (const item of living) this.slots[item.index] = item;
    [this.#inOrder, this.#added, this.size] = [living, undefined, living.length];
  }
}

export interface Snapshot<T> {
  living: readonly T[];
  gone: [number, T][];
}
