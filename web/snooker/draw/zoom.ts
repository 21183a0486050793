import type { DVec2, Equipment } from "../core.ts";
import { clamp } from "../maths.ts";
import { Camera } from "./camera.ts";
import { RAIL } from "./table.ts";

/** Around the cloth, in metres. */
const BORDER = RAIL + 0.01;
/** The button zooms until a ball's radius is so many pixels, and at least this many times. */
const [RADIUS, LEAST] = [8, 2];
/** The most that two fingers can zoom. */
const MOST = 8;
/** The first impact is kept within this share of the view, from its middle. */
const INNER = 0.4;

/** Which part of the table is shown. */
export class Zoom {
  private factor = 1;
  /** The middle of the view, or none if it has still to be chosen. */
  private focus: DVec2 | undefined;

  get isOn(): boolean {
    return this.factor > 1;
  }

  /** The view of the whole table in a box of `size` pixels. */
  static whole(size: DVec2, equipment: Equipment): Camera {
    return Camera.fitting(size, equipment.size, BORDER);
  }

  /** The zoomed view. It goes no further than the table does. */
  of(whole: Camera): Camera {
    const scale = whole.scale * this.factor;
    const spans = whole.turn(whole.size);
    const middle = (axis: 0 | 1) => {
      const slack = Math.max(0, whole.center[axis] + BORDER - Math.abs(spans[axis]) / scale / 2);
      return clamp((this.focus ?? whole.center)[axis], whole.center[axis] - slack, whole.center[axis] + slack);
    };
    return new Camera(whole.size, [middle(0), middle(1)], scale, whole.upright);
  }

  toggle(whole: Camera, { ballRadius }: Equipment): void {
    this.factor = this.isOn ? 1 : Math.max(LEAST, RADIUS / (ballRadius * whole.scale));
    this.forget();
  }

  /** Zooms by `ratio`, and keeps under the pixel `to` what was under the pixel `from`. */
  pinch(whole: Camera, from: DVec2, to: DVec2, ratio: number): void {
    const held = this.of(whole).toTable(from);
    this.factor = clamp(this.factor * ratio, 1, MOST);
    const camera = this.of(whole);
    const under = camera.toTable(to);
    this.focus = [camera.center[0] + held[0] - under[0], camera.center[1] + held[1] - under[1]];
  }

  /** Lets the next stroke choose the view. */
  forget(): void {
    this.focus = undefined;
  }

  /** Moves no more than it must to show a stroke's first impact. A new view shows the cue ball too, if both fit. */
  follow(whole: Camera, ball: DVec2, impact: DVec2): void {
    const spans = whole.turn(whole.size);
    const middle = (axis: 0 | 1) => {
      const reach = (INNER * Math.abs(spans[axis])) / (whole.scale * this.factor);
      return clamp(this.focus?.[axis] ?? (ball[axis] + impact[axis]) / 2, impact[axis] - reach, impact[axis] + reach);
    };
    this.focus = [middle(0), middle(1)];
  }
}
