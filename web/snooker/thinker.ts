import type { Action, Game } from "./core.ts";

/** What the worker is sent, along with a port for the answer. */
export interface Question {
  save: string;
  level: number;
}

let worker: Worker | undefined;

/** What the computer does next. It rejects if the worker fails, and the next call starts another. */
export function think(game: Game, level: number): Promise<Action> {
  const thinker = (worker ??= new Worker(new URL("./thinker.worker.ts", import.meta.url), { type: "module" }));
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }: MessageEvent<Action>) => {
      port1.close();
      resolve(data);
    };
    thinker.onerror = (event) => {
      thinker.terminate();
      worker = undefined;
      reject(new Error(event.message || "its script did not load"));
    };
    thinker.postMessage({ save: game.save(), level } satisfies Question, [port2]);
  });
}
