import { expect, test } from "@playwright/test";
import { capsule, circle, rect, segment, sprite, Texture, tiles, World } from "carom";

function ballOverFloor(restitution = 0.5) {
  const world = new World({ gravity: [0, -10] });
  const floor = world.add({ name: "floor", type: "fixed", at: [0, -1], shapes: [rect(40, 2)] });
  const ball = world.add({ name: "ball", at: [0, 5.5], shapes: [circle(0.5, { restitution })] });
  return { world, floor, ball };
}

function run(world, steps, options?) {
  for (let step = 0; step < steps; step++) world.step(options);
}

test("a ball falls along its parabola, and the arrays agree with its getters", () => {
  const { world, ball } = ballOverFloor();
  ball.spin = 2;
  run(world, 30);
  expect(ball.y).toBeCloseTo(4.25, 4);
  expect(ball.angle).toBeCloseTo(1, 3);
  expect([...world.poses.subarray(3 * ball.index, 3 * ball.index + 3)]).toEqual([ball.x, ball.y, ball.angle]);
  expect(world.velocities[3 * ball.index + 1]).toBe(ball.velocity[1]);
  ball.at = [3, 7];
  ball.angle = 0.3;
  const patched = [ball.x, ball.y, ball.angle];
  world.restore(world.checkpoint());
  expect([ball.x, ball.y, ball.angle]).toEqual(patched);
  expect(world.bodies.map((body) => body.name)).toEqual(["floor", "ball"]);
  expect(world.find("ball")).toBe(ball);
});

test("a bounce is a begin, a hit and an end, each from the listener's side", () => {
  const { world, floor, ball } = ballOverFloor();
  const heard = [];
  for (const type of ["begin", "hit", "end"]) ball.on(type, (event) => heard.push({ type, ...event }));
  run(world, 70);
  expect(heard.map(({ type, other }) => [type, other === floor])).toEqual([
    ["begin", true],
    ["hit", true],
    ["end", true],
  ]);
  expect(heard[1].speed).toBeCloseTo(10, 2);
  expect(heard[1].normal[1]).toBeCloseTo(-1);
  expect(() => ball.on("collide", () => {})).toThrow("no event is called `collide`");
});

test("a listener may add, remove and cut, and never meets a body that another has removed", () => {
  const { world, ball } = ballOverFloor();
  const crate = world.add({ at: [5, 1], shapes: [rect(2, 2)] });
  const [ends, pieces] = [[], []];
  for (let twice = 0; twice < 2; twice++) {
    ball.on("hit", () => {
      ball.remove();
      world.add({ name: "heir", at: [-5, 3], shapes: [circle(0.5)] });
      world.slice([
        [5, -0.5],
        [5, 3],
      ]);
    });
  }
  ball.on("end", ({ other }) => ends.push(other.name));
  crate.on("cut", (cut) => pieces.push(...cut.pieces));
  run(world, 70);
  expect([ball.removed, ends, pieces.length, world.bodies.length]).toEqual([true, ["floor"], 2, 4]);
  expect(pieces[0]).toBe(crate);
  expect(pieces[1].area).toBeCloseTo(2);
});

test("a listener that throws or steps leaves the world whole, and the others told", () => {
  const { world } = ballOverFloor();
  let told = 0;
  const stop = world.on("beforeStep", () => world.step());
  world.on("afterStep", () => told++);
  expect(() => world.step()).toThrow("cannot be called from a listener");
  stop();
  world.step();
  expect([world.steps, told]).toEqual([2, 2]);
});

test("bad input throws an ordinary error that names it, and changes nothing", () => {
  const { world, ball } = ballOverFloor();
  const gone = world.add({});
  gone.remove();
  world.add({});
  const stranger = ballOverFloor().ball;
  const hash = world.hash();
  for (const [call, message] of [
    [() => gone.x, "stale"],
    [() => gone.remove(), "stale"],
    [() => world.addJoint({ type: "weld", a: ball, b: gone, at: [0, 0] }), "stale"],
    [() => world.fracture(stranger, 3), "another world"],
    [() => (ball.velocity = [NaN, 0]), "velocity"],
    [() => (ball.angle = undefined), "angle"],
    [() => ball.applyImpulse({ x: 1 }), "impulse: must be [x, y]"],
    [() => world.add({ shapes: [circle(1, { friction: NaN })] }), "shapes[0].friction"],
    [() => world.add({ shapes: [circle(-1)] }), "shapes[0].radius"],
    [() => world.add({ position: [0, 0] }), "unknown field `position`"],
    [() => world.add({ shapes: [{ type: "sprite", image: "lost.png" }] }), "lost.png"],
    [
      () =>
        world.slice([
          [0, 0],
          [Infinity, 0],
        ]),
      "path[1][0]",
    ],
    [() => world.castRay({ origin: [0, NaN], direction: [1, 0] }), "origin"],
    [() => world.advanceTo(NaN), "now"],
    [() => World.load(new Uint8Array(40)), "save"],
    [() => World.fromScene('{\n"bodys": []}'), "line 2"],
  ]) {
    expect(call).toThrow(message);
    expect(call).not.toThrow(WebAssembly.RuntimeError);
  }
  expect(world.hash()).toBe(hash);
  world.step();
  expect(ball.y).toBeLessThan(5.5);
  world.dispose();
  expect(() => world.step()).toThrow("disposed");
});

test("frames at any rate give the same steps, and poses between them", () => {
  const [slow, fast] = [60, 144].map((hz) => {
    const { world, ball } = ballOverFloor();
    for (let frame = 0; frame <= hz / 2; frame++) world.advanceTo(500 + (1000 * frame) / hz);
    return { world, ball };
  });
  expect([fast.world.steps, fast.world.hash()]).toEqual([30, slow.world.hash()]);
  fast.world.advance(1 / 120);
  expect(fast.world.drawnPoses[3 * fast.ball.index + 1] - fast.ball.y).toBeCloseTo(5 / 120, 2);
});

test("a rollback replays silently to the same bits, and brings the same objects back", () => {
  const { world, ball } = ballOverFloor();
  let hits = 0;
  ball.on("hit", () => hits++);
  world.on("beforeStep", ({ step }) => step === 10 && ball.applyImpulse([world.random(), 0]));
  const checkpoint = world.checkpoint();
  run(world, 70);
  const hash = world.hash();
  ball.remove();
  const late = world.add({});
  world.restore(checkpoint);
  run(world, 70, { silent: true });
  expect([world.hash(), hits, ball.removed]).toEqual([hash, 1, false]);
  world.restore(checkpoint);
  run(world, 70);
  ball.remove();
  expect([hits, world.add({}).index, late.removed]).toEqual([2, late.index, true]);
  expect(() => new World().restore(checkpoint)).toThrow("another world");
});

test("a script's changes reach the list of bodies", () => {
  const script = [
    { step: 1, add: { name: "b" } },
    { step: 2, remove: "a" },
  ];
  const world = World.fromScene({ bodies: [{ name: "a", data: { layers: -1 } }], script });
  const [first] = world.bodies;
  expect(first.data).toEqual({ layers: -1 });
  run(world, 2);
  expect([first.removed, world.bodies.map((body) => body.name)]).toEqual([true, ["b"]]);
});

test("queries return plain objects", () => {
  const { world, floor, ball } = ballOverFloor();
  const down = { origin: [0, 10], direction: [0, -1] };
  expect(world.castRay(down)).toMatchObject({ shape: 0, t: 4, point: [0, 6] });
  expect(world.castRayAll(down).map((hit) => hit.body.name)).toEqual(["ball", "floor"]);
  expect(world.castRay(down, { without: ball }).body).toBe(floor);
  expect(world.castRay(down, { filter: ({ body }) => body.type === "fixed" }).body).toBe(floor);
  for (const only of [floor, floor.shapes[0]]) expect(world.castRay(down, { only }).t).toBe(10);
  expect(world.castRay(down, { layers: ~1 })).toBeUndefined();
  expect(world.castShape(circle(1, { at: [5, 3] }), [0, -4]).t).toBeCloseTo(0.5);
  expect(world.atPoint([0, 5.5])[0].body).toBe(ball);
  expect(world.inBox({ min: [-1, -1], max: [1, 9] })).toHaveLength(2);
  expect(world.overlapping(segment([3, 1], [3, -1]))[0].body).toBe(floor);
  expect(world.closestPoint([9, 2]).distance).toBeCloseTo(2);
});

test("joints are driven, and report their breaking", () => {
  const { world, floor, ball } = ballOverFloor();
  const hinge = world.addJoint({ type: "hinge", a: floor, b: "ball", at: ball.at });
  hinge.setMotorSpeed(1);
  run(world, 30);
  expect(hinge.angle).toBeCloseTo(0.5, 1);
  expect(() => hinge.setLength(1)).toThrow("length");
  const broken = [];
  world.on("jointBreak", ({ joint, b }) => broken.push(joint === hinge, b === ball));
  hinge.setBreakForce(1);
  run(world, 2);
  expect([broken, hinge.removed, world.joints.length]).toEqual([[true, true], true, 0]);
});

test("sprites and tile maps are made from bytes, cut, and asked about their pixels", () => {
  const world = new World({ pixelsPerMeter: 10, yAxis: "down" });
  const texture = Texture.from({ data: new Uint8Array(4 * 16 * 8).fill(255), width: 16, height: 8 });
  const brick = world.add({ shapes: [sprite(texture)] });
  expect(brick.pixelAt([-7.5, -3.5])).toEqual({ shape: 0, x: 0, y: 0, solid: true });
  const { revision } = brick;
  const [{ pieces }] = world.slice([
    [4, -9],
    [4, 9],
  ]);
  expect([pieces.map((piece) => piece.area), brick.revision === revision]).toEqual([[96, 32], false]);
  expect(Math.min(...pieces[1].mesh().uvs.filter((_, index) => index % 2 === 0))).toBeCloseTo(0.75);
  const map = world.add({ type: "fixed", at: [0, 50], shapes: [tiles(["#.", "##"], { cellSize: 10 })] });
  map.setTile(1, 0, true);
  expect(map.area).toBe(400);
  expect(world.carve(circle(99, { at: [0, 50] }))).toHaveLength(3);
  expect([brick.removed, map.area, world.bodies.length]).toEqual([true, 0, 1]);
});

test("a character walks, and checkpoints hold it", () => {
  const { world, floor } = ballOverFloor();
  const hero = world.character(world.add({ type: "kinematic", at: [2, 1], shapes: [capsule([0, 0.3], [0, 1], 0.3)] }));
  const checkpoint = world.checkpoint();
  hero.velocity = [2, 0];
  run(world, 60);
  expect(hero.ground.body).toBe(floor);
  expect(hero.body.x).toBeCloseTo(4, 2);
  expect(() => hero.configure({ maxSlope: 3 })).toThrow("maxSlope");
  expect(() => hero.configure({ mass: NaN })).toThrow("mass");
  expect(() => (hero.velocity = [5, 1e30])).toThrow("velocity");
  expect(hero.velocity[0]).toBe(2);
  world.restore(checkpoint);
  expect([hero.velocity, hero.ground]).toEqual([[0, 0], undefined]);
});

test("any name comes through whole", () => {
  const world = new World();
  for (const name of ["plain", "", 'a "b" \\', "line\n", "球 🎱"]) expect(world.add({ name }).name).toBe(name);
});
