import { expect } from "../fixtures.ts";

export const MATCH = "carom.snooker.match";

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
export const saved = async (page) => JSON.parse(await page.evaluate((key) => localStorage.getItem(key), MATCH));
export const doing = (page, activity) => expect(page.locator("body")).toHaveAttribute("data-activity", activity);

/** Starts a game of the named kind. `fill` completes the form. */
export async function newGame(page, kind, fill = async () => {}) {
  await press(page, "Menu");
  await press(page, "New game");
  await page.getByLabel(kind, { exact: true }).check();
  await fill();
  await press(page, "Start");
}

/** Plays a stroke too soft to reach a ball, and waits for the ruling. */
export async function playShort(page) {
  await page.locator("#power").fill("5");
  await press(page, "Play");
  await expect(page.getByRole("status")).toContainText("the cue ball hit nothing");
}

/** Where a point of the table, in metres, is on the page. */
export async function onPage(page, x, y) {
  const box = await page.locator("#table").boundingBox();
  const scale = Math.min(Math.max(box.width, box.height) / 3.869, Math.min(box.width, box.height) / 2.078);
  const [across, along] = [(x - 0.889) * scale, (y - 1.7845) * scale];
  const [right, down] = box.height > box.width ? [across, -along] : [along, across];
  return { x: box.x + box.width / 2 + right, y: box.y + box.height / 2 + down };
}
