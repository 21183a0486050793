/** Two peers on a pretend network. A real game sends the same inputs through a socket. */

import { Peer } from "./peer.ts";
import { home, type Input } from "./table.ts";

/** In pixels: how far behind the middle of the puck the computer aims, so as to drive it forward. */
const BACKSWING = 20;

export class Match {
  readonly peers = [new Peer(-1), new Peer(1)] as const;
  /** What each peer has sent at each step, and the other has yet to get. */
  readonly #inFlight: [Input, Input][] = [];

  /** Takes a step on both machines. Inputs take `lag` steps to cross. */
  tick(left: Input, right: Input, lag: number): void {
    this.deliver(lag);
    this.peers[0].tick(left);
    this.peers[1].tick(right);
    this.#inFlight.push([left, right]);
  }

  /** Hands over the inputs that have been on their way for more than `lag` steps. */
  deliver(lag: number): void {
    for (const [left, right] of this.#inFlight.splice(0, this.#inFlight.length - lag)) {
      this.peers[0].receive(right);
      this.peers[1].receive(left);
    }
  }
}

/** A simple player, which sees only its own machine: it guards its goal, and strikes a puck in its half. */
export function computer({ side, table: { puck, world } }: Peer): Input {
  const [goal] = home(side);
  // Going home every other half second gives each stroke a run-up, and frees a puck that is pinned to a wall.
  const isStriking = side * puck.x > -BACKSWING && world.steps % world.settings.hz < world.settings.hz / 2;
  return isStriking ? [puck.x + side * BACKSWING, puck.y] : [goal, puck.y / 3];
}
