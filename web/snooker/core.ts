/** The rules and the physics, which are `carom-cue` compiled to WebAssembly. */

import init from "./wasm/carom_cue_wasm.js";
import url from "./wasm/carom_cue_wasm_bg.wasm?url";

export * from "./wasm/carom_cue_wasm.js";

/** Must finish before anything else here is called. */
export async function loadCore(): Promise<void> {
  await init({ module_or_path: url });
}
