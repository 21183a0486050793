/** The row under the stage: pausing, moving through time, the overlay and the sound. */

import { byId } from "../site/by-id.ts";
import { setText } from "../site/dom.ts";
import type { History } from "./history.ts";
import type { Session } from "./session.ts";
import { Sound } from "./sound.ts";
import { complain } from "./toast.ts";

/** ms between changes of the step time, which could not be read at every frame. */
const STEP_TIME_INTERVAL = 250;

const button = (id: string) => byId(id, HTMLButtonElement);
const isOn = (id: string) => button(id).ariaPressed === "true";
const turn = (id: string, on = !isOn(id)) => (button(id).ariaPressed = String(on));

/** Runs a session, frame by frame. */
export class Transport {
  readonly #context: CanvasRenderingContext2D | null;
  readonly #timeline = byId("timeline", HTMLInputElement);
  readonly #sound = new Sound();
  #session: Session | undefined;
  /** In ms: the last frame, and when the step time was last shown. */
  #before: number | undefined;
  #timedAt = -Infinity;

  constructor(canvas: HTMLCanvasElement) {
    this.#context = canvas.getContext("2d");
    button("pause").onclick = () => {
      // Running bodies are drawn between two steps. After a step of its own, what is seen is what would be saved.
      if (turn("pause") === "true") this.#travel((history) => history.forward());
    };
    button("debug").onclick = () => turn("debug");
    button("mute").onclick = () => (this.#sound.muted = turn("mute") === "true");
    button("back").onclick = () => this.#travel((history) => history.back());
    button("forward").onclick = () => this.#travel((history) => history.forward());
    this.#timeline.oninput = () => this.#travel((history) => history.show(this.#timeline.valueAsNumber));
    const frame = (now: number) => {
      requestAnimationFrame(frame);
      this.#frame(now);
    };
    requestAnimationFrame(frame);
  }

  get paused(): boolean {
    return isOn("pause");
  }

  /** Runs this session from now on, and frees the one before. */
  run(session: Session, paused: boolean): void {
    if (this.#session) session.history.inherit(this.#session.history);
    this.#session?.world.dispose();
    [this.#session, this.#before] = [session, undefined];
    this.#sound.listenTo(session.world);
    turn("pause", paused);
    this.#show(session);
  }

  #travel(move: (history: History) => void): void {
    turn("pause", true);
    this.#session?.releaseAll();
    if (this.#session) move(this.#session.history);
  }

  #frame(now: number): void {
    const session = this.#session;
    if (!session) return;
    const seconds = (now - (this.#before ?? now)) / 1000;
    this.#before = now;
    try {
      if (!this.paused) session.world.advance(seconds);
      this.#show(session);
    } catch (error) {
      if (!this.paused) complain(error);
      turn("pause", true);
    }
    if (now < this.#timedAt + STEP_TIME_INTERVAL) return;
    this.#timedAt = now;
    setText(byId("step-time", HTMLElement), `${session.stepTime.toFixed(2)} ms`);
  }

  #show(session: Session): void {
    if (this.#context) session.draw(this.#context, isOn("debug"));
    session.controls.refresh();
    this.#timeline.max = String(session.history.last);
    this.#timeline.valueAsNumber = session.history.position;
    setText(byId("step", HTMLElement), String(session.world.steps));
    setText(byId("body-count", HTMLElement), String(session.world.bodies.length));
  }
}
