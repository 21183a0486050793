/**
 * Controls that have just appeared or changed take no press, which was surely meant for what was there before.
 * The style sheet lets a pointer fall through them to their holder, and the keyboard is stopped here.
 */

/** In milliseconds: longer than a double tap, and than it takes to see that a button has changed. */
const HOLD = 450;

const holds = new WeakMap<Element, { timer: number; insists: boolean }>();

/** Holds the controls in `holder` for a moment. If it `insists`, each press in that moment starts it again. */
export function guard(holder: Element, insists = true): void {
  clearTimeout(holds.get(holder)?.timer);
  const release = () => {
    // A press that began too soon is still too soon when it ends.
    if (holder.matches(":active")) guard(holder, insists);
    else holder.classList.remove("fresh");
  };
  holds.set(holder, { timer: window.setTimeout(release, HOLD), insists });
  holder.classList.add("fresh");
}

/** Whether a press on a control is too soon. */
export function refuses(control: Element): boolean {
  const holder = control.closest(".fresh");
  if (holder && holds.get(holder)?.insists) guard(holder);
  return holder !== null;
}

/** Opens a dialog, whose controls may come up under the finger that asked for it. */
export function openDialog(dialog: HTMLDialogElement): void {
  dialog.showModal();
  guard(dialog);
}

addEventListener(
  "click",
  (event) => {
    if (!(event.target instanceof Element && refuses(event.target))) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
