import { clamp } from "./maths.ts";

const KEY = "carom.snooker.settings";

/** How much of a stroke's outcome is drawn while aiming. */
export const GUIDES = ["off", "short", "full"] as const;

/** The player's preferences, which outlast any match. */
export class Settings {
  /** From 0 to 1. */
  volume = 0.8;
  muted = false;
  guide: (typeof GUIDES)[number] = "short";
  /** Whether each ball shows its value or its number. */
  numbers = true;

  constructor() {
    try {
      const { volume, muted, guide, numbers } = JSON.parse(localStorage.getItem(KEY) ?? "{}") as Record<
        string,
        unknown
      >;
      if (typeof volume === "number") this.volume = clamp(volume, 0, 1);
      this.muted = muted === true;
      this.guide = GUIDES.find((name) => name === guide) ?? this.guide;
      this.numbers = numbers !== false;
    } catch {
      // The defaults will do. Blocked storage is reported along with the match.
    }
  }

  save(): void {
    try {
      localStorage.setItem(KEY, JSON.stringify(this));
    } catch {
      // They still hold for this visit. Full or blocked storage is reported along with the match.
    }
  }
}
