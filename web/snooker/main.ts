/** The snooker game: this file makes its parts and joins them. */

import { reason } from "../site/reason.ts";
import { equipment, loadCore } from "./core.ts";
import { Cue } from "./cue.ts";
import { Stage } from "./draw/stage.ts";
import { Flow } from "./flow.ts";
import { Deck } from "./input/deck.ts";
import { listenToKeyboard } from "./input/keyboard.ts";
import { listenToPointer } from "./input/pointer.ts";
import { Menu, settingsControls } from "./panels/menu.ts";
import { firstGame, newGameDialog } from "./panels/new-game.ts";
import { notify, notifyTrouble } from "./panels/notice.ts";
import { Referee } from "./panels/referee.ts";
import { showScores } from "./panels/scoreboard.ts";
import { Settings } from "./settings.ts";
import { Sound } from "./sound.ts";
import { Store } from "./store.ts";

function start(): void {
  const settings = new Settings();
  const store = new Store(notifyTrouble);
  const cue = new Cue(equipment(), showStroke);
  const stage: Stage = new Stage(cue.equipment, cue, settings, () =>
    flow.game.guide(cue.stroke, settings.guide === "full"),
  );
  const sound = new Sound(settings, (at) => (2 * stage.camera.toScreen(at)[0]) / stage.camera.size[0] - 1);
  const flow = new Flow(store.open() ?? firstGame(), {
    store,
    stage,
    cue,
    sound,
    onChange: showMatch,
    onRefusal: beckon,
  });
  const newGame = newGameDialog(flow);
  const deck = new Deck(cue, flow);
  const referee = new Referee(flow, cue, newGame);
  const menu = new Menu(flow, store, newGame);

  function showStroke(): void {
    deck.update();
    referee.followNomination();
    stage.redraw();
  }

  function beckon(): void {
    referee.beckon();
  }

  function showMatch(): void {
    document.body.dataset.activity = flow.activity.type;
    showScores(flow.view);
    referee.update();
    menu.update();
    showStroke();
  }

  const settingsKeys = settingsControls(settings, () => {
    sound.adjust();
    stage.redraw();
  });
  listenToKeyboard(flow, stage, cue, { ...settingsKeys, ...menu.shortcuts });
  listenToPointer(stage, cue, () => flow.play());
  stage.canvas.addEventListener("pointerdown", () => {
    if (!cue.live) beckon();
  });
  addEventListener("storage", () => flow.checkStore());
  flow.settle();
}

loadCore()
  .then(start)
  .catch((error: unknown) => notify("start", `The game could not start: ${reason(error)}.`));
