import { expect, phone, test } from "../fixtures.ts";
import { newGame, open, ready, rig } from "./table.ts";

test.use(phone);

/** Whether an element is in the window, whole and uncovered. */
function isInView(element) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const isOnTop = (x) => element.contains(document.elementFromPoint(x, (top + bottom) / 2));
  return (
    top >= 0 &&
    bottom <= innerHeight &&
    element.scrollWidth <= Math.ceil(right - left) + 1 &&
    [left + 2, right - 2].every(isOnTop)
  );
}

for (const [width, height] of [
  [375, 553],
  [360, 512],
  [320, 568],
  [568, 320],
]) {
  test(`a phone of ${width} × ${height} has usable sliders and a readable score`, async ({ page }) => {
    await page.setViewportSize({ width, height });
    await open(page);
    await rig(page, ({ frame }) => {
      Object.assign(frame, { scores: [104, 118], currentBreak: 104, strokes: 30 });
      Object.assign(frame.position, { on: "colour" }).balls[0] = [0.4, 1.3];
    });
    for (const game of ["Snooker", "8-ball"]) {
      if (game !== "Snooker") await newGame(page, "Practice", () => page.getByLabel(game).check());
      await ready(page);
      expect((await page.locator("#power").boundingBox()).height).toBeGreaterThan(110);
      expect((await page.locator("#elevation").boundingBox()).height).toBeGreaterThan(55);
      for (const part of await page
        .locator(".score, .fact, .frames, #tools button:visible, #answers button, #play")
        .all())
        expect(await part.evaluate(isInView), await part.evaluate((element) => element.outerHTML)).toBe(true);
    }
  });
}

/** The area of the white, in pixels of the canvas. */
function white(canvas) {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return data.filter((blue, at) => at % 4 === 2 && blue > 205 && data[at - 2] > 225 && data[at + 1] === 255).length;
}

test("the close-up and two fingers zoom the balls, and leave the aim alone", async ({ page }) => {
  await open(page);
  await rig(page, ({ frame }) => (frame.position.balls[0] = [0.5, 2.6]));
  const size = () => page.locator("#table").evaluate(white);
  await expect.poll(size).toBeGreaterThan(0);
  const [small, aim] = [await size(), await page.locator("#fine").getAttribute("aria-valuenow")];
  await page.locator("#zoom").tap();
  await expect.poll(size).toBeGreaterThan(3 * small);

  const session = await page.context().newCDPSession(page);
  const fingers = (apart) => [-1, 1].map((side, id) => ({ id, x: 150, y: 350 + side * apart }));
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(150) });
  for (const apart of [100, 50, 20])
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(apart) });
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect(page.locator("#zoom")).toHaveAttribute("aria-pressed", "false");
  await expect(page.locator("#fine")).toHaveAttribute("aria-valuenow", aim);
});
