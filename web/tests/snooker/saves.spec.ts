import { readFileSync } from "node:fs";
import { expect, test } from "../fixtures.ts";
import { MATCH, choose, doing, newGame, open, playShort, press, saved } from "./table.ts";

async function exported(page) {
  await press(page, "Menu");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Export match")]);
  return JSON.parse(readFileSync(await download.path(), "utf8"));
}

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
  await expect(page.getByRole("alert")).toContainText("it is cut short. It has been kept aside");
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

test("blocked storage is reported, and play, settings and export go on", async ({ page }) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("", "SecurityError");
      },
    });
  });
  await open(page);
  await expect(page.getByRole("alert")).toContainText("storage is blocked");
  await press(page, "Dismiss");
  await press(page, "Mute");
  await newGame(page, "Two players");
  await playShort(page);
  await expect(page.getByRole("alert")).toBeEmpty();
  expect((await exported(page)).match.frame.scores).toEqual([0, 4]);
});

// Players hold saves like this one: never regenerate it.
test("a version 1 save opens whole, replays and plays on", async ({ page }) => {
  const text = readFileSync(new URL("save-v1.json", import.meta.url), "utf8");
  await open(page);
  await page.evaluate(([key, text]) => localStorage.setItem(key, text), [MATCH, text]);
  await page.reload();
  await expect(page.locator("#sides")).toHaveText("Zoë 51 – 0 Best of 3Computer 0");
  await expect(page.getByRole("status")).toContainText("Computer: Foul and a miss");
  expect(await exported(page)).toMatchObject(JSON.parse(text.replaceAll('"version": 1', '"version": 2')));
  await press(page, "Replay the last shot");
  await expect(page.getByRole("status")).toContainText("Replay of shot 8");
  await press(page, "Play on");
  expect((await saved(page)).match.frame.phase.type).toBe("play");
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

test("a tab that has been overtaken exports the real match, imports, and starts a new game", async ({
  page,
  context,
}) => {
  await open(page);
  const second = await context.newPage();
  await open(second);
  const overtake = async () => {
    await newGame(page, "Two players");
    await playShort(page);
    await doing(second, "outdated");
  };
  await overtake();
  await expect(second.locator(".score")).toHaveText(["0", "4"]);
  const file = await exported(second);
  expect(file).toEqual(await saved(page));

  await newGame(second, "Practice", () => expect(second.locator("#replaces")).toBeVisible());
  await doing(second, "aiming");
  // One tab sees what another has stored only a moment later.
  await expect.poll(async () => (await saved(page)).players).toHaveLength(1);

  await overtake();
  file.players[0].name = "Imported";
  await choose(second, Buffer.from(JSON.stringify(file)));
  await press(second, "Replace");
  await doing(second, "aiming");
  await expect.poll(() => saved(page)).toEqual(file);
});

test("a match of teams is exported, and imported as UTF-16; another file is refused", async ({ page }) => {
  await open(page);
  await newGame(page, "Two teams");
  await playShort(page);
  const before = await saved(page);
  const text = JSON.stringify(await exported(page));
  await newGame(page, "Practice");
  await choose(page, Buffer.from("{}"));
  await expect(page.getByRole("alert")).toContainText("it is not a saved match");
  await choose(page, Buffer.from("\ufeff" + text, "utf16le"));
  await expect(page.locator(".name")).toHaveCount(4);
  await expect(page.getByRole("alert")).toBeEmpty();
  expect(await saved(page)).toEqual(before);
});
