import { make } from "../site/dom.ts";
import type { Colour } from "./core.ts";

/** How a ball looks. */
export interface Look {
  fill: string;
  /** For what is written or marked on it. */
  ink: string;
  /** Its value, which tells it apart without colour vision. The reds and the cue ball are the plain ones. */
  label: string;
}

export const LOOKS: Record<Colour, Look> = {
  cue: { fill: "#fbf6e6", ink: "#d0202a", label: "" },
  red: { fill: "#d81a25", ink: "#ffffff", label: "" },
  yellow: { fill: "#fad020", ink: "#1a1400", label: "2" },
  green: { fill: "#05623a", ink: "#ffffff", label: "3" },
  brown: { fill: "#8d5020", ink: "#ffffff", label: "4" },
  blue: { fill: "#1a5fe0", ink: "#ffffff", label: "5" },
  pink: { fill: "#ff9dbb", ink: "#2a0712", label: "6" },
  black: { fill: "#17181c", ink: "#ffffff", label: "7" },
};

/** A small picture of a ball, to go beside its name. */
export function chip(colour: Colour): HTMLElement {
  const { fill, ink, label } = LOOKS[colour];
  const element = make("span", { className: "chip" }, label);
  Object.assign(element.style, { backgroundColor: fill, color: ink });
  element.ariaHidden = "true";
  return element;
}
