import { readFileSync } from "node:fs";
import { drag, expect } from "../fixtures.ts";

export const readout = (page, label) => page.locator(`output[aria-label="${label}"]`);
export const number = async (locator) => parseFloat(await locator.textContent());
export const steps = (page) => number(page.locator("#step"));

export async function open(page, demo) {
  await page.goto(`./#${demo}`);
  await expect.poll(() => steps(page)).toBeGreaterThan(5);
}

/** Returns what takes a point in metres, in a demo's room of this size, to the page. */
export async function placer(page, [width, height]) {
  const box = await page.locator("#stage").boundingBox();
  const scale = Math.min(box.width / (width + 0.8), box.height / (height + 0.9));
  return (x, y) => ({
    x: box.x + box.width / 2 + scale * x,
    y: box.y + box.height / 2 - scale * (y - height / 2 + 0.15),
  });
}

/** Holds a button down until `done`. */
export async function hold(page, isTouch, name, done) {
  const button = page.getByRole("button", { name });
  await button.scrollIntoViewIfNeeded();
  const { x, y } = await button.boundingBox();
  await drag(page, isTouch, [{ x: x + 20, y: y + 20 }], done);
}

/** The file that a button gives. */
export async function save(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name }).click()]);
  return readFileSync(await download.path());
}
