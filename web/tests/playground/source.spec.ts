import { deflateSync } from "node:zlib";
import { expect, test } from "../fixtures.ts";
import { click, file, open, openFile, pixelsOf, png, readout, save } from "./common.ts";

const editor = (page) => page.getByRole("textbox", { name: "Scene", exact: true });
const bodyCount = (page) => page.locator("#body-count");

async function type(page, text) {
  await editor(page).click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

async function share(page) {
  await click(page, "Share");
  await expect(page.locator("#link")).toBeVisible();
  return page.locator("#link").inputValue();
}

const scene = (radius) => `{
  "bodies": [
    { "type": "fixed" },
    {
      "type": "fixed",
      "shapes": [
        { "type": "circle", "radius": 1 },
        { "type": "circle",
          "radius": ${radius} }
      ]
    }
  ]
}`;

test("an edit runs at once, and an error is shown at its line while the last good scene goes on", async ({ page }) => {
  await open(page, "slopes");
  await page.keyboard.press("s");
  await type(page, scene(2));
  await expect(bodyCount(page)).toHaveText("2");
  const problems = [
    [scene(-2), /^Line 9: bodies\[1\].shapes\[1\].radius/],
    [scene('2, "radios": 1'), /^Line 9: .*radios/],
    [scene(2).replace('"fixed" },', '"fixed" }'), /^Line 4: /],
  ];
  for (const [text, message] of problems) {
    await type(page, text);
    await expect(page.locator("#problem")).toHaveText(message);
    await expect(page.locator(".cm-lint-marker-error")).toHaveCount(1);
    await expect(bodyCount(page)).toHaveText("2");
  }
  await click(page, "Close");
  await click(page, "Source");
  await expect(page.locator("#problem")).toHaveText(/^Line 4: /);

  await type(page, "x");
  await page.keyboard.press("Backspace");
  await page.keyboard.type('{"bodies": [{"name": "s r 1 d"');
  await expect(bodyCount(page)).toHaveText("1");
  await expect(page.locator("#problem")).toBeHidden();
  await page.reload();
  await expect(bodyCount(page)).toHaveText("1");
  await page.goBack();
  await expect(bodyCount(page)).not.toHaveText("1");
});

test("an edited demo keeps its controls, shows its code, and is shared by a link", async ({ page, context }) => {
  await open(page, "slopes");
  const text = (await save(page, "Save scene")).buffer.toString();
  await click(page, "Source");
  await type(page, text.replace('"ramp 0"', '"top"'));
  await expect(page.locator("#problem")).toHaveText('this demo needs a body called "ramp 0"');
  await type(page, text.replace("-0.24", "0.5"));
  await expect(readout(page, "Top ramp")).toHaveText("29°");
  await click(page, "Code");
  await expect(page.locator("#code")).toContainText("const RAMPS");

  const other = await context.newPage();
  await other.goto(await share(page));
  await expect(readout(other, "Top ramp")).toHaveText("29°");
});

test("a link carries a scene's images", async ({ page, context }) => {
  await open(page, "slopes");
  const sprite = { bodies: [{ type: "fixed", shapes: [{ type: "sprite", image: "red.png" }] }] };
  await openFile(page, file("mine.json", JSON.stringify(sprite)), await png(page, "red.png", "#f00"));
  await click(page, "Source");
  const other = await context.newPage();
  await other.goto(await share(page));
  await expect.poll(() => pixelsOf(other, 0xff0000)).toBeGreaterThan(10_000);
});

test("a link opens by its documented form, stays text, loads nothing, and says if it is cut short", async ({
  page,
}) => {
  const link = (source) => `./#scene=${deflateSync(JSON.stringify(source)).toString("base64url")}`;
  const good = link({ name: "<i>mine</i>", content: scene(2) });
  await page.goto(good.slice(0, -9));
  await expect(page.locator("#toast")).toContainText("cut short");
  await expect(page.locator("#title")).toHaveText("Slopes");
  await page.goto(good);
  await expect(page.locator("#title")).toHaveText("<i>mine</i>");
  const content = JSON.stringify({ bodies: [{ shapes: [{ type: "sprite", image: "a.png" }] }] });
  await page.goto(link({ content, pictures: { "a.png": "./index.html" } }));
  await expect(page.locator("#toast")).toHaveText("a.png: expected a data: URL");
});
