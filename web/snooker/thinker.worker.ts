/** The computer's turn to think, off the page's thread. */

import type { Question } from "./thinker.ts";
import { Game, initSync } from "./wasm/carom_cue_wasm.js";

onmessage = ({ data: { module, save, level }, ports: [reply] }: MessageEvent<Question>) => {
  initSync({ module });
  const game = Game.load(save);
  reply?.postMessage(game.decide(level));
  game.free();
};
