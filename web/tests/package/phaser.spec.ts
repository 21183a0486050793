import { join } from "node:path";
import { expect, test } from "../fixtures.ts";
import { root, serve } from "./common.ts";

/** Starts a game whose frames the test takes by hand. It leaves `Phaser`, `scene`, `frames` and `pixel` on the page. */
async function start(page, type = "CANVAS", carom = {}) {
  await serve(page, join(root, "web"));
  const imports = { phaser: "/node_modules/phaser/dist/phaser.esm.min.js" };
  await page.setContent(`<script type="importmap">${JSON.stringify({ imports })}</script>`);
  await page.evaluate(
    async ([type, carom]) => {
      const Phaser = await import("phaser");
      await import("/package/dist/phaser.js");
      const scene = await new Promise((resolve) => {
        const config = { type: Phaser[type], width: 400, height: 400, banner: false, audio: { noAudio: true } };
        new Phaser.Game({
          ...config,
          physics: { default: "carom", carom },
          scene: {
            create() {
              resolve(this);
            },
          },
        });
      });
      const { game } = scene;
      await new Promise(setTimeout);
      game.loop.stop();
      // An atlas, green but for a frame of 40 × 20 that is red on the left and blue in its top right quarter.
      const atlas = scene.textures.createCanvas("atlas", 100, 60);
      const paint = (fillStyle, ...box) => Object.assign(atlas.context, { fillStyle }).fillRect(...box);
      paint("#0f0", 0, 0, 100, 60);
      atlas.context.clearRect(30, 10, 40, 20);
      paint("#f00", 30, 10, 20, 20);
      paint("#00f", 50, 10, 20, 10);
      atlas.refresh().add("flag", 0, 30, 10, 40, 20);
      const frames = (count, hz = 60) => {
        for (let frame = 0; frame < count; frame++) game.headlessStep(0, 1000 / hz);
      };
      const pixel = (x, y) => {
        game.step(0, 0);
        const context = new OffscreenCanvas(400, 400).getContext("2d");
        context.drawImage(game.canvas, 0, 0);
        return [...context.getImageData(x, y, 1, 1).data]
          .slice(0, 3)
          .map((byte) => Math.round(byte / 255))
          .join("");
      };
      Object.assign(window, { world: { Phaser, scene, frames, pixel } });
    },
    [type, carom],
  );
  return async (action) => page.evaluate(action, await page.evaluateHandle("world"));
}

test("objects fall, are drawn between steps, and obey pause and time scale", async ({ page }) => {
  const play = await start(page, "CANVAS", { gravity: { x: 0, y: 0 } });
  const places = await play(({ scene: { carom }, frames }) => {
    const ball = carom.add.sprite(0, 0, "atlas", "flag", { shape: "circle" }).setVelocity(600, 0);
    frames(2);
    const travel = (count, hz) => Math.round(-ball.x + [frames(count, hz), ball.x][1]);
    const [whole, half] = [travel(10), travel(1, 120)];
    carom.pause();
    const paused = travel(10);
    carom.resume().timeScale = 0.5;
    const slow = travel(10);
    ball.setPosition(1000, 50).setVelocity(0);
    return [whole, half, paused, slow, travel(4), ball.carom.at];
  });
  expect(places).toEqual([100, 5, 0, 50, 0, [1000, 50]]);
});

test("a body fits its object's origin, scale, flip and pixels", async ({ page }) => {
  const play = await start(page);
  const seen = await play(({ scene }) => {
    const image = () => scene.add.image(100, 100, "atlas", "flag").setOrigin(0, 1);
    const fit = (object, shape) => {
      const { bounds, area, center } = scene.carom.add.existing(object, { shape }).carom;
      return [...bounds.min, ...bounds.max, area / 100, center[0] / 10].map(Math.round);
    };
    return [fit(image().setScale(2, 3)), fit(image().setScale(2), "pixels"), fit(image().setFlipX(true), "pixels")];
  });
  expect(seen).toEqual([
    [100, 40, 180, 100, 48, 14],
    [100, 60, 180, 100, 24, 13],
    [100, 80, 140, 100, 6, 12],
  ]);
});

test("a body follows as its object is scaled, flipped, stretched, and shrunk to nothing and back", async ({ page }) => {
  const play = await start(page);
  const seen = await play(({ scene, frames }) => {
    const flag = scene.carom.add.existing(scene.add.image(100, 100, "atlas", "flag").setOrigin(0, 1), {
      shape: "pixels",
    });
    flag.setStatic().setBounce(0.5);
    const changes = [
      () => flag.setScale(2),
      () => flag.setFlipX(true),
      () => flag.setScale(0),
      () => flag.setScale(1, 3),
    ];
    return changes.map((change) => {
      frames(1, 60, change());
      const { bounds, shapes } = flag.carom;
      const isFootRight = scene.carom.world.atPoint([bounds.max[0] - 5, 97]).length > 0;
      return [...[...bounds.min, ...bounds.max].map(Math.round), isFootRight, shapes[0].restitution].join();
    });
  });
  expect(seen).toEqual([
    "100,60,180,100,false,0.5",
    "100,60,180,100,true,0.5",
    "100,60,180,100,true,0.5",
    "100,40,140,100,true,0.5",
  ]);
});

for (const renderer of ["CANVAS", "WEBGL"]) {
  test(`a slice gives pieces that keep their picture, in ${renderer}`, async ({ page }) => {
    const play = await start(page, renderer, { gravity: [0, 0] });
    const seen = await play(({ scene, pixel, frames }) => {
      const flag = scene.carom.add.existing(scene.add.image(200, 100, "atlas", "flag").setScale(4).setFlipX(true), {
        shape: "pixels",
      });
      scene.carom.add.existing(scene.add.rectangle(200, 300, 160, 40, 0xffff00));
      const colours = (shift) =>
        [
          [150, 80],
          [150, 120],
          [250, 120],
          [250, 300],
        ].map(([x, y]) => pixel(x, y + (x > 220 ? shift : 0)));
      const before = colours(0);
      let told;
      flag.on("cut", (pieces) => (told = pieces.length));
      const pieces = scene.carom.slice([
        [220, 0],
        [220, 400],
      ]);
      for (const piece of pieces) if (piece.carom.center[0] > 220) piece.y += 70;
      let echoes = 0;
      for (const piece of pieces) piece.setBounce(0.5).on("cut", () => echoes++);
      frames(1);
      told += echoes;
      // A cut made through the world shows after the next step.
      scene.carom.world.slice([
        [0, 70],
        [400, 70],
      ]);
      frames(1);
      return {
        before,
        after: colours(70),
        left: pixel(250, 100),
        told,
        isGone: flag.isDestroyed,
        count: scene.children.length,
      };
    });
    const colours = ["001", "000", "100", "110"];
    expect(seen).toEqual({ before: colours, after: colours, left: "000", told: 2, isGone: true, count: 5 });
  });
}

test("collisions name game objects, which may be destroyed at once", async ({ page }) => {
  const play = await start(page);
  const seen = await play(({ scene, frames }) => {
    const { carom } = scene;
    const [walls, heard] = [carom.add.bounds(), []];
    const coin = (y) => carom.add.image(50, y, "atlas", "flag", { type: "fixed", sensor: true }).setName(`coin ${y}`);
    const [coins, hero] = [scene.add.group([coin(100), coin(200)]), carom.add.image(50, 20, "atlas", "flag")];
    carom.on("begin", hero, coins, (_, coin) => heard.push(coin.name) && coin.destroy());
    carom.on("hit", hero, walls, (own, other, { normal }) => heard.push([own === hero, other, Math.round(normal[1])]));
    frames(120);
    return [heard.slice(0, 3), carom.world.bodies.length, Math.round(hero.y)];
  });
  expect(seen).toEqual([["coin 100", "coin 200", [true, undefined, 1]], 2, 390]);
});

test("a platform under direct control carries what stands on it, at any frame rate", async ({ page }) => {
  const play = await start(page);
  const slips = await play(({ scene: { carom }, frames }) =>
    [30, 60, 144].map((hz) => {
      const platform = carom.add.image(0, 10 * hz, "atlas", "flag", { directControl: true });
      const rider = carom.add.image(0, 10 * hz - 20, "atlas", "flag");
      for (let frame = 0; frame < 2 * hz; frame++) frames(1, hz, (platform.x += 50 / hz));
      return Math.abs(platform.x - rider.carom.x);
    }),
  );
  expect(Math.max(...slips)).toBeLessThan(5);
});

test("a tile layer has its tiles' shapes, flips and materials, and loses the tiles that are carved", async ({
  page,
}) => {
  const play = await start(page);
  const seen = await play(({ scene }) => {
    const map = scene.make.tilemap({
      data: [
        [1, 1, -1, 3],
        [0, 0, 0, 2],
      ],
      tileWidth: 20,
      tileHeight: 20,
    });
    const tileset = map.addTilesetImage("atlas");
    tileset.tileData[1] = {
      objectgroup: {
        objects: [
          {
            x: 0,
            y: 0,
            polygon: [
              { x: 0, y: 0 },
              { x: 20, y: 20 },
              { x: 0, y: 20 },
            ],
          },
        ],
      },
    };
    const layer = map.createLayer(0, tileset, 100, 100).setScale(2).setCollision([0, 1, 2]);
    layer.getTileAt(1, 0).flipX = true;
    layer.getTileAt(3, 1).properties.friction = 0;
    const { carom } = scene;
    carom.add.tilemapLayer(layer);
    const down = (x) => carom.world.castRay({ origin: [x, 0], direction: [0, 1] });
    const heights = [110, 150, 200, 240].map((x) => Math.round(down(x).t));
    const ice = layer.carom.shapes[down(240).shape].friction;
    carom.carve({ type: "circle", radius: 15, at: [200, 160] });
    const carved = [layer.hasTileAt(2, 1), layer.hasTileAt(3, 1), down(200)];
    layer.putTileAt(0, 2, 0);
    carom.add.tilemapLayer(layer);
    return { heights, ice, carved, rebuilt: down(200).t, bodies: carom.world.bodies.length };
  });
  expect(seen).toEqual({
    heights: [110, 130, 140, 140],
    ice: 0,
    carved: [false, true, undefined],
    rebuilt: 100,
    bodies: 1,
  });
});

test("the debug overlay draws outlines", async ({ page }) => {
  const play = await start(page, "CANVAS", { debug: true, gravity: [0, 0] });
  const seen = await play(({ scene, pixel }) => {
    scene.carom.add.existing(scene.add.zone(100.5, 100.5, 40, 40));
    const shown = pixel(80, 100);
    scene.carom.debug = false;
    return [shown, pixel(80, 100)];
  });
  expect(seen).toEqual(["111", "000"]);
});

test("a scene that stops, even from a listener, leaves nothing behind", async ({ page }) => {
  const play = await start(page);
  const seen = await play(({ scene, frames }) => {
    const listeners = () =>
      scene.events
        .eventNames()
        .map((name) => scene.events.listenerCount(name))
        .reduce((a, b) => a + b);
    const [counts, worlds] = [[], []];
    for (let round = 0; round < 4; round++) {
      worlds.push(scene.carom.world);
      scene.carom.add.image(0, 0, "atlas", "flag");
      scene.carom.world.on("afterStep", () => (round % 2 ? scene.scene.restart() : scene.scene.manager.start(scene)));
      frames(2);
      counts.push(listeners());
    }
    const codes = worlds.map((world) => {
      try {
        return world.steps;
      } catch (error) {
        return error.code;
      }
    });
    return { codes: [...new Set(codes)], growth: counts[3] - counts[1], bodies: scene.carom.world.bodies.length };
  });
  expect(seen).toEqual({ codes: ["disposed"], growth: 0, bodies: 0 });
});

test("the example's fruit is sliced, and turns to juice", async ({ page }) => {
  await page.setViewportSize({ width: 640, height: 560 });
  await page.goto("examples/phaser/");
  const count = (type) =>
    page.evaluate(
      (type) => window.game.scene.scenes[0]?.children.list.filter((object) => object.type === type).length,
      type,
    );
  await expect.poll(() => count("Image")).toBeGreaterThan(0);
  const { x, y, width, height } = await page.locator("canvas").boundingBox();
  await expect(async () => {
    for (const across of [0.46, 0.48, 0.5, 0.52, 0.54]) {
      await page.mouse.move(x + across * width, y + 0.3 * height);
      await page.mouse.down();
      await page.mouse.move(x + across * width, y + 0.95 * height, { steps: 3 });
      await page.mouse.up();
    }
    const score = await page.evaluate(
      () => window.game.scene.scenes[0].children.list.find((object) => object.text).text,
    );
    expect(score).toMatch(/[1-9]\d* ml/);
  }).toPass();
  await page.screenshot({ path: test.info().outputPath("juicer.png") });
  expect(await count("Mesh2D")).toBeGreaterThan(0);
});
