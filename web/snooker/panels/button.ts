import { make } from "../../site/dom.ts";

/** A new button. */
export function button(label: Node | string, onclick: () => unknown, className = ""): HTMLButtonElement {
  return make("button", { type: "button", className, onclick }, label);
}
