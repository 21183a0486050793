/** Air hockey with rollback. The page shows the left player's machine, and the computer plays on the other. */

import { byId } from "../../site/by-id.ts";
import { setText } from "../../site/dom.ts";
import { computer, Match } from "./match.ts";
import { HALF_LENGTH, HALF_WIDTH, home } from "./table.ts";

/** In pixels, around the table. */
const MARGIN = 20;
/** In milliseconds: a longer pause, as in a hidden tab, is not made up for. */
const LONGEST_FRAME = 100;
/** In milliseconds: how long a goal is announced for. */
const CHEER = 1500;

const canvas = byId("table", HTMLCanvasElement);
const lag = byId("lag", HTMLInputElement);
const score = byId("score", HTMLOutputElement);
const goal = byId("goal", HTMLElement);
const context = canvas.getContext("2d");

const match = new Match();
const [{ table }, opponent] = match.peers;
const stepTime = 1000 / table.world.settings.hz;
const [right, bottom] = [HALF_LENGTH + MARGIN, HALF_WIDTH + MARGIN];
let [hand, simulated] = [home(-1), 0];
let announced = { score: table.score, text: "", until: 0 };

canvas.onpointerdown = canvas.onpointermove = ({ offsetX, offsetY }) => {
  hand = [((2 * offsetX) / canvas.clientWidth - 1) * right, ((2 * offsetY) / canvas.clientHeight - 1) * bottom];
};

/** It follows the score and not an event, since a rollback can take a goal back. */
function announce(now: number): void {
  const [[own, other], [ownBefore, otherBefore]] = [table.score, announced.score];
  if (own !== ownBefore || other !== otherBefore) {
    const text = own > ownBefore ? "Goal! You score." : other > otherBefore ? "Goal for the computer." : "";
    announced = { score: [own, other], text, until: now + CHEER };
  }
  setText(score, `${own} – ${other}`);
  setText(goal, now < announced.until ? announced.text : "");
}

requestAnimationFrame(function frame(now) {
  for (simulated = Math.max(simulated, now - LONGEST_FRAME); simulated < now; simulated += stepTime) {
    match.tick(hand, computer(opponent), Math.round(lag.valueAsNumber / stepTime));
  }
  if (context) table.world.draw(context, { view: { min: [-right, -bottom], max: [right, bottom] } });
  announce(now);
  requestAnimationFrame(frame);
});
