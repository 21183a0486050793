/** The rules and the physics, which are `carom-cue` compiled to WebAssembly. */

import init from "./wasm/carom_cue_wasm.js";
import url from "./wasm/carom_cue_wasm_bg.wasm?url";

export * from "./wasm/carom_cue_wasm.js";

/** The code, fetched once for the page and for the computer's worker. */
export const compiled = fetch(url).then(async (response) => WebAssembly.compile(await response.arrayBuffer()));

/** Must finish before anything else here is called. */
export async function loadCore(): Promise<void> {
  await init({ module_or_path: await compiled });
}
