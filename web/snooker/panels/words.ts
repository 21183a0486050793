/** Words that every game shares. */

import type { View } from "../core.ts";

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
  return view.shots.reduce((sum, { points }) => sum + points, 0);
}

/** The highest in some lists of breaks. */
export function highest(breaks: number[][]): number {
  return breaks.flat().reduce((most, points) => Math.max(most, points), 0);
}

/** The length of the match, whose frames are called `frame`. */
export function lengthOf({ practice, length }: View, frame: string): string {
  if (practice) return "Practice";
  if ("aggregate" in length) return `Aggregate of ${length.aggregate}`;
  return length.firstTo === 1 ? `One ${frame.toLowerCase()}` : `Best of ${2 * length.firstTo - 1}`;
}

/** What the match is decided by, for each side: frames, or points on aggregate. */
export function standing(view: View): [number, number] {
  return "aggregate" in view.length ? view.aggregate : view.framesWon;
}

/** Joins those that apply. */
export function sentences(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}
