/** The buttons at the top of the page, and the menu: settings, the frame's shots, and files. */

import { chip } from "../colours.ts";
import { type Action, Game } from "../core.ts";
import { button, byId, download, make, reason } from "../dom.ts";
import type { Flow } from "../flow.ts";
import { GUIDES, type Settings } from "../settings.ts";
import type { Store } from "../store.ts";
import { DAMAGED_FILE, notify } from "./notice.ts";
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
    "?": () => byId("help", HTMLDialogElement).showModal(),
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
    this.item("open-help", this.shortcuts["?"]);
    this.item("open-new-game", newGame);
    this.item("export", () => download("snooker-match.json", flow.game.save()));
    this.item("import", () => file.click());
    this.item("damaged", () => store.damaged().forEach((text) => download(DAMAGED_FILE, text)));
    this.item("concede", () => this.concede());
    this.item("rerack", () => this.actIfSure("Cancel this frame's scores and rack the balls again?", "rerack"));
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
    const { view } = this.flow;
    const inPlay = view.phase.type !== "over" && !view.practice;
    press("replay").disabled = view.shots.length === 0;
    press("undo").hidden = !view.practice;
    press("undo").disabled = !view.canUndo;
    press("concede").hidden = !inPlay;
    press("rerack").hidden = !inPlay || view.quietStrokes < STALEMATE;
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
    this.dialog.showModal();
  }

  private listShots(): void {
    const { view } = this.flow;
    const rows = view.shots.map(({ player, words, ruling }, index) => {
      const label = make(
        "span",
        "",
        make("bdi", "muted", nameOf(view, player)),
        " ",
        words,
        ...ruling.potted.map(chip),
      );
      const replay = () => {
        this.dialog.close();
        this.flow.replay(index);
      };
      return make("li", "", button(label, replay));
    });
    byId("shots", HTMLElement).replaceChildren(...rows.reverse());
  }

  /** The side at the table concedes, unless that is the computer. */
  private concede(): void {
    const { view } = this.flow;
    const side = (view.player + (view.players[view.player]?.level ? 1 : 0)) % 2;
    this.actIfSure(`Concede this frame to ${sideName(view, 1 - side)}?`, { concede: side });
  }

  private actIfSure(question: string, action: Action): void {
    if (confirm(question)) this.flow.act(action);
  }

  private async import(file: File): Promise<void> {
    try {
      if (file.size > LARGEST_FILE) throw new Error("it is over 5 MB, and no saved match is");
      const game = Game.load(await readText(file));
      const { shots, results, winner } = this.flow.view;
      const atStake = winner === null && shots.length + results.length > 0;
      if (!atStake || confirm(`Replace the match in progress with ${file.name}?`)) this.flow.start(game);
    } catch (error) {
      notify("import", `${file.name} could not be opened as a match: ${reason(error)}. Nothing has changed.`);
    }
  }
}

/** Unlike `File.text`, this reads UTF-16 too. */
function readText(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error(reader.error?.message));
    reader.readAsText(file);
  });
}
