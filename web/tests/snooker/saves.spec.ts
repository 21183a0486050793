import { readFileSync } from "node:fs";
import { expect, test } from "../fixtures.ts";
import { MATCH, doing, newGame, open, playShort, press, saved } from "./table.ts";

test("a reload in mid-shot takes nothing back", async ({ page }) => {
  await open(page);
  await newGame(page, "Two players");
  await press(page, "Play");
  await doing(page, "showing");
  await page.reload();
  await expect(page.locator(".striker")).toHaveText("Player 2");
  expect((await saved(page)).match.frame.strokes).toBe(1);
});

test("a damaged save is reported and kept aside", async ({ page }) => {
  const damaged = '{"version":1,"players":[{"na';
  await open(page);
  await page.evaluate(([key, text]) => localStorage.setItem(key, text), [MATCH, damaged]);
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("kept aside");
  await press(page, "Play");
  expect((await saved(page)).shots).toHaveLength(1);
  expect(await page.evaluate(() => Object.values(localStorage))).toContain(damaged);
});

test("full storage is reported, and play goes on", async ({ page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await open(page);
  await playShort(page);
  await expect(page.getByRole("alert")).toContainText("storage is full");
});

test("a second tab does not overwrite the first", async ({ page, context }) => {
  await open(page);
  await newGame(page, "Two players");
  const second = await context.newPage();
  await open(second);
  await playShort(page);
  await doing(second, "outdated");
  await second.keyboard.press("Space");
  expect((await saved(second)).match.frame.scores).toEqual([0, 4]);
  await press(second, "Continue here");
  await expect(second.locator(".score")).toHaveText(["0", "4"]);
});

test("a match of teams is exported, and imported as UTF-16; another file is refused", async ({ page }) => {
  await open(page);
  await newGame(page, "Two teams");
  await playShort(page);
  const before = await saved(page);
  await press(page, "Menu");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Export match")]);
  const text = readFileSync(await download.path(), "utf8");
  await newGame(page, "Practice");
  const choose = (buffer) => page.locator("#file").setInputFiles({ name: "m.json", mimeType: "text/plain", buffer });
  await choose(Buffer.from("{}"));
  await expect(page.getByRole("alert")).toContainText("missing field `version`");
  await choose(Buffer.from("\ufeff" + text, "utf16le"));
  await expect(page.locator(".name")).toHaveCount(4);
  expect(await saved(page)).toEqual(before);
});
