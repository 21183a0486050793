import { drag, expect, test } from "../fixtures.ts";
import { POOL, aimAt, doing, newGame, onPage, open, playOut, playShort, press, rig, saved, status } from "./table.ts";

const lastRuling = async (page) => (await saved(page)).shots.at(-1).ruling;

/** Two players, some way into a rack, with these balls by number. */
function lay(page, game, balls, position = {}) {
  const edit = ({ frame }) => {
    frame.strokes = 1;
    Object.assign(frame.position, {
      stage: "play",
      balls: frame.position.balls.map((_, ball) => balls[ball] ?? null),
      ...position,
    });
  };
  return rig(page, edit, "Two players", game);
}

test.beforeEach(({ page }) => open(page));

for (const game of ["8-ball", "9-ball"]) {
  test(`a whole rack of ${game} against the computer`, async ({ page }) => {
    await newGame(page, "Computer", async () => {
      await page.getByLabel(game).check();
      await page.getByLabel("Level").selectOption("5");
      await page.getByLabel("First break").selectOption("Theirs");
    });
    await playOut(page);
    const { match, shots } = await saved(page);
    expect(shots.at(-1).ruling.ending).toBe(match.results[0].ending);
    await page.reload();
    await expect(page.locator("#banner")).toContainText("Match to Computer");
    await expect(page.locator(".score")).toHaveText(["0", "1"]);
  });
}

test("the aim calls an obvious shot, and the pot decides the groups", async ({ page }) => {
  await lay(page, "8-ball", { 0: [0.6, 1.27], 11: [0.3, 1.27], 8: [1, 2], 3: [1, 0.4], 12: [0.2, 2] });
  await status(page).toContainText("Open table. The 11 in the lit pocket, as aimed");
  await press(page, "Play");
  await status(page).toContainText("Potted the 11, and takes the stripes");
  await expect(page.locator("#facts")).toContainText("Stripes 1");
});

test("the 8 is not played at until a pocket is called, and a call can be changed", async ({ page }) => {
  await lay(page, "8-ball", { 0: [0.635, 1], 8: [0.635, 1.5], 9: [1, 0.4] }, { group: "solids" });
  await press(page, "Play");
  await status(page).toContainText("Which pocket?");
  await press(page, "Call a pocket");
  await page.keyboard.press("o");
  await status(page).toContainText("The 8 in the lit pocket, as called");
  await press(page, "Play");
  expect((await lastRuling(page)).call).toEqual({ type: "pot", ball: 8, pocket: 1 });
});

test("an illegal break is racked again", async ({ page }) => {
  await newGame(page, "Two players", () => page.getByLabel("8-ball").check());
  await page.locator("#power").fill("5");
  await press(page, "Play");
  await status(page).toContainText("Illegal break");
  await press(page, "They break again");
  await status(page).toContainText("Player 1 to break");
});

test("a push out is passed back, and a foul gives the ball in hand anywhere", async ({ page }) => {
  await lay(page, "9-ball", { 0: [0.3, 1], 1: [1, 2], 9: [0.3, 2.2] }, { stage: "mayPushOut" });
  await press(page, "Push out");
  await page.locator("#power").fill("5");
  await press(page, "Play");
  await press(page, "Make them play");
  await playShort(page);
  await status(page).toContainText("Ball in hand: drag it anywhere");
  await expect(page.locator("#facts")).toContainText("Fouls 1–0");
  await drag(page, false, [await onPage(page, 0.635, 0.635, POOL), await onPage(page, 0.8, 1.7, POOL)]);
  await aimAt(page, 1, 2, POOL);
  await press(page, "Play");
  await doing(page, "showing");
  expect((await saved(page)).shots.at(-1).stroke.place).toEqual([expect.closeTo(0.8), expect.closeTo(1.7)]);
  expect((await lastRuling(page)).firstHit).toEqual([1]);
});
