import { byId } from "../../site/by-id.ts";
import { make } from "../../site/dom.ts";
import type { View } from "../core.ts";
import { button } from "./button.ts";
import { openCard, showCard } from "./card.ts";
import { type Dialect, type Fact, dialectOf } from "./dialect.ts";
import { highest, lengthOf, practicePoints, standing } from "./words.ts";

/** Shows the names, the scores and the state of the frame. */
export function showScores(view: View): void {
  const dialect = dialectOf(view);
  const tally = make("span", {}, make("b", {}, headline(view, dialect)), " ");
  const frames = button(tally, () => openCard(view), "frames");
  frames.append(make("small", {}, lengthOf(view, dialect.frame)));
  frames.title = "Score card";
  const [first, second] = [0, 1].map((index) => (index < view.players.length ? side(view, dialect, index) : ""));
  byId("sides", HTMLElement).replaceChildren(first ?? "", frames, second ?? "");
  byId("facts", HTMLElement).replaceChildren(...dialect.facts.map(fact));
  if (byId("card", HTMLDialogElement).open) showCard(view);
}

function headline(view: View, { game, breaks }: Dialect): string {
  if (view.practice) return `Best ${breaks.toLowerCase()} ${highest(view.breaks.flat())}`;
  return view.rules.game === "snooker" ? standing(view).join(" – ") : game;
}

function fact({ label, value, alarm = "" }: Fact): HTMLElement {
  return make("span", { className: alarm ? "fact short" : "fact", title: alarm }, `${label} `, make("b", {}, ...value));
}

function side(view: View, { scores, badges }: Dialect, side: number): HTMLElement {
  const playing = view.rules.phase.type !== "over";
  const names = view.players.flatMap(({ name }, player) =>
    player % 2 === side
      ? make("bdi", { className: playing && player === view.player ? "name striker" : "name" }, name)
      : [],
  );
  const element = make(
    "div",
    { className: "side" },
    make("span", { className: "names" }, ...names),
    " ",
    view.practice ? "" : (badges?.[side] ?? ""),
    make("b", { className: "score" }, String(view.practice ? practicePoints(view) : (scores[side] ?? 0))),
  );
  if (playing && view.player % 2 === side) element.ariaCurrent = "true";
  return element;
}
