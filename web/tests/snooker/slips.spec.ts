/** No press, drag or key may cost a turn that the player did not mean to play. */

import { drag, expect, test } from "../fixtures.ts";
import { aimAt, doing, newGame, onPage, open, playShort, press, ready, rig, saved, status } from "./table.ts";

/** Presses a button, and then with no time gone by, wherever each of the `others` has come up. */
async function pressThen(page, name, ...others) {
  await ready(page);
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 60_000);
  await press(page, name);
  const before = await saved(page);
  for (const other of others) await page.getByRole("button", { name: other, exact: true }).click({ force: true });
  expect(await saved(page)).toEqual(before);
}

const aim = async (page) => Number(await page.locator("#fine").getAttribute("aria-valuenow"));

test.describe("a second press", () => {
  test.beforeEach(async ({ page }) => {
    await page.clock.install();
    await open(page);
  });

  /** Plays a foul, and stops the clock before its balls do. */
  async function midFoul(page) {
    await newGame(page, "Two players");
    await page.locator("#power").fill("25");
    await pressThen(page, "Play", "Skip");
    await doing(page, "showing");
    await page.clock.runFor(600);
  }

  async function expectChoicesKept(page) {
    await status(page).toContainText("Player 2 to choose");
    expect((await saved(page)).shots).toHaveLength(1);
  }

  test("of Skip plays no stroke, however long the player keeps pressing", async ({ page }) => {
    await midFoul(page);
    await press(page, "Skip");
    for (let again = 0; again < 4; again++) {
      await (again % 2 ? page.keyboard.press("Space") : page.locator("#play").click({ force: true }));
      await page.clock.runFor(300);
    }
    await expectChoicesKept(page);
    await page.clock.runFor(600);
    await page.keyboard.press("Space");
    expect((await saved(page)).shots).toHaveLength(2);
  });

  test("just as the balls stop plays no stroke", async ({ page }) => {
    await midFoul(page);
    await page.locator("#play").hover();
    await page.mouse.down();
    while ((await page.locator("body").getAttribute("data-activity")) === "showing") await page.clock.runFor(200);
    await page.keyboard.press("Space");
    await page.clock.runFor(2000);
    await page.mouse.up();
    await expectChoicesKept(page);
  });

  test("of Play second or Next frame swaps no partners, and of Concede frame concedes nothing", async ({ page }) => {
    await newGame(page, "Two teams", async () => {
      await page.getByLabel("Frames").selectOption("Best of 3");
      await page.getByLabel("First break").selectOption("Toss for it");
    });
    await pressThen(page, "Play second", "Swap partners", "Swap opponents", "Play");
    await page.clock.resume();
    await press(page, "Menu");
    await pressThen(page, "Concede frame", "Player 1 & Player 3 concede");
    await page.clock.resume();
    await pressThen(page, "Player 1 & Player 3 concede", "Next frame");
    await page.clock.resume();
    await pressThen(page, "Next frame", "Swap partners", "Swap opponents");
  });

  test("of Play on declines no free ball", async ({ page }) => {
    await rig(page, ({ frame }) => {
      Object.assign(frame.position, { freeBall: true }).balls[0] = [0.889, 1.68];
      frame.phase = { type: "foul" };
    });
    await pressThen(page, "Play on", "Play the red, without the free ball");
    await expect(page.locator(".nominee[aria-pressed=true]")).toHaveCount(0);
  });
});

test("with full side, the nomination is the colour that the guide shows, and is shown", async ({ page }) => {
  await open(page);
  await rig(page, ({ frame }) => {
    frame.position.on = "colour";
    frame.position.balls.splice(0, 5, [0.5, 0.5], [1.181, 0.737], [1.5, 0.3], [0.449, 1], [0.5, 1.5]);
  });
  // From the brown to the blue, which is dead ahead and a millimetre behind the brown's edge.
  await page.keyboard.press("n");
  while ((await aim(page)) !== 90) await page.keyboard.press("n");
  await status(page).toContainText("On the brown, as aimed");
  for (let step = 0; step < 5; step++) await page.keyboard.press("a");
  await status(page).toContainText("On the blue, as aimed");
  await press(page, "Play");
  expect((await saved(page)).shots.at(-1).ruling).toMatchObject({ on: "blue", firstHit: ["blue"] });
});

test.describe("the mouse", () => {
  /** The white is in the open, aimed along the table at the right, and the page has just been saved. */
  async function lineUp(page, y = 1.3) {
    await open(page);
    await rig(page, ({ frame }) => (frame.position.balls[0] = [0.4, y]));
    await aimAt(page, 0.4, 3.3);
    const white = await onPage(page, 0.4, y);
    return (back, aside = 0) => ({ x: white.x - back, y: white.y + aside });
  }

  async function expectNoStroke(page) {
    await doing(page, "aiming");
    expect((await saved(page)).shots).toHaveLength(0);
  }

  test("aims when it drags from the back of the white, or from beside the cue", async ({ page }) => {
    const at = await lineUp(page);
    await drag(page, false, [at(100, 10), at(120, 14), at(150, 40)]);
    await expectNoStroke(page);
    expect(Math.abs((await aim(page)) - 90)).toBeGreaterThan(5);
    expect(Math.abs((await aim(page)) - 90)).toBeLessThan(20);
    await drag(page, false, [at(5), at(20, 5), at(0, 100)]);
    await expectNoStroke(page);
    expect(Math.abs(await aim(page))).toBeLessThan(1);
  });

  test("calls a stroke off by pushing the cue back, or with Esc", async ({ page }) => {
    const at = await lineUp(page);
    const before = [await aim(page), await page.locator("#power").inputValue()];
    await drag(page, false, [at(100), at(200), at(101)]);
    await drag(page, false, [at(100), at(250)], () => page.keyboard.press("Escape"));
    await expectNoStroke(page);
    expect([await aim(page), await page.locator("#power").inputValue()]).toEqual(before);
  });

  test("reaches full power with the white near the window's edge", async ({ page }) => {
    const at = await lineUp(page, 0.04);
    await drag(page, false, [at(40), at(50), { ...at(0), x: 0 }]);
    expect((await saved(page)).shots[0].stroke.strike.speed).toBeCloseTo(8);
  });

  test("scrolls the aim, but not with Ctrl", async ({ page }) => {
    await lineUp(page);
    const before = await aim(page);
    await page.locator("#table").dispatchEvent("wheel", { deltaY: 400, ctrlKey: true });
    expect(await aim(page)).toBe(before);
    await page.locator("#table").dispatchEvent("wheel", { deltaY: 400 });
    expect(await aim(page)).toBeCloseTo(before - 0.2);
  });
});

test("Enter in a name field goes to the next field, and leaves the match alone", async ({ page }) => {
  await open(page);
  await newGame(page, "Two players");
  await playShort(page);
  await press(page, "Menu");
  await press(page, "New game");
  await ready(page);
  await page.getByLabel("Your name").press("Enter");
  await expect(page.getByLabel("Opponent")).toBeFocused();
  expect((await saved(page)).shots).toHaveLength(1);
});
