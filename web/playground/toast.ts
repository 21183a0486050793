import { byId } from "../site/by-id.ts";
import { reason } from "../site/reason.ts";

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
