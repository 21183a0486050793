/** Things that were removed since the last step began, or in the step before, which events may still name. */
export class Departed<T> {
  #recent = new Map<number, T>();
  #old = new Map<number, T>();

  get(key: number): T | undefined {
    return this.#recent.get(key) ?? this.#old.get(key);
  }

  add(key: number, item: T): void {
    this.#recent.set(key, item);
  }

  /** Forgets those that no event can name any more. */
  age(): void {
    if (this.#recent.size + this.#old.size > 0) [this.#recent, this.#old] = [new Map<number, T>(), this.#recent];
  }

  snapshot(): [number, T][] {
    return [...this.#recent];
  }

  restore(recent: [number, T][]): void {
    [this.#recent, this.#old] = [new Map(recent), new Map<number, T>()];
  }
}
