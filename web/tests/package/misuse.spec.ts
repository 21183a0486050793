import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { capsule, circle, geometry, polygon, rect, sprite, Texture, World } from "carom";
import { root } from "./common.ts";

/** Runs a module in a Node of its own. */
function inNode(script, ...flags) {
  const options = { cwd: join(root, "web"), encoding: "utf8", env: { NO_COLOR: "1" } };
  return spawnSync(process.execPath, [...flags, "--input-type=module", "-e", script], options);
}

const square = (side, fill = 255) => ({ data: new Uint8Array(4 * side * side).fill(fill), width: side, height: side });

test("an edit that could have no effect throws, in sloppy code too", () => {
  const world = new World();
  const [body, other] = [world.add({ shapes: [circle(1)] }), world.add({ type: "kinematic", shapes: [circle(1)] })];
  const things = {
    world,
    body,
    joint: world.addJoint({ type: "weld", a: body, b: other, at: [0, 0] }),
    hero: world.character(other),
  };
  for (const edit of [
    "body.friction = 0",
    "body.position = [1, 1]",
    "body.area = 3",
    "body.name = 'b'",
    "body.index = 5",
    "joint.motorSpeed = 1",
    "joint.angle = 1",
    "hero.maxSlope = 1",
    "hero.ground = null",
    "world.hz = 240",
    "world.steps = 0",
  ]) {
    const sloppy = new Function(...Object.keys(things), edit);
    expect(() => sloppy(...Object.values(things)), edit).toThrow(/\.(\w+)/.exec(edit)[1]);
  }
  expect(() => world.bodies.pop()).toThrow();
  expect(() => world.step(1 / 60)).toThrow("advance(seconds)");
  expect(() => world.atPoint([0, 0], { layer: 2 })).toThrow("unknown field `layer`");
  expect(() => world.castRay({ origin: [0, 0], direction: [1, 0], length: 5 })).toThrow("unknown field `length`");
});

test("a subclass of World may have properties of its own", () => {
  class Level extends World {}
  expect(Object.assign(new Level(), { score: 3 }).score).toBe(3);
});

test("a point may be anything with an x and a y", () => {
  const [pairs, objects] = [(x, y) => [x, y], (x, y) => ({ x, y, z: 0 })].map((at) => {
    const world = new World({ gravity: at(1, -5) });
    const corners = [at(0, 0), at(2, 0), at(0, 2)];
    const body = world.add({
      at: at(1, 2),
      data: { x: 1, y: 2 },
      shapes: [polygon(corners), capsule(at(0, 0), at(1, 0), 0.1)],
    });
    world.addJoint({ type: "rope", a: world.add({ type: "fixed" }), b: body, anchorB: at(1, 2) });
    body.applyImpulse(at(1, 0), at(1, 2));
    world.slice([at(1.5, -9), at(1.5, 9)]);
    world.step();
    const hit = world.castRay({ origin: at(1.2, 9), direction: at(0, -1) });
    return [world.hash(), hit.point, body.data, geometry.contains({ points: corners }, at(0.5, 0.5))];
  });
  expect(objects).toEqual(pairs);
  expect(objects.slice(2)).toEqual([{ x: 1, y: 2 }, true]);
});

test("errors have codes", () => {
  const world = new World();
  const gone = world.add({});
  gone.remove();
  world.on("beforeStep", () => world.dispose());
  const codeOf = (call) => {
    try {
      call();
    } catch (error) {
      return error.code;
    }
  };
  const calls = {
    invalid: () => world.add({ shapes: [circle(-1)] }),
    parse: () => World.fromScene("{"),
    save: () => World.load(new Uint8Array(40)),
    stale: () => gone.x,
    busy: () => world.step(),
    disposed: () => [world.dispose(), world.steps],
  };
  expect(Object.values(calls).map(codeOf)).toEqual(Object.keys(calls));
});

test("a listener that throws costs `advance` no step", () => {
  const world = new World();
  world.on("afterStep", ({ step }) => {
    throw new Error(`at step ${step}`);
  });
  expect(() => world.advance(5 / 60)).toThrow("at step 1");
  expect(world.steps).toBe(5);
});

test("changing bodies while reading the arrays fetches each array once", () => {
  const world = new World();
  const bodies = Array.from({ length: 20 }, (_, x) => world.add({ at: [3 * x, 0], shapes: [circle(1)] }));
  world.advance(1.5 / 60);
  for (const array of [world.velocities, world.poses, world.drawnPoses]) array[0] = 99;
  for (const body of bodies.slice(1)) {
    [body.velocity, body.y] = [[body.index, 0], 7];
    body.applyImpulse([body.mass, 0]);
    const row = 3 * body.index;
    expect([world.velocities[row], world.poses[row + 1], world.drawnPoses[row + 1]]).toEqual([body.velocity[0], 7, 7]);
  }
  // A second fetch would have written over the mark.
  expect([world.velocities[0], world.poses[0], world.drawnPoses[0]]).toEqual([99, 99, 99]);
});

test("the images of removed sprites and of probes are let go", () => {
  const { stdout, stderr } = inNode(
    `import { sprite, World } from "carom";
    const world = new World(), data = new Uint8Array(4 * 128 * 128).fill(255);
    const picture = (n) => (data.set([n, n >> 8]), sprite({ data, width: 128, height: 128 }));
    for (const body of Array.from({ length: 500 }, (_, n) => world.add({ shapes: [picture(n)] }))) body.remove();
    for (let n = 0; n < 500; n++) world.overlapping(picture(n + 500));
    gc(); gc();
    console.log(process.memoryUsage().arrayBuffers / 2 ** 20, world.steps);`,
    "--expose-gc",
  );
  // The thousand images take 62 MiB.
  expect(parseFloat(stdout), stderr).toBeLessThan(8);
});

test("an image lasts while a sprite, a checkpoint or the world's `images` have it", () => {
  const [given, used] = ["given", "used"].map((name) => Texture.from(square(4), name));
  const world = World.fromScene({}, { images: [given] });
  const add = (image) => world.add({ shapes: [{ type: "sprite", image }] });
  const body = add(used);
  const checkpoint = world.checkpoint();
  world.step();
  for (const sprite of [add("used"), body]) sprite.remove();
  expect(() => add("used")).toThrow("`used` is not loaded");
  world.restore(checkpoint);
  expect([add("used").area, add("given").area]).toEqual([16, 16]);
});

test("a frame of an atlas has its own pixels, and its place in the whole image", () => {
  const atlas = square(8, 0);
  for (let y = 5; y < 7; y++) atlas.data.fill(255, 4 * (8 * y + 4), 4 * (8 * y + 7));
  const world = new World({ yAxis: "down" });
  const body = world.add({ shapes: [sprite(atlas, { frame: [4, 4, 4, 4] })] });
  expect([body.area, body.pixelAt([-1.5, -0.5])]).toEqual([6, { shape: 0, x: 4, y: 5, solid: true }]);
  expect(() => world.add({ shapes: [sprite(atlas, { frame: [6, 6, 4, 4] })] })).toThrow("outside");
  expect(() => world.add({ shapes: [sprite(atlas, { frame: [9, 9, 4, 4] })] })).toThrow("outside");
});

test("a world that runs out of memory says so, gives it back, and leaves the others whole", () => {
  const { stdout, stderr } = inNode(
    `import { circle, World } from "carom";
    const fill = (world, count) => { for (let x = 0; x < count; x++) world.add({ at: [x % 999, x / 999], shapes: [circle(0.1)] }); };
    const [other, greedy] = [new World(), new World()];
    const codeOf = (call) => { try { call(); return "fine"; } catch (error) { return error.code; } };
    fill(other, 10);
    const calls = [() => fill(greedy, 1e6), () => greedy.step(), () => greedy.dispose(), () => other.step(), () => fill(new World(), 5000)];
    console.log(calls.map(codeOf).join());`,
    "--wasm-max-mem-pages=400",
  );
  expect(stdout.trim(), stderr).toBe("outOfMemory,outOfMemory,fine,fine,fine");
});

test("an uncaught error prints in a few lines, and source maps lead to the source", () => {
  const script = 'import { World } from "carom"; new World().find(3);';
  const { stderr } = inNode(script);
  expect(stderr).toContain("name: must be a string, not 3");
  expect(stderr.length).toBeLessThan(2000);
  expect(inNode(script, "--enable-source-maps").stderr).toContain("world.ts");
});

test("`carom/async` says when it has not been loaded, and is loaded once", () => {
  const { stdout, stderr } = inNode(
    `import { readFileSync } from "node:fs";
    import { geometry, init, Mask, sprite, World } from "carom/async";
    const pixels = { data: new Uint8Array(4), width: 1, height: 1 };
    for (const call of [() => new World(), () => geometry.sin(1), () => new Mask(pixels), () => sprite(pixels)]) {
      try { call(); } catch (error) { console.log(error.code, error.message.includes("init()")); }
    }
    console.log(await init(new Uint8Array(8)).catch((error) => error.code));
    const bytes = readFileSync("package/dist/carom.wasm"), first = init(bytes).then(() => new World().add({ at: [7, 0] }));
    await init(bytes);
    console.log((await first).x);`,
  );
  expect(stdout, stderr).toBe(`${"notLoaded true\n".repeat(4)}notLoaded\n7\n`);
});

test("a body carries any object by reference, and its pieces inherit it", () => {
  const [world, player] = [new World(), new Map()];
  const body = world.add({ userData: player, shapes: [rect(2, 2)] });
  const [{ pieces }] = world.slice([
    [0.2, -9],
    [0.2, 9],
  ]);
  expect([body, ...pieces].map(({ userData }) => userData === player)).toEqual([true, true, true]);
});
