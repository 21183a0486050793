/** Eight-ball and nine-ball, in words and buttons. */

import { make } from "../../site/dom.ts";
import { chip } from "../colours.ts";
import type { Call, Group, Nomination, PoolChoice, PoolRules, View } from "../core.ts";
import type { Cue } from "../cue.ts";
import { button } from "./button.ts";
import type { Dialect, Fact } from "./dialect.ts";
import { sentences } from "./words.ts";

const CHOICES: Record<PoolChoice, [label: string, deed: string]> = {
  play: ["Play on", "chose to play on"],
  pass: ["Make them play", "passed the shot back"],
  break: ["Re-rack and break", "chose to break from a new rack"],
  passBreak: ["They break again", "had the break played again"],
};
/** The pockets anticlockwise from the origin, as they are seen from the head of the table. */
const POCKETS = ["head left", "head right", "right side", "foot right", "foot left", "left side"];
/** A ball of each group, to stand for it. */
const SAMPLES: Record<Group, number> = { solids: 3, stripes: 11 };
const EIGHT = 8;

const asCall = (nomination: Nomination | null) => (typeof nomination === "string" ? null : nomination);

function groupChip(group: Group): HTMLElement {
  const element = chip(SAMPLES[group]);
  element.textContent = "";
  return element;
}

/** What may be hit first. */
function ballsOn({ on, groups }: PoolRules, side: number): string {
  const group = groups[side];
  return on.length === 1 && (!group || on[0] === EIGHT) ? `the ${on.join()}` : (group ?? "any group");
}

function target(rules: PoolRules, side: number, call: Call | null, named: boolean): string {
  const on = rules.needsCall && !rules.groups[side] ? "Open table." : `On ${ballsOn(rules, side)}.`;
  switch (call?.type) {
    case "pushOut":
      return "Push out: nothing need be hit.";
    case "safety":
      return `${on} Safety: a pot will not count.`;
    case "pot":
      return `${on} The ${call.ball} in the lit pocket, ${named ? "as called" : "as aimed"}.`;
    default:
      return rules.needsCall ? `${on} No pocket is aimed at or called.` : on;
  }
}

function facts(view: View, rules: PoolRules): Fact[] {
  const [side, [ball]] = [view.player % 2, rules.on];
  const on =
    rules.on.length === 1 && ball ? [chip(ball), make("span", { className: "unseen" }, String(ball))] : undefined;
  const first = { label: "On", value: rules.phase.type === "over" ? ["–"] : (on ?? [ballsOn(rules, side)]) };
  const left = ([0, 1] as const).flatMap((side) => {
    const group = rules.groups[side];
    return group ? { label: group === "solids" ? "Solids" : "Stripes", value: [String(rules.left[side].length)] } : [];
  });
  const run = { label: "Run", value: [String(rules.currentBreak)] };
  const alarm = rules.warned ? "Another foul loses the rack" : undefined;
  const fouls = { label: "Fouls", value: [rules.fouls.join("–")], alarm };
  return [first, ...(left.length ? left : [run]), ...(view.rules.game === "nine" ? [fouls] : [])];
}

/** What can be called, each as a change to the call that stands. */
function calls(cue: Cue, { on, needsCall, mayPushOut }: PoolRules) {
  /** Steps on by so many balls and pockets. With no pot called yet, it starts from the ball that will be hit. */
  const callPot = (balls: number, pockets: number) => {
    const { nomination, paths } = cue.predict();
    const call = asCall(nomination);
    const [index, pocket] =
      call?.type === "pot"
        ? [on.indexOf(call.ball) + balls, call.pocket + pockets]
        : [Math.max(0, on.indexOf(paths[1]?.ball ?? 0)), 0];
    cue.setNomination({ type: "pot", ball: on[index % on.length] ?? EIGHT, pocket: pocket % POCKETS.length });
  };
  return {
    ball: () => needsCall && callPot(1, 0),
    pocket: () => needsCall && callPot(0, 1),
    toggle: () => (needsCall || mayPushOut) && cue.toggleNomination({ type: needsCall ? "safety" : "pushOut" }),
  };
}

function declarations(cue: Cue, rules: PoolRules, call: Call | null): HTMLElement[] {
  if (!rules.needsCall && !rules.mayPushOut) return [];
  const change = calls(cue, rules);
  const toggle = button(rules.needsCall ? "Safety" : "Push out", change.toggle);
  toggle.ariaPressed = String(call !== null && call.type !== "pot");
  if (!rules.needsCall) return [toggle];
  const pot = call?.type === "pot" ? call : undefined;
  const ball = button(make("span", {}, "Ball", pot ? chip(pot.ball) : ""), change.ball, "call wide");
  const pocket = button("Pocket", change.pocket, "call");
  ball.title = ball.ariaLabel = pot ? `Call another ball than the ${pot.ball}` : "Call a ball";
  pocket.title = pocket.ariaLabel = pot ? `Call another pocket than the ${POCKETS[pot.pocket] ?? ""}` : "Call a pocket";
  const release = button("Auto", () => cue.setNomination(null));
  release.title = "Let the aim make the call";
  release.disabled = cue.nominate === null;
  return [ball, pocket, toggle, release];
}

/** How the page speaks of a rack of pool. */
export function pool(view: View, rules: PoolRules): Dialect {
  const side = view.player % 2;
  return {
    game: view.rules.game === "eight" ? "Eight-ball" : "Nine-ball",
    frame: "Rack",
    breaks: "Run",
    opening: rules.breaking && view.zone !== null,
    scores: view.framesWon,
    badges: rules.groups.map((group) => (group ? groupChip(group) : "")),
    facts: facts(view, rules),
    offer: `to choose${view.zone ? ", with the ball in hand behind the head string" : ""}.`,
    choices: rules.choices.map((choice) => ({ choice, label: CHOICES[choice][0], deed: CHOICES[choice][1] })),
    unclear: ["Which pocket?", "The aim does not show it. Call a pocket for the 8, or a safety, then play."],
    target: (nomination, named) => target(rules, side, asCall(nomination), named),
    remarks: sentences(
      rules.warned && "Warning: another foul loses the rack.",
      view.zone && `Ball in hand: drag it ${rules.kitchen ? "behind the head string" : "anywhere"}.`,
    ),
    declarations: (cue, nomination) => declarations(cue, rules, asCall(nomination)),
    keys: (cue) => {
      const { ball, pocket, toggle } = calls(cue, rules);
      return { b: ball, o: pocket, x: toggle };
    },
  };
}
