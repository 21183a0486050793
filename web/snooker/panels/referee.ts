import { chip } from "../colours.ts";
import type { Choice, Colour, View } from "../core.ts";
import type { Cue } from "../cue.ts";
import { button, byId, make } from "../dom.ts";
import type { Flow } from "../flow.ts";
import { nameOf, outcome, report, sideName, task } from "./words.ts";

const HINTS = {
  mouse: "Click to aim. Pull the cue back and let go, or press Space. Drag the white to place it.",
  touch: "Tap or drag to aim, set the power, then press Play. Drag the white to place it.",
};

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
  private readonly nominations = new Map<Colour, HTMLElement>();

  constructor(
    private readonly flow: Flow,
    private readonly cue: Cue,
    private readonly newGame: () => void,
  ) {}

  /** Says where the match stands, and asks whatever is to be asked. */
  update(): void {
    const { view, activity, news } = this.flow;
    this.nominations.clear();
    const { past = this.lastCall(), now, answers = [] } = this.prompt();
    const hadFocus = this.answers.contains(document.activeElement);
    say("ruling", past);
    say("task", now);
    this.answers.replaceChildren(...answers);
    this.root.classList.toggle("foul", past !== "" && !news && Boolean(view.shots.at(-1)?.ruling.foul));
    this.root.classList.toggle("asking", activity.type === "aiming" && activity.nominating === true);
    this.markNomination();
    if (hadFocus) byId("table", HTMLElement).focus();

    const banner = byId("banner", HTMLElement);
    banner.hidden = activity.type !== "over";
    if (!banner.hidden) banner.replaceChildren(make("h2", "", outcome(view).headline), outcome(view).detail);
  }

  /** Shows which colour is named. */
  markNomination(): void {
    for (const [colour, element] of this.nominations) element.ariaPressed = String(colour === this.cue.nominate);
  }

  private lastCall(): string {
    const { view, news } = this.flow;
    if (news) return report(nameOf(view, news.player), news.action);
    const call = view.shots.at(-1);
    return call ? (view.practice ? "" : `${nameOf(view, call.player)}: `) + call.words : "";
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
        if (view.practice || view.winner !== null) {
          return {
            now: `${headline}.${view.practice ? ` ${detail}` : ""}`,
            answers: [button("New game", this.newGame, "primary")],
          };
        }
        return { now: detail, answers: [button("Next frame", () => flow.act("nextFrame"), "primary")] };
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
      if (view.phase.type === "toss")
        return { now: `${name} won the toss. Who plays first?`, answers: [...answers, ...this.swaps()] };
      return { now: `${name} to choose${view.freeBall ? ", with a free ball on offer" : ""}.`, answers };
    }
    const answers = [...view.nominations.map((colour) => this.nomination(colour)), ...this.swaps()];
    if (view.canClaim) answers.push(button("Claim the frame", () => flow.act("claim")));
    if (nominating)
      return { past: "The aim does not show which colour you mean.", now: "Name one, then play.", answers };
    if (view.shots.length > 0 || view.blackRespotted) return { now: task(view), answers };
    return {
      past: `${name} to break.`,
      now: HINTS[matchMedia("(pointer: coarse)").matches ? "touch" : "mouse"],
      answers,
    };
  }

  private nomination(colour: Colour): HTMLElement {
    const { cue } = this;
    const element = button(chip(colour), () => cue.setNomination(cue.nominate === colour ? null : colour), "nominee");
    element.title = element.ariaLabel = `Nominate the ${colour}`;
    this.nominations.set(colour, element);
    return element;
  }

  private swaps(): HTMLElement[] {
    const { view } = this.flow;
    const swap = (side: number) => button(`Swap ${sideName(view, side)}`, () => this.flow.act({ swapPartners: side }));
    return view.canSwapPartners.flatMap((can, side) => (can ? swap(side) : []));
  }
}

function choiceLabel({ phase }: View, choice: Choice): string {
  if (phase.type === "toss") return choice === "play" ? "Play first" : "Play second";
  return { play: "Play on", pass: "Make them play", restore: "Put the balls back" }[choice];
}

/** Leaves unchanged words alone, so that a screen reader does not repeat them. */
function say(id: string, words: string): void {
  const element = byId(id, HTMLElement);
  if (element.textContent !== words) element.textContent = words;
}
