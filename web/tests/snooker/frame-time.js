// Prints the script time of each animation frame of a break-off. It measures, and is not a test.

import { log } from "node:console";
import { chromium } from "@playwright/test";
import { preview } from "vite";

const server = await preview({ preview: { port: 0 } });
const executablePath = globalThis.process.env.CHROMIUM;
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, deviceScaleFactor: 2 });
await page.goto(`${server.resolvedUrls.local[0]}snooker/`);
await page.locator("#power:enabled").fill("100");
await page.waitForSelector("body[data-activity=aiming]");
await page.evaluate(() => {
  const { requestAnimationFrame, performance, document } = globalThis;
  globalThis.times = [];
  globalThis.requestAnimationFrame = (draw) =>
    requestAnimationFrame((now) => {
      const [start, showing] = [performance.now(), document.body.dataset.activity === "showing"];
      draw(now);
      if (showing) globalThis.times.push(performance.now() - start);
    });
});
await page.click("#play");
await page.getByRole("status").getByText("You:").waitFor();
const times = (await page.evaluate(() => globalThis.times)).sort((a, b) => a - b);
const at = (share) => times[Math.floor(share * (times.length - 1))].toFixed(1);
log(`${times.length} frames: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, worst ${at(1)} ms`);
await browser.close();
await server.close();
