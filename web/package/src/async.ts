/** The entry for a page that would rather fetch the engine as a file of its own, and compile it as it arrives. */

import load from "../wasm/carom_wasm.js";

/** Loads the engine, which must be done before anything else here is used. In Node, give it the file's bytes. */
export async function init(
  wasm: string | URL | Response | BufferSource | WebAssembly.Module = new URL("./carom.wasm", import.meta.url),
): Promise<void> {
  await load({ module_or_path: wasm });
}

export * from "./api.ts";
