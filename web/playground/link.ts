/** A scene and its images as text for an address: JSON, deflated, in base64url. Links that are out must go on opening. */

import { LARGEST_FILE } from "./files.ts";
import { conforming } from "./note.ts";
import type { Source } from "./source.ts";

/** Characters: Firefox opens no longer address. */
const LONGEST_LINK = 1_000_000;

const BLANK = { name: "scene.json", content: "", pictures: {} };

export async function toLink(source: Source): Promise<string> {
  const deflated = new Blob([JSON.stringify(source)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  if (base64.length > LONGEST_LINK) throw new Error("This scene is too large for a link. Save it, and send the file.");
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function fromLink(link: string): Promise<Source> {
  try {
    const binary = atob(link.replaceAll("-", "+").replaceAll("_", "/"));
    const deflated = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))]).stream();
    const inflated = deflated.pipeThrough(new DecompressionStream("deflate")).pipeThrough(atMost(LARGEST_FILE));
    return { ...BLANK, ...conforming("link", await new Response(inflated).json(), BLANK) };
  } catch (cause) {
    throw new Error("This link is damaged, or was cut short on its way.", { cause });
  }
}

function atMost(bytes: number): TransformStream<Uint8Array, Uint8Array> {
  return new TransformStream({
    transform(chunk, stream) {
      if ((bytes -= chunk.length) < 0) stream.error(new Error("it holds more than a file may"));
      else stream.enqueue(chunk);
    },
  });
}
