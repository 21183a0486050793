import { execFileSync, execSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "vite";
import { expect, test } from "../fixtures.ts";
import { root, serve } from "./common.ts";

// Each test uses the tarball of `cargo xtask pack`, installed in one empty project.
test.describe.configure({ mode: "default" });

const FALL =
  "const world = new World({ gravity: [0, -10] }); const body = world.add({}); while (world.steps < 60) world.step();";
let project;
const write = (name, text) => writeFileSync(join(project, name), text);
const node = (...args) => execFileSync(process.execPath, args, { cwd: project, encoding: "utf8" });

test.beforeAll(() => {
  const { version } = JSON.parse(readFileSync(join(root, "web/package/package.json"), "utf8"));
  project = mkdtempSync(join(tmpdir(), "carom-"));
  write("package.json", '{ "type": "module" }');
  execSync(`npm install --offline --no-audit "${join(root, `dist/carom-${version}.tgz`)}"`, { cwd: project });
});
test.afterAll(() => rmSync(project, { recursive: true }));

test("it runs in Node", () => {
  write("main.js", `import { World } from "carom"; ${FALL} process.stdout.write(body.y.toFixed(3));`);
  expect(node("main.js")).toBe("-5.000");
});

test("the default entry keeps within its budget of 400 KB gzipped", () => {
  expect(gzipSync(readFileSync(join(project, "node_modules/carom/dist/index.js"))).length).toBeLessThanOrEqual(400_000);
});

test("it runs in a plain module script and a worker, by either entry", async ({ page }) => {
  const dist = "/node_modules/carom/dist";
  write("sync.js", `import { World } from "${dist}/index.js"; ${FALL} postMessage(body.y);`);
  write("async.js", `import { init, World } from "${dist}/async.js"; await init(); ${FALL} postMessage(body.y);`);
  await serve(page, project);
  for (const [script, inWorker] of ["/sync.js", "/async.js"].flatMap((name) => [
    [name, false],
    [name, true],
  ])) {
    const y = await page.evaluate(
      ([src, inWorker]) =>
        new Promise((resolve) => {
          (inWorker ? new Worker(src, { type: "module" }) : window).onmessage = ({ data }) => resolve(data);
          if (!inWorker) document.head.append(Object.assign(document.createElement("script"), { type: "module", src }));
        }),
      [script, inWorker],
    );
    expect(y).toBeCloseTo(-5, 3);
  }
});

test("Vite bundles it with no configuration, for a page and a worker", async ({ page }) => {
  write("worker.js", `import { World } from "carom"; ${FALL} postMessage(body.y);`);
  const worker = 'new Worker(new URL("./worker.js", import.meta.url), { type: "module" })';
  write(
    "page.js",
    `import { World } from "carom"; ${FALL} ${worker}.onmessage = ({ data }) => (document.title = data === body.y);`,
  );
  write("index.html", '<link rel="icon" href="data:,"><script type="module" src="./page.js"></script>');
  await build({ root: project, configFile: false, logLevel: "error" });
  await serve(page, join(project, "dist"));
  await page.goto("http://localhost/index.html");
  await expect(page).toHaveTitle("true");
});

test("the manual's snippets run, and pass strict TypeScript, which refuses a wrong shape", async ({ page }) => {
  const pages = ["docs/javascript.md", "web/package/README.md"].map((file) => readFileSync(join(root, file), "utf8"));
  const snippets = pages.flatMap((text) => [...text.matchAll(/```ts\n(.*?)```/gs)].map(([, code]) => code));
  expect(snippets.length).toBeGreaterThan(4);
  snippets.forEach((code, index) => write(`snippet${index}.ts`, code));
  const wrong = [
    '{ type: "circle" }',
    '{ type: "rect", size: [1, 1], points: [] }',
    '{ type: "circle", radius: 1, sensor: 1 }',
  ];
  const lines = wrong.map((shape) => `// @ts-expect-error\nnew World().add({ shapes: [${shape}] });`);
  write("wrong.ts", `import { World } from "carom";\n${lines.join("\n")}`);
  write(
    "tsconfig.json",
    JSON.stringify({ compilerOptions: { strict: true, target: "es2022", module: "nodenext", types: [] } }),
  );
  expect(node(join(root, "web/node_modules/typescript/bin/tsc"))).toBe("");

  await serve(page, project);
  await page.setContent(
    '<script type="importmap">{ "imports": { "carom": "/node_modules/carom/dist/index.js", "carom/async": "/node_modules/carom/dist/async.js" } }</script><canvas></canvas>',
  );
  for (const index of snippets.keys()) await page.evaluate((url) => import(url).then(() => {}), `/snippet${index}.js`);
});
