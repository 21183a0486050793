import { readdirSync } from "node:fs";
import { join } from "node:path";
import { crc32, deflateSync } from "node:zlib";
import { expect, test } from "../fixtures.ts";
import { root, serve } from "./common.ts";
import { inFirefox } from "./firefox.ts";

/** A PNG of 24 × 16 pixels, with many colours and alphas, and these chunks besides. */
function png(extras = {}) {
  const word = (number) => Buffer.from(Uint32Array.of(number).buffer).reverse();
  const pixel = (x, y) => [11 * x, 17 * y, 7 * x * y, Math.min(255, Math.max(0, 500 - 23 * x - 17 * y))];
  const rows = Array.from({ length: 16 }, (_, y) => [0, ...Array.from({ length: 24 }, (_, x) => pixel(x, y)).flat()]);
  const chunks = {
    IHDR: [...word(24), ...word(16), 8, 6, 0, 0, 0],
    ...extras,
    IDAT: deflateSync(Buffer.from(rows.flat())),
    IEND: [],
  };
  const written = Object.entries(chunks).flatMap(([name, bytes]) => {
    const body = Buffer.concat([Buffer.from(name), Buffer.from(bytes)]);
    return [word(bytes.length), body, word(crc32(body))];
  });
  return [...Buffer.concat([Buffer.from("\x89PNG\r\n\x1a\n", "latin1"), ...written])];
}

const turned = (orientation) => [
  77,
  77,
  0,
  42,
  0,
  0,
  0,
  8,
  0,
  1,
  1,
  18,
  0,
  3,
  0,
  0,
  0,
  1,
  0,
  orientation,
  0,
  0,
  0,
  0,
  0,
  0,
];
const FILES = [png(), png({ gAMA: [0, 1, 134, 160] }), png({ eXIf: turned(6) }), png({ eXIf: turned(3) })];

/** The hash of each scene after 200 steps, and the name and body of each file, as a blob and as an element. */
async function play({ scenes, files }) {
  const { sprite, Texture, World } = await import("/web/package/dist/index.js");
  const hashes = await Promise.all(
    scenes.map(async (url) => {
      const scene = await (await fetch(url)).json();
      const world = World.fromScene(scene, { images: await Texture.loadAll(scene, url) });
      while (world.steps < 200) world.step();
      return world.hash();
    }),
  );
  const describe = (texture) => [texture.name, new World().add({ shapes: [sprite(texture)] }).center];
  const bodies = files.map(async (bytes) => {
    const blob = new Blob([Uint8Array.from(bytes)], { type: "image/png" });
    const image = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
    await image.decode();
    return Texture.load(blob).then(
      (loaded) => [loaded, Texture.from(image)].map(describe),
      (error) => error.code,
    );
  });
  return { hashes, bodies: await Promise.all(bodies) };
}

test("Firefox gives the hashes, bodies and names of textures that Chromium does", async ({ page }) => {
  const scenes = readdirSync(join(root, "scenes")).filter((name) => name.endsWith(".json"));
  const given = { scenes: scenes.map((name) => `/scenes/${name}`), files: FILES };
  await serve(page, root);
  const seen = await page.evaluate(play, given);
  expect(await inFirefox(play, given)).toEqual(seen);
  for (const [loaded, element] of seen.bodies) expect(element).toEqual(loaded);
  expect(seen.bodies.map(([[name]]) => name.split("-")[0])).toEqual(["24x16", "24x16", "16x24", "24x16"]);
});

test("a browser that falsifies its canvas gives an error, and no other world", async () => {
  const { bodies } = await inFirefox(play, { scenes: [], files: [png()] }, { "privacy.resistFingerprinting": true });
  expect(bodies).toEqual(["image"]);
});
