// Times operations through the npm package, for `cargo xtask bench operations`. It reads a subject of
// `protocol/src/operations.rs` from standard input, and times it by the rules of `protocol/src/calls.rs`.

import console from "node:console";
import { readFileSync } from "node:fs";
import process from "node:process";
import { json } from "node:stream/consumers";
import { circle, Mask, Texture, World } from "../../web/package/dist/index.js";

const isEnough = (rounds, micros) => rounds >= 100 || (rounds >= 2 && micros >= 300_000);

const { scene, image, operations } = await json(process.stdin);
const pixels = image && { data: readFileSync(image[0]), width: image[1], height: image[1] };

const now = () => Object.values(process.cpuUsage()).reduce((a, b) => a + b);
const open = () => World.fromScene(scene, { images: pixels ? [Texture.from(pixels, "image.png")] : [] });

const world = open();
world.step();
const [{ bodies }, start, save, mask] = [world, world.checkpoint(), world.save(), pixels && new Mask(pixels)];
let checkpoint;

const calls = {
  Add: (body) => world.add(body),
  Remove: (body) => bodies[body].remove(),
  Move: ([body, at]) => (bodies[body].at = at),
  Ray: ([from, to]) => world.castRay({ origin: from, direction: [to[0] - from[0], to[1] - from[1]], limit: 1 }),
  Box: ([min, max]) => world.inBox({ min, max }),
  Slice: (ends) => world.slice(ends),
  Crater: ([radius, at]) => world.carve(circle(radius, { at })),
  Open: () => open().dispose(),
  Save: () => world.save(),
  Load: () => World.load(save).dispose(),
  Rollback: () => world.restore((checkpoint = world.checkpoint(checkpoint))),
  Mask: (frame) => new Mask(pixels, { frame }).count(),
  Overlap: ([at, angle]) => mask.overlaps(mask, { at, angle }),
};

/** The µs of a call, in the fastest round. */
function time(written) {
  const cases = written.map((call) => (typeof call === "string" ? [call] : Object.entries(call)[0]));
  const [began, rounds] = [now(), []];
  while (!isEnough(rounds.length, now() - began)) {
    world.restore(start);
    const before = now();
    for (const [kind, argument] of cases) calls[kind](argument);
    rounds.push(now() - before);
  }
  return Math.min(...rounds) / cases.length;
}

console.log(JSON.stringify(operations.map(([name, written]) => ({ name, micros: time(written), count: 0 }))));
