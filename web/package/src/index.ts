/** The default entry. It carries the engine inside it, and is ready as soon as it has been imported. */

import { decompress } from "lzma1";
import { initSync } from "../wasm/carom_wasm.js";

/** The wasm as LZMA in base64, put here by the build. Gzip takes the base64 back, and LZMA gains a quarter on gzip. */
declare const PACKED_WASM: string;

const text = atob(PACKED_WASM);
const packed = new Uint8Array(text.length);
for (let index = 0; index < text.length; index++) packed[index] = text.charCodeAt(index);
initSync({ module: decompress(packed) });

export * from "./api.ts";
