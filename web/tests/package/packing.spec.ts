import { readFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import { expect, test } from "@playwright/test";
import { compress } from "lzma1";
import { decompress } from "../../package/src/lzma.ts";
import { join, split } from "../../package/src/streams.ts";
import { root } from "./common.ts";

test("the engine is unpacked to the very bytes of carom.wasm", () => {
  const wasm = readFileSync(joinPath(root, "web/package/dist/carom.wasm"));
  const { bytes, starts } = split(wasm);
  expect(wasm.equals(join(decompress(compress(bytes, 1)), starts))).toBe(true);
});
