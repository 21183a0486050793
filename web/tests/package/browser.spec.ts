import { join } from "node:path";
import { expect, test } from "../fixtures.ts";
import { root, serve } from "./common.ts";

test("sprites come from a canvas, ImageData, a bitmap, an image and a URL, and are drawn", async ({ page }) => {
  await serve(page, join(root, "web/package/dist"));
  const seen = await page.evaluate(async () => {
    const { sprite, Texture, World } = await import("/index.js");
    const canvas = Object.assign(document.createElement("canvas"), { width: 20, height: 20 });
    const context = Object.assign(canvas.getContext("2d"), { fillStyle: "#f00" });
    context.fillRect(0, 0, 20, 10);
    const image = Object.assign(new Image(), { src: canvas.toDataURL() });
    await image.decode();
    const sources = [
      canvas,
      context.getImageData(0, 0, 20, 20),
      await createImageBitmap(canvas),
      image,
      await Texture.load(image.src),
    ];
    const world = new World();
    const areas = sources.map((source) => world.add({ shapes: [sprite(source)] }).area);
    const screen = new OffscreenCanvas(100, 100).getContext("2d");
    world.draw(screen, { view: { min: [-20, -20], max: [20, 20] } });
    const refusal = await Texture.load("/carom.wasm").catch((error) => error.message);
    return {
      areas,
      above: [...screen.getImageData(50, 40, 1, 1).data],
      below: screen.getImageData(50, 60, 1, 1).data[3],
      refusal,
    };
  });
  expect(seen).toMatchObject({ areas: [200, 200, 200, 200, 200], above: [255, 0, 0, 255], below: 0 });
  expect(seen.refusal).toContain("cannot load /carom.wasm");
});

test("the Pixi.js example draws its sprites, and textures the pieces of a cut", async ({ page }) => {
  await page.goto("examples/pixi/");
  await expect(page.locator("output")).toHaveText("3 pieces");
  const { x, y } = await page.locator("canvas").boundingBox();
  /** The share of a patch near the floor that has the red of a melon's flesh. */
  const flesh = async () => {
    const shot = await page.screenshot({ clip: { x, y: y + 400, width: 800, height: 100 } });
    return page.evaluate(async (bytes) => {
      const context = new OffscreenCanvas(800, 100).getContext("2d");
      context.drawImage(await createImageBitmap(new Blob([bytes])), 0, 0);
      return (
        new Uint32Array(context.getImageData(0, 0, 800, 100).data.buffer).filter((rgba) => rgba === 0xff5d50f2).length /
        8e4
      );
    }, new Uint8Array(shot));
  };
  await expect.poll(flesh).toBeGreaterThan(0.25);
  await page.mouse.move(x + 5, y + 430);
  await page.mouse.down();
  await page.mouse.move(x + 795, y + 430, { steps: 12 });
  await page.mouse.up();
  await expect(page.locator("output")).toHaveText("6 pieces");
  await expect.poll(flesh).toBeGreaterThan(0.2);
});
