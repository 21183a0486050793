import Phaser from "phaser";
import type { Body } from "../index.ts";
import { Stretch } from "./stretch.ts";

/** A game object that has a position. */
export type Movable = Phaser.GameObjects.GameObject & Phaser.GameObjects.Components.Transform;

/**
 * Keeps a game object and its body in one place. The body moves the object, unless the game has moved the object.
 *
 * That is found by comparing, once a frame. Setters on each object would slow down the renderer, which reads them.
 */
export class Link {
  readonly object: Movable;
  readonly body: Body;
  /** Whether the object always leads, and the body follows it with a velocity, carrying and pushing what it meets. */
  readonly isDirect: boolean;
  /** The object's transform when the two last agreed. */
  #x: number;
  #y: number;
  #rotation: number;
  readonly #stretch: Stretch;

  constructor(object: Movable, body: Body, isDirect: boolean) {
    [this.object, this.body, this.isDirect] = [object, body, isDirect];
    [this.#x, this.#y, this.#rotation] = [object.x, object.y, object.rotation];
    this.#stretch = new Stretch(object);
  }

  /** Gives the body whatever the game has changed on the object. */
  push(): void {
    const { object, body } = this;
    if (body.removed) return;
    this.#stretch.follow(object, body);
    if (this.isDirect) return;
    if (object.x !== this.#x) body.x = this.#x = object.x;
    if (object.y !== this.#y) body.y = this.#y = object.y;
    if (object.rotation !== this.#rotation) body.angle = this.#rotation = object.rotation;
  }

  /** Puts the object where its body is drawn, unless it leads. */
  pull(poses: Readonly<Float32Array>): void {
    const { object, body } = this;
    if (!this.isDirect && !body.removed) {
      const row = 3 * body.index;
      object.x = poses[row] ?? 0;
      object.y = poses[row + 1] ?? 0;
      object.rotation = poses[row + 2] ?? 0;
    }
    this.#x = object.x;
    this.#y = object.y;
    this.#rotation = object.rotation;
  }

  /** Has the next step bring the body to where the object was, this share of the way through the frame. */
  steer(share: number): void {
    const { object, body } = this;
    if (body.removed) return;
    const { Linear, Angle } = Phaser.Math;
    const at = [Linear(this.#x, object.x, share), Linear(this.#y, object.y, share)] as const;
    const angle = this.#rotation + share * Angle.Wrap(object.rotation - this.#rotation);
    try {
      body.moveTo(at, angle);
    } catch {
      // No body may go that far in a step, so the object has jumped.
      [body.at, body.angle, body.velocity, body.spin] = [at, angle, [0, 0], 0];
    }
  }
}
