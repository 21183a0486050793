// Times a Phaser scene's physics in Chromium with Carom and with Matter.js, and weighs the memory that restarts leave:
// `cargo xtask bench phaser`.

import { execSync } from "node:child_process";
import console from "node:console";
import { join } from "node:path";
import process from "node:process";
import { chromium } from "../../web/node_modules/@playwright/test/index.mjs";

const [SPRITES, FRAMES, RESTARTS] = [2000, 300, 200];

/** Runs in the page: starts a game whose frames are taken by hand, with this many sprites falling into a bin. */
async function start([engine, shape, sprites]) {
  const { window, WebAssembly } = globalThis;
  const { Instance } = WebAssembly;
  // The last module to start is the engine.
  WebAssembly.Instance = function (...given) {
    return (window.instance = new Instance(...given));
  };
  const Phaser = await import("phaser");
  await import("/package/dist/phaser.js");
  const size = { width: 1000, height: 1000 };
  const physics = {
    default: engine,
    carom: { sleep: false },
    matter: { runner: { maxFrameTime: Infinity, maxUpdates: 1 } },
  };
  function create() {
    if (!this.textures.exists("box"))
      this.make.graphics().fillStyle(0xffffff).fillRect(0, 0, 14, 14).generateTexture("box", 14, 14);
    if (engine === "carom") this.carom.add.bounds();
    else this.matter.world.setBounds();
    for (let order = 0; order < sprites; order++) {
      const [column, row] = [order % 50, Math.floor(order / 50)];
      const form = shape === "circle" ? { shape } : {};
      this[engine].add.sprite(20 + 19 * column + 4 * (row % 2), 980 - 19 * row, "box", null, form);
    }
  }
  const game = new Phaser.Game({
    type: Phaser.CANVAS,
    ...size,
    banner: false,
    audio: { noAudio: true },
    physics,
    scene: { create },
  });
  await new Promise((resolve) => game.events.once("poststep", () => window.setTimeout(resolve)));
  game.loop.stop();
  window.game = game;
}

/** Runs in the page: the mean ms of a frame's update, which is all physics, and the sprites' mean height as a check. */
function time(frames) {
  const { game, performance } = globalThis;
  const [scene] = game.scene.scenes;
  const began = performance.now();
  for (let frame = 1; frame <= frames; frame++) scene.sys.step(began + (frame * 1000) / 60, 1000 / 60);
  const heights = scene.children.list.map(({ y }) => 1000 - y);
  return [(performance.now() - began) / frames, heights.reduce((a, b) => a + b) / heights.length];
}

/** Runs in the page: the MB of JavaScript's heap and of wasm's memory after some restarts. */
function restart(times) {
  const { game, gc, performance, instance } = globalThis;
  for (let left = times; left > 0; left--) {
    game.scene.scenes[0].scene.restart();
    game.headlessStep(0, 1000 / 60);
  }
  gc();
  return [performance.memory.usedJSHeapSize, instance.exports.memory.buffer.byteLength].map((bytes) =>
    (bytes / 1e6).toFixed(1),
  );
}

const args = ["--disable-gpu", "--js-flags=--expose-gc", "--enable-precise-memory-info"];
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? String(execSync("command -v chromium")).trim(),
  args,
});

async function open(engine, shape) {
  const page = await browser.newPage();
  const body = '<script type="importmap">{"imports":{"phaser":"/node_modules/phaser/dist/phaser.esm.min.js"}}</script>';
  await page.route("http://localhost/**", (route) => {
    const file = route.request().url().replace("http://localhost/", "");
    return route.fulfill(
      file ? { path: join(import.meta.dirname, "../../web", file) } : { contentType: "text/html", body },
    );
  });
  await page.goto("http://localhost/");
  await page.evaluate(start, [engine, shape, SPRITES]);
  return page;
}

console.log(
  `| ${SPRITES} sprites | Carom, ms | Matter.js, ms | Matter.js ÷ Carom | Mean heights, px |\n|---|--:|--:|--:|--:|`,
);
for (const shape of ["rect", "circle"]) {
  const results = [];
  for (const engine of ["carom", "matter"]) {
    const page = await open(engine, shape);
    results.push(await page.evaluate(time, FRAMES));
    await page.close();
  }
  const [[ours, ourHeight], [theirs, theirHeight]] = results;
  const cells = [
    shape,
    ours.toFixed(2),
    theirs.toFixed(2),
    (theirs / ours).toFixed(1),
    `${Math.round(ourHeight)}, ${Math.round(theirHeight)}`,
  ];
  console.log(`| ${cells.join(" | ")} |`);
}

console.log("\n| Restarts | JavaScript heap, MB | Wasm memory, MB |\n|--:|--:|--:|");
const page = await open("carom", "rect");
for (let done = RESTARTS / 4; done <= RESTARTS; done += RESTARTS / 4) {
  console.log(`| ${[done, ...(await page.evaluate(restart, RESTARTS / 4))].join(" | ")} |`);
}
await browser.close();
