import { drag, expect, phone, test } from "../fixtures.ts";

for (const touch of [false, true]) {
  test.describe(touch ? "by touch" : "by mouse", () => {
    test.use(touch ? phone : {});

    test("Pixi.js: the canvas fits, and a swipe that ends past its edge cuts, and lifts the blade", async ({
      page,
    }) => {
      await page.goto("examples/pixi/");
      await expect(page.locator("output")).toHaveText("3 pieces");
      await expect(page.locator("canvas")).toBeInViewport({ ratio: 1 });
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize().width);
      const { x, y, width, height } = await page.locator("canvas").boundingBox();
      const at = (across, down) => ({ x: x + across * width, y: y + down * height });
      await drag(page, touch, [at(0.25, 0.05), at(0.25, 0.9), at(0.25, 1.1)]);
      await expect(page.locator("output")).toHaveText("4 pieces");
      // A blade that was still down would cut the middle melon on its way here.
      await drag(page, touch, [at(0.75, 0.05), at(0.75, 0.9), at(0.75, 1.1)]);
      await expect(page.locator("output")).toHaveText("5 pieces");
    });

    test("air hockey says how to play, and announces a goal", async ({ page }) => {
      await page.clock.install({ time: 0 });
      await page.clock.pauseAt(60_000);
      await page.goto("examples/hockey/");
      await expect(page.getByText("Move the gold mallet")).toBeInViewport({ ratio: 1 });
      const { x, y, width } = await page.locator("canvas").boundingBox();
      await drag(page, touch, [{ x: x + width / 4, y: y + 10 }]);
      for (let second = 0; second < 30 && (await page.locator("#score").textContent()) !== "0 – 1"; second++) {
        await page.clock.runFor(1000);
      }
      await expect(page.locator("#goal")).toHaveText("Goal for the computer.");
    });
  });
}
