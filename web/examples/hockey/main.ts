/** Air hockey with rollback. The page shows the left player's machine, and the computer plays on the other. */

import { byId } from "../../site/by-id.ts";
import { computer, Match } from "./match.ts";
import { HALF_LENGTH, HALF_WIDTH, home } from "./table.ts";

/** In pixels, around the table. */
const MARGIN = 20;
/** In milliseconds: a longer pause, as in a hidden tab, is not made up for. */
const LONGEST_FRAME = 100;

const canvas = byId("table", HTMLCanvasElement);
const lag = byId("lag", HTMLInputElement);
const score = byId("score", HTMLOutputElement);
const context = canvas.getContext("2d");

const match = new Match();
const [{ table }, opponent] = match.peers;
const stepTime = 1000 / table.world.settings.hz;
const [right, bottom] = [HALF_LENGTH + MARGIN, HALF_WIDTH + MARGIN];
let [hand, simulated] = [home(-1), 0];

canvas.onpointerdown = canvas.onpointermove = ({ offsetX, offsetY }) => {
  hand = [((2 * offsetX) / canvas.clientWidth - 1) * right, ((2 * offsetY) / canvas.clientHeight - 1) * bottom];
};

requestAnimationFrame(function frame(now) {
  for (simulated = Math.max(simulated, now - LONGEST_FRAME); simulated < now; simulated += stepTime) {
    match.tick(hand, computer(opponent), Math.round(lag.valueAsNumber / stepTime));
  }
  if (context) table.world.draw(context, { view: { min: [-right, -bottom], max: [right, bottom] } });
  score.value = table.score.join(" – ");
  requestAnimationFrame(frame);
});
