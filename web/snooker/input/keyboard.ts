/** The whole game from the keyboard. The help in `index.html` lists the keys. */

import type { Arranger } from "../arranger.ts";
import type { DVec2 } from "../core.ts";
import type { Cue } from "../cue.ts";
import type { Stage } from "../draw/stage.ts";
import type { Flow } from "../flow.ts";
import { DEGREE } from "../maths.ts";
import { dialectOf } from "../panels/dialect.ts";

/** What one press changes: radians, a share of full power, ball radii, radians and metres. */
const STEP = { aim: 0.2 * DEGREE, power: 0.02, tip: 0.1, elevation: 5 * DEGREE, place: 0.02 };
/** With Shift, a step is this share of itself. */
const FINE = 0.1;
/** A held arrow turns the cue faster with each repeat, up to so many steps at a time. */
const TOP_SPEED = 20;

/** Listens for the game's keys. `shortcuts` are further keys, for buttons of the page. */
export function listenToKeyboard(
  flow: Flow,
  stage: Stage,
  cue: Cue,
  arranger: Arranger,
  shortcuts: Record<string, () => unknown>,
): void {
  let repeats = 0;
  const turn = (steps: number) => cue.setAim(cue.aim + steps * STEP.aim * Math.min(1 + repeats / 2, TOP_SPEED));
  const tip = (side: number, top: number) => cue.setTip([cue.tip[0] + side * STEP.tip, cue.tip[1] + top * STEP.tip]);
  const move = (onScreen: DVec2) => {
    const [x, y] = stage.camera.turn(onScreen);
    if (arranger.live) arranger.nudge([x * STEP.place, y * STEP.place]);
    else cue.place([cue.ball[0] + x * STEP.place, cue.ball[1] + y * STEP.place]);
  };
  const adjustments: Record<string, (size: number) => void> = {
    arrowleft: (size) => turn(size),
    arrowright: (size) => turn(-size),
    arrowup: (size) => cue.setPower(cue.power + size * STEP.power),
    arrowdown: (size) => cue.setPower(cue.power - size * STEP.power),
    w: (size) => tip(0, size),
    a: (size) => tip(size, 0),
    s: (size) => tip(0, -size),
    d: (size) => tip(-size, 0),
    e: (size) => cue.setElevation(cue.elevation + size * STEP.elevation),
    q: (size) => cue.setElevation(cue.elevation - size * STEP.elevation),
    i: (size) => move([0, -size]),
    j: (size) => move([-size, 0]),
    k: (size) => move([0, size]),
    l: (size) => move([size, 0]),
  };
  const commands: Record<string, () => unknown> = {
    ...shortcuts,
    c: () => cue.setTip([0, 0]),
    n: () => (arranger.live ? arranger.pickNext() : cue.aimAtNext()),
    delete: () => arranger.remove(),
    backspace: () => arranger.remove(),
  };

  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey || event.altKey || isTaken(event.target, key)) return;
    repeats = event.repeat ? repeats + 1 : 0;
    const command = commands[key] ?? (cue.live ? dialectOf(flow.view).keys(cue)[key] : undefined);
    adjustments[key]?.(event.shiftKey ? FINE : 1);
    if (!event.repeat) command?.();
    if (command ?? adjustments[key]) event.preventDefault();
  });
  // A control that has been clicked, or has opened a dialog, would otherwise keep Space and the arrows for itself.
  addEventListener("click", ({ detail }) => {
    if (detail > 0 && !document.querySelector("dialog[open]")) stage.canvas.focus({ focusVisible: false });
  });
  addEventListener("close", () => stage.canvas.focus({ focusVisible: false }), { capture: true });
}

/** Whether the element with the focus has its own use for a key. */
function isTaken(target: EventTarget | null, key: string): boolean {
  if (document.querySelector("dialog[open]")) return true;
  return target instanceof HTMLButtonElement
    ? key === " "
    : target instanceof HTMLInputElement && key.startsWith("arrow");
}
