import { execFileSync, execSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "vite";
import { expect, test } from "../fixtures.ts";
import { root, serve } from "./common.ts";

// Each test uses the tarball of `cargo xtask pack`, installed in one project with the tools of `consumer/`.
test.describe.configure({ mode: "default" });

const FALL =
  "const world = new World({ gravity: [0, -10] }); const body = world.add({}); while (world.steps < 60) world.step();";
let project, tarball;
const write = (name, text) => writeFileSync(join(project, name), text);
const node = (...args) => execFileSync(process.execPath, args, { cwd: project, encoding: "utf8" });
/** Runs one of the project's tools, and expects it to succeed. */
function tool(line) {
  const { status, stdout, stderr } = spawnSync(`npx --no -- ${line}`, { cwd: project, encoding: "utf8", shell: true });
  expect(status, stdout + stderr).toBe(0);
}

test.beforeAll(() => {
  const { version } = JSON.parse(readFileSync(join(root, "web/package/package.json"), "utf8"));
  project = mkdtempSync(join(tmpdir(), "carom-"));
  tarball = join(root, `dist/carom-${version}.tgz`);
  cpSync(join(import.meta.dirname, "consumer"), project, { recursive: true });
  execSync(`npm install --include=dev --prefer-offline --no-audit --no-fund "${tarball}"`, { cwd: project });
});
test.afterAll(() => rmSync(project, { recursive: true }));

test("it runs in Node, by `import` and by `require`", () => {
  write("main.js", `import { World } from "carom"; ${FALL} process.stdout.write(body.y.toFixed(3));`);
  write("main.cjs", `const { World } = require("carom"); ${FALL} process.stdout.write(body.y.toFixed(3));`);
  expect([node("main.js"), node("main.cjs")]).toEqual(["-5.000", "-5.000"]);
});

test("publint and arethetypeswrong find nothing", () => {
  tool(`publint --strict "${tarball}"`);
  // The wasm is a file to fetch, and no module.
  tool(`attw "${tarball}" --exclude-entrypoints carom.wasm carom-levels.wasm scene.schema.json`);
});

test("it runs under Vitest", () => {
  const check = `test("a fall", () => { ${FALL} expect(body.y).toBeCloseTo(-5); });`;
  write("fall.test.js", `import { World } from "carom"; import { expect, test } from "vitest"; ${check}`);
  tool("vitest run");
});

test("esbuild and webpack bundle it with no configuration", async ({ page }) => {
  write("bundled.js", `import { World } from "carom"; ${FALL} document.title = body.y.toFixed(3);`);
  write(
    "pack.cjs",
    'require("webpack")({ mode: "production", entry: "./bundled.js" }, (error, stats) => process.exit(error || stats.hasErrors() ? 1 : 0));',
  );
  node("pack.cjs");
  tool("esbuild bundled.js --bundle --minify --target=es2020 --outfile=dist/esbuild.js");
  await serve(page, project);
  for (const url of ["/dist/main.js", "/dist/esbuild.js"]) {
    await page.reload();
    await page.addScriptTag({ url });
    await expect(page).toHaveTitle("-5.000");
  }
});

test("its types hold in TypeScript 5.0, on a server that has no DOM", () => {
  write(
    "server.ts",
    `import { circle, sprite, World } from "carom";
    import { init } from "carom/async";
    const world = new World<{ health: number }>({ gravity: { x: 0, y: -10 } });
    const pixels = { data: new Uint8Array(4), width: 1, height: 1 };
    world.add({ at: { x: 1, y: 2 }, shapes: [circle(1), sprite(pixels)], userData: { health: 3 } }).velocity = { x: 1, y: 0 };
    // @ts-expect-error
    world.on("hit", ({ a }) => a.userData?.wealth);
    // @ts-expect-error
    sprite(3);
    void init(world.save());`,
  );
  tool("tsc server.ts --noEmit --strict --lib es2020 --target es2020 --module node16 --types carom");
});

test("a content-security policy need allow only WebAssembly", async ({ page }) => {
  write(
    "guarded.js",
    `import { World } from "/node_modules/carom/dist/index.js"; ${FALL} document.title = body.y.toFixed(3);`,
  );
  const policy = `<meta http-equiv="content-security-policy" content="default-src 'none'; script-src 'self' 'wasm-unsafe-eval'">`;
  write("guarded.html", `${policy}<script type="module" src="/guarded.js"></script>`);
  await serve(page, project);
  await page.goto("http://localhost/guarded.html");
  await expect(page).toHaveTitle("-5.000");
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
    JSON.stringify({
      compilerOptions: { strict: true, target: "es2022", module: "nodenext", types: [] },
      include: ["snippet*", "wrong.ts"],
    }),
  );
  tool("tsc");
  expect(node(join(root, "web/node_modules/typescript/bin/tsc"), "--noEmit")).toBe("");

  await serve(page, project);
  await page.setContent(
    '<script type="importmap">{ "imports": { "carom": "/node_modules/carom/dist/index.js", "carom/async": "/node_modules/carom/dist/async.js" } }</script><canvas></canvas>',
  );
  for (const index of snippets.keys()) await page.evaluate((url) => import(url).then(() => {}), `/snippet${index}.js`);
});
