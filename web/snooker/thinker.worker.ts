/** The computer's turn to think, off the page's thread. */

import { Game, loadCore } from "./core.ts";
import type { Question } from "./thinker.ts";

const loaded = loadCore();

onmessage = ({ data: { save, level }, ports: [reply] }: MessageEvent<Question>) => {
  loaded
    .then(() => {
      const game = Game.load(save);
      reply?.postMessage(game.decide(level));
      game.free();
    })
    .catch(reportError);
};
