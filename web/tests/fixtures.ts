import { test as base, expect } from "@playwright/test";

/** Playwright's `test`, failing on any console error or uncaught exception in any of its pages. */
export const test = base.extend({
  context: async ({ context }, use) => {
    const errors = [];
    context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    context.on("weberror", (thrown) => errors.push(thrown.error().message));
    await use(context);
    expect(errors).toEqual([]);
  },
});

/** Options for `test.use`. */
export const phone = { viewport: { width: 390, height: 780 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

/** Drags one finger through points of the page, with real touch events. */
export async function swipe(page, first, ...rest) {
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", first);
  for (const point of rest) await touch("touchMove", point);
  await touch("touchEnd");
  await session.detach();
}

export { expect };
