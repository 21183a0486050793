/** How a frame, and perhaps the match, has ended. */

import type { View } from "../core.ts";
import { dialectOf } from "./dialect.ts";
import { highest, practicePoints, sentences, sideName, standing } from "./words.ts";

/** What is said of each ending. The usual ones need no remark. */
export const ENDINGS: Record<View["results"][number]["ending"], string> = {
  lastBlack: "",
  lastBall: "",
  threeMisses: "on three misses",
  threeFouls: "on three fouls",
  eightTooSoon: "the 8 went down too soon",
  eightOnAFoul: "the 8 went down on a foul",
  eightUncalled: "the 8 went down uncalled",
  conceded: "conceded",
  claimed: "claimed",
};

const score = (pair: [number, number], side: number) => `${pair[side] ?? 0}–${pair[1 - side] ?? 0}`;

/** Joins those that apply into one sentence, if there are any. */
function sentence(...parts: (string | false)[]): string {
  const words = parts.filter(Boolean).join(", ");
  return words && `${words.charAt(0).toUpperCase()}${words.slice(1)}.`;
}

export function outcome(view: View): { headline: string; detail: string } {
  const { rules, winner, results } = view;
  const [{ frame, breaks }, result] = [dialectOf(view), results.at(-1)];
  const counted = winner === null ? results.slice(-1) : results;
  const best = `Highest ${breaks.toLowerCase()} ${highest(counted.map(({ highestBreaks }) => highestBreaks))}.`;
  const isSnooker = rules.game === "snooker";
  if (view.practice || !result) {
    const total = `${practicePoints(view)} ${isSnooker ? "points" : "potted"}.`;
    return { headline: `${frame} over`, detail: sentences(total, best) };
  }
  const side = result.winner ?? 0;
  const won = result.winner === null ? "The frame is level" : `${frame} to ${sideName(view, side)}`;
  const awarded = isSnooker ? (result.scores[side] ?? 0) - (rules.scores[side] ?? 0) : 0;
  const longer = winner !== null && results.length > 1;
  const detail = sentences(
    sentence(longer && won, isSnooker && score(result.scores, side), ENDINGS[result.ending]),
    awarded > 0 && `That includes the ${awarded} points left on the table.`,
    best,
  );
  if (winner === null) return { headline: won, detail };
  return {
    headline: `Match to ${sideName(view, winner)}${longer ? `, ${score(standing(view), winner)}` : ""}`,
    detail,
  };
}
