import { byId } from "../../site/by-id.ts";
import { make } from "../../site/dom.ts";
import { download } from "../../site/download.ts";
import { guard } from "../input/guard.ts";
import type { Trouble } from "../store.ts";
import { button } from "./button.ts";

/** What a damaged save is called when it is downloaded. */
export const DAMAGED_FILE = "snooker-damaged.json";

const shown = new Map<string, HTMLElement>();

/** Puts a message over the table until it is dismissed. A later one on the same topic replaces it. */
export function notify(topic: string, words: string, ...buttons: HTMLElement[]): void {
  withdraw(topic);
  const dismiss = button("Dismiss", () => notice.remove());
  const notice = make("div", { className: "notice panel" }, make("p", {}, words), ...buttons, dismiss);
  shown.set(topic, notice);
  byId("notices", HTMLElement).append(notice);
  guard(notice);
}

/** Takes down a message that no longer holds. */
export function withdraw(topic: string): void {
  shown.get(topic)?.remove();
  shown.delete(topic);
}

/** Tells of trouble with the save. That saving fails is said once, and unsaid when it works again. */
export function notifyTrouble(trouble?: Trouble): void {
  if (!trouble) {
    withdraw("unsaved");
  } else if (trouble.type === "damaged") {
    const fate = trouble.keptAside ? "It has been kept aside" : "It has been left as it is";
    const fetch = button("Download it", () => download(DAMAGED_FILE, trouble.text));
    notify(
      "damaged",
      `The saved match could not be opened: ${trouble.cause}. ${fate}, and this is a new match.`,
      fetch,
    );
  } else if (!shown.has("unsaved")) {
    notify("unsaved", `The match is not being saved: ${trouble.cause}. You can play on, and export it from the menu.`);
  }
}
