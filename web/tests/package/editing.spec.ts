import { expect, test } from "@playwright/test";
import { circle, polygon, rect, sprite, tiles, World } from "carom";

function run(world, steps, options?) {
  for (let step = 0; step < steps; step++) world.step(options);
}

function level() {
  const world = new World({ gravity: [0, -10] });
  return { world, floor: world.add({ type: "fixed", at: [0, -0.5], shapes: [rect(40, 1, { name: "floor" })] }) };
}

test("a shape's fields read as its description's do, and each can be assigned to", () => {
  const { world } = level();
  const body = world.add({ shapes: [circle(0.2, { at: [1, 2], name: "head", data: { hits: 3 } })] });
  const [head] = body.shapes;
  expect({ ...head }).toMatchObject({ type: "circle", radius: 0.2, at: [1, 2], friction: 0.6, sensor: false });
  [head.at[0], head.data.hits] = [9, 9];
  expect([head.at, head.data, body.findShape("head") === head]).toEqual([[1, 2], { hits: 3 }, true]);
  head.radius = 2;
  head.set({ friction: 0, name: undefined });
  expect([head.radius, head.friction, head.name, Math.round(body.area)]).toEqual([2, 0, undefined, 13]);
  head.set({ type: "polygon", points: [[0, 0], [1, 0], { x: 0, y: 1 }] });
  expect([head.type, head.radius, head.area, body.shapes[0] === head]).toEqual(["polygon", undefined, 0.5, true]);
  expect(() => head.points.push([1, 1])).toThrow();
  expect(() => (head.size = [1, 1])).toThrow("size");
  expect(() => (head.raduis = 1)).toThrow("raduis");
});

test("shapes serve as descriptions, with the engine's own defaults, even once their body is removed", () => {
  const { world } = level();
  const body = world.add({
    shapes: [
      rect(1, 2),
      polygon(
        [
          [0, 0],
          [1, 0],
          [0, 1],
        ],
        { restitution: 0.5 },
      ),
    ],
  });
  const [description, { shapes }] = [body.describe(), body];
  body.remove();
  for (const copies of [shapes, shapes.map((shape) => ({ ...shape })), JSON.parse(JSON.stringify(shapes))]) {
    expect(world.add({ shapes: copies }).describe()).toEqual(description);
  }
  expect(() => shapes[0].set({ friction: 0 })).toThrow("stale");
});

test("a checkpoint brings back the same shapes with their listeners, and those added since are stale", () => {
  const { world } = level();
  const body = world.add({ at: [0, 1], shapes: [circle(0.5)] });
  const early = body.addShape(circle(0.1));
  const checkpoint = world.checkpoint();
  const [[ball], late, heard] = [body.shapes, body.addShape(circle(0.2)), []];
  ball.on("begin", ({ otherShape }) => heard.push(otherShape.name));
  for (const shape of [ball, early]) shape.remove();
  world.restore(checkpoint);
  const later = body.addShape(circle(0.3));
  expect(body.shapes.map((shape) => [ball, early, later].indexOf(shape))).toEqual([0, 1, 2]);
  expect([ball, early, late].map(({ removed }) => removed)).toEqual([false, false, true]);
  run(world, 40);
  expect(heard).toEqual(["floor"]);
});

test("each pair of shapes begins, hits and ends, also when one is removed", () => {
  const { world, floor } = level();
  const body = world.add({ at: [0, 1], lockRotation: true });
  const [left, right] = [-1, 1].map((x) => body.addShape(circle(0.5, { at: [x, 0], name: `${x}` })));
  const heard = [];
  for (const type of ["begin", "hit", "end"])
    floor.shapes[0].on(type, ({ otherShape }) => otherShape === left && heard.push(type));
  world.on("hit", ({ a, shapeA, b, shapeB }) => expect([shapeA.body === a, shapeB.body === b]).toEqual([true, true]));
  body.on("end", () => heard.push("body"));
  run(world, 40);
  left.remove();
  run(world, 2);
  expect([heard, left.name, right.index, right.contacts().length]).toEqual([["begin", "hit", "end"], "-1", 0, 1]);
});

test("a pre-solve listener rules on its contacts, in silent steps and after a rollback too", () => {
  const { world, floor } = level();
  const [ghost, ball] = [-3, 3].map((x) => world.add({ at: [x, 2], shapes: [circle(0.5)], userData: x < 0 }));
  const checkpoint = world.checkpoint();
  let kept;
  floor.shapes[0].on("preSolve", (contact) => {
    kept ??= contact;
    if (contact.other.userData) contact.cancel();
    else contact.restitution = 1;
  });
  world.restore(checkpoint);
  run(world, 64, { silent: true });
  expect([ghost.y < -3, ball.y > 1.9, kept.normal[1], kept.shape === floor.shapes[0]]).toEqual([true, true, 1, true]);
  expect(() => kept.cancel()).toThrow("until its listener returns");
});

test("a pre-solve listener that reaches for the world or sets a bad value makes the step throw, once it is whole", () => {
  for (const [listener, message] of [
    [({ other }) => other.x, "cannot reach"],
    [(contact) => (contact.friction = -1), "friction"],
  ]) {
    const { world } = level();
    const ball = world.add({ at: [0, 0.5], shapes: [circle(0.5, { preSolve: true })] });
    const stop = world.on("preSolve", listener);
    expect(() => world.advance(0.1)).toThrow(message);
    stop();
    run(world, 10);
    expect([world.steps, Math.round(10 * ball.y)]).toEqual([16, 5]);
  }
});

test("a body's type, mass, locks and size change, and read back", () => {
  const { world } = level();
  const body = world.add({ at: [0, 5], spin: 1, shapes: [rect(2, 1, { at: [1, 0] })] });
  const changes = {
    mass: 8,
    inertia: 2,
    centerOfMass: [0.5, 0],
    gravityScale: 2,
    linearDamping: 1,
    angularDamping: 3,
    sleepSpeed: 0,
  };
  Object.assign(body, changes);
  for (const [name, value] of Object.entries(changes)) expect(body[name], name).toEqual(value);
  Object.assign(body, { mass: undefined, centerOfMass: undefined, lockRotation: true, enabled: false });
  body.scale(-2, 2);
  run(world, 5);
  expect([body.mass, body.center, body.spin, body.shapes[0].size]).toEqual([8, [-2, 5], 0, [4, 2]]);
  Object.assign(body, { enabled: true, type: "fixed" });
  expect([body.type, world.atPoint([-2, 5]).length]).toEqual(["fixed", 1]);
});

test("bodies say when they sleep and wake, and only those that moved are listed", () => {
  const { world } = level();
  const [crate, heard] = [world.add({ at: [0, 0.5], shapes: [rect(1, 1)] }), []];
  for (const type of ["sleep", "wake"]) crate.on(type, () => heard.push(type));
  run(world, 90);
  expect(world.moved).toHaveLength(0);
  crate.applyImpulse([0, 3]);
  world.step();
  expect([heard, world.moved.map((body) => body === crate)]).toEqual([["sleep", "wake"], [true]]);
});

test("settings change at once, or refuse to", () => {
  const { world, floor } = level();
  const ball = world.add({ at: [0, 0.5], shapes: [circle(0.5)] });
  world.ignore(ball, floor);
  world.settings.hz = 240;
  expect([world.advance(0.1), world.isIgnored(floor, ball), ball.y.toFixed(2)]).toEqual([24, true, "0.45"]);
  expect(new World(world.settings).settings.hz).toBe(240);
  expect(() => (world.settings.pixelsPerMeter = 5)).toThrow("cannot be changed");
  expect(() => (world.settings.fps = 5)).toThrow("fps");
});

test("a script's edits reach the shapes that the game holds", () => {
  const script = [
    { step: 1, setShape: { body: "a", shape: 0, to: { radius: 2 } } },
    { step: 2, removeShape: { body: "a", shape: 0 } },
  ];
  const world = World.fromScene({ bodies: [{ name: "a", shapes: [circle(1)] }], script });
  const [body] = world.bodies;
  const [shape] = body.shapes;
  expect([shape.radius, world.step(), shape.radius, world.step(), shape.removed, body.shapes.length]).toEqual([
    1,
    undefined,
    2,
    undefined,
    true,
    0,
  ]);
});

test("a carved sprite gives its mask, whole or where it changed", () => {
  const world = new World({ yAxis: "down" });
  const image = { data: new Uint8Array(4 * 16 * 8).fill(255), width: 16, height: 8 };
  const [ground] = world.add({ type: "fixed", shapes: [sprite(image, { frame: [8, 0, 8, 8] })] }).shapes;
  const [{ pixels }] = world.carve(rect(2, 2, { at: [1, -4] }));
  expect(ground.mask().mask.count()).toBe(62);
  const { x, y } = pixels[0].rect;
  expect([x, y, ...ground.mask({ x: x - 1, y, width: 4, height: 1 }).mask.alpha()]).toEqual([12, 0, 255, 0, 0, 255]);
});

test("a tile map takes a legend, and terrain grows", () => {
  const world = new World();
  const legend = { x: [rect(1, 1, { friction: 0 })], y: [rect(1, 0.5)] };
  const map = world.add({ type: "fixed", shapes: [tiles(["x..", "#.."], { legend })] });
  map.setTile(1, 0, "y");
  const cut = world.fill(map, circle(0.2, { at: [1, -0.5] }), { tile: "x" });
  expect([map.tile(1, 0), map.tile(2, 1), map.tile(1, 1), cut.removedArea, map.area]).toEqual([
    "y",
    "x",
    undefined,
    -1,
    3.5,
  ]);
  expect(map.shapes[world.atPoint([1, -0.5])[0].shape].friction).toBe(0);
  expect(() => map.setTile(0, 0, "xy")).toThrow("one character");
});

test("a character is saved with its world, can be knocked aside, and can be retired", () => {
  const { world } = level();
  const body = world.add({ type: "kinematic", at: [0, 0.51], shapes: [circle(0.5)], character: { knockback: 1 } });
  const hero = world.character(body);
  [hero.velocity, hero.knock] = [
    [2, 0],
    [3, 0],
  ];
  const copy = World.load(world.save());
  for (const each of [world, copy]) run(each, 60);
  expect([copy.hash(), hero.knock, body.x > 2.1]).toEqual([world.hash(), [0, 0], true]);
  hero.remove();
  expect(() => hero.velocity).toThrow("character");
});

test("a servo drives a body that is locked to one axis, and an assembly moves as one", () => {
  const { world, floor } = level();
  const cart = world.add({ at: [0, 5], shapes: [rect(1, 1)] });
  cart.lockY = true;
  const servo = world.addJoint({ type: "servo", a: floor, b: cart, maxForce: 100 });
  servo.setVelocity([2, 1]);
  run(world, 30);
  expect([cart.velocity[0].toFixed(2), cart.y.toFixed(2), cart.lockX, cart.joints[0] === servo]).toEqual([
    "2.00",
    "5.00",
    false,
    true,
  ]);
  servo.remove();
  const load = world.add({ at: [cart.x, 3], shapes: [circle(0.2)] });
  const rope = world.addJoint({ type: "rope", a: cart, b: load });
  rope.setLocalAnchors([0, -0.5], [0, 0]);
  cart.moveAssembly([50, 9], 0);
  expect([Math.round(load.x), Math.round(load.y), rope.localAnchors[0]]).toEqual([50, 7, [0, -0.5]]);
});

test("a body that has no room left is told what crushes it", () => {
  const { world } = level();
  const crate = world.add({ at: [0, 0.5], shapes: [rect(1, 1)] });
  const press = world.add({ type: "kinematic", at: [0, 2], velocity: [0, -2], shapes: [rect(9, 1)] });
  const heard = [];
  crate.on("crush", ({ by }) => heard.push(by === press) && crate.remove());
  run(world, 45);
  expect(heard).toEqual([true]);
});
