import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { World } from "carom";
import { drag, expect } from "../fixtures.ts";

export const readout = (page, label) => page.locator(`output[aria-label="${label}"]`);
export const number = async (locator) => parseFloat(await locator.textContent());
export const steps = (page) => number(page.locator("#step"));

export async function open(page, demo) {
  await page.goto(`./#${demo}`);
  await expect.poll(() => steps(page)).toBeGreaterThan(5);
}

/** Returns what takes a point in metres, in a demo's room of this size whose floor is at `floor`, to the page. */
export async function placer(page, [width, height], floor = 0) {
  await page.locator("#stage").scrollIntoViewIfNeeded();
  const box = await page.locator("#stage").boundingBox();
  const scale = Math.min(box.width / (width + 0.8), box.height / (height + 0.9));
  return (x, y) => ({
    x: box.x + box.width / 2 + scale * x,
    y: box.y + box.height / 2 - scale * (y - floor - height / 2 + 0.15),
  });
}

/** Holds a button down until `done`. */
export async function hold(page, isTouch, name, done) {
  const button = page.getByRole("button", { name });
  await button.scrollIntoViewIfNeeded();
  const { x, y } = await button.boundingBox();
  await drag(page, isTouch, [{ x: x + 20, y: y + 20 }], done);
}

/** The file that a button gives, as `choose` takes it. */
export async function save(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name }).click()]);
  return file(download.suggestedFilename(), readFileSync(await download.path()));
}

export const file = (name, content, mimeType = "") => ({ name, mimeType, buffer: Buffer.from(content) });
export const choose = (page, ...files) => page.locator("#picker").setInputFiles(files);
export const click = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const slider = (page, name) => page.getByRole("slider", { name, exact: true });
export const value = (page, label) => expect.poll(() => number(readout(page, label)));

/** Chooses a file, and waits until it is on the stage. */
export async function openFile(page, main, ...others) {
  await choose(page, main, ...others);
  await expect(page.locator("#title")).toHaveText(main.name);
}

/** The world that is on the stage. */
export const world = async (page) => World.load((await save(page, "Save moment")).buffer);

/** Stops the page's clock, so that the world moves only by `page.clock.runFor`, and alike on every run. */
export async function openStopped(page, address) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.goto(`./#${address}`);
  await expect(page.locator("#step")).toHaveText("0");
}

/** Lets a stopped page draw a frame. */
export const drawFrame = (page) => page.clock.runFor(17);

/** A digest of the stage's pixels. */
export async function picture(page) {
  const png = await page.locator("#stage").evaluate((stage) => stage.toDataURL());
  return createHash("sha1").update(png).digest("hex");
}

/** How many of the stage's pixels have this `0xRRGGBB`. */
export function pixelsOf(page, color) {
  return page.locator("#stage").evaluate((stage, color) => {
    const view = new DataView(stage.getContext("2d").getImageData(0, 0, stage.width, stage.height).data.buffer);
    let count = 0;
    for (let at = 0; at < view.byteLength; at += 4) count += view.getUint32(at) === color * 256 + 255;
    return count;
  }, color);
}

/** A PNG of one colour. */
export async function png(page, name, color) {
  const url = await page.evaluate((fillStyle) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 40, height: 30 });
    Object.assign(canvas.getContext("2d"), { fillStyle }).fillRect(0, 0, 40, 30);
    return canvas.toDataURL();
  }, color);
  return file(name, Buffer.from(url.split(",")[1], "base64"), "image/png");
}

/** Drops a file on a point of the page. */
export async function drop(page, { name, mimeType, buffer }, { x, y }) {
  const dataTransfer = await page.evaluateHandle(
    ([name, type, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([bytes], name, { type }));
      return transfer;
    },
    [name, mimeType, new Uint8Array(buffer)],
  );
  await page.locator("#stage").dispatchEvent("drop", { dataTransfer, clientX: x, clientY: y });
}
