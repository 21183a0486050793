/** Three numbers for each body, fetched all at once when they are first wanted. */
export class Table {
  #numbers = new Float32Array(0);
  #isFresh = false;
  readonly #rows: () => number;
  readonly #fill: (numbers: Float32Array) => void;

  constructor(rows: () => number, fill: (numbers: Float32Array) => void) {
    this.#rows = rows;
    this.#fill = fill;
  }

  get numbers(): Float32Array {
    if (!this.#isFresh) {
      const length = 3 * this.#rows();
      if (length > this.#numbers.length) this.#numbers = new Float32Array(2 * length);
      this.#fill(this.#numbers.subarray(0, length));
      this.#isFresh = true;
    }
    return this.#numbers;
  }

  expire(): void {
    this.#isFresh = false;
  }

  /** Brings one body up to date, so that a loop that changes and reads each in turn does not fetch them all each time. */
  patch(index: number, read: () => Float64Array): void {
    this.#isFresh &&= 3 * index < this.#numbers.length;
    if (this.#isFresh) this.#numbers.set(read(), 3 * index);
  }
}
