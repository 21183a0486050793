import { type AnyAction, type Game, compiled } from "./core.ts";
// Inline, and handed its WebAssembly, so that the computer never needs the network.
import Thinker from "./thinker.worker.ts?worker&inline";

/** What the worker is sent, along with a port for the answer. */
export interface Question {
  module: WebAssembly.Module;
  save: string;
  level: number;
}

let worker: Worker | undefined;

/** What the computer does next. It rejects if the worker fails, and the next call starts another. */
export async function think(game: Game, level: number): Promise<AnyAction> {
  const question: Question = { save: game.save(), level, module: await compiled };
  const thinker = (worker ??= new Thinker());
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }: MessageEvent<AnyAction>) => {
      port1.close();
      resolve(data);
    };
    thinker.onerror = (event) => {
      thinker.terminate();
      worker = undefined;
      reject(new Error(event.message || "its script did not start"));
    };
    thinker.postMessage(question, [port2]);
  });
}
