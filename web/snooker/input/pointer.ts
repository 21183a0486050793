/** Mouse, pen and finger on the table. */

import type { DVec2 } from "../core.ts";
import type { Cue } from "../cue.ts";
import { CUE_LENGTH } from "../draw/aids.ts";
import type { Stage } from "../draw/stage.ts";
import { DEGREE, wrap } from "../maths.ts";
import { type Drag, onDrag } from "./drag.ts";

/** How near, in pixels, a press must be to take hold of something. */
const GRIP = { mouse: 14, finger: 30 };
/** A press that moves less than so many pixels is a tap. */
const TAP = 6;
/** Pixels that the cue is pulled back for full power, and before a release plays at all. */
const PULL = { full: 220, least: 12 };
/** A finger turns the cue by this share of its own sweep about the ball, since it is too blunt to point with. */
const GEARING = 0.35;
/** Nearer to the ball than so many pixels, a finger's bearing is mostly noise. */
const HUB = 12;
/** Radians for each pixel that the wheel scrolls: a twentieth of a degree a notch. */
const WHEEL = 0.0005 * DEGREE;

/** Lets the pointer place the ball, aim, and pull the cue back to play. */
export function listenToPointer(stage: Stage, cue: Cue, play: () => void): void {
  const { canvas } = stage;
  const pointOf = (event: PointerEvent) => stage.camera.toTable([event.offsetX, event.offsetY]);
  const aimAt = (event: PointerEvent) => cue.setAim(cue.bearing(pointOf(event)));

  /** A pointer's place in pixels from the cue ball: back along the cue, and to its side. */
  const besideCue = (event: PointerEvent): DVec2 => {
    const [x, y] = pointOf(event);
    const distance = Math.hypot(x - cue.ball[0], y - cue.ball[1]) * stage.camera.scale;
    const angle = cue.bearing([x, y]) - cue.aim;
    return [-distance * Math.cos(angle), distance * Math.sin(angle)];
  };

  const heldBy = (event: PointerEvent) => {
    const [back, aside] = besideCue(event);
    const finger = event.pointerType === "touch";
    if (cue.inHand && Math.hypot(back, aside) < (finger ? GRIP.finger : GRIP.mouse)) return "ball";
    const onCue = back > 0 && back < CUE_LENGTH * stage.camera.scale && Math.abs(aside) < GRIP.mouse;
    return onCue && !finger ? "cue" : undefined;
  };

  const carry = (press: PointerEvent): Drag => {
    const [[ballX, ballY], [startX, startY]] = [cue.ball, pointOf(press)];
    return {
      move(event) {
        const [x, y] = pointOf(event);
        cue.place([ballX + x - startX, ballY + y - startY]);
      },
    };
  };

  const pull = (press: PointerEvent): Drag => {
    const [[start], power] = [besideCue(press), cue.power];
    const pulled = (event: PointerEvent) => besideCue(event)[0] - start;
    return {
      move: (event) => cue.setPower(pulled(event) < PULL.least ? power : pulled(event) / PULL.full),
      lift(event) {
        if (isTap(press, event)) aimAt(event);
        else if (pulled(event) >= PULL.least && cue.live) play();
      },
    };
  };

  const sweep = (press: PointerEvent): Drag => {
    let last = cue.bearing(pointOf(press));
    let tap = true;
    return {
      move(event) {
        tap &&= isTap(press, event);
        const bearing = cue.bearing(pointOf(event));
        if (!tap && Math.hypot(...besideCue(event)) > HUB) cue.setAim(cue.aim + GEARING * wrap(bearing - last));
        last = bearing;
      },
      lift(event) {
        if (tap) aimAt(event);
      },
    };
  };

  onDrag(canvas, (press) => {
    if (!cue.live) return undefined;
    const held = heldBy(press);
    if (held) return held === "ball" ? carry(press) : pull(press);
    if (press.pointerType === "touch") return sweep(press);
    aimAt(press);
    return { move: aimAt };
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!event.buttons) canvas.style.cursor = cue.live && heldBy(event) ? "grab" : "";
  });
  canvas.addEventListener("wheel", (event) => cue.setAim(cue.aim - WHEEL * event.deltaY), { passive: true });
}

function isTap(press: PointerEvent, event: PointerEvent): boolean {
  return Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < TAP;
}
