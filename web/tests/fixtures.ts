import { test as base, expect } from "@playwright/test";

/** Playwright's `test`, failing on any console error, failed `console.assert` or uncaught exception in any of its pages. */
export const test = base.extend({
  context: async ({ context }, use) => {
    const errors = [];
    context.on("console", (message) => ["error", "assert"].includes(message.type()) && errors.push(message.text()));
    context.on("weberror", (thrown) => errors.push(thrown.error().message));
    await use(context);
    expect(errors).toEqual([]);
  },
});

/** Options for `test.use`. */
export const phone = { viewport: { width: 390, height: 780 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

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

export { expect };
