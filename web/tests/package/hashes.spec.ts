import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Texture, World } from "carom";
import { expect, test } from "../fixtures.ts";
import { root, serve } from "./common.ts";

const command = join(process.env.CARGO_TARGET_DIR ?? join(root, "target"), "debug/carom");
const native = (...args) => JSON.parse(execFileSync(command, ["run", ...args, "--json"], { maxBuffer: 1e8 }));

function after(world, steps) {
  for (let step = 0; step < steps; step++) world.step();
  return world;
}

for (const name of readdirSync(join(root, "scenes")).filter((file) => file.endsWith(".json"))) {
  test(`${name} has the same bits natively, in Node and in Chromium, and its save moves between them`, async ({
    page,
  }) => {
    const [file, first, last] = [
      join(root, "scenes", name),
      ...["1", "2"].map((n) => test.info().outputPath(`${n}.carom`)),
    ];
    const whole = native(file, "--steps", "400");
    await serve(page, root);
    native(file, "--steps", "100", "--save", first);
    const fromNode = after(World.load(readFileSync(first)), 100).save();

    const inChromium = await page.evaluate(
      async ([url, bytes]) => {
        const { Texture, World } = await import("/web/package/dist/index.js");
        const scene = await (await fetch(url)).json();
        const images = await Texture.loadAll(scene, url);
        const [fresh, loaded] = [World.fromScene(scene, { images }), World.load(Uint8Array.from(bytes))];
        while (fresh.steps < 400) fresh.step();
        while (loaded.steps < 300) loaded.step();
        const pixels = images.map(({ name, data, width, height }) => ({
          name,
          data: new Uint8Array(data),
          width,
          height,
        }));
        return { hash: fresh.hash(), save: loaded.save(), pixels };
      },
      [`/scenes/${name}`, fromNode],
    );
    writeFileSync(last, inChromium.save);
    expect(inChromium.hash).toBe(whole.hash);
    expect(native(last, "--steps", "100").hash).toBe(whole.hash);

    const images = inChromium.pixels.map((image) => Texture.from(image, image.name));
    const inNode = after(World.fromScene(JSON.parse(readFileSync(file, "utf8")), { images }), 400);
    expect(inNode.hash()).toBe(whole.hash);
    const gaps = inNode.bodies.map(({ x, y, angle }, order) => {
      const { at, angle: turned } = whole.bodies[order];
      return Math.hypot(x - Math.fround(at[0]), y - Math.fround(at[1]), angle - turned);
    });
    expect(Math.max(...gaps)).toBeLessThan(1e-6);
  });
}
