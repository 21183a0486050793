import { geometry } from "carom";
import { drag, expect, phone, test } from "../fixtures.ts";
import {
  click,
  drawFrame,
  number,
  openFile,
  openStopped,
  picture,
  placer,
  readout,
  save,
  slider,
  world,
} from "./common.ts";
import { plays } from "./plays.ts";

const desktop = { viewport: { width: 1100, height: 640 } };

for (const touch of [false, true]) {
  test.describe(touch ? "by touch" : "by mouse", () => {
    test.use(touch ? phone : desktop);

    for (const [demo, play] of Object.entries(plays)) {
      test(`${demo} is played, saved, and after a reload looks and plays the same`, async ({ page }) => {
        const look = async () => {
          // Long enough for the marks of cuts and blasts to fade.
          await page.clock.fastForward(2000);
          return [await picture(page), await page.locator("#controls").innerText()];
        };
        const reopen = async (saved) => {
          await page.goto("./#slopes");
          await page.reload();
          await expect(page.locator("#step")).toHaveText("0");
          await openFile(page, saved);
        };

        await openStopped(page, demo);
        const [first, scene] = [await look(), await save(page, "Save scene")];
        await play(page, touch, 0);
        await click(page, "Pause");
        const [last, moment] = [await look(), await save(page, "Save moment")];
        expect(last[0]).not.toBe(first[0]);
        expect([scene.name, moment.name]).toEqual([`${demo}.json`, `${demo}.carom`]);

        await reopen(moment);
        expect(await look()).toEqual(last);
        await expect(page.getByRole("button", { name: "Pause" })).toHaveAttribute("aria-pressed", "true");
        await click(page, "Pause");
        await play(page, touch, 1);

        await reopen(scene);
        expect(await look()).toEqual(first);
        await play(page, touch, 0);
      });
    }

    test("Balls: the cradle passes a swing from end to end, and a ball can be pulled back", async ({ page }) => {
      await openStopped(page, "balls");
      const look = async () => {
        const now = await world(page);
        return [0, 1, 2, 3, 4].map((index) => now.find(`cradle ${index}`));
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
      const at = await placer(page, touch ? [13, 16] : [20, 12.5]);
      await drag(page, touch, [at(first.x, first.y), at(first.x - 1.68, first.y + 0.56)], () => page.clock.runFor(700));
      expect((await look())[0].x).toBeCloseTo(first.x - 1.68, 0);
    });
  });
}

test.use(desktop);

test("Slopes: a ramp stops short of the next, and comes back", async ({ page }) => {
  await openStopped(page, "slopes");
  const at = await placer(page, [12, 13]);
  const tip = (degrees) =>
    at(-2.6 + 2.9 * Math.cos((degrees * Math.PI) / 180), 5.6 + 2.9 * Math.sin((degrees * Math.PI) / 180));
  const swing = async (from, to) => {
    await drag(page, false, [tip(from), tip(to)], () => page.clock.runFor(700));
    const now = await world(page);
    const [second, third] = [1, 2].map((row) => now.find(`ramp ${row}`));
    const spine = ({ x, y, angle }) =>
      [-3.1, 3.1].map((along) => [x + along * Math.cos(angle), y + along * Math.sin(angle)]);
    const [[ax, ay], [bx, by]] = geometry.shortestLink(spine(second), spine(third));
    return { degrees: (third.angle * 180) / Math.PI, gap: Math.hypot(ax - bx, ay - by) - 0.22 };
  };
  const up = await swing(-13.75, 70);
  expect(up.degrees).toBeGreaterThan(0);
  expect(up.degrees).toBeLessThan(20);
  // The largest ball is 0.68 m across.
  expect(up.gap).toBeGreaterThan(0.68);
  expect((await swing(up.degrees, -13.75)).degrees).toBeCloseTo(-13.75, 0);
});

test("Bridge: the first truss carries 10 t, breaks under 20 t, and holds that once it is propped", async ({ page }) => {
  /** Lets the truck drive until it is across or has fallen. A jump of the clock takes an eighth of a second's steps. */
  const drive = async () => {
    await expect(readout(page, "The truck is")).toHaveText("driving");
    while ((await readout(page, "The truck is").textContent()) === "driving") await page.clock.fastForward(125);
    return Promise.all(["The truck is", "Broken pins"].map((label) => readout(page, label).textContent()));
  };
  await openStopped(page, "bridge");
  expect(await drive()).toEqual(["across", "0"]);
  // By statics, a chord of 12 m span and 2 m depth takes 120 kN from the axles and 20 kN from the truss: 70% of 200.
  expect(Math.abs((await number(readout(page, "Greatest load"))) - 70)).toBeLessThan(10);
  await slider(page, "Truck").fill("20");
  expect((await drive())[0]).toBe("fallen");

  await click(page, "Build");
  await expect(readout(page, "The truck is")).toHaveText("waiting");
  const at = await placer(page, [25.2, 12.1], -6.9);
  for (const side of [-1, 1]) {
    await drag(page, false, [at(6 * side, -2), at(4 * side, 0)]);
  }
  await click(page, "Test");
  expect(await drive()).toEqual(["across", "0"]);
});

test("Platform: the hero climbs the slopes, crawls through the tunnel, swims, and swings over the gap", async ({
  page,
}) => {
  await openStopped(page, "platform");
  const [hero, { keyboard }] = [readout(page, "Hero"), page];
  const until = async (isDone) => {
    const now = async () => [await number(hero), await hero.textContent()];
    for (let left = 100; left > 0 && !isDone(...(await now())); left--) await page.clock.fastForward(100);
    expect(isDone(...(await now())), await hero.textContent()).toBe(true);
  };
  const jump = async () => {
    await keyboard.down("ArrowUp");
    await page.clock.runFor(34);
    await keyboard.up("ArrowUp");
  };
  await keyboard.down("ArrowRight");
  await until((x) => x > 12.5);
  await page.clock.runFor(200);
  expect(await number(hero)).toBeLessThan(13);
  await keyboard.down("ArrowDown");
  await until((x) => x > 13.5);
  await keyboard.up("ArrowDown");
  await until((x, doing) => x > 15 && doing.includes("crouching"));
  await until((_, doing) => doing.includes("swimming"));
  await jump();
  await until((x) => x > 32.4);
  await jump();
  await until((x, doing) => x > 38.3 && doing.includes("swinging"));
  await jump();
  await until((x, doing) => x > 41 && doing.includes("standing"));
  expect(await number(readout(page, "Coins"))).toBeGreaterThan(1);
});

test("Balls: heating and cooling have limits", async ({ page }) => {
  await openStopped(page, "balls");
  for (const [button, limit, word] of [
    ["Heat", 2500, "hot"],
    ["Cool", 1, "cold"],
  ]) {
    for (let press = 0; press < 22; press++) await page.getByRole("button", { name: button }).dispatchEvent("click");
    await drawFrame(page);
    await drawFrame(page);
    expect((await number(readout(page, "Energy"))) / limit).toBeCloseTo(1, 2);
    await expect(page.locator("#toast")).toContainText(`as ${word} as it gets`);
  }
});
