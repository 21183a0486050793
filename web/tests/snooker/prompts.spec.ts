import { expect, test } from "../fixtures.ts";
import { aimAt, doing, newGame, open, playShort, press, rig, saved, status } from "./table.ts";

const lastShot = async (page) => (await saved(page)).shots.at(-1);

/** Two players, with the cue ball just behind the blue. */
async function behindTheBlue(page, on) {
  await open(page);
  await rig(page, ({ frame }) => (Object.assign(frame.position, { on }).balls[0] = [0.889, 1.68]));
}

/** Leaves Player 2 snookered by a foul. */
async function giveFreeBall(page) {
  await behindTheBlue(page, "red");
  await aimAt(page, 0.2, 1.68);
  await page.locator("#power").fill("4");
  await press(page, "Play");
  await status(page).toContainText("Player 2 to choose, with a free ball");
}

test("a stroke that shows no colour asks for one, and is played once it is named", async ({ page }) => {
  await behindTheBlue(page, "colour");
  await aimAt(page, 0.2, 1.3);
  await page.keyboard.press("Space");
  await status(page).toContainText("Which colour?");
  expect((await saved(page)).shots).toHaveLength(0);
  await press(page, "Nominate the pink");
  await status(page).toContainText("On the pink");
  await page.keyboard.press("Space");
  expect((await lastShot(page)).ruling.on).toBe("pink");
});

test("a free ball is named, and playing on keeps the stroke that was lined up", async ({ page }) => {
  await giveFreeBall(page);
  await page.locator("#power").fill("30");
  await press(page, "Play on");
  await expect(page.locator("#power")).toHaveValue("30");
  await press(page, "Nominate the blue");
  await status(page).toContainText("the blue counts as a red");
  await press(page, "Play");
  expect((await lastShot(page)).ruling).toMatchObject({ freeBall: "blue", firstHit: ["blue"], miss: false });
});

test("a free ball can be declined, even with the cue pointing at a colour", async ({ page }) => {
  await giveFreeBall(page);
  await press(page, "Play on");
  await page.keyboard.press("1");
  await status(page).toContainText("without the free ball");
  await press(page, "Play");
  expect((await lastShot(page)).ruling).toMatchObject({ freeBall: null, firstHit: ["blue"], foul: { penalty: 5 } });
});

test("a foul stays explained after the computer has answered it", async ({ page }) => {
  await open(page);
  await playShort(page);
  await status(page).toContainText(/You: Foul and a miss.*Computer (passed|had)/);
});

test.describe("on a phone on its side", () => {
  test.use({ viewport: { width: 740, height: 360 } });
  test("teams toss, either side concedes, and the next frame starts", async ({ page }) => {
    await open(page);
    await newGame(page, "Two teams", async () => {
      for (const field of await page.locator("[name=name]").all()) await field.fill("W".repeat(24));
      await page.getByLabel("Your name").fill("Left");
      await page.getByLabel("Frames").selectOption("Best of 3");
      await page.getByLabel("First break").selectOption("Toss for it");
    });
    expect((await page.locator("#table").boundingBox()).height).toBeGreaterThan(240);
    await press(page, "Play second");
    await status(page).toContainText("chose to play second");
    await press(page, "Menu");
    await press(page, "Concede frame");
    await page.getByRole("button", { name: /^W+ & W+ concede$/ }).click();
    await expect(page.locator("#banner")).toContainText("Frame to Left");
    await press(page, "Next frame");
    await doing(page, "aiming");
    await expect(page.locator(".frames b")).toHaveText("1 – 0");
  });
});
