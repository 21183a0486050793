/** The rules of air hockey. All that changes is in the world, so restoring a checkpoint rolls the whole game back. */

import { type Body, chain, circle, type Vec2, World } from "carom";

/** Which end a player has: -1 is the left, and 1 the right. */
export type Side = -1 | 1;
/** Where a player wants their mallet. */
export type Input = Vec2;

// Lengths are in pixels, from the middle of the table.
export const HALF_LENGTH = 380;
export const HALF_WIDTH = 210;
const HALF_GOAL = 70;
const CORNER = 50;
const MALLET_RADIUS = 28;
const PUCK_RADIUS = 16;
/** In pixels a second: a quick hand, which crosses its half in a third of a second. */
const MALLET_SPEED = 1200;

/** Where a side's mallet waits. */
export const home = (side: Side): Vec2 => [side * (HALF_LENGTH - 60), 0];

const clamp = (value: number, limit: number) => Math.max(-limit, Math.min(limit, value));

export class Table {
  readonly world = new World({ pixelsPerMeter: 100, yAxis: "down", gravity: [0, 0] });
  readonly puck = this.world.add({
    linearDamping: 0.2,
    data: { color: "#eef1ec", score: [0, 0] },
    shapes: [circle(PUCK_RADIUS, { restitution: 0.9, friction: 0 })],
  });
  readonly #mallets = { [-1]: this.#addMallet(-1, "#f0c05a"), 1: this.#addMallet(1, "#5fd39a") };

  constructor() {
    for (const y of [-1, 1]) {
      const half = (x: number): Vec2[] => [
        [x * HALF_LENGTH, y * HALF_GOAL],
        [x * HALF_LENGTH, y * (HALF_WIDTH - CORNER)],
        [x * (HALF_LENGTH - CORNER), y * HALF_WIDTH],
      ];
      this.world.add({ type: "fixed", shapes: [chain([...half(-1), ...half(1).reverse()])] });
    }
  }

  /** The goals of the left and the right side. */
  get score(): [number, number] {
    return (this.puck.data as { score: [number, number] }).score;
  }

  /** Takes one step. A `silent` one is a replay, which the players have already heard. */
  step(input: (side: Side) => Input, silent: boolean): void {
    for (const side of [-1, 1] as const) this.#steer(side, input(side));
    this.world.step({ silent });
    if (Math.abs(this.puck.x) > HALF_LENGTH + PUCK_RADIUS) this.#concede(this.puck.x < 0 ? -1 : 1);
  }

  /** A mallet is dense and not kinematic, so that it gives way before it crushes the puck through a wall. */
  #addMallet(side: Side, color: string): Body {
    const shape = circle(MALLET_RADIUS, { density: 5, friction: 0 });
    return this.world.add({ at: home(side), lockRotation: true, data: { color }, shapes: [shape] });
  }

  #steer(side: Side, [x, y]: Input): void {
    const mallet = this.#mallets[side];
    const middle = (side * HALF_LENGTH) / 2;
    const dx = middle + clamp(x - middle, HALF_LENGTH / 2 - MALLET_RADIUS) - mallet.x;
    const dy = clamp(y, HALF_WIDTH - MALLET_RADIUS) - mallet.y;
    // Not `Math.hypot`, which differs between browsers.
    const rate = Math.min(this.world.settings.hz, MALLET_SPEED / Math.sqrt(dx * dx + dy * dy));
    mallet.velocity = [dx * rate, dy * rate];
  }

  #concede(side: Side): void {
    const [left, right] = this.score;
    this.puck.data = { ...(this.puck.data as object), score: side < 0 ? [left, right + 1] : [left + 1, right] };
    this.puck.at = [(side * HALF_LENGTH) / 4, (this.world.random() - 0.5) * HALF_WIDTH];
    this.puck.velocity = [0, 0];
  }
}
