/** Follows one pointer at a time from its press on `element`. `start` returns what to do as it moves and lifts. */
export function onDrag(element: HTMLElement, start: (press: PointerEvent) => Drag | undefined): void {
  let held: { id: number; drag: Drag } | undefined;
  element.addEventListener("pointerdown", (press) => {
    const drag = press.button === 0 && press.isPrimary ? start(press) : undefined;
    if (!drag) return;
    held = { id: press.pointerId, drag };
    element.setPointerCapture(press.pointerId);
  });
  element.addEventListener("pointermove", (event) => {
    if (held?.id === event.pointerId) held.drag.move(event);
  });
  for (const type of ["pointerup", "pointercancel"] as const) {
    element.addEventListener(type, (event) => {
      if (held?.id !== event.pointerId) return;
      if (type === "pointerup") held.drag.lift?.(event);
      held = undefined;
    });
  }
}

/** The rest of a gesture. */
export interface Drag {
  move(event: PointerEvent): void;
  lift?(event: PointerEvent): void;
}
