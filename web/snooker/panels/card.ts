/** The score card: each frame's score and breaks, and the order of play in teams. */

import { byId } from "../../site/by-id.ts";
import { make } from "../../site/dom.ts";
import type { View } from "../core.ts";
import { openDialog } from "../input/guard.ts";
import { dialectOf } from "./dialect.ts";
import { ENDINGS } from "./outcome.ts";
import { highest, lengthOf, nameOf, practicePoints, sideName, standing } from "./words.ts";

/** How many of a side's breaks in one frame are listed. */
const LISTED = 4;

export function openCard(view: View): void {
  showCard(view);
  openDialog(byId("card", HTMLDialogElement));
}

/** Fills the card in. */
export function showCard(view: View): void {
  const { game, frame, breaks } = dialectOf(view);
  const sides = view.practice ? [0] : [0, 1];
  const row = (head: (Node | string)[], cells: HTMLElement[]) =>
    make("tr", {}, make("th", { scope: "row" }, ...head), ...cells);
  const names = sides.map((side) => make("th", { scope: "col" }, make("bdi", {}, sideName(view, side))));
  const frames = view.breaks.map((_, index) => {
    const remark = make("small", {}, remarkOn(view, index));
    const cells = sides.map((side) => cell(view, index, side));
    return row([`${frame} ${index + 1}`, remark], cells);
  });
  const foot = (label: string, value: (side: number) => number | undefined) =>
    row(
      [label],
      sides.map((side) => make("td", {}, make("b", {}, String(value(side))))),
    );
  const best = (side: number) => highest(view.breaks.map((pair) => pair[side] ?? []));
  const total = foot("aggregate" in view.length ? "Points" : `${frame}s`, (side) => standing(view)[side]);

  byId("card-match", HTMLElement).textContent = `${game} · ${lengthOf(view, frame)}`;
  byId("card-frames", HTMLElement).replaceChildren(
    make("thead", {}, make("tr", {}, make("td"), ...names)),
    make("tbody", {}, ...frames),
    make("tfoot", {}, view.practice ? "" : total, foot(`Highest ${breaks.toLowerCase()}`, best)),
  );
  byId("card-teams", HTMLElement).hidden = view.players.length < 4 || view.rules.phase.type === "over";
  const order = view.order.map((player) => make("li", {}, make("bdi", {}, nameOf(view, player))));
  byId("card-order", HTMLElement).replaceChildren(...order);
}

function remarkOn(view: View, index: number): string {
  const ending = view.results[index]?.ending;
  if (!ending) return "in play";
  const awarded = "aggregate" in view.length && (ending === "conceded" || ending === "threeMisses");
  return ENDINGS[ending] + (awarded ? ", with the points left" : "");
}

/** One side's share of one frame: its points in snooker, and in pool whether it won. */
function cell(view: View, index: number, side: number): HTMLElement {
  const { rules, practice } = view;
  const result = view.results[index];
  const won = !practice && result?.winner === side;
  const points = rules.game === "snooker" ? (result ?? rules).scores[side] : won ? "Won" : "–";
  // A single red, or a single ball, is no break.
  const made = (view.breaks[index]?.[side] ?? []).filter((points) => points > 1).sort((a, b) => b - a);
  const list =
    made.length > 0 ? `${dialectOf(view).breaks}${made.length > 1 ? "s" : ""} ${made.slice(0, LISTED).join(", ")}` : "";
  const score = make("b", {}, String(practice ? practicePoints(view) : points));
  return make("td", { className: won ? "won" : "" }, score, " ", make("small", {}, list));
}
