import { byId } from "../../site/by-id.ts";
import { make, setText } from "../../site/dom.ts";
import { chip } from "../colours.ts";
import type { Choice, Colour, View } from "../core.ts";
import { type Cue, nominees } from "../cue.ts";
import type { Flow } from "../flow.ts";
import { button } from "./button.ts";
import { nameOf, outcome, report, sentences, sideName, target, task } from "./words.ts";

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
  /** The nomination that the words and the buttons show. */
  private named: Colour | null = null;

  constructor(
    private readonly flow: Flow,
    private readonly cue: Cue,
    private readonly newGame: () => void,
  ) {}

  /** Says where the match stands, and asks whatever is to be asked. */
  update(): void {
    const { view, activity, news } = this.flow;
    this.named = this.cue.nominate;
    const { past = this.lastCall(), now, answers = [] } = this.prompt();
    const hadFocus = this.answers.contains(document.activeElement);
    setText(byId("ruling", HTMLElement), past);
    setText(byId("task", HTMLElement), now);
    this.answers.replaceChildren(...answers);
    this.root.classList.toggle("foul", past !== "" && !news && Boolean(view.shots.at(-1)?.ruling.foul));
    this.root.classList.toggle("asking", activity.type === "aiming" && activity.nominating === true && !this.named);
    if (hadFocus) byId("table", HTMLElement).focus();

    const banner = byId("banner", HTMLElement);
    banner.hidden = activity.type !== "over";
    if (!banner.hidden) banner.replaceChildren(make("h2", {}, outcome(view).headline), outcome(view).detail);
  }

  /** Keeps up with the ball that the player names. */
  followNomination(): void {
    if (this.named !== this.cue.nominate) this.update();
  }

  /** Draws the eye to the question that is holding up play. */
  beckon(): void {
    if (this.answers.childElementCount > 0) this.root.animate({ backgroundColor: ["#f0c05a66", "#f0c05a00"] }, BECKON);
  }

  private lastCall(): string {
    const { view, news } = this.flow;
    const call = view.shots.at(-1);
    const ruling = call ? (view.practice ? "" : `${nameOf(view, call.player)}: `) + call.words : "";
    if (!news) return ruling;
    // The computer answers a foul before anyone could read what it was.
    const unread = news.phase.type === "foul" && view.players[news.player]?.level && view.phase.type === "play";
    return sentences(unread ? ruling : "", report(view, news));
  }

  private prompt(): Prompt {
    const { flow } = this;
    const { view, activity } = flow;
    const name = nameOf(view, view.player);
    switch (activity.type) {
      case "aiming":
        return this.atTheTable(activity.nominating === true);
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
            : button("Next frame", () => flow.act("nextFrame"), "primary");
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

  private atTheTable(nominating: boolean): Prompt {
    const { flow } = this;
    const { view } = flow;
    const name = nameOf(view, view.player);
    if (view.choices.length > 0) {
      const answers = view.choices.map((choice) =>
        button(choiceLabel(view, choice), () => flow.act({ choose: choice }), choice === "play" ? "primary" : ""),
      );
      if (view.phase.type === "toss") return { now: `${name} won the toss. Play first or second?`, answers };
      const offer = view.freeBall ? ", with a free ball" : view.balls[0] ? "" : ", with the ball in hand";
      return { now: sentences(`${name} to choose${offer}.`, this.named && target(view, this.named)), answers };
    }
    const answers = [...nominees(view).map((colour) => this.nomination(colour)), ...this.swaps()];
    if (view.canClaim) answers.push(button("Claim the frame", () => flow.act("claim")));
    if (nominating && !this.named)
      return { past: "Which colour?", now: "The aim does not show it. Name one, then play.", answers };
    if (view.shots.length > 0 || view.blackRespotted) return { now: task(view, this.named), answers };
    // After a toss, a swap or a frame, that news takes the hint's room.
    if (flow.news) return { now: `${name} to break. Drag the white to place it.`, answers };
    return {
      past: `${name} to break.`,
      now: HINTS[matchMedia("(pointer: coarse)").matches ? "touch" : "mouse"],
      answers,
    };
  }

  private nomination(colour: Colour): HTMLElement {
    const element = button(chip(colour), () => this.cue.toggleNomination(colour), "nominee");
    const declines = colour === this.flow.view.on;
    element.title = element.ariaLabel = declines
      ? `Play the ${colour}, without the free ball`
      : `Nominate the ${colour}`;
    element.ariaPressed = String(colour === this.named);
    return element;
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

function choiceLabel({ phase }: View, choice: Choice): string {
  if (phase.type === "toss") return choice === "play" ? "Play first" : "Play second";
  return { play: "Play on", pass: "Make them play", restore: "Put the balls back" }[choice];
}
