import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { World } from "carom";
import { expect, phone, test } from "../fixtures.ts";
import {
  choose,
  click,
  drawFrame,
  drop,
  file,
  open,
  openFile,
  openStopped,
  picture,
  pixelsOf,
  placer,
  png,
  readout,
  save,
  world,
} from "./common.ts";

const [title, toast] = ["#title", "#toast"].map((id) => (page) => page.locator(id));

test("what is saved is an ordinary scene or save, and opens however it is named and encoded", async ({ page }) => {
  await openStopped(page, "laser");
  const [scene, moment] = [await save(page, "Save scene"), await save(page, "Save moment")];
  const areas = (world) => world.bodies.map(({ area }) => area);
  expect(areas(World.fromScene(scene.buffer.toString()))).toEqual(areas(World.load(moment.buffer)));
  await openFile(page, file("<b>é.json", Buffer.from(`\ufeff${scene.buffer}`, "utf16le")));
  for (const name of ["LASER.CAROM", "laser.carom (1)"]) await openFile(page, { ...moment, name });
  await expect(readout(page, "Pieces")).toHaveText("9");
});

test("a file that is refused gets a message, and the world stays", async ({ page }) => {
  await open(page, "laser");
  const noted = (data) => JSON.stringify({ bodies: [{ name: "carom playground", type: "fixed", data }] });
  const refused = [
    [file("typo.json", '{\n"bodies": [{ "shape": [] }] }'), /typo.json: bodies\[0\].*`shape`.*line 2/],
    [file("path.json", '{\n\n"image": "art\\ship.png" }'), /path.json: .*line 3/],
    [file("short.carom", (await save(page, "Save moment")).buffer.subarray(0, 99)), /short.carom: .*cut short/],
    [file("demo.json", noted({ demo: "pinball" })), /no demo called "pinball"/],
    [file("state.json", noted({ demo: "laser", state: { bladeWidth: "wide" } })), /state.bladeWidth: expected number/],
    [file("broken.png", "not a picture", "image/png"), /cannot load broken.png/],
    [await png(page, "clear.png", "#0000"), /clear.png.*no solid pixel/],
  ];
  for (const [bad, message] of refused) {
    await choose(page, bad);
    await expect(toast(page)).toHaveText(message);
    await expect(title(page)).toHaveText("Laser");
  }
  expect(page.url()).toMatch(/#laser$/);
});

test("a scene with images is saved with them, as a scene and as a moment", async ({ page }) => {
  await openStopped(page, "example=sprites.json");
  await drawFrame(page);
  const [first, scene] = [await picture(page), await save(page, "Save scene")];
  await page.clock.runFor(1700);
  await click(page, "Pause");
  await drawFrame(page);
  const [last, moment] = [await picture(page), await save(page, "Save moment")];
  expect(World.fromScene(scene.buffer.toString()).find("doughnut").area).toBeGreaterThan(1);
  for (const [saved, look] of [
    [moment, last],
    [scene, first],
  ]) {
    await page.goto("./#slopes");
    await page.reload();
    await openFile(page, saved);
    await drawFrame(page);
    expect(await picture(page)).toBe(look);
  }
  expect((await save(page, "Save scene")).buffer.toString()).toBe(scene.buffer.toString());
});

test("a scene finds its images among the files that are chosen with it", async ({ page }) => {
  await open(page, "slopes");
  const scene = { bodies: [{ type: "fixed", shapes: [{ type: "sprite", image: "art\\red.png" }] }] };
  await openFile(page, file("mine.json", JSON.stringify(scene)), await png(page, "red.png", "#f00"));
  await page.reload();
  await expect.poll(() => pixelsOf(page, 0xff0000)).toBeGreaterThan(10_000);
});

test("levels open from their files, and ask for what they lack", async ({ page }) => {
  const level = (name, type) =>
    file(name, readFileSync(join(import.meta.dirname, "../../../scenes/levels", name)), type);
  await open(page, "slopes");
  await choose(page, level("hills.tmx"));
  await expect(toast(page)).toHaveText(/hills.tsx: choose this file too/);
  await choose(page, level("hills.tsx"), level("hills.png", "image/png"), level("hills.tmx"));
  await expect(title(page)).toHaveText("hills.tmx");
  await expect(page.locator("#body-count")).toHaveText("5");

  await openFile(page, level("bowl.svg", "image/svg+xml"));
  expect((await world(page)).find("ball").type).toBe("dynamic");

  await choose(page, level("keep.ldtk"));
  for (const layers of ["Floors", "Walls=stone; Things"]) {
    await expect(page.getByRole("dialog")).toContainText("Walls");
    await page.getByLabel("Solid layers").fill(layers);
    await page.keyboard.press("Enter");
  }
  await expect(title(page)).toHaveText("keep.ldtk");
  await page.locator("#examples").selectOption("levels/hills.tmx");
  await expect(title(page)).toHaveText("hills.tmx");
});

test("Back, Forward and a reload keep an example or a file", async ({ page }) => {
  await open(page, "laser");
  await page.locator("#examples").selectOption("pachinko.json");
  await expect(title(page)).toHaveText("pachinko.json");
  await openFile(page, file("mine.json", "{}"));
  await page.getByRole("link", { name: "Terrain" }).click();
  await expect(title(page)).toHaveText("Terrain");
  const moves = { goBack: ["mine.json", "pachinko.json"], reload: ["pachinko.json"], goForward: ["mine.json"] };
  for (const [move, titles] of Object.entries(moves)) {
    for (const text of titles) {
      await page[move]();
      await expect(title(page)).toHaveText(text);
    }
  }
});

test("every example opens, and the pyramid fills the stage", async ({ page }) => {
  await openStopped(page, "example=pyramid.json");
  await drawFrame(page);
  // Its two lowest rows are violet: 23 boxes, each 20 pixels across at the least.
  expect(await pixelsOf(page, 0xa58bf2)).toBeGreaterThan(23 * 20 ** 2);
  for (const name of readdirSync(join(import.meta.dirname, "../../../scenes")).filter((name) =>
    name.endsWith(".json"),
  )) {
    await page.locator("#examples").selectOption(name);
    await expect(title(page)).toHaveText(name);
    await page.clock.runFor(50);
    await expect(toast(page)).toBeEmpty();
  }
});

test("a body that is falling for ever does not shrink the view", async ({ page }) => {
  await open(page, "slopes");
  const box = { type: "fixed", shapes: [{ type: "rect", size: [4, 3] }], data: { color: "#f00" } };
  const stray = { at: [0, -5000], velocity: [0, -300], shapes: [{ type: "circle", radius: 1 }] };
  await openFile(page, file("stray.carom", World.fromScene({ bodies: [box, stray] }).save()));
  await expect.poll(() => pixelsOf(page, 0xff0000)).toBeGreaterThan(100_000);
});

test("PNGs of one name keep their pictures, land in the room, and are saved", async ({ page }) => {
  await openStopped(page, "slopes");
  await choose(page, await png(page, "mine.png", "#f00"));
  await expect(title(page)).toHaveText("Pixels");
  const at = await placer(page, [16, 10]);
  await drop(page, await png(page, "mine.png", "#00f"), at(-8.2, 2));
  await expect(toast(page)).toHaveText("mine.png (2) is now a body.");
  await page.clock.runFor(1500);
  const { min } = (await world(page)).bodies[2].bounds;
  expect([min[0] > -8.01, Math.abs(min[1]) < 0.05]).toEqual([true, true]);
  const moment = await save(page, "Save moment");
  await page.reload();
  await openFile(page, moment);
  await drawFrame(page);
  for (const color of [0xff0000, 0x0000ff]) expect(await pixelsOf(page, color)).toBeGreaterThan(5000);
});

test("a dashed square holds the place of an image while it loads", async ({ page }) => {
  await open(page, "pixels");
  await page.evaluate(() => {
    const decode = createImageBitmap;
    const held = new Promise((resolve) => (window.finishLoading = resolve));
    window.createImageBitmap = (...args) => held.then(() => decode(...args));
  });
  const dashPixels = () => pixelsOf(page, 0x9fb0b0);
  expect(await dashPixels()).toBeLessThan(20);
  await choose(page, await png(page, "slow.png", "#f00"));
  await expect(toast(page)).toHaveText("Loading the image…");
  await expect.poll(dashPixels).toBeGreaterThan(100);
  await expect(readout(page, "Your bodies")).toHaveText("0");
  await page.evaluate(() => window.finishLoading());
  await expect(readout(page, "Your bodies")).toHaveText("1");
  await expect.poll(dashPixels).toBeLessThan(20);
});

test.describe("on a phone", () => {
  test.use({ ...phone, viewport: { width: 390, height: 560 } });
  test("a message is on the screen, however far the page has scrolled", async ({ page }) => {
    await open(page, "laser");
    await page.locator("#save-world").scrollIntoViewIfNeeded();
    await choose(page, file("broken.png", "not a picture", "image/png"));
    await expect(toast(page)).toContainText("cannot load broken.png");
    await expect(toast(page)).toBeInViewport({ ratio: 1 });
  });
});
