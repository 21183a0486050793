/** How to play each demo on a stopped page, and what must come of it. Round 1 goes on from where round 0 ended. */

import { drag, expect } from "../fixtures.ts";
import { click, hold, number, placer, readout, slider } from "./common.ts";

/** By how much a readout changes over an action and a moment after it. */
async function change(page, label, action) {
  const before = await number(readout(page, label));
  await action();
  await page.clock.runFor(50);
  return (await number(readout(page, label))) - before;
}

const wait = (page, ms) => () => page.clock.runFor(ms);

export const plays = {
  async slopes(page, touch, round) {
    const at = await placer(page, [12, 13]);
    const [from, to] = round ? [at(-0.4, 11.5), at(0, 9.4)] : [at(0, 9.4), at(-0.4, 11.5)];
    const turn = await change(page, "Top ramp", () => drag(page, touch, [from, to], wait(page, 400)));
    expect(round ? -turn : turn).toBeGreaterThan(30);
    await slider(page, "Gravity").fill("20");
    expect(await change(page, "Balls", () => drag(page, touch, [at(4.5, 12)]))).toBeGreaterThan(0);
  },

  async balls(page, touch) {
    expect(Math.abs(await change(page, "Energy", wait(page, 50)))).toBeLessThan(0.1);
    const at = await placer(page, touch ? [13, 16] : [20, 12.5]);
    expect(await change(page, "Energy", () => drag(page, touch, [at(-3, 4), at(0, 4), at(3, 4)]))).toBeGreaterThan(1);
    expect(await change(page, "Energy", () => click(page, "Heat"))).toBeGreaterThan(45);
  },

  async laser(page, touch, round) {
    const at = await placer(page, touch ? [7.5, 9] : [14.5, 8]);
    const [reach, y] = [touch ? 3.7 : 7, round ? 1.2 : 3.5];
    const swipe = () => drag(page, touch, [at(-reach, y), at(0, y + 0.1), at(reach, y)]);
    expect(await change(page, "Pieces", swipe)).toBeGreaterThanOrEqual(touch ? 3 : 4);
    await slider(page, "Blade width").fill("0.1");
  },

  async pixels(page, touch, round) {
    const at = await placer(page, touch ? [9, 11] : [16, 10]);
    const overlap = (action) => change(page, "Pixels that overlap", action);
    if (round) {
      await overlap(() => drag(page, touch, [at(-1.2, 5.6), at(-2, 3), at(-3, 0.5)]));
      return expect(readout(page, "Pixels that overlap")).toHaveText("0");
    }
    expect(await overlap(() => drag(page, touch, [at(-2.9, 8.1), at(0, 7), at(2, 6.5)]))).toBeGreaterThan(0);
    expect(await overlap(() => slider(page, "Alpha threshold").fill("10"))).toBeGreaterThan(0);
  },

  async terrain(page, touch, round) {
    const at = await placer(page, touch ? [12, 14] : [24, 13]);
    expect(await change(page, "Ground left", () => drag(page, touch, [at(4.5 - 3 * round, 2)]))).toBeLessThan(-2);
    const walk = await change(page, "Walker", () => hold(page, touch, round ? "Right" : "Left", wait(page, 400)));
    expect(round ? walk : -walk).toBeGreaterThan(1);
  },

  async machines(page, touch) {
    const at = await placer(page, touch ? [12, 17] : [22, 12]);
    const x = await number(readout(page, "Car"));
    const pull = () => drag(page, touch, [at(x, 0.8), at(x - 0.6, 0.8)], wait(page, 400));
    expect(await change(page, "Car", pull)).toBeLessThan(-0.3);
    expect(await change(page, "Car", () => hold(page, touch, "Drive", wait(page, 600)))).toBeGreaterThan(0.3);
    await hold(page, touch, "Flip", async () => {
      await page.clock.runFor(200);
      await expect(readout(page, "Flippers")).toHaveText("up");
    });
    await slider(page, "Gear speed").fill("-2");
    await page.clock.runFor(300);
    await expect(readout(page, "Flippers")).toHaveText("down");
  },

  async bridge(page, touch) {
    const at = await placer(page, touch ? [17.2, 12.1] : [25.2, 12.1], -6.9);
    const expectBeams = async (count) => {
      await page.clock.runFor(20);
      await expect(readout(page, "Beams")).toHaveText(String(count));
    };
    await click(page, "Build");
    await expect(readout(page, "The truck is")).toHaveText("waiting");
    await drag(page, touch, [at(-6, -2), at(-5, -1), at(-4, 0), at(-4, -2)]);
    await expectBeams(23);
    await drag(page, touch, [at(-4, -1)]);
    await expectBeams(22);
    await click(page, "Test");
    await expect(readout(page, "The truck is")).toHaveText("driving");
    expect(await change(page, "Greatest load", wait(page, 300))).toBeGreaterThan(0);
  },

  async platform(page, touch) {
    expect(await change(page, "Hero", () => hold(page, touch, "→", wait(page, 400)))).toBeGreaterThan(1.5);
    for (const [button, doing] of [
      ["Crouch", "crouching"],
      ["Jump", "in the air"],
    ]) {
      await hold(page, touch, button, wait(page, 100));
      await expect(readout(page, "Hero")).toContainText(doing);
    }
    await page.clock.runFor(1100);
    await expect(readout(page, "Hero")).toContainText("standing");
  },
};
