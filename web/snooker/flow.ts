import { reason } from "../site/reason.ts";
import type { AnyAction, AnyStroke, DVec2, Equipment, Game, View } from "./core.ts";
import type { Cue } from "./cue.ts";
import type { Stage } from "./draw/stage.ts";
import type { Sound } from "./sound.ts";
import type { Store } from "./store.ts";
import { think } from "./thinker.ts";

/** Seconds from the start of a shot's animation to the strike. A person has already drawn the cue back. */
const LEAD = { person: 0.12, computer: 1.3, replay: 0.7 };

/** What is going on at the table. */
export type Activity =
  /** `nominating` once a stroke has been held back for want of a nomination. */
  | { type: "aiming"; nominating?: boolean }
  /** Balls are being placed, in practice. */
  | { type: "arranging" }
  | { type: "thinking" }
  | { type: "showing"; replay?: number }
  | { type: "over" }
  /** Another tab has moved the match on. */
  | { type: "outdated" }
  | { type: "stuck"; cause: string };

/** An action other than a stroke, and the state of play that it was taken in. */
export interface News {
  action: AnyAction;
  before: View;
}

/** What a match is played with. */
export interface Parts {
  store: Store;
  stage: Stage;
  cue: Cue;
  sound: Sound;
  /** Called after every change of `view` or `activity`. */
  onChange: () => void;
  /** Called when the player tries to play and cannot, to point at the reason. */
  onRefusal: () => void;
}

/** The course of a match. Every action is carried out and saved first, and only then shown. */
export class Flow {
  /** The state that the player has seen. It is one stroke behind `game` while that stroke is shown. */
  view: View;
  equipment: Equipment;
  activity: Activity = { type: "aiming" };
  /** The last action that was not a stroke, until the next stroke. */
  news: News | undefined;
  private arranging = false;

  constructor(
    public game: Game,
    private readonly parts: Parts,
  ) {
    [this.view, this.equipment] = [game.view(), game.equipment()];
  }

  /** Whether the match has been begun and not finished, so that to replace it would lose something. */
  get inProgress(): boolean {
    const { winner, shots, results } = this.view;
    return winner === null && shots.length + results.length > 0;
  }

  /** Shows the match as it stands, and gives the table to whoever is next, lined up for `stroke` if there is one. */
  settle(stroke?: AnyStroke): void {
    const { store, stage, cue } = this.parts;
    const { outdated } = store;
    // A tab that has been overtaken keeps up, so that what it shows, exports or asks about is the real match.
    if (outdated) this.replace(store.peek() ?? this.game);
    const view = (this.view = this.game.view());
    const level = view.players[view.player]?.level;
    stage.lay(view.balls);
    if (outdated) {
      this.enter({ type: "outdated" });
    } else if (view.rules.phase.type === "over") {
      this.enter({ type: "over" });
    } else if (level) {
      this.consult(level);
    } else if (this.arranging) {
      this.enter({ type: "arranging" });
    } else {
      cue.takeUp(this.game, view, stroke ?? this.game.address());
      this.enter({ type: "aiming" });
    }
  }

  /** Plays the stroke that is lined up, or asks for the nomination that it needs. During a shot, skips to its end. */
  play(): void {
    const { cue, stage, onRefusal } = this.parts;
    if (this.activity.type === "showing") {
      stage.skip();
    } else if (this.activity.type !== "aiming") {
      onRefusal();
    } else if (cue.predict().unclear) {
      this.enter({ type: "aiming", nominating: true });
      onRefusal();
    } else {
      this.act({ stroke: cue.stroke });
    }
  }

  /** Carries out an action of whoever is at the table. */
  act(action: AnyAction): void {
    const before = this.game.view();
    const { cue } = this.parts;
    if (!this.commit(() => this.game.act(action))) return;
    if (typeof action === "object" && "stroke" in action) {
      this.news = undefined;
      this.show(this.game.view().shots.length - 1, before.players[before.player]?.level ? LEAD.computer : LEAD.person);
    } else {
      this.news = { action, before };
      // A player may line up a stroke in order to decide, and it is still the one they want.
      const playsOn = cue.live && typeof action === "object" && "choose" in action && action.choose === "play";
      this.settle(playsOn ? cue.stroke : undefined);
    }
  }

  /** Takes back the last stroke of a practice frame, and lines it up again. */
  undo(): void {
    const { canUndo, shots } = this.game.view();
    if (!canUndo) return;
    const playback = this.game.replay(shots.length - 1);
    const { strike, place } = playback.script();
    playback.free();
    if (!this.commit(() => this.game.undo())) return;
    this.arranging = false;
    this.settle({ strike, place });
  }

  /** Starts or ends placing the balls, in practice. A ball in hand is first put down where it is. */
  toggleArranging(): void {
    const { cue } = this.parts;
    if (!this.view.practice || !(cue.live || this.activity.type === "arranging")) return;
    this.arranging = cue.live;
    if (cue.live && cue.zone) this.arrange(0, cue.ball);
    else this.settle();
  }

  /** Puts a ball somewhere, or with `null` takes it off the table. */
  arrange(ball: number, at: DVec2 | null): void {
    if (this.commit(() => this.game.arrange(ball, at?.[0], at?.[1]))) this.settle();
  }

  /** Shows a shot of this frame again. The stroke being lined up is kept. */
  replay(index: number): void {
    if (!this.view.shots[index]) return;
    const { cue } = this.parts;
    this.show(index, LEAD.replay, { type: "showing", replay: index }, cue.live ? cue.stroke : undefined);
  }

  /** Replaces the match with a new or an imported one, whichever tab has it. */
  start(game: Game): void {
    const { store } = this.parts;
    if (store.outdated) store.open()?.free();
    if (this.commit(() => this.replace(game))) this.settle();
  }

  /** Takes the match over from another tab. */
  resume(): void {
    this.replace(this.parts.store.open() ?? this.game);
    this.settle();
  }

  /** Stops play here if another tab has moved the match on. */
  checkStore(): boolean {
    const { outdated } = this.parts.store;
    if (outdated) this.settle();
    return !outdated;
  }

  private replace(game: Game): void {
    const { cue, stage } = this.parts;
    cue.putDown();
    if (game !== this.game) this.game.free();
    [this.game, this.news, this.arranging] = [game, undefined, false];
    this.equipment = cue.equipment = game.equipment();
    stage.furnish(this.equipment);
  }

  private commit(change: () => void): boolean {
    if (!this.checkStore()) {
      this.parts.onRefusal();
      return false;
    }
    try {
      change();
    } catch (error) {
      this.enter({ type: "stuck", cause: `That could not be done: ${reason(error)}.` });
      return false;
    }
    this.parts.store.save(this.game);
    return true;
  }

  private consult(level: number): void {
    const thinking: Activity = { type: "thinking" };
    this.enter(thinking);
    // By the time of the answer, the player may have gone on to a replay or another match.
    think(this.game, level).then(
      (action) => {
        if (this.activity === thinking) this.act(action);
      },
      (error: unknown) => {
        if (this.activity === thinking)
          this.enter({ type: "stuck", cause: `The computer cannot play: ${reason(error)}.` });
      },
    );
  }

  private show(index: number, lead: number, showing: Activity = { type: "showing" }, kept?: AnyStroke): void {
    try {
      const playback = this.game.replay(index);
      const script = playback.script();
      this.enter(showing);
      this.parts.sound.play(script.impacts, lead);
      this.parts.stage.show(playback, script, lead, () => this.settle(kept));
    } catch (error) {
      this.enter({ type: "stuck", cause: `That shot cannot be shown: ${reason(error)}.` });
    }
  }

  private enter(activity: Activity): void {
    this.parts.sound.stop();
    if (activity.type !== "aiming") this.parts.cue.putDown();
    this.activity = activity;
    this.parts.onChange();
  }
}
