/** The default entry. It carries the engine inside it, and is ready as soon as it has been imported. */

import { initSync } from "../wasm/carom_wasm.js";
import { decompress } from "./lzma.ts";
import { join } from "./streams.ts";

/** The wasm's streams as LZMA in base64, which gzip takes back, and where each starts. The build puts them here. */
declare const PACKED_WASM: string;
declare const STREAM_STARTS: number[];

const text = atob(PACKED_WASM);
const packed = new Uint8Array(text.length);
for (let index = 0; index < text.length; index++) packed[index] = text.charCodeAt(index);
initSync({ module: join(decompress(packed), STREAM_STARTS) });

export * from "./api.ts";
