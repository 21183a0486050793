import { expect } from "../fixtures.ts";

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

/** Presses with a finger or the mouse, moves through points of the page, and holds on until `done`. */
export async function drag(page, isTouch, [first, ...rest], done = async () => {}) {
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await (isTouch ? touch("touchStart", first) : page.mouse.move(first.x, first.y).then(() => page.mouse.down()));
  for (const point of rest) await (isTouch ? touch("touchMove", point) : page.mouse.move(point.x, point.y));
  await done();
  await (isTouch ? touch("touchEnd") : page.mouse.up());
  await session.detach();
}

/** Holds a button down until `done`. */
export async function hold(page, isTouch, name, done) {
  const button = page.getByRole("button", { name });
  await button.scrollIntoViewIfNeeded();
  const { x, y } = await button.boundingBox();
  await drag(page, isTouch, [{ x: x + 20, y: y + 20 }], done);
}
