/** Snooker and pool: this file makes its parts and joins them. */

import { reason } from "../site/reason.ts";
import { Arranger } from "./arranger.ts";
import { loadCore } from "./core.ts";
import { Cue } from "./cue.ts";
import { Stage } from "./draw/stage.ts";
import { Flow } from "./flow.ts";
import { Deck } from "./input/deck.ts";
import { listenToKeyboard } from "./input/keyboard.ts";
import { listenToPointer } from "./input/pointer.ts";
import { goOffline } from "./offline/install.ts";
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
  const game = store.open() ?? firstGame();
  const cue = new Cue(game.equipment(), showStroke);
  const stage = new Stage(cue.equipment, cue, settings);
  const sound = new Sound(settings, (at) => (2 * stage.camera.toScreen(at)[0]) / stage.camera.size[0] - 1);
  const flow = new Flow(game, { store, stage, cue, sound, onChange: showMatch, onRefusal: beckon });
  const arranger = new Arranger(flow, stage);
  const newGame = newGameDialog(flow);
  const deck = new Deck(cue, flow, stage);
  const referee = new Referee(flow, cue, arranger, newGame);
  const menu = new Menu(flow, store, newGame);

  function showStroke(): void {
    deck.update();
    referee.followNomination();
    stage.follow();
  }

  function beckon(): void {
    referee.beckon();
  }

  function showMatch(): void {
    document.body.dataset.activity = flow.activity.type;
    document.body.dataset.game = flow.view.rules.game;
    showScores(flow.view);
    deck.followActivity();
    referee.update();
    menu.update();
    arranger.letGo();
    showStroke();
  }

  const settingsKeys = settingsControls(settings, () => {
    sound.adjust();
    stage.redraw();
  });
  listenToKeyboard(flow, stage, cue, arranger, { ...settingsKeys, ...menu.shortcuts, ...deck.shortcuts });
  listenToPointer(stage, cue, arranger, () => flow.play());
  stage.canvas.addEventListener("pointerdown", () => {
    if (!cue.live && !arranger.live) beckon();
  });
  // What a dialog hid has just appeared too.
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("close", () => {
      deck.guard();
      referee.guard();
    });
  }
  addEventListener("storage", () => flow.checkStore());
  flow.settle();
}

goOffline();
loadCore()
  .then(start)
  .catch((error: unknown) => notify("start", `The game could not start: ${reason(error)}.`));
