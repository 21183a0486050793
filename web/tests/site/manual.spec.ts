import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { snippets } from "../../manual/markdown.js";
import { drag, expect, phone, test } from "../fixtures.ts";
import { root, serve } from "../package/common.ts";
import { SHOT } from "./slingshot.ts";

test("the front page leads to the manual, whose search finds topics and the reference, and back", async ({ page }) => {
  await page.goto("./");
  await page.getByRole("link", { name: "Manual" }).click();
  for (const [words, found, address] of [
    ["slivers", /Cutting/, /carom\/manual\/cutting.html/],
    ["castShapeAll", /Class: World/, /carom\/manual\/reference\/carom\/classes\/World.html#castshapeall/],
  ]) {
    await expect(async () => {
      await page.keyboard.press("/");
      await page.getByRole("searchbox").fill(words, { timeout: 2000 });
    }).toPass();
    await page.getByRole("listbox").getByRole("link", { name: found }).first().click();
    await expect(page).toHaveURL(address);
  }
  await page.getByRole("link", { name: "Playground", exact: true }).click();
  await expect(page.locator("#title")).toHaveText("Slopes");
});

test("one choice of language holds for every snippet and page", async ({ page }) => {
  const shown = (language) => page.locator(`.vp-code-group .language-${language}:visible`);
  await page.goto("manual/guide.html");
  await expect(page.locator("main")).not.toContainText("Ok::<");
  await expect(shown("ts")).toHaveCount(0);
  await page.waitForFunction(() => document.querySelector("#app").__vue_app__);
  await page.locator(".tabs").getByText("TypeScript").first().click();
  await expect(shown("rust")).toHaveCount(0);
  await page.goto("manual/cutting.html");
  await expect(shown("ts").first()).toContainText("world.slice(");
});

test.describe("on a phone", () => {
  test.use(phone);
  test("no page of the manual is wider than the screen", async ({ page }) => {
    for (const name of ["", "scenes.html", "tutorial.html", "reference/carom/classes/World.html"]) {
      await page.goto(`manual/${name}`);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    }
  });
});

test("the tutorial's game is played: a stone pops a target", async ({ page }) => {
  await page.goto("examples/tutorial/");
  await expect(page.locator("output")).toHaveText("Targets: 3. Stones: 4.");
  const { x, y, width, height } = await page.locator("canvas").boundingBox();
  await drag(
    page,
    false,
    SHOT.map(([across, down]) => ({ x: x + across * width, y: y + down * height })),
  );
  await expect(page.locator("output")).toHaveText(/Targets: [12]. Stones: 3.|You win!/);
});

test("every TypeScript snippet passes strict TypeScript, and runs in a page", async ({ page }) => {
  const folder = test.info().outputPath();
  mkdirSync(folder, { recursive: true });
  const files = readdirSync(join(root, "docs"))
    .filter((name) => name.endsWith(".md"))
    .flatMap((name) => {
      const found = snippets(readFileSync(join(root, "docs", name), "utf8"), "ts");
      return (name === "tutorial.md" ? [found.join("\n")] : found).map((code, index) => {
        writeFileSync(join(folder, `${name}-${index}.ts`), code);
        return `${name}-${index}.js`;
      });
    });
  expect(files.length).toBeGreaterThan(10);
  const compilerOptions = { strict: true, target: "es2022", module: "preserve", types: [], skipLibCheck: true };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  const tsc = join(root, "web/node_modules/typescript/bin/tsc");
  expect(spawnSync(process.execPath, [tsc], { cwd: folder, encoding: "utf8" }).stdout).toBe("");

  const { exports } = JSON.parse(readFileSync(join(root, "web/package/package.json"), "utf8"));
  const entries = Object.keys(exports).map((key) => [
    `carom${key.slice(1)}`,
    `/web/package/dist/${key.slice(2) || "index"}.js`,
  ]);
  entries.push(["phaser", "/web/node_modules/phaser/dist/phaser.esm.js"]);
  await serve(page, root);
  await page.setContent(
    `<script type="importmap">${JSON.stringify({ imports: Object.fromEntries(entries) })}</script><canvas></canvas><output></output>`,
  );
  for (const name of files) {
    const url = `/${relative(root, join(folder, name)).replaceAll("\\", "/")}`;
    await test.step(name, () => page.evaluate((url) => import(url).then(() => {}), url));
  }
});
