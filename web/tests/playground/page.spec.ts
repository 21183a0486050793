import { World } from "carom";
import { expect, phone, test } from "../fixtures.ts";
import { number, open, readout, save, steps } from "./common.ts";

const choose = (page, name, mimeType, buffer) => page.locator("#picker").setInputFiles({ name, mimeType, buffer });

test("the keyboard pauses, steps, rewinds, changes demo and plays", async ({ page }) => {
  await open(page, "slopes");
  await expect.poll(() => steps(page)).toBeGreaterThan(30);
  await page.keyboard.press("Space");
  await page.keyboard.press(",");
  await page.locator("#timeline").fill("2");
  await expect(page.locator("#step")).toHaveText("12");
  await page.keyboard.press(".");
  await expect(page.locator("#step")).toHaveText("13");
  await expect(page.locator("#step-time")).toHaveText(/\d ms/);
  const plain = await page.locator("#stage").screenshot();
  await page.keyboard.press("d");
  await expect.poll(async () => plain.equals(await page.locator("#stage").screenshot())).toBe(false);
  await page.keyboard.press("5");
  await expect(page.locator("#title")).toHaveText("Terrain");
  await page.keyboard.down("ArrowLeft");
  await expect.poll(() => number(readout(page, "Walker"))).toBeLessThan(-4);
  await page.keyboard.press("s");
  await expect(page.locator("#code")).toContainText("world.carve(");
});

test("impacts sound until they are muted", async ({ page }) => {
  await page.addInitScript(() => {
    window.knocks = 0;
    OscillatorNode.prototype.stop = () => window.knocks++;
  });
  await open(page, "slopes");
  await page.locator("#title").click();
  const knocks = () => page.evaluate(() => window.knocks);
  await expect.poll(knocks).toBeGreaterThan(0);
  await page.getByRole("button", { name: "Mute" }).click();
  const [heard, step] = [await knocks(), await steps(page)];
  await expect.poll(() => steps(page)).toBeGreaterThan(step + 60);
  expect(await knocks()).toBe(heard);
});

test("a scene and a moment are saved, and open again", async ({ page }) => {
  await open(page, "laser");
  const [scene, moment] = [await save(page, "Save scene"), await save(page, "Save moment")];
  expect([World.fromScene(scene.toString()).bodies.length, World.load(moment).bodies.length]).toEqual([10, 10]);
  await choose(page, "<b>é.json", "application/json", Buffer.from(`\ufeff${scene}`, "utf16le"));
  await expect(page.locator("#title")).toHaveText("<b>é.json");
  await choose(page, "laser.carom", "application/octet-stream", moment);
  await expect(page.locator("#title")).toHaveText("laser.carom");
  await choose(page, "typo.json", "application/json", Buffer.from('{\n"bodies": [{ "shape": [] }] }'));
  await expect(page.locator("#toast")).toHaveText(/typo.json: bodies\[0\].*`shape`.*line 2/);
  await choose(page, "path.json", "application/json", Buffer.from('{\n\n"image": "art\\ship.png" }'));
  await expect(page.locator("#toast")).toHaveText(/path.json: .*line 3/);
  await expect(page.locator("#title")).toHaveText("laser.carom");
  await page.locator("#examples").selectOption("pachinko.json");
  await expect(page.locator("#title")).toHaveText("pachinko.json");
});

test("a PNG that is dropped becomes a body, and one that is broken gets a message", async ({ page }) => {
  await open(page, "slopes");
  const dataTransfer = await page.evaluateHandle(async () => {
    const canvas = new OffscreenCanvas(40, 30);
    canvas.getContext("2d").fillRect(5, 5, 30, 20);
    const transfer = new DataTransfer();
    transfer.items.add(new File([await canvas.convertToBlob()], "mine.png", { type: "image/png" }));
    return transfer;
  });
  await page.locator("#stage").dispatchEvent("drop", { dataTransfer, clientX: 400, clientY: 300 });
  await expect(readout(page, "Your bodies")).toHaveText("1");
  await choose(page, "broken.png", "image/png", Buffer.from("not a picture"));
  await expect(page.locator("#toast")).toContainText("cannot load broken.png");
});

test("a dashed square holds the place of an image while it loads", async ({ page }) => {
  await open(page, "pixels");
  const picture = await page.locator("#title").screenshot();
  await page.evaluate(() => {
    const decode = createImageBitmap;
    const held = new Promise((resolve) => (window.finishLoading = resolve));
    window.createImageBitmap = (...args) => held.then(() => decode(...args));
  });
  const dashPixels = () =>
    page.locator("#stage").evaluate((stage) => {
      const { data } = stage.getContext("2d").getImageData(0, 0, stage.width, stage.height);
      return new Uint32Array(data.buffer).filter((abgr) => abgr === 0xffb0b09f).length;
    });
  expect(await dashPixels()).toBeLessThan(20);
  await choose(page, "slow.png", "image/png", picture);
  await expect(page.locator("#toast")).toHaveText("Loading the image…");
  await expect.poll(dashPixels).toBeGreaterThan(100);
  await expect(readout(page, "Your bodies")).toHaveText("0");
  await page.evaluate(() => window.finishLoading());
  await expect(readout(page, "Your bodies")).toHaveText("1");
  await expect.poll(dashPixels).toBeLessThan(20);
});

test.describe("on a phone", () => {
  test.use(phone);
  test("the stage has the screen's pixels, and nothing scrolls sideways", async ({ page }) => {
    await open(page, "machines");
    const sizes = await page
      .locator("#stage")
      .evaluate((stage) => [stage.width / stage.clientWidth, document.body.scrollWidth]);
    expect(sizes).toEqual([2, 390]);
  });
});
