/** Each page of the site, played briefly in the system's Firefox. Puppeteer drives it, since Playwright cannot. */

import { writeFileSync } from "node:fs";
import { expect, test as base } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { findFirefox, offline } from "../package/firefox.ts";
import { SHOT } from "./slingshot.ts";

const test = base.extend({
  firefox: [
    async ({ headless }, use) => {
      const firefox = await puppeteer.launch({
        browser: "firefox",
        executablePath: findFirefox(),
        extraPrefsFirefox: offline(Number(new URL(process.env.SITE_URL).port)),
        defaultViewport: { width: 1100, height: 640 },
        headless,
        timeout: 0,
      });
      await use(firefox);
      await firefox.close();
    },
    { scope: "worker", timeout: 120_000 },
  ],
  page: async ({ firefox }, use) => {
    const [page, errors] = [await firefox.newPage(), []];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await use(page);
    await page.close();
    expect(errors).toEqual([]);
  },
});
test.describe.configure({ mode: "default" });

const visit = (page, path) => page.goto(new URL(path, process.env.SITE_URL).href, { timeout: 0 });
const read = (page, selector) =>
  page.evaluate((selector) => document.querySelector(selector)?.textContent ?? "", selector);
const text = (page, selector) => expect.poll(() => read(page, selector));
const number = (page, selector) => expect.poll(async () => parseFloat(await read(page, selector)));
const picture = (page) => page.$eval("#stage", (stage) => stage.toDataURL());

/** Drags the mouse between two places, each given as shares of an element's width and height. */
async function swipe(page, selector, ...places) {
  const { x, y, width, height } = await (await page.waitForSelector(selector)).boundingBox();
  const [from, to] = places.map(([across, down]) => [x + across * width, y + down * height]);
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 4 });
  await page.mouse.up();
}

test("Firefox runs every demo, and cuts in Laser", async ({ page }) => {
  await visit(page, "./");
  for (const tab of await page.$$("#demos a")) {
    await tab.click();
    await text(page, "#title").toBe(await tab.evaluate(({ textContent }) => textContent));
    await number(page, "#step").toBeGreaterThan(10);
    await text(page, "#toast").toBe("");
  }
  await page.keyboard.press("3");
  await text(page, "#title").toBe("Laser");
  await swipe(page, "#stage", [0.04, 0.76], [0.96, 0.76]);
  await number(page, '[aria-label="Pieces"]').toBeGreaterThanOrEqual(14);
});

test("Firefox shares a scene with its images, and saves a moment and opens it", async ({ page }) => {
  await visit(page, "./#example=sprites.json");
  await text(page, "#title").toBe("sprites.json");
  await page.click("#source");
  await text(page, "#code").toContain("doughnut");
  await page.click("#share");
  await page.waitForSelector("#link", { visible: true });
  const link = await page.$eval("#link", ({ value }) => value);
  await visit(page, "about:blank");
  await visit(page, link);
  await number(page, "#step").toBeGreaterThan(30);
  await text(page, "#title").toBe("sprites.json");

  // Puppeteer has no downloads in Firefox, so the file is taken on its way.
  await page.evaluate(() => (URL.createObjectURL = (blob) => ((window.saved = blob), "javascript:")));
  await page.click("#pause");
  await page.click("#save-world");
  const [path, look] = [test.info().outputPath("moment.carom"), await picture(page)];
  writeFileSync(
    path,
    Buffer.from(await page.evaluate(async () => [...new Uint8Array(await window.saved.arrayBuffer())])),
  );
  await page.reload();
  await text(page, "#title").toBe("sprites.json");
  await (await page.$("#picker")).uploadFile(path);
  await expect.poll(async () => (await picture(page)) === look).toBe(true);
});

test("Firefox plays a stroke of snooker", async ({ page }) => {
  await visit(page, "snooker/");
  await page.waitForSelector("body[data-activity]");
  await page.click("#play");
  const shots = () => page.evaluate(() => JSON.parse(localStorage.getItem("carom.snooker.match"))?.shots.length ?? 0);
  await expect.poll(shots).toBeGreaterThan(0);
});

test("Firefox plays the tutorial's game", async ({ page }) => {
  await visit(page, "examples/tutorial/");
  await text(page, "output").toBe("Targets: 3. Stones: 4.");
  await swipe(page, "canvas", ...SHOT);
  await text(page, "output").toMatch(/Targets: [12]|You win/);
});

test("Firefox plays air hockey", async ({ page }) => {
  await visit(page, "examples/hockey/");
  await swipe(page, "canvas", [0.1, 0.5], [0.25, 0.05]);
  await expect.poll(() => read(page, "#score"), { timeout: 100_000 }).toMatch(/[1-9]/);
});

test("Firefox slices in Pixi.js and in Phaser", async ({ page }) => {
  await visit(page, "examples/pixi/");
  await text(page, "output").toBe("3 pieces");
  await swipe(page, "canvas", [0.5, 0.02], [0.5, 1.05]);
  await text(page, "output").toBe("4 pieces");

  await visit(page, "examples/phaser/");
  const pieces = () =>
    page.evaluate(() => window.game?.scene.scenes[0]?.children.list.filter(({ type }) => type === "Mesh2D").length);
  await expect(async () => {
    await swipe(page, "canvas", [0.5, 0.3], [0.5, 0.95]);
    expect(await pieces()).toBeGreaterThan(0);
  }).toPass();
});

test("Firefox searches the manual", async ({ page }) => {
  await visit(page, "manual/");
  await page.waitForFunction(() => document.querySelector("#app").__vue_app__);
  await page.keyboard.press("/");
  await (await page.waitForSelector("#localsearch-input")).type("slivers");
  await page.locator('a.result[href*="cutting"]').click();
  await text(page, "h1").toContain("Cutting");
});
