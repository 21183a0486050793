/** The buttons at the top of the page, and the menu: settings, the frame's shots, and files. */

import { byId } from "../../site/by-id.ts";
import { make } from "../../site/dom.ts";
import { download } from "../../site/download.ts";
import { readText } from "../../site/read-text.ts";
import { reason } from "../../site/reason.ts";
import { chip } from "../colours.ts";
import { Game } from "../core.ts";
import type { Flow } from "../flow.ts";
import { openDialog } from "../input/guard.ts";
import { GUIDES, type Settings } from "../settings.ts";
import type { Store } from "../store.ts";
import { button } from "./button.ts";
import { openCard } from "./card.ts";
import { dialectOf } from "./dialect.ts";
import { DAMAGED_FILE, notify, withdraw } from "./notice.ts";
import { ask } from "./question.ts";
import { nameOf, sideName } from "./words.ts";

/** In bytes: thousands of shots, and about all that a browser will store. */
const LARGEST_FILE = 5_000_000;
/** After so many strokes without a pot, the frame can be called a stalemate. */
const STALEMATE = 6;

const press = (id: string) => byId(id, HTMLButtonElement);

/** Wires up the settings' controls, and returns their keys. `apply` is called after each change. */
export function settingsControls(settings: Settings, apply: () => void): Record<string, () => void> {
  const [volume, numbers] = [byId("volume", HTMLInputElement), byId("numbers", HTMLInputElement)];
  const guide = byId("guide", HTMLSelectElement);
  const show = () => {
    volume.valueAsNumber = 100 * settings.volume;
    numbers.checked = settings.numbers;
    guide.value = settings.guide;
    press("mute").ariaPressed = String(settings.muted);
  };
  const change = (changes: Partial<Settings>) => {
    Object.assign(settings, changes).save();
    show();
    apply();
  };
  const setGuide = (index: number) => change({ guide: GUIDES[index % GUIDES.length] });
  const mute = () => change({ muted: !settings.muted });
  volume.oninput = () => change({ volume: volume.valueAsNumber / 100, muted: false });
  numbers.onchange = () => change({ numbers: numbers.checked });
  guide.onchange = () => setGuide(guide.selectedIndex);
  press("mute").onclick = mute;
  show();
  return { m: mute, g: () => setGuide(guide.selectedIndex + 1) };
}

/** The menu, and the buttons that act on the match. */
export class Menu {
  private readonly dialog = byId("menu", HTMLDialogElement);
  /** The keys for those buttons. */
  readonly shortcuts = {
    r: () => this.flow.replay(this.flow.view.shots.length - 1),
    u: () => this.flow.undo(),
    p: () => this.flow.toggleArranging(),
    "?": () => openDialog(byId("help", HTMLDialogElement)),
  };

  constructor(
    private readonly flow: Flow,
    private readonly store: Store,
    newGame: () => void,
  ) {
    const file = byId("file", HTMLInputElement);
    press("open-menu").onclick = () => this.open();
    press("replay").onclick = this.shortcuts.r;
    press("undo").onclick = this.shortcuts.u;
    press("arrange").onclick = this.shortcuts.p;
    this.item("open-card", () => openCard(flow.view));
    this.item("open-help", this.shortcuts["?"]);
    this.item("open-new-game", newGame);
    this.item("export", () => this.export());
    this.item("import", () => file.click());
    this.item("damaged", () => store.damaged().forEach((text) => download(DAMAGED_FILE, text)));
    this.item("concede", () => this.concede());
    this.item("rerack", () => this.rerack());
    file.onchange = () => {
      for (const chosen of file.files ?? []) void this.import(chosen);
      file.value = "";
    };
    for (const dialog of document.querySelectorAll("dialog")) {
      dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
    }
  }

  /** Offers only what can be done now. */
  update(): void {
    const { view, activity } = this.flow;
    const { game, frame } = dialectOf(view);
    const inPlay = view.rules.phase.type !== "over" && !view.practice && activity.type !== "outdated";
    byId("menu-title", HTMLElement).textContent = game;
    press("concede").textContent = `Concede ${frame.toLowerCase()}`;
    press("arrange").hidden = !view.practice;
    press("arrange").disabled = activity.type !== "aiming" && activity.type !== "arranging";
    press("arrange").ariaPressed = String(activity.type === "arranging");
    press("replay").disabled = view.shots.length === 0;
    press("undo").hidden = !view.practice;
    press("undo").disabled = !view.canUndo;
    press("concede").hidden = !inPlay;
    press("rerack").hidden = !inPlay || view.rules.quietStrokes < STALEMATE;
    if (this.dialog.open) this.listShots();
  }

  private item(id: string, act: () => void): void {
    press(id).onclick = () => {
      this.dialog.close();
      act();
    };
  }

  private open(): void {
    press("damaged").hidden = this.store.damaged().length === 0;
    this.listShots();
    openDialog(this.dialog);
  }

  private listShots(): void {
    const { view } = this.flow;
    const rows = view.shots.map(({ player, words, potted }, index) => {
      const label = make(
        "span",
        {},
        make("bdi", { className: "muted" }, nameOf(view, player)),
        " ",
        words,
        ...potted.map(chip),
      );
      const replay = () => {
        this.dialog.close();
        this.flow.replay(index);
      };
      return make("li", {}, button(label, replay));
    });
    byId("shots", HTMLElement).replaceChildren(...rows.reverse());
  }

  /** Any side but the computer's may concede, whoever is at the table. */
  private concede(): void {
    const { view } = this.flow;
    const sides = [0, 1].filter((side) => !view.players[side]?.level);
    const forfeit = "aggregate" in view.length ? ", and is given the points left on the table" : "";
    const answers = sides.map((side): [string, () => void] => [
      sides.length > 1 ? `${sideName(view, side)} ${view.players.length > 2 ? "concede" : "concedes"}` : "Concede",
      () => this.flow.act({ concede: side }),
    ]);
    ask(
      `Concede the ${dialectOf(view).frame.toLowerCase()}?`,
      `The other side wins it, whatever the score${forfeit}.`,
      ...answers,
    );
  }

  private rerack(): void {
    const { flow } = this;
    const agree = () => {
      withdraw("rerack");
      if (flow.game.view().agreesToRerack) flow.act("rerack");
      else notify("rerack", "The computer is ahead, and refuses a re-rack.");
    };
    const words = "Play starts again with the same player to open: from a new rack, or from a re-spotted black.";
    ask("Call a stalemate?", words, ["Re-rack", agree]);
  }

  private export(): void {
    this.flow.checkStore();
    download(`${dialectOf(this.flow.view).game.toLowerCase()}-match.json`, this.flow.game.save());
  }

  private async import(file: File): Promise<void> {
    withdraw("import");
    try {
      if (file.size > LARGEST_FILE) throw new Error("it is over 5 MB, and no saved match is");
      const game = Game.load(await readText(file));
      this.flow.checkStore();
      const start = () => this.flow.start(game);
      const words = `${file.name} will take its place. To keep the match, export it from the menu first.`;
      if (this.flow.inProgress) ask("Replace the match in progress?", words, ["Replace", start]);
      else start();
    } catch (error) {
      notify("import", `${file.name} could not be opened as a match: ${reason(error)}. Nothing has changed.`);
    }
  }
}
