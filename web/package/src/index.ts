/** The default entry. It carries the engine inside it, and is ready as soon as it has been imported. */

import { initSync as startUnpacker, unpack } from "../wasm/carom_unpack.js";
import { initSync } from "../wasm/carom_wasm.js";
import { noteLoaded } from "./traps.ts";

/** Two wasm modules in base64, which gzip takes back, and the length of the engine's. The build puts them here. */
declare const UNPACKER: string;
declare const PACKED_ENGINE: string;
declare const ENGINE_LENGTH: number;

function fromBase64(text: string) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < letters.length; index++) bytes[index] = letters.charCodeAt(index);
  return bytes;
}

startUnpacker({ module: fromBase64(UNPACKER) });
initSync({ module: unpack(fromBase64(PACKED_ENGINE), ENGINE_LENGTH) as BufferSource });
noteLoaded();

export * from "./api.ts";
