import type { DVec2 } from "../core.ts";

/** Two fingers: the point between them, and how far apart they are, in pixels of the element. */
export interface Span {
  middle: DVec2;
  width: number;
}

/** Reports each move of two fingers on `element`. */
export function onPinch(element: HTMLElement, move: (from: Span, to: Span) => void): void {
  const fingers = new Map<number, DVec2>();
  const span = (): Span | undefined => {
    const [first, second] = fingers.values();
    if (!first || !second) return undefined;
    const [[ax, ay], [bx, by]] = [first, second];
    return { middle: [(ax + bx) / 2, (ay + by) / 2], width: Math.max(1, Math.hypot(ax - bx, ay - by)) };
  };
  element.addEventListener("pointerdown", ({ pointerId, pointerType, offsetX, offsetY }) => {
    if (pointerType === "touch") fingers.set(pointerId, [offsetX, offsetY]);
  });
  element.addEventListener("pointermove", ({ pointerId, offsetX, offsetY }) => {
    if (!fingers.has(pointerId)) return;
    const from = span();
    fingers.set(pointerId, [offsetX, offsetY]);
    const to = span();
    if (from && to) move(from, to);
  });
  for (const type of ["pointerup", "pointercancel"] as const) {
    element.addEventListener(type, ({ pointerId }) => fingers.delete(pointerId));
  }
}
