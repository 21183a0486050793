import { type Body, type Box, fitView, type Vec2, type World } from "carom";
import type { Gesture, Play } from "./demo.ts";
import { History } from "./history.ts";

/** CSS pixels by which a pointer may miss a body and still take it. */
const REACH = 14;

/** One world on the stage: its time, its picture and the pointers that are on it. */
export class Session {
  readonly world: World;
  readonly view: Box;
  readonly history: History;
  readonly play: Play;
  /** A running mean of the time that the engine takes over a step, in ms. */
  stepTime = 0;
  readonly #canvas: HTMLCanvasElement;
  readonly #gestures = new Map<number, Gesture>();
  /** Every joint that a pointer has dragged by. */
  readonly #grips = new WeakSet<object>();

  constructor(canvas: HTMLCanvasElement, world: World, view: Box, start: () => Play, former?: Session) {
    this.#canvas = canvas;
    this.world = world;
    this.view = view;
    // Listeners are called in order, so the demo's own work falls outside these two.
    let started = 0;
    world.on(
      "afterStep",
      ({ step }) => (this.stepTime += (performance.now() - started - this.stepTime) / Math.min(step, 30)),
    );
    this.play = start();
    world.on("beforeStep", () => (started = performance.now()));
    this.history = new History(world, former?.history);
  }

  /** Goes back to a moment of its history, without the pointers that were dragging then. */
  rewind(index: number): void {
    for (const pointer of this.#gestures.keys()) this.release(pointer);
    this.history.show(index);
    for (const joint of this.world.joints) if (this.#grips.has(joint)) joint.remove();
  }

  draw(context: CanvasRenderingContext2D, debug: boolean): void {
    context.reset();
    context.setTransform(this.#transform);
    this.world.draw(context, { clear: false, debug, color: debug ? () => "#2a353a" : undefined });
    this.play.draw?.(context, this.#pixel);
  }

  /** The point of the world under a pointer. */
  locate({ clientX, clientY }: MouseEvent): Vec2 {
    const { left, top, width } = this.#canvas.getBoundingClientRect();
    const density = this.#canvas.width / width;
    const { x, y } = this.#transform
      .inverse()
      .transformPoint({ x: (clientX - left) * density, y: (clientY - top) * density });
    return [x, y];
  }

  press(event: PointerEvent): void {
    this.release(event.pointerId);
    const at = this.locate(event);
    const near = this.world.closestPoint(at, { range: REACH * this.#pixel });
    const grabbed = near?.body.type === "dynamic" ? near : undefined;
    const gesture = this.play.press?.(at, grabbed?.body) ?? (grabbed && this.#drag(grabbed.body, grabbed.point));
    if (gesture) this.#gestures.set(event.pointerId, gesture);
  }

  move(event: PointerEvent): void {
    this.#gestures.get(event.pointerId)?.move?.(this.locate(event));
  }

  release(pointer: number): void {
    this.#gestures.get(pointer)?.end?.();
    this.#gestures.delete(pointer);
  }

  #drag(body: Body, at: Vec2): Gesture {
    const joint = this.world.addJoint({ type: "drag", body, at });
    this.#grips.add(joint);
    return { move: (to) => joint.removed || joint.setTarget(to), end: () => joint.removed || joint.remove() };
  }

  get #transform(): DOMMatrix {
    return new DOMMatrix(fitView(this.view, this.#canvas, this.world.settings.yAxis));
  }

  /** The length of a CSS pixel in the world. */
  get #pixel(): number {
    return devicePixelRatio / this.#transform.a;
  }
}
