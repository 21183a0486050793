import { make } from "../site/dom.ts";

/** How a ball looks. */
export interface Look {
  fill: string;
  /** For what is written or marked on it. */
  ink: string;
  /** Its value or its number, which tells it apart without colour vision. The reds and the cue ball are plain. */
  label: string;
  /** Whether it is white, with only a band of its colour. */
  striped?: boolean;
}

export const IVORY = "#fbf6e6";
const [LIGHT, DARK] = ["#ffffff", "#1a1400"];

const SNOOKER: Record<string, Look> = {
  red: { fill: "#d81a25", ink: LIGHT, label: "" },
  yellow: { fill: "#fad020", ink: DARK, label: "2" },
  green: { fill: "#05623a", ink: LIGHT, label: "3" },
  brown: { fill: "#8d5020", ink: LIGHT, label: "4" },
  blue: { fill: "#1a5fe0", ink: LIGHT, label: "5" },
  pink: { fill: "#ff9dbb", ink: "#2a0712", label: "6" },
  black: { fill: "#17181c", ink: LIGHT, label: "7" },
};

/** From the 1 to the 8. A stripe has the colour of the ball eight below it. */
const POOL: [fill: string, ink: string][] = [
  ["#f7c71c", DARK],
  ["#12319e", LIGHT],
  ["#d81a25", LIGHT],
  ["#62279b", LIGHT],
  ["#f77f17", DARK],
  ["#0b7a40", LIGHT],
  ["#7d1d24", LIGHT],
  ["#17181c", LIGHT],
];

/** The look of a ball by its name: a colour of snooker, a number of pool, or "cue". */
export function lookOf(name: string): Look {
  const numbered = POOL[(Number(name) - 1) % POOL.length];
  if (numbered) return { fill: numbered[0], ink: numbered[1], label: name, striped: Number(name) > POOL.length };
  return SNOOKER[name] ?? { fill: IVORY, ink: "#d0202a", label: "" };
}

/** A small picture of a ball, to go beside its name. */
export function chip(name: string | number): HTMLElement {
  const { fill, ink, label, striped } = lookOf(String(name));
  const element = make("span", { className: striped ? "chip striped" : "chip" }, label);
  Object.assign(element.style, { backgroundColor: fill, color: ink });
  element.ariaHidden = "true";
  return element;
}
