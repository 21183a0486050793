/** Snooker, in words and buttons. */

import { chip, lookOf } from "../colours.ts";
import type { Choice, Colour, Nomination, SnookerRules, View } from "../core.ts";
import type { Cue } from "../cue.ts";
import { button } from "./button.ts";
import type { Dialect, Fact } from "./dialect.ts";
import { sentences } from "./words.ts";

const CHOICES: Record<Choice, [label: string, deed: string]> = {
  play: ["Play on", "chose to play on"],
  pass: ["Make them play", "passed the turn back"],
  restore: ["Put the balls back", "had the balls put back"],
};

/** The balls that can be named. To name the ball on is to do without a free ball. */
function nominees({ freeBall, on, nominations }: SnookerRules): Colour[] {
  return freeBall && on ? [on, ...nominations] : nominations;
}

/** Which ball has to be hit, given what the referee takes to be nominated. */
function target({ on, freeBall }: SnookerRules, nomination: Nomination | null, named: boolean): string {
  const colour = typeof nomination === "string" ? nomination : null;
  const how = named ? "as named" : "as aimed";
  if (on === null) return colour ? `On the ${colour}, ${how}.` : "On a colour: aim at one, or name it.";
  const ball = on === "red" ? "a red" : `the ${on}`;
  if (!freeBall) return `On ${ball}.`;
  if (colour === null) return `Free ball: none is aimed at or named, so on ${ball}.`;
  return colour === on ? `On ${ball}, without the free ball.` : `Free ball: the ${colour} counts as ${ball}, ${how}.`;
}

function facts(view: View, rules: SnookerRules): Fact[] {
  const over = rules.phase.type === "over";
  const on = rules.on ? [chip(rules.on), rules.on] : ["a colour"];
  const alarm = rules.needsPenaltyPoints && !view.practice && !over ? "Penalty points are needed" : undefined;
  return [
    { label: "On", value: over ? ["–"] : on },
    { label: "Break", value: [String(rules.currentBreak)] },
    { label: "Remaining", value: [String(over ? 0 : rules.remaining)], alarm },
  ];
}

function nominee(cue: Cue, rules: SnookerRules, colour: Colour, nomination: Nomination | null): HTMLElement {
  const element = button(chip(colour), () => cue.toggleNomination(colour), "nominee");
  const declines = colour === rules.on;
  element.title = element.ariaLabel = declines ? `Play the ${colour}, without the free ball` : `Nominate the ${colour}`;
  element.ariaPressed = String(colour === cue.nominate);
  element.classList.toggle("aimed", colour === nomination);
  return element;
}

/** How the page speaks of a frame of snooker. */
export function snooker(view: View, rules: SnookerRules): Dialect {
  const offer = rules.freeBall ? ", with a free ball" : view.zone ? ", with the ball in hand" : "";
  const keyOf = (colour: Colour) => (colour === "red" ? "1" : lookOf(colour).label);
  return {
    game: "Snooker",
    frame: "Frame",
    breaks: "Break",
    opening: view.shots.length === 0 && !rules.blackRespotted && view.zone !== null,
    // A frame that is given away on aggregate ends with more points than were scored in it.
    scores: rules.phase.type === "over" ? (view.results.at(-1)?.scores ?? rules.scores) : rules.scores,
    facts: facts(view, rules),
    offer: `to choose${offer}.`,
    choices: rules.choices.map((choice) => ({ choice, label: CHOICES[choice][0], deed: CHOICES[choice][1] })),
    unclear: ["Which colour?", "The aim does not show it. Name one, then play."],
    target: (nomination, named) => (rules.choices.length && !rules.freeBall ? "" : target(rules, nomination, named)),
    remarks: sentences(
      rules.warned && "Warning: another miss loses the frame.",
      rules.snookered && !rules.freeBall && "Snookered.",
      rules.touching && "Touching ball: play away from it.",
      view.zone && "Ball in hand: drag it in the D.",
    ),
    declarations: (cue, nomination) => nominees(rules).map((colour) => nominee(cue, rules, colour, nomination)),
    keys: (cue) =>
      Object.fromEntries(nominees(rules).map((colour) => [keyOf(colour), () => cue.toggleNomination(colour)])),
  };
}
