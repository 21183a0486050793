/** The state of play, in words. */

import type { Action, View } from "../core.ts";

/** A player's name. */
export function nameOf(view: View, player: number): string {
  return view.players[player]?.name ?? "";
}

/** The name of a side: one player's, or both partners'. */
export function sideName(view: View, side: number): string {
  return view.players.flatMap(({ name }, player) => (player % 2 === side ? name : [])).join(" & ");
}

/** What a practice frame has scored. */
export function practicePoints(view: View): number {
  return view.shots.reduce((sum, { ruling }) => sum + ruling.points, 0);
}

/** The length of the match. */
export function lengthOf({ practice, length }: View): string {
  if (practice) return "Practice";
  if ("aggregate" in length) return `Aggregate of ${length.aggregate}`;
  return length.firstTo === 1 ? "One frame" : `Best of ${2 * length.firstTo - 1}`;
}

/** What a player has just done, other than a stroke. */
export function report(name: string, action: Action): string {
  if (action === "rerack") return "The balls are racked again.";
  if (typeof action !== "object" || !("choose" in action)) return "";
  return `${name} ${{ play: "chose to play", pass: "chose not to play", restore: "had the balls put back" }[action.choose]}.`;
}

/** What the player at the table has to do. */
export function task(view: View): string {
  const sentences = [
    `${view.practice ? "" : `${nameOf(view, view.player)} to play. `}On ${target(view)}.`,
    view.warned && "Warning: another miss loses the frame.",
    view.freeBall ? "Free ball: any colour can stand in." : view.snookered && "Snookered.",
    view.touching && "Touching ball: play away from it.",
    !view.balls[0] && "Ball in hand: drag it in the D.",
  ];
  return sentences.filter(Boolean).join(" ");
}

function target({ on }: View): string {
  if (on === null) return "a colour: aim at one, or name it";
  return on === "red" ? "a red" : `the ${on}`;
}

/** How the frame, and perhaps the match, has ended. */
export function outcome(view: View): { headline: string; detail: string } {
  const { phase, winner, practice } = view;
  const best = `Highest break ${Math.max(...view.highestBreaks)}.`;
  if (practice || phase.type !== "over")
    return { headline: "Frame over", detail: `${practicePoints(view)} points. ${best}` };
  const score = (pair: [number, number], side: number) => `${pair[side] ?? 0}–${pair[1 - side] ?? 0}`;
  const how = { lastBlack: "", threeMisses: ", on three misses", conceded: ", conceded", claimed: ", claimed" }[
    phase.ending
  ];
  const frame = phase.winner === null ? "The frame is level" : `Frame to ${sideName(view, phase.winner)}`;
  const detail = `${frame}, ${score(view.scores, phase.winner ?? 0)}${how}. ${best}`;
  if (winner === null) return { headline: frame, detail };
  const total = score("aggregate" in view.length ? view.aggregate : view.framesWon, winner);
  return { headline: `Match to ${sideName(view, winner)}${view.results.length > 1 ? `, ${total}` : ""}`, detail };
}
