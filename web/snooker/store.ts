import { reason } from "../site/reason.ts";
import { Game } from "./core.ts";

const MATCH = "carom.snooker.match";
/** A save that would not open is moved to this key, followed by the time. */
const DAMAGED = "carom.snooker.damaged.";

/** Something that the player must be told about their save. */
export type Trouble =
  { type: "damaged"; cause: string; text: string; keptAside: boolean } | { type: "unsaved"; cause: string };

/** The match in the browser's storage. It only ever replaces the text that this tab last read or wrote. */
export class Store {
  private known: string | null = null;
  /** A damaged save that could not be copied aside, and so still has the match's place. */
  private stuck: string | undefined;

  /** `report` is told of each trouble, and is given nothing once a save has worked again. */
  constructor(private readonly report: (trouble?: Trouble) => void) {}

  /** The saved match, if there is one that opens. */
  open(): Game | undefined {
    try {
      this.known = localStorage.getItem(MATCH);
    } catch (error) {
      this.reportUnsaved(error);
    }
    if (this.known === null) return undefined;
    try {
      return Game.load(this.known);
    } catch (error) {
      const text = (this.stuck = this.known);
      this.report({ type: "damaged", cause: reason(error), text, keptAside: this.tryToSetAside() });
      return undefined;
    }
  }

  /** The match that another tab has saved, if it opens. It stays that tab's. */
  peek(): Game | undefined {
    try {
      return Game.load(localStorage.getItem(MATCH) ?? "");
    } catch {
      return undefined;
    }
  }

  /** Whether another tab has saved since this one last looked. */
  get outdated(): boolean {
    try {
      const stored = localStorage.getItem(MATCH);
      return stored !== null && stored !== this.known;
    } catch {
      return false;
    }
  }

  /** Saves the match, or reports why not. The caller has checked that it is not `outdated`. */
  save(game: Game): void {
    try {
      this.setAside();
      const text = game.save();
      localStorage.setItem(MATCH, text);
      this.known = text;
      this.report();
    } catch (error) {
      this.reportUnsaved(error);
    }
  }

  /** The saves that have been kept aside. */
  damaged(): string[] {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(DAMAGED));
      return keys.sort().flatMap((key) => localStorage.getItem(key) ?? []);
    } catch {
      return [];
    }
  }

  private setAside(): void {
    if (this.stuck === undefined) return;
    localStorage.setItem(DAMAGED + new Date().toISOString(), this.stuck);
    localStorage.removeItem(MATCH);
    this.stuck = undefined;
  }

  private tryToSetAside(): boolean {
    try {
      this.setAside();
      return true;
    } catch {
      return false;
    }
  }

  private reportUnsaved(error: unknown): void {
    const full = error instanceof DOMException && error.name === "QuotaExceededError";
    this.report({ type: "unsaved", cause: `the browser's storage is ${full ? "full" : "blocked"}` });
  }
}
