/** The keys: those that stand for the page's buttons, and those that demos read. */

/** The `code` of each key that is down. */
export const keys = new Set<string>();

/** A key presses the element whose `aria-keyshortcuts` names it. A click hands the keys back to `stage`. */
export function listenToKeyboard(stage: HTMLElement): void {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || isTaken(event)) return;
    keys.add(event.code);
    const key = event.code === "Space" ? "Space" : event.key.toUpperCase();
    const shortcuts = [...document.querySelectorAll<HTMLElement>("[aria-keyshortcuts]")];
    const shortcut = shortcuts.find((item) => item.ariaKeyShortcuts === key);
    if (shortcut ?? event.code.startsWith("Arrow")) event.preventDefault();
    shortcut?.click();
  });
  addEventListener("keyup", (event) => keys.delete(event.code));
  addEventListener("blur", () => keys.clear());
  // A control that was reached by the keyboard keeps the keys.
  addEventListener("pointerup", () => {
    if (document.activeElement?.matches("input[type=range], button")) stage.focus({ preventScroll: true });
  });
}

/** Whether the element with the focus has its own use for a key. */
function isTaken({ target, code }: KeyboardEvent): boolean {
  const focused = target as HTMLElement;
  if (focused.matches(".cm-editor *, dialog *, input[type=text]")) return true;
  return focused.matches("input, select") ? code.startsWith("Arrow") : focused.matches("button") && code === "Space";
}
