/** The entry for a page that would rather fetch the engine as a file of its own, and compile it as it arrives. */

import load from "../wasm/carom_wasm.js";
import { CaromError, reasonOf } from "./error.ts";
import type { Global } from "./platform.ts";
import { noteLoaded } from "./traps.ts";

/** Where `carom.wasm` is, its bytes, or a `WebAssembly.Module` of it. */
export type EngineSource = string | Global<"URL" | "Response"> | ArrayBuffer | ArrayBufferView | object;

let loading: Promise<unknown> | undefined;

/** Loads the engine, which must be done before anything else here is used. In Node, give it the file's bytes. */
export async function init(wasm: EngineSource = new URL("./carom.wasm", import.meta.url)): Promise<void> {
  try {
    // A second instance would take the place of the one that holds every world.
    await (loading ??= load({ module_or_path: wasm }));
  } catch (cause) {
    loading = undefined;
    throw new CaromError("notLoaded", `cannot load carom.wasm: ${reasonOf(cause)}`, { cause });
  }
  noteLoaded();
}

export * from "./api.ts";
