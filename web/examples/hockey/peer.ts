/** One player's machine. It never waits for the other: it guesses their input, and replays when the truth arrives. */

import { home, type Input, type Side, Table } from "./table.ts";

export class Peer {
  readonly table = new Table();
  readonly side: Side;
  /** The last moment up to which both players' inputs are known. */
  readonly #confirmed = this.table.world.checkpoint();
  /** Each player's inputs since that moment, one for each step. */
  readonly #own: Input[] = [];
  readonly #other: Input[] = [];
  #lastHeard: Input;

  constructor(side: Side) {
    this.side = side;
    this.#lastHeard = home(side < 0 ? 1 : -1);
  }

  /** Takes the other player's next input. They must arrive in order. */
  receive(input: Input): void {
    this.#other.push(input);
  }

  /** Corrects the past with what has arrived, and then takes a step. */
  tick(input: Input): void {
    this.rollBack();
    this.#own.push(input);
    this.#step(input, false);
  }

  /** Plays again from the confirmed moment to the present, and confirms as much as is now known. */
  rollBack(): void {
    const known = Math.min(this.#own.length, this.#other.length);
    if (known === 0) return;
    const { world } = this.table;
    world.restore(this.#confirmed);
    for (const own of this.#own.splice(0, known)) {
      this.#lastHeard = this.#other.shift() ?? this.#lastHeard;
      this.#step(own, true);
    }
    world.checkpoint(this.#confirmed);
    for (const own of this.#own) this.#step(own, true);
  }

  /** The guess is that the other player still wants what they last wanted. */
  #step(own: Input, silent: boolean): void {
    this.table.step((side) => (side === this.side ? own : this.#lastHeard), silent);
  }
}
