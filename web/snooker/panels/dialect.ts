import type { Choice, Nomination, PoolChoice, View } from "../core.ts";
import type { Cue } from "../cue.ts";
import { pool } from "./pool.ts";
import { snooker } from "./snooker.ts";

/** Something that the scoreboard shows of the frame. */
export interface Fact {
  label: string;
  value: (Node | string)[];
  /** Why it should catch the eye, if it should. */
  alarm?: string | undefined;
}

/** All that the panels say differently from one game to another, for one state of play. */
export interface Dialect {
  /** What the game, a frame and a break are called. */
  game: string;
  frame: string;
  breaks: string;
  /** Whether the next stroke is the break. */
  opening: boolean;
  /** The large numbers of the scoreboard, and what stands beside each. */
  scores: [number, number];
  badges?: (Node | string)[];
  facts: Fact[];
  /** What follows the name of a player who has `choices`. Each has its button's label, and words for having made it. */
  offer: string;
  choices: { choice: Choice | PoolChoice; label: string; deed: string }[];
  /** The question for a stroke that has to be declared first, and how to answer it. */
  unclear: [string, string];
  /** What has to be hit, given the nomination that stands and whether the player made it in so many words. */
  target(nomination: Nomination | null, named: boolean): string;
  /** What else the striker should know. */
  remarks: string;
  /** The buttons that declare something, and their keys. */
  declarations(cue: Cue, nomination: Nomination | null): HTMLElement[];
  keys(cue: Cue): Record<string, () => unknown>;
}

export function dialectOf(view: View): Dialect {
  return view.rules.game === "snooker" ? snooker(view, view.rules) : pool(view, view.rules);
}
