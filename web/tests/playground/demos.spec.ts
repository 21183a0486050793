import { World } from "carom";
import { drag, expect, phone, test } from "../fixtures.ts";
import { hold, number, open, placer, readout, save } from "./common.ts";

for (const touch of [false, true]) {
  test.describe(touch ? "by touch" : "by mouse", () => {
    test.use(touch ? phone : { viewport: { width: 1100, height: 640 } });
    const value = (page, label) => expect.poll(() => number(readout(page, label)));

    test("Slopes: a ramp tilts, and balls keep coming", async ({ page }) => {
      await open(page, "slopes");
      const at = await placer(page, [12, 13]);
      await drag(page, touch, [at(0, 9.4), at(0, 11.2)], () => value(page, "Top ramp").toBeGreaterThan(15));
      await page.getByRole("slider", { name: "Gravity" }).fill("20");
      await value(page, "Balls").toBeGreaterThan(3);
    });

    test("Balls: energy is kept until the box is stirred", async ({ page }) => {
      await open(page, "balls");
      expect(Math.abs((await number(readout(page, "Energy"))) - 100)).toBeLessThan(0.1);
      const at = await placer(page, touch ? [13, 16] : [20, 12.5]);
      await drag(page, touch, [at(-3, 4), at(0, 4), at(3, 4)]);
      await value(page, "Energy").toBeGreaterThan(101);
    });

    test("Balls: the cradle passes a swing from end to end, and a ball can be pulled back", async ({ page }) => {
      // With the clock stopped, the moment that is looked at is the same on every run.
      await page.clock.install({ time: 0 });
      await page.clock.pauseAt(60_000);
      await page.goto("./#balls");
      await expect(page.locator("#title")).toHaveText("Balls");
      const look = async () => {
        const world = World.load(await save(page, "Save moment"));
        return [0, 1, 2, 3, 4].map((index) => world.find(`cradle ${index}`));
      };
      const expectSwings = async (swings) =>
        expect((await look()).map(({ x }, index) => x - 0.905 * (index - 2))).toEqual(
          swings.map((swing) => expect.closeTo(swing, 1)),
        );
      await expectSwings([-2.19, 0, 0, 0, 0]);
      // Half of the pendulum's period.
      await page.clock.runFor(1780);
      await expectSwings([0, 0, 0, 0, 2.19]);

      const [first] = await look();
      await page.locator("#stage").scrollIntoViewIfNeeded();
      const at = await placer(page, touch ? [13, 16] : [20, 12.5]);
      await drag(page, touch, [at(first.x, first.y), at(first.x - 1.68, first.y + 0.56)], () => page.clock.runFor(700));
      expect((await look())[0].x).toBeCloseTo(first.x - 1.68, 0);
    });

    test("Laser: a swipe cuts all that it crosses", async ({ page }) => {
      await open(page, "laser");
      const at = await placer(page, touch ? [7.5, 9] : [14.5, 8]);
      const reach = touch ? 3.7 : 7;
      await drag(page, touch, [at(-reach, 1.2), at(0, 1.3), at(reach, 1.2)]);
      await value(page, "Pieces").toBeGreaterThanOrEqual(touch ? 13 : 15);
    });

    test("Pixels: the overlap follows turning, the threshold and dragging", async ({ page }) => {
      await open(page, "pixels");
      const at = await placer(page, touch ? [9, 11] : [16, 10]);
      const overlap = () => number(readout(page, "Pixels that overlap"));
      const first = await overlap();
      await drag(page, touch, [at(-2.9, 8.1), at(0, 7), at(2, 6.5)]);
      await expect.poll(overlap).toBeGreaterThan(first);
      const turned = await overlap();
      await page.getByRole("slider", { name: "Alpha threshold" }).fill("10");
      await expect.poll(overlap).toBeGreaterThan(turned);
      await drag(page, touch, [at(-1.2, 5.6), at(-2, 3), at(-3, 0.5)]);
      await expect.poll(overlap).toBe(0);
    });

    test("Terrain: the walker walks, and a tap carves", async ({ page }) => {
      await open(page, "terrain");
      const at = await placer(page, touch ? [12, 14] : [24, 13]);
      await drag(page, touch, [at(4.5, 3)]);
      await value(page, "Ground left").toBeLessThan(98);
      await hold(page, touch, "Right", () => value(page, "Walker").toBeGreaterThan(-1.5));
    });

    test("Machines: the car is dragged and driven, and the flippers flip", async ({ page }) => {
      await open(page, "machines");
      const at = await placer(page, touch ? [12, 17] : [22, 12]);
      const x = touch ? -3.8 : -7;
      await drag(page, touch, [at(x, 0.8), at(x + 1.5, 0.8)], () => value(page, "Car").toBeGreaterThan(x + 1));
      await hold(page, touch, "Drive", () => value(page, "Car").toBeGreaterThan(x + 3));
      await hold(page, touch, "Flip", () => expect(readout(page, "Flippers")).toHaveText("up"));
      await expect(readout(page, "Flippers")).toHaveText("down");
    });
  });
}
