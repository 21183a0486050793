import { byId } from "../../site/by-id.ts";
import { make, setText } from "../../site/dom.ts";
import type { Arranger } from "../arranger.ts";
import { chip } from "../colours.ts";
import type { Nomination, View } from "../core.ts";
import type { Cue } from "../cue.ts";
import type { Flow, News } from "../flow.ts";
import { guard } from "../input/guard.ts";
import { button } from "./button.ts";
import { type Dialect, dialectOf } from "./dialect.ts";
import { outcome } from "./outcome.ts";
import { nameOf, sentences, sideName } from "./words.ts";

const HINTS = {
  mouse: "Click to aim. Pull the cue back and let go, or press Space. Drag the white to place it.",
  touch: "Tap or drag to aim, set the power, then press Play. Drag the white to place it.",
};

/** Milliseconds that the question glows for, when the player has missed it. */
const BECKON = 900;

/** What has just happened, what is wanted now, and the answers on offer. */
interface Prompt {
  past?: string;
  now: string;
  answers?: HTMLElement[];
}

/** The line under the table. It is a live region, so screen readers speak each ruling. */
export class Referee {
  private readonly root = byId("referee", HTMLElement);
  private readonly answers = byId("answers", HTMLElement);
  /** The nomination that the words and the buttons show, which the player or the aim has made. */
  private nomination: Nomination | null = null;
  /** Whether the stroke needs one and has none. */
  private unclear = false;
  /** All that, and who made it, as it was last shown. */
  private shown = "";

  constructor(
    private readonly flow: Flow,
    private readonly cue: Cue,
    private readonly arranger: Arranger,
    private readonly newGame: () => void,
  ) {
    addEventListener("resize", () => this.fixHeight());
  }

  /** Says where the match stands, and asks whatever is to be asked. */
  update(): void {
    const { view, activity } = this.flow;
    this.shown = "";
    this.followNomination();
    this.fixHeight();
    this.guard();
    const banner = byId("banner", HTMLElement);
    banner.hidden = activity.type !== "over";
    if (!banner.hidden) banner.replaceChildren(make("h2", {}, outcome(view).headline), outcome(view).detail);
  }

  /** Keeps up with what the stroke being lined up would declare. */
  followNomination(): void {
    const { nomination, unclear } = this.cue.live ? this.cue.predict() : { nomination: null, unclear: false };
    const shown = JSON.stringify([nomination, unclear, this.cue.nominate]);
    if (shown === this.shown) return;
    [this.nomination, this.unclear, this.shown] = [nomination, unclear, shown];
    this.speak();
  }

  /** Keeps the answers from a press that was meant for something else. */
  guard(): void {
    guard(this.answers);
  }

  /** Draws the eye to the question that is holding up play. */
  beckon(): void {
    if (this.answers.childElementCount > 0) this.root.animate({ backgroundColor: ["#f0c05a66", "#f0c05a00"] }, BECKON);
  }

  /** The words change with the aim, and must not resize the table under the hand that is aiming. */
  private fixHeight(): void {
    this.root.style.height = "";
    this.root.style.height = `${this.root.offsetHeight}px`;
  }

  private get isAsking(): boolean {
    const { activity } = this.flow;
    return activity.type === "aiming" && activity.nominating === true && this.unclear;
  }

  private speak(): void {
    const { view, news } = this.flow;
    const { past = this.lastCall(), now, answers = [] } = this.prompt();
    const hadFocus = this.answers.contains(document.activeElement);
    setText(byId("ruling", HTMLElement), past);
    setText(byId("task", HTMLElement), now);
    this.answers.replaceChildren(...answers);
    this.root.classList.toggle("foul", past === this.lastCall() && !news && view.shots.at(-1)?.foul === true);
    this.root.classList.toggle("asking", this.isAsking);
    if (hadFocus) byId("table", HTMLElement).focus();
  }

  private lastCall(): string {
    const { view, news } = this.flow;
    const ruling = ({ shots, practice }: View) => {
      const call = shots.at(-1);
      return call ? (practice ? "" : `${nameOf(view, call.player)}: `) + call.words : "";
    };
    if (!news) return view.rulingStands ? ruling(view) : "";
    // The computer answers a ruling before anyone could read what it was.
    const { players, player, rules } = news.before;
    const unread = players[player]?.level && rules.choices.length > 0 && view.rules.phase.type === "play";
    return sentences(unread ? ruling(news.before) : "", report(news));
  }

  private prompt(): Prompt {
    const { flow } = this;
    const { view, activity } = flow;
    const name = nameOf(view, view.player);
    switch (activity.type) {
      case "aiming":
        return this.atTheTable(dialectOf(view));
      case "arranging":
        return this.whileArranging();
      case "thinking":
        return { now: `${name} to play.` };
      case "showing":
        if (activity.replay !== undefined) return { past: "", now: `Replay of shot ${activity.replay + 1}.` };
        return view.players[view.player]?.level ? { now: `${name} to play.` } : { past: "", now: "" };
      case "over": {
        const { headline, detail } = outcome(view);
        const next =
          view.practice || view.winner !== null
            ? button("New game", this.newGame, "primary")
            : button(`Next ${dialectOf(view).frame.toLowerCase()}`, () => flow.act("nextFrame"), "primary");
        return { now: `${headline}. ${detail}`, answers: [next] };
      }
      case "outdated":
        return {
          past: "",
          now: "This match has moved on in another tab.",
          answers: [button("Continue here", () => flow.resume(), "primary")],
        };
      case "stuck":
        return { past: "", now: activity.cause, answers: [button("Carry on", () => flow.settle(), "primary")] };
    }
  }

  private atTheTable(dialect: Dialect): Prompt {
    const { flow, cue, nomination } = this;
    const { view } = flow;
    const name = nameOf(view, view.player);
    const target = dialect.target(nomination, cue.nominate !== null);
    if (dialect.choices.length > 0) {
      const isToss = view.rules.phase.type === "toss";
      const answers = dialect.choices.map(({ choice, label }, index) =>
        button(
          isToss ? `Play ${index ? "second" : "first"}` : label,
          () => flow.act({ choose: choice }),
          index ? "" : "primary",
        ),
      );
      return {
        now: isToss ? `${name} won the toss. Play first or second?` : sentences(name, dialect.offer, target),
        answers,
      };
    }
    const answers = [...dialect.declarations(cue, nomination), ...this.swaps()];
    if (view.rules.game === "snooker" && view.rules.canClaim && !view.practice)
      answers.push(button("Claim the frame", () => flow.act("claim")));
    if (this.isAsking) return { past: dialect.unclear[0], now: dialect.unclear[1], answers };
    const then = view.order.length > 2 ? `, then ${nameOf(view, view.order[1] ?? 0)}` : "";
    if (!dialect.opening)
      return { now: sentences(!view.practice && `${name} to play${then}.`, target, dialect.remarks), answers };
    // After a toss, a swap or a frame, that news takes the hint's room.
    if (flow.news) return { now: `${name} to break${then}. Drag the white to place it.`, answers };
    const hint = HINTS[matchMedia("(pointer: coarse)").matches ? "touch" : "mouse"];
    return { past: `${name} to break${then}.`, now: hint, answers };
  }

  private whileArranging(): Prompt {
    const { flow } = this;
    const names = flow.equipment.balls;
    const gone = names.flatMap((name, ball) => (flow.view.balls[ball] ? [] : { name, ball }));
    const tray = [...new Map(gone.map(({ name, ball }) => [name, ball]))].map(([name, ball]) => {
      const element = button(chip(name), () => this.arranger.restore(ball), "nominee");
      element.title = element.ariaLabel = `Put back the ${name === "cue" ? "cue ball" : name}`;
      return element;
    });
    const done = button("Done", () => flow.toggleArranging(), "primary");
    return { past: "", now: "Drag any ball, or drag it off the table.", answers: [done, ...tray] };
  }

  private swaps(): HTMLElement[] {
    const { view } = this.flow;
    const swap = (side: number) => {
      const label = side === view.player % 2 ? "Swap partners" : "Swap opponents";
      const element = button(label, () => this.flow.act({ swapPartners: side }));
      element.title = `Change which of ${sideName(view, side)} plays first`;
      return element;
    };
    return view.canSwapPartners.flatMap((can, side) => (can ? swap(side) : []));
  }
}

/** What a player has just done, other than a stroke. */
function report({ before, action }: News): string {
  const { rules } = before;
  if (action === "rerack") return "A stalemate is agreed, and play starts again.";
  if (typeof action !== "object") return "";
  if ("swapPartners" in action) return `${sideName(before, action.swapPartners)} swapped their order.`;
  if (!("choose" in action)) return "";
  const deed =
    rules.phase.type === "toss"
      ? `won the toss and chose to play ${action.choose === "play" ? "first" : "second"}`
      : dialectOf(before).choices.find(({ choice }) => choice === action.choose)?.deed;
  return `${nameOf(before, before.player)} ${deed ?? ""}.`;
}
