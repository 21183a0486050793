import { drag, expect, phone, test } from "../fixtures.ts";
import {
  click,
  drawFrame,
  number,
  open,
  openStopped,
  picture,
  placer,
  readout,
  slider,
  steps,
  value,
  world,
} from "./common.ts";

test("the keyboard pauses, steps, rewinds, changes demo and plays", async ({ page }) => {
  await open(page, "slopes");
  await expect.poll(() => steps(page)).toBeGreaterThan(30);
  await page.keyboard.press("Space");
  await page.locator("#timeline").fill("2");
  const step = () => expect.poll(() => steps(page));
  await expect(page.locator("#timeline")).toHaveValue("2");
  await page.keyboard.press(",");
  await expect(page.locator("#timeline")).toHaveValue("1");
  const shown = await steps(page);
  await page.keyboard.press(".");
  await step().toBe(shown + 1);
  await page.keyboard.press(",");
  await step().toBe(shown);
  await expect(page.locator("#step-time")).toHaveText(/\d ms/);
  const plain = await page.locator("#stage").screenshot();
  await page.keyboard.press("d");
  await expect.poll(async () => plain.equals(await page.locator("#stage").screenshot())).toBe(false);
  await page.keyboard.press("5");
  await expect(page.locator("#title")).toHaveText("Terrain");
  await page.keyboard.down("ArrowLeft");
  await expect.poll(() => number(readout(page, "Walker"))).toBeLessThan(-4);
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

test("a slider keeps the focus, also when it starts its demo again", async ({ page }) => {
  await open(page, "balls");
  await slider(page, "Balls").focus();
  for (const count of [1500, 1000, 500]) {
    await page.keyboard.press("ArrowLeft");
    await expect(page.locator("#body-count")).toHaveText(String(count + 7));
    await expect(slider(page, "Balls")).toBeFocused();
  }
  await page.reload();
  await expect(page.locator("#body-count")).toHaveText("507");
});

test("Space and Enter hold the drive buttons", async ({ page }) => {
  await open(page, "machines");
  await page.getByRole("button", { name: "Flip" }).focus();
  for (const key of ["Space", "Enter"]) {
    await page.keyboard.down(key);
    await expect(readout(page, "Flippers")).toHaveText("up");
    await page.keyboard.up(key);
    await expect(readout(page, "Flippers")).toHaveText("down");
  }
});

test("the body count is that of every frame", async ({ page }) => {
  await openStopped(page, "laser");
  await page.clock.runFor(100);
  await click(page, "Shatter one");
  await drawFrame(page);
  expect(await number(page.locator("#body-count"))).toBeGreaterThan(15);
  await page.keyboard.press("6");
  await expect(page.locator("#title")).toHaveText("Machines");
  expect(await number(page.locator("#body-count"))).toBe((await world(page)).bodies.length - 1);
});

test.describe("rewinding", () => {
  const rewind = async (page, to = "0") => {
    await slider(page, "Timeline").fill(to);
    await drawFrame(page);
  };
  const controls = (page) => page.locator("#controls").innerText();

  const changes = {
    balls: async (page) => drag(page, false, [(await placer(page, [20, 12.5]))(0, 4)]),
    machines: (page) => slider(page, "Gear speed").fill("-2"),
    pixels: async (page) => placer(page, [16, 10]).then((at) => drag(page, false, [at(-1.2, 5.6), at(-5, 2)])),
  };
  for (const [demo, change] of Object.entries(changes)) {
    test(`takes the readouts, controls and picture of ${demo} back, and forward again`, async ({ page }) => {
      await openStopped(page, demo);
      await drawFrame(page);
      const look = async () => [await controls(page), await picture(page)];
      const before = await look();
      await change(page);
      await page.clock.runFor(250);
      await click(page, "Pause");
      await drawFrame(page);
      const after = await look();
      expect(after[0]).not.toBe(before[0]);
      await rewind(page);
      expect(await look()).toEqual(before);
      await rewind(page, await slider(page, "Timeline").getAttribute("max"));
      expect(await look()).toEqual(after);
    });
  }

  test("keeps a cut that was made while paused, until the world is played from before it", async ({ page }) => {
    await openStopped(page, "laser");
    await page.clock.runFor(250);
    await click(page, "Pause");
    await click(page, "Shatter one");
    await drawFrame(page);
    const [pieces, hash] = [() => number(readout(page, "Pieces")), async () => (await world(page)).hash()];
    const [cut, step, cutHash] = [await pieces(), await steps(page), await hash()];
    await click(page, "Rewind");
    await click(page, "Rewind");
    await drawFrame(page);
    expect(await pieces()).toBe(9);
    for (let left = step - (await steps(page)); left > 0; left--) await click(page, "Single step");
    await drawFrame(page);
    expect([await pieces(), await hash()]).toEqual([cut, cutHash]);

    await rewind(page);
    await click(page, "Pause");
    await page.clock.runFor(500);
    await value(page, "Pieces").toBe(9);
  });
});

test.describe("on a phone", () => {
  test.use(phone);
  test("the stage has the screen's pixels, and is on the screen with its instructions and buttons", async ({
    page,
  }) => {
    await open(page, "machines");
    const sizes = await page
      .locator("#stage")
      .evaluate((stage) => [stage.width / stage.clientWidth, document.body.scrollWidth]);
    expect(sizes).toEqual([2, 390]);
    for (const part of ["#hint", "#stage", ".held >> nth=0"])
      await expect(page.locator(part)).toBeInViewport({ ratio: 1 });
  });
});
