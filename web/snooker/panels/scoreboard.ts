import { byId } from "../../site/by-id.ts";
import { make } from "../../site/dom.ts";
import { chip } from "../colours.ts";
import type { View } from "../core.ts";
import { lengthOf, practicePoints } from "./words.ts";

/** Shows the names, the scores and the state of the frame. */
export function showScores(view: View): void {
  const [first, second] = "aggregate" in view.length ? view.aggregate : view.framesWon;
  const tally = view.practice ? `Best break ${Math.max(...view.highestBreaks)}` : `${first} – ${second}`;
  const frames = make("div", { className: "frames" }, make("b", {}, tally), " ", make("small", {}, lengthOf(view)));
  byId("sides", HTMLElement).replaceChildren(side(view, 0), frames, view.practice ? "" : side(view, 1));

  const over = view.phase.type === "over";
  const fact = (label: string, ...value: (Node | string)[]) =>
    make("span", { className: "fact" }, `${label} `, make("b", {}, ...value));
  const on = view.on ? [chip(view.on), view.on] : ["a colour"];
  const left = fact("Remaining", String(over ? 0 : view.remaining));
  left.classList.toggle("short", view.needsPenaltyPoints && !view.practice && !over);
  byId("facts", HTMLElement).replaceChildren(
    fact("On", ...(over ? ["–"] : on)),
    fact("Break", String(view.currentBreak)),
    left,
  );
}

function side(view: View, side: number): HTMLElement {
  const playing = view.phase.type !== "over";
  const names = view.players.flatMap(({ name }, player) =>
    player % 2 === side
      ? make("bdi", { className: playing && player === view.player ? "name striker" : "name" }, name)
      : [],
  );
  const score = view.practice ? practicePoints(view) : (view.scores[side] ?? 0);
  const element = make(
    "div",
    { className: "side" },
    make("span", { className: "names" }, ...names),
    " ",
    make("b", { className: "score" }, String(score)),
  );
  if (playing && view.player % 2 === side) element.ariaCurrent = "true";
  return element;
}
