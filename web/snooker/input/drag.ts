/** The rest of a gesture. */
export interface Drag {
  move(event: PointerEvent): void;
  lift?(event: PointerEvent): void;
  /** Puts back whatever it has changed. */
  cancel?(): void;
}

/**
 * Follows one pointer at a time from its press on `element`. `start` returns what to do as it moves and lifts.
 * Esc, a second finger, another mouse button or leaving the window calls the gesture off.
 */
export function onDrag(element: HTMLElement, start: (press: PointerEvent) => Drag | undefined): void {
  let held: { id: number; drag: Drag } | undefined;
  const release = () => {
    const drag = held?.drag;
    held = undefined;
    return drag;
  };
  const cancel = () => release()?.cancel?.();
  element.addEventListener("pointerdown", (press) => {
    cancel();
    const drag = press.button === 0 && press.isPrimary ? start(press) : undefined;
    if (!drag) return;
    held = { id: press.pointerId, drag };
    element.setPointerCapture(press.pointerId);
  });
  element.addEventListener("pointermove", (event) => {
    if (held?.id !== event.pointerId) return;
    if (event.buttons > 1) cancel();
    else held.drag.move(event);
  });
  element.addEventListener("pointerup", (event) => {
    if (held?.id === event.pointerId) release()?.lift?.(event);
  });
  element.addEventListener("pointercancel", cancel);
  addEventListener("blur", cancel);
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape") cancel();
  });
}
