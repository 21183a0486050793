import { expect } from "../fixtures.ts";

export const MATCH = "carom.snooker.match";
/** The playing areas, in metres. */
const SNOOKER = [1.778, 3.569];
export const POOL = [1.27, 2.54];

/** Opens the game with a fixed seed, and waits for it to start. */
export async function open(page) {
  await page.addInitScript(() => (Math.random = () => 0.25));
  await page.goto("snooker/");
  await page.waitForSelector("body[data-activity]");
}

/** Imports a file with these bytes. */
export const choose = (page, buffer) =>
  page.locator("#file").setInputFiles({ name: "m.json", mimeType: "text/plain", buffer });

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const pick = (page, name) => page.getByRole("radio", { name, exact: true }).check();
export const saved = async (page) => JSON.parse(await page.evaluate((key) => localStorage.getItem(key), MATCH));
export const status = (page) => expect(page.getByRole("status"));
/** Waits until every control takes a press. A click waits by itself, but a key does not. */
export const ready = (page) => expect(page.locator(".fresh")).toHaveCount(0);
export const doing = (page, activity) => expect(page.locator("body")).toHaveAttribute("data-activity", activity);

/** Starts a game of the named kind. `fill` completes the form. */
export async function newGame(page, kind, fill = async () => {}) {
  await press(page, "Menu");
  await press(page, "New game");
  await pick(page, kind);
  await fill();
  await press(page, "Start");
}

/** Plays a stroke too soft to reach a ball, and waits for the ruling. */
export async function playShort(page) {
  await page.locator("#power").fill("5");
  await press(page, "Play");
  await expect(page.getByRole("status")).toContainText("the cue ball hit nothing");
}

/** The save of each kind of new game, since the dialogs take a while and the seed is fixed. */
const starts = {};

/**
 * Starts a game, changes its saved match with `edit`, and opens that.
 * The breaks of earlier frames are left to be made up from their results.
 */
export async function rig(page, edit, kind = "Two players", game = "Snooker") {
  if (!starts[kind + game]) {
    await newGame(page, kind, () => pick(page, game));
    starts[kind + game] = await saved(page);
  }
  const save = structuredClone(starts[kind + game]);
  edit(save.match);
  await page.evaluate(([key, text]) => localStorage.setItem(key, text), [MATCH, JSON.stringify(save)]);
  await page.reload();
  await page.waitForSelector("body[data-activity]");
}

/** Plays each stroke as it is offered, and skips each shot, until the frame is over. */
export function playOut(page) {
  return page.waitForFunction(() => {
    if (document.querySelector("#trigger.fresh")) return false;
    if (document.querySelector(".asking .fresh")) return false;
    document.querySelector(".asking :is(.nominee, .call)")?.click();
    const isOver = document.body.dataset.activity === "over";
    document.querySelector("#play").click();
    return isOver;
  });
}

/** Where a point of the table, in metres, is on the page. */
export async function onPage(page, x, y, [width, length] = SNOOKER) {
  const box = await page.locator("#table").boundingBox();
  const [long, short] = [Math.max(box.width, box.height), Math.min(box.width, box.height)];
  const scale = Math.min(long / (length + 0.3), short / (width + 0.3));
  const [across, along] = [(x - width / 2) * scale, (y - length / 2) * scale];
  const [right, down] = box.height > box.width ? [across, -along] : [along, across];
  return { x: box.x + box.width / 2 + right, y: box.y + box.height / 2 + down };
}

/** Clicks on a point of the table. */
export async function aimAt(page, ...place) {
  const point = await onPage(page, ...place);
  await page.mouse.click(point.x, point.y);
}
