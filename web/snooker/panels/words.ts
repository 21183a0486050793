/** The state of play, in words. */

import type { Colour, View } from "../core.ts";
import type { News } from "../flow.ts";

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
export function report(view: View, { player, action, phase }: News): string {
  if (action === "rerack") return "The balls are racked again.";
  if (typeof action !== "object") return "";
  if ("swapPartners" in action) return `${sideName(view, action.swapPartners)} swapped their order.`;
  if (!("choose" in action)) return "";
  const deed =
    phase.type === "toss"
      ? `won the toss and chose to play ${action.choose === "play" ? "first" : "second"}`
      : { play: "chose to play on", pass: "passed the turn back", restore: "had the balls put back" }[action.choose];
  return `${nameOf(view, player)} ${deed}.`;
}

/** What the player at the table has to do, having named `named`. */
export function task(view: View, named: Colour | null): string {
  return sentences(
    !view.practice && `${nameOf(view, view.player)} to play.`,
    target(view, named),
    view.warned && "Warning: another miss loses the frame.",
    view.snookered && !view.freeBall && "Snookered.",
    view.touching && "Touching ball: play away from it.",
    !view.balls[0] && "Ball in hand: drag it in the D.",
  );
}

/** Which ball has to be hit. */
export function target({ on, freeBall }: View, named: Colour | null): string {
  if (on === null) return named ? `On the ${named}, as named.` : "On a colour: aim at one, or name it.";
  const ball = on === "red" ? "a red" : `the ${on}`;
  if (!freeBall) return `On ${ball}.`;
  if (named === null) return `Free ball: the colour you aim at, or name, counts as ${ball}.`;
  return named === on ? `On ${ball}, without the free ball.` : `Free ball: the ${named} counts as ${ball}.`;
}

/** Joins those that apply. */
export function sentences(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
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
  const points = `${score(view.scores, phase.winner ?? 0)}${how}. ${best}`;
  if (winner === null) return { headline: frame, detail: points };
  const detail = view.results.length > 1 ? `${frame}, ${points}` : points;
  const total = score("aggregate" in view.length ? view.aggregate : view.framesWon, winner);
  return { headline: `Match to ${sideName(view, winner)}${view.results.length > 1 ? `, ${total}` : ""}`, detail };
}
