import { type Body, type Box, fitView, type Vec2, type World } from "carom";
import { demoCalled } from "./catalog.ts";
import { Controls } from "./controls.ts";
import type { Demo, Gesture, Play } from "./demo.ts";
import { frame } from "./framing.ts";
import { History } from "./history.ts";
import { keys } from "./keyboard.ts";
import { conforming, NOTE, type Note } from "./note.ts";
import type { Pictures } from "./pictures.ts";
import { embedImages } from "./scene-text.ts";
import { open, type Opened, saveWithNote, type Source } from "./source.ts";
import { say } from "./toast.ts";

/** CSS pixels by which a pointer may miss a body and still take it. */
const REACH = 14;

/** What a session needs of the page. */
export interface Host {
  canvas: HTMLCanvasElement;
  chooseFile: () => void;
  /** Shows a demo afresh, in this layout and state. */
  rebuild: (demo: string, tall: boolean, state: object) => void;
}

/** One world, with its demo if it has one: its time, its picture and the pointers that are on it. */
export class Session {
  readonly source: Source;
  readonly world: World;
  readonly note: Note;
  readonly demo: Demo | undefined;
  readonly controls: Controls;
  readonly history: History;
  /** A running mean of the time that the engine takes over a step, in ms. */
  stepTime = 0;
  readonly #canvas: HTMLCanvasElement;
  readonly #pictures: Pictures;
  readonly #state: object;
  readonly #view: Box;
  readonly #play: Play;
  readonly #gestures = new Map<number, Gesture>();
  /** Every joint that a pointer has dragged by. */
  readonly #grips = new WeakSet<object>();

  /** It touches nothing on the page, so a source that fails to open costs the user nothing. */
  static async open(source: Source, host: Host): Promise<Session> {
    const opened = await open(source);
    try {
      return new Session(opened, host);
    } catch (error) {
      opened.world.dispose();
      throw error;
    }
  }

  private constructor({ source, world, note, pictures }: Opened, { canvas, chooseFile, rebuild }: Host) {
    [this.source, this.world, this.note, this.#pictures, this.#canvas] = [source, world, note, pictures, canvas];
    const { demo: id, tall = false } = note;
    this.demo = id === undefined ? undefined : demoCalled(id);
    const first = this.demo?.state ?? {};
    const state = (this.#state = structuredClone({
      ...first,
      ...conforming(`${NOTE}.state`, note.state ?? {}, first),
    }));
    const controls = (this.controls = new Controls());
    this.#view = note.view ?? this.demo?.view(tall) ?? frame(world);

    // Listeners are called in order, so the demo's own work falls outside these two.
    let [started, timed] = [0, 0];
    world.on(
      "afterStep",
      () => (this.stepTime += (performance.now() - started - this.stepTime) / Math.min(++timed, 30)),
    );
    const stage = {
      world,
      state,
      tall,
      controls,
      keys,
      say,
      chooseFile,
      rebuild: () => rebuild(id ?? "", tall, state),
    };
    this.#play = this.demo?.start(stage) ?? {};
    world.on("beforeStep", () => (started = performance.now()));
    controls.refresh();

    // A moment may be from the middle of a drag.
    this.history = new History(world, state, () => {
      for (const joint of world.joints) if (this.#grips.has(joint)) joint.remove();
    });
  }

  /** The scene that it started from, as a file that needs no other. A save has none. */
  saveScene(): string | undefined {
    const { content } = this.source;
    return typeof content === "string" ? embedImages(content, this.#pictures) : undefined;
  }

  /** A save that opens here just as things are now. */
  saveMoment(paused: boolean): Uint8Array<ArrayBuffer> {
    this.releaseAll();
    const { demo, tall } = this.note;
    const [state, view, pictures] = [this.#state, this.#view, this.#pictures.files];
    return saveWithNote(this.world, { demo, tall, state, view, paused, pictures });
  }

  get takesImages(): boolean {
    return this.#play.drop !== undefined;
  }

  /** Hands the demo an image, with the event that dropped it on the stage if there was one. */
  async addImage(file: File, drop?: MouseEvent): Promise<void> {
    await this.#play.drop?.(this.#pictures.add(file), drop && this.#locate(drop));
  }

  draw(context: CanvasRenderingContext2D, debug: boolean): void {
    context.reset();
    context.setTransform(this.#transform);
    this.world.draw(context, { clear: false, debug, color: debug ? () => "#2a353a" : this.#play.color });
    this.#play.draw?.(context, this.#pixel);
  }

  press(event: PointerEvent): void {
    this.release(event.pointerId);
    const at = this.#locate(event);
    const near = this.world.closestPoint(at, { range: REACH * this.#pixel });
    const grabbed = near?.body.type === "dynamic" ? near : undefined;
    const gesture = this.#play.press?.(at, grabbed?.body) ?? (grabbed && this.#drag(grabbed.body, grabbed.point));
    if (gesture) this.#gestures.set(event.pointerId, gesture);
  }

  move(event: PointerEvent): void {
    this.#gestures.get(event.pointerId)?.move?.(this.#locate(event));
  }

  release(pointer: number): void {
    this.#gestures.get(pointer)?.end?.();
    this.#gestures.delete(pointer);
  }

  releaseAll(): void {
    for (const pointer of this.#gestures.keys()) this.release(pointer);
  }

  /** The point of the world under a pointer. */
  #locate({ clientX, clientY }: MouseEvent): Vec2 {
    const { left, top, width } = this.#canvas.getBoundingClientRect();
    const density = this.#canvas.width / width;
    const { x, y } = this.#transform
      .inverse()
      .transformPoint({ x: (clientX - left) * density, y: (clientY - top) * density });
    return [x, y];
  }

  #drag(body: Body, at: Vec2): Gesture {
    const joint = this.world.addJoint({ type: "drag", body, at });
    this.#grips.add(joint);
    return { move: (to) => joint.removed || joint.setTarget(to), end: () => joint.removed || joint.remove() };
  }

  get #transform(): DOMMatrix {
    return new DOMMatrix(fitView(this.#play.view?.() ?? this.#view, this.#canvas, this.world.settings.yAxis));
  }

  /** The length of a CSS pixel in the world. */
  get #pixel(): number {
    return devicePixelRatio / this.#transform.a;
  }
}
