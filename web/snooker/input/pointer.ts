/** Mouse, pen and finger on the table. */

import type { Arranger } from "../arranger.ts";
import type { DVec2 } from "../core.ts";
import type { Cue } from "../cue.ts";
import { CUE_LENGTH } from "../draw/aids.ts";
import type { Stage } from "../draw/stage.ts";
import { DEGREE, wrap } from "../maths.ts";
import { type Drag, onDrag } from "./drag.ts";
import { onPinch } from "./pinch.ts";

/** How near, in pixels, a press must be to take hold of a ball, or to swing the cue. */
const GRIP = { mouse: 14, finger: 30 };
/** A press is on the cue itself within so many pixels of its line, and at least so many clear of the ball. */
const ON_CUE = { aside: 6, clear: 8 };
/** A press that moves less than so many pixels is a tap. */
const TAP = 6;
/** Pixels that the cue is pulled back for full power, where the window has that much room. */
const PULL = 220;
/** A release plays only beyond this share of the full pull. Short of it, the stroke is called off. */
const LEAST_PULL = 0.1;
/** A finger turns the cue by this share of its own sweep about the ball, since it is too blunt to point with. */
const GEARING = 0.35;
/** Nearer to the ball than so many pixels, a pointer's bearing is mostly noise. */
const HUB = 12;
/** Radians for each pixel that the wheel scrolls: a twentieth of a degree a notch. */
const WHEEL = 0.0005 * DEGREE;

/** Lets the pointer place balls, aim, zoom, and pull the cue back to play. */
export function listenToPointer(stage: Stage, cue: Cue, arranger: Arranger, play: () => void): void {
  const { canvas } = stage;
  const pointOf = (event: PointerEvent) => stage.camera.toTable([event.offsetX, event.offsetY]);
  const gripOf = (event: PointerEvent) => (event.pointerType === "touch" ? GRIP.finger : GRIP.mouse);

  /** A pointer's place in pixels from the cue ball: back along the cue, and to its side. */
  const besideCue = (event: PointerEvent): DVec2 => {
    const [x, y] = pointOf(event);
    const distance = Math.hypot(x - cue.ball[0], y - cue.ball[1]) * stage.camera.scale;
    const angle = cue.bearing([x, y]) - cue.aim;
    return [-distance * Math.cos(angle), distance * Math.sin(angle)];
  };
  const isOffHub = (event: PointerEvent) => Math.hypot(...besideCue(event)) > HUB;
  const aimAt = (event: PointerEvent) => {
    if (isOffHub(event)) cue.setAim(cue.bearing(pointOf(event)));
  };

  const heldBy = (event: PointerEvent) => {
    const [back, aside] = besideCue(event);
    const radius = cue.equipment.ballRadius * stage.camera.scale;
    if (cue.zone && Math.hypot(back, aside) < Math.max(gripOf(event), radius)) return "ball";
    const alongside = back > radius + ON_CUE.clear && back < CUE_LENGTH * stage.camera.scale;
    if (event.pointerType === "touch" || !alongside || Math.abs(aside) > GRIP.mouse) return undefined;
    return Math.abs(aside) < ON_CUE.aside ? "cue" : "beside";
  };

  /** Moves a ball by as much as the pointer moves. */
  const carry = (press: PointerEvent, [ballX, ballY]: DVec2, put: (wish: DVec2) => void): Drag => {
    const [startX, startY] = pointOf(press);
    return {
      move(event) {
        const [x, y] = pointOf(event);
        put([ballX + x - startX, ballY + y - startY]);
      },
      cancel: () => put([ballX, ballY]),
    };
  };

  const pull = (press: PointerEvent): Drag => {
    const [[start], { power }] = [besideCue(press), cue];
    const full = Math.min(PULL, roomFor(press, stage.camera.turn([-Math.cos(cue.aim), -Math.sin(cue.aim)])));
    const pulled = (event: PointerEvent) => (besideCue(event)[0] - start) / full;
    return {
      move: (event) => cue.setPower(pulled(event) < LEAST_PULL ? power : pulled(event)),
      lift(event) {
        if (pulled(event) >= LEAST_PULL && cue.live) play();
      },
      cancel: () => cue.setPower(power),
    };
  };

  /** Turns the cue by a share of the pointer's own turn about the ball. */
  const swing = (press: PointerEvent, gearing: number): Drag => {
    const { aim } = cue;
    let last = cue.bearing(pointOf(press));
    return {
      move(event) {
        const bearing = cue.bearing(pointOf(event));
        if (isOffHub(event)) cue.setAim(cue.aim + gearing * wrap(bearing - last));
        last = bearing;
      },
      cancel: () => cue.setAim(aim),
    };
  };

  const point = (press: PointerEvent): Drag => {
    const { aim } = cue;
    aimAt(press);
    return { move: aimAt, cancel: () => cue.setAim(aim) };
  };

  /** Aims at a tap. Anything longer is the gesture that `begin` makes of its first move. */
  const tapOr = (press: PointerEvent, begin: (first: PointerEvent) => Drag): Drag => {
    let drag: Drag | undefined;
    return {
      move(event) {
        if (Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) >= TAP) drag ??= begin(event);
        drag?.move(event);
      },
      lift: (event) => (drag ? drag.lift?.(event) : aimAt(event)),
      cancel: () => drag?.cancel?.(),
    };
  };

  const atTheTable = (press: PointerEvent): Drag => {
    const held = heldBy(press);
    if (held === "ball") return carry(press, cue.ball, (wish) => cue.place(wish));
    if (!held) return press.pointerType === "touch" ? tapOr(press, () => swing(press, GEARING)) : point(press);
    return tapOr(press, (first) => {
      const [[back, aside], [nowBack, nowAside]] = [besideCue(press), besideCue(first)];
      return held === "cue" && nowBack - back > Math.abs(nowAside - aside) ? pull(press) : swing(press, 1);
    });
  };

  const arrange = (press: PointerEvent): Drag | undefined => {
    const from = arranger.pick(pointOf(press), gripOf(press) / stage.camera.scale);
    const drop = () => arranger.drop();
    return from && { ...carry(press, from, (wish) => arranger.hold(wish)), lift: drop, cancel: () => arranger.letGo() };
  };

  onDrag(canvas, (press) => (cue.live ? atTheTable(press) : arrange(press)));
  onPinch(canvas, (from, to) => stage.pinch(from.middle, to.middle, to.width / from.width));
  canvas.addEventListener("pointermove", (event) => {
    if (!event.buttons) canvas.style.cursor = cue.live && ["ball", "cue"].includes(heldBy(event) ?? "") ? "grab" : "";
  });
  canvas.addEventListener(
    "wheel",
    ({ ctrlKey, metaKey, deltaY }) => {
      // With those keys, and as a pinch on a trackpad, it is the browser's zoom.
      if (!ctrlKey && !metaKey) cue.setAim(cue.aim - WHEEL * deltaY);
    },
    { passive: true },
  );
}

/** How many pixels a pointer can go in a direction, a unit vector, before it leaves the window. */
function roomFor({ clientX, clientY }: PointerEvent, [x, y]: DVec2): number {
  const room = (at: number, way: number, size: number) => (way > 0 ? size - 1 - at : at) / Math.abs(way);
  return Math.max(TAP, Math.min(room(clientX, x, innerWidth), room(clientY, y, innerHeight)) || 0);
}
