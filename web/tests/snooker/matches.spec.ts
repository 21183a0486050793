/** What the page makes of rules that span a frame or a match. */

import { drag, expect, test } from "../fixtures.ts";
import { aimAt, newGame, onPage, open, playShort, press, rig, saved, status } from "./table.ts";

const result = (scores, highestBreaks = [0, 0]) => ({
  winner: +(scores[1] > scores[0]),
  ending: "lastBlack",
  scores,
  highestBreaks,
});

function leaveTheBlack(frame, scores) {
  const balls = frame.position.balls.map((at, ball) => (ball === 6 ? at : null)).with(0, [0.5, 2.9]);
  Object.assign(frame, { scores, strokes: 40, position: { balls, on: "lowest", freeBall: false } });
}

async function rerack(page) {
  await press(page, "Menu");
  await press(page, "Stalemate: re-rack");
  await press(page, "Re-rack");
}

test.beforeEach(({ page }) => open(page));

test("on aggregate, a claim and the need for penalty points go by the match", async ({ page }) => {
  for (const [first, decided] of [
    [[20, 63], false],
    [[20, 40], true],
  ]) {
    await rig(page, (match) => {
      Object.assign(match, { results: [result(first)] }).setup.length = { aggregate: 2 };
      leaveTheBlack(match.frame, [60, 20]);
    });
    await status(page).toContainText("On the black");
    await expect(page.getByRole("button", { name: "Claim the frame" })).toHaveCount(+decided);
    await expect(page.locator(".fact.short")).toHaveCount(+decided);
  }
});

test("a re-rack at a re-spotted black spots only the black", async ({ page }) => {
  await rig(page, ({ frame }) => {
    leaveTheBlack(frame, [50, 50]);
    Object.assign(frame, { blackOpener: 0, quietStrokes: 6 });
  });
  await rerack(page);
  await expect(page.locator(".score")).toHaveText(["50", "50"]);
  expect((await saved(page)).match.frame.position.balls.filter(Boolean)).toHaveLength(1);
});

test("the computer refuses a re-rack when it is far ahead", async ({ page }) => {
  await rig(page, ({ frame }) => Object.assign(frame, { scores: [0, 50], strokes: 20, quietStrokes: 6 }), "Computer");
  await rerack(page);
  await expect(page.getByRole("alert")).toContainText("refuses a re-rack");
  await expect(page.locator(".score")).toHaveText(["0", "50"]);
});

test("three misses at a hidden colour lose the frame while others are in full view", async ({ page }) => {
  await rig(page, ({ frame }) => {
    frame.position.on = "colour";
    frame.position.balls.splice(0, 1, [0.889, 1.4]);
    frame.position.balls[7] = [0.889, 1.6];
  });
  for (const miss of [1, 2, 3]) {
    if (miss > 1) await press(page, "Put the balls back");
    if (miss > 2) await status(page).toContainText("another miss loses the frame");
    await press(page, "Nominate the blue");
    await playShort(page);
  }
  await expect(page.locator("#banner")).toContainText("on three misses");
});

test("Remaining counts a free ball", async ({ page }) => {
  await rig(page, ({ frame }) => (frame.position.freeBall = true));
  await expect(page.locator("#facts")).toContainText("Remaining 155");
});

test("a reload keeps a ruling only while it holds", async ({ page }) => {
  await newGame(page, "Two players");
  await playShort(page);
  await page.reload();
  await status(page).toContainText("Foul and a miss");
  await press(page, "Put the balls back");
  await page.reload();
  await status(page).toHaveText(/^\s*Player 1 to play/);
});

test("a concession on aggregate says what it adds, and the card and the match's best break span every frame", async ({
  page,
}) => {
  await rig(page, (match) => {
    Object.assign(match, { results: [result([80, 10], [62, 9])] }).setup.length = { aggregate: 2 };
    leaveTheBlack(match.frame, [20, 30]);
  });
  await press(page, "Menu");
  await press(page, "Concede frame");
  await press(page, "Player 1 concedes");
  await expect(page.locator("#banner")).toContainText(
    "37–20, conceded. That includes the 7 points left on the table. Highest break 62.",
  );
  await page.locator(".frames").click();
  await expect(page.locator("#card tbody td")).toHaveText(["80 Break 62", "10 Break 9", "20", "37"]);
  await expect(page.locator("#card tfoot td")).toHaveText(["100", "47", "62", "9"]);
});

test("the card gives the order of play in teams", async ({ page }) => {
  await newGame(page, "Two teams");
  await press(page, "Swap opponents");
  await status(page).toContainText("Player 1 to break, then Player 4");
  await press(page, "Menu");
  await press(page, "Score card");
  await expect(page.locator("#card-order li")).toHaveText(["Player 1", "Player 4", "Player 3", "Player 2"]);
});

test("the full guide rings the places where the balls stop", async ({ page }) => {
  await page.addInitScript(() => {
    const { arc } = CanvasRenderingContext2D.prototype;
    window.rings = [];
    CanvasRenderingContext2D.prototype.arc = function (...args) {
      window.rings.push(args.slice(0, 2));
      arc.apply(this, args);
    };
  });
  await rig(page, ({ frame }) => (frame.position.balls[0] = [0.7, 1.4]));
  await page.keyboard.press("g");
  await aimAt(page, 0.89, 1.76);
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await press(page, "Play");
  const { balls } = (await saved(page)).match.frame.position;
  expect(await page.evaluate(() => window.rings)).toEqual(expect.arrayContaining([balls[0], balls[4]]));
});

test("in practice any ball is moved, taken off and put back", async ({ page }) => {
  const balls = async () => (await saved(page)).match.frame.position.balls;
  const move = async (from, to) => drag(page, false, [await onPage(page, ...from), await onPage(page, ...to)]);
  await newGame(page, "Practice");
  await press(page, "Place the balls");
  await move([0.889, 1.7845], [0.4, 2]);
  expect((await balls())[4]).toEqual([expect.closeTo(0.4), expect.closeTo(2)]);
  await move([0.889, 3.245], [0.889, 3.7]);
  expect((await balls())[6][1], "the black cannot leave").toBeCloseTo(3.543);
  await move([0.597, 0.737], [-0.12, 0.737]);
  expect((await balls())[2]).toBeNull();
  await press(page, "Put back the green");
  await page.keyboard.press("l");
  expect((await balls())[2]).toEqual([expect.closeTo(0.889), expect.closeTo(1.8045)]);
  await press(page, "Done");
  await press(page, "Play");
  expect((await saved(page)).shots[0].from.balls[4][1]).toBeCloseTo(2);
});
