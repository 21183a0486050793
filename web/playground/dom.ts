import { byId } from "../site/by-id.ts";
import { reason } from "../site/reason.ts";

/** A new element. Strings among its children stay text. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Sets an element's text, if that changes it. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

const toast = byId("toast", HTMLElement);
let toastTimer = 0;

/** Shows a message for long enough to read it. */
export function say(message: string, isError = false): void {
  toast.textContent = message;
  toast.className = isError ? "panel error" : "panel";
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => (toast.textContent = ""), isError ? 12_000 : 4000);
}

export function complain(error: unknown): void {
  say(reason(error), true);
}
