import { drag, expect, phone, test } from "../fixtures.ts";
import { doing, newGame, onPage, open, playOut, playShort, press, saved } from "./table.ts";

async function expectBreakFromTheLeft(page) {
  const { stroke, ruling } = (await saved(page)).shots[0];
  expect(stroke.place[0]).toBeCloseTo(0.74, 1);
  expect(ruling.firstHit).toEqual(["red"]);
  return stroke.strike;
}

test("a break-off by mouse", async ({ page }) => {
  await open(page);
  await drag(page, false, [await onPage(page, 1.04, 0.737), await onPage(page, 0.74, 0.737)]);
  const red = await onPage(page, 0.77, 2.91);
  await page.mouse.click(red.x, red.y);
  await drag(page, false, [await onPage(page, 0.74, 0.55), await onPage(page, 0.74, 0.05)]);
  expect((await expectBreakFromTheLeft(page)).speed).toBeGreaterThan(2.3);
});

test.describe("on a phone", () => {
  test.use(phone);
  test("a break-off by touch", async ({ page }) => {
    await open(page);
    await drag(page, true, [
      await onPage(page, 1.04, 0.737),
      await onPage(page, 0.9, 0.6),
      await onPage(page, 0.74, 0.737),
    ]);
    const red = await onPage(page, 0.78, 2.91);
    await page.touchscreen.tap(red.x, red.y);
    await page.locator("#tip").tap({ position: { x: 34, y: 18 } });
    await page.locator("#play").tap();
    await expect.poll(() => saved(page)).not.toBeNull();
    expect((await expectBreakFromTheLeft(page)).top).toBeGreaterThan(0.2);
  });
});

test("a break-off by keyboard", async ({ page }) => {
  await open(page);
  // Back from the baulk line, round the brown, and up to the line again.
  for (const key of [...`jjj${"i".repeat(15)}lll`, "ArrowRight", "ArrowRight", "ArrowRight", "s", "e", "Space"]) {
    await page.keyboard.press(key);
  }
  const strike = await expectBreakFromTheLeft(page);
  expect(strike.top).toBeCloseTo(-0.1);
  expect(strike.elevation).toBeCloseTo(Math.PI / 36);
});

test("a foul is explained, the balls are put back, and names stay text", async ({ page }) => {
  await open(page);
  await newGame(page, "Two players", () => page.getByLabel("Your name").fill("<i>Left</i>"));
  await playShort(page);
  await expect(page.getByRole("status")).toContainText("<i>Left</i>: Foul and a miss, 4 away");
  await expect(page.locator(".score")).toHaveText(["0", "4"]);
  await press(page, "Put the balls back");
  await expect(page.locator(".striker")).toHaveText("<i>Left</i>");
  expect((await saved(page)).match.frame.position.balls[0]).toBeNull();
});

test("a whole frame against the computer", async ({ page }) => {
  await open(page);
  await newGame(page, "Computer", () => page.getByLabel("Level").selectOption("5"));
  await playOut(page);
  await expect(page.locator("#banner")).toContainText("Match to Computer");
  const { match, shots } = await saved(page);
  expect(shots.length).toBeGreaterThan(20);
  await expect(page.locator(".score")).toHaveText(match.results[0].scores.map(String));
});

test("practice replays a shot and takes it back", async ({ page }) => {
  await open(page);
  await newGame(page, "Practice");
  await playShort(page);
  await press(page, "Replay the last shot");
  await expect(page.getByRole("status")).toContainText("Replay of shot 1");
  await doing(page, "aiming");
  await press(page, "Undo");
  expect((await saved(page)).match.frame.strokes).toBe(0);
});

test("sounds are scheduled at the impacts, with gains that follow them, and mute is remembered", async ({ page }) => {
  await page.addInitScript(() => {
    window.heard = [];
    const { connect, start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.connect = function (node) {
      this.level = node.gain.value;
      return connect.call(this, node);
    };
    AudioBufferSourceNode.prototype.start = function (when) {
      window.heard.push({ when, gain: this.level, voice: this.buffer.length });
      start.call(this, when);
    };
  });
  await open(page);
  await newGame(page, "Practice");
  const hear = async (power) => {
    await page.locator("#power").fill(power);
    await press(page, "Play");
    await press(page, "Undo");
    return page.evaluate(() => window.heard.splice(0));
  };
  const [soft, hard] = [await hear("45"), await hear("90")];
  // The cue, and then the first red.
  expect(hard[0].gain).toBeGreaterThan(1.5 * soft[0].gain);
  expect(hard[1].gain).toBeGreaterThan(1.5 * soft[1].gain);
  expect(hard[1].when - hard[0].when).toBeLessThan(0.5 * (soft[1].when - soft[0].when));
  expect(new Set(hard.map(({ voice }) => voice)).size).toBeGreaterThanOrEqual(3);
  await press(page, "Mute");
  await page.reload();
  await expect(page.locator("#mute")).toHaveAttribute("aria-pressed", "true");
});
