import { inspect } from "node:util";
import { expect, test } from "@playwright/test";
import * as carom from "carom";

const { capsule, CaromError, circle, geometry, Mask, rect, sprite, Texture, tiles, World } = carom;

const P = [1, 2];
const LINE = [
  [-9, 0],
  [9, 0.1],
];
const RAY = { origin: [0, 9], direction: [0, -1], limit: 20 };
const BOX = { min: [-1, -1], max: [1, 1] };
const DISC = { center: [0, 0], radius: 1 };
const AREA = {
  points: [
    [0, 0],
    [4, 0],
    [0, 4],
  ],
};
const PIXELS = { data: new Uint8Array(64).fill(255), width: 4, height: 4 };
const BALL = circle(1);
const listener = () => {};

/** For each of the package's objects, a good list of arguments for each method, and `set` for each setter. */
function calls() {
  const world = new World();
  const body = world.add({ name: "a", shapes: [rect(2, 2)] });
  const other = world.add({ at: [20, 0], shapes: [sprite(PIXELS)] });
  const map = world.add({ type: "fixed", at: [0, -9], shapes: [tiles(["##"])] });
  const hero = world.add({ type: "kinematic", at: [40, 0], shapes: [capsule([0, 0], [0, 1], 0.3)] });
  const tie = (type, more) => world.addJoint({ type, a: body, b: other, ...more });
  const query = { layers: 1, sensors: true, without: other, only: body, filter: listener };
  const [mask, placement] = [new Mask(PIXELS), { at: P, angle: 1, scale: P, pivot: P }];
  const ball = { ...DISC, velocity: P, mass: 1 };
  const events = { on: ["hit", listener], off: ["hit", listener] };
  const all = (names, given) => Object.fromEntries(names.split(" ").map((name) => [name, given]));
  const make = { world: (...given) => new World(...given), mask: (...given) => new Mask(...given) };
  const tables = [
    [make, { world: [{ hz: 30, sleep: true }], mask: [PIXELS, { threshold: 1, frame: [0, 0, 1, 1] }] }],
    [World, { fromScene: [{ bodies: [] }, { images: [Texture.from(PIXELS)] }], load: [world.save(), {}] }],
    [Texture, { from: [PIXELS, "name"] }],
    [
      carom,
      {
        circle: [1, {}],
        rect: [1, 1, {}],
        capsule: [P, P, 1, {}],
        segment: [P, P, {}],
        sprite: [PIXELS, {}],
        ...all("chain polygon tiles", [[], {}]),
        fitView: [BOX, { width: 1, height: 1 }, "up"],
      },
    ],
    [
      world,
      {
        ...events,
        gravity: { set: P },
        ignore: [body, other, true],
        isIgnored: [body, other],
        add: [{ at: P, angle: 1, name: "b", asleep: true, shapes: [BALL] }],
        addJoint: [{ type: "hinge", a: body, b: other, at: P }],
        character: [hero, { mass: 1 }],
        find: ["a"],
        step: [{ silent: true }],
        ...all("advance advanceTo seed", [1]),
        ...all("checkpoint restore", [world.checkpoint()]),
        debugShapes: [{ bounds: true }],
        ...all("castRay castRayAll", [RAY, query]),
        ...all("castShape castShapeAll", [BALL, P, query]),
        atPoint: [P, query],
        inBox: [BOX, query],
        overlapping: [BALL, query],
        closestPoint: [P, { range: 1 }],
        slice: [LINE, { push: 1, body }],
        carve: [BALL, { release: true }],
        fill: [body, BALL, {}],
        fracture: [body, 3, { seed: 1 }],
        explode: [{ at: P, radius: 1, impulse: 1 }],
        blade: [{ width: 1 }],
      },
    ],
    [world.blade(), { moveTo: [P] }],
    [
      body,
      {
        ...events,
        ...all("x y angle spin mass inertia gravityScale linearDamping angularDamping sleepSpeed", { set: 1 }),
        ...all("enabled asleep lockRotation lockX lockY", { set: true }),
        type: { set: "fixed" },
        addShape: [BALL],
        findShape: ["a"],
        scale: [1, 1],
        ...all("at velocity centerOfMass", { set: P }),
        ...all("applyTorque applyAngularImpulse setGravityScale setConveyor", [1]),
        ...all("applyForce applyImpulse", [P, P]),
        ...all("velocityAt pixelAt", [P]),
        ...all("pixelsOverlapCircle moveAssembly", [P, 1]),
        setDamping: [1, 1],
        setFilter: [{ layers: 1, collidesWith: 1, group: 1 }],
        pixelsOverlap: [other],
        castRayAtPixels: [RAY],
      },
    ],
    [
      other.shapes[0],
      {
        ...events,
        set: [{ friction: 1, at: P, sensor: true, name: "a" }],
        mask: [{ x: 0, y: 0, width: 1, height: 1 }],
      },
    ],
    [map, { setTile: [0, 0, true], tile: [0, 0] }],
    [hero, { moveTo: [[40, 1], 1] }],
    [
      tie("distance"),
      {
        ...all("setMotorSpeed setBreakForce setBreakTorque setLength", [1]),
        setLimits: [P],
        setMotor: [{ speed: 1 }],
        setSpring: [{ hz: 1 }],
      },
    ],
    [tie("servo"), { ...all("setMaxTorque setReferenceAngle", [1]), setVelocity: [P, 1], setLocalAnchors: [P, P] }],
    [tie("gear"), { setRatio: [2] }],
    [world.addJoint({ type: "drag", body, at: [0, 0] }), { setTarget: [P], setMaxForce: [1] }],
    [world.character(hero), { ...all("velocity knock", { set: P }), configure: [{ mass: 1 }] }],
    [
      mask,
      {
        contains: [P],
        castRay: [RAY],
        ...all("closestPoint overlapsCircle", [P, 1]),
        ...all("overlaps overlapCount overlap overlapNormal", [mask, placement, placement]),
        ...all("clear fill", [AREA]),
      },
    ],
    [
      geometry,
      {
        ...all("sin cos", [1]),
        atan2: [1, 1],
        ...all("sideOfLine distanceToLine projectOnLine reflectInLine closestOnSegment", [LINE, P]),
        ...all("intersectLines intersectSegments shortestLink", [LINE, LINE]),
        clipSegment: [LINE, BOX],
        penetration: [DISC, DISC],
        bounce: [P, P, 1],
        collideBalls: [ball, ball, 1],
        castRay: [RAY, AREA],
        manifold: [BALL, BALL],
        sweep: [BALL, P, BALL, 1],
        outline: [BALL],
        ...all("massProperties bounds triangles convexParts", [AREA]),
        ...all("contains signedDistance closestPoint", [AREA, P]),
        ...all("union subtract intersect", [AREA, AREA]),
        ...all("crossings voronoi", [AREA, LINE]),
        split: [AREA, LINE, 1],
        fracture: [AREA, 3, { seed: 1, at: P }],
      },
    ],
  ];
  return { world, tables };
}

const kindOf = (value) => (Array.isArray(value) ? "list" : typeof value);
const VALUES = [3, "3", true, listener, Symbol("3"), 3n, ["3"], new WeakMap(), Promise.resolve()];

/** Copies of a value in which it, or any one thing inside it, is of another type. */
function* spoilt(value, isInner = false) {
  const isPlain = Array.isArray(value) || value?.constructor === Object;
  yield* VALUES.filter((wrong) => kindOf(wrong) !== kindOf(value) || typeof wrong === "object").filter(
    (wrong) => !(Array.isArray(wrong) && value.length === 0),
  );
  if (typeof value === "number") yield NaN;
  // In a description, a null asks for the default.
  if (!isInner) yield null;
  for (const key of isPlain ? Object.keys(value) : []) {
    for (const wrong of spoilt(value[key], true))
      yield Object.assign(Array.isArray(value) ? [] : {}, value, { [key]: wrong });
  }
}

function perform(target, name, given) {
  return Array.isArray(given) ? target[name](...given) : (target[name] = given.set);
}

function* spoiltCalls(given) {
  if (!Array.isArray(given)) for (const set of spoilt(given.set)) yield { set };
  else for (const [place, value] of given.entries()) for (const wrong of spoilt(value)) yield given.with(place, wrong);
}

test("each call refuses each argument and field of a wrong type, with a code, and changes nothing", () => {
  const { world, tables } = calls();
  const [hash, faults] = [world.hash(), []];
  for (const [target, table] of tables) {
    for (const [name, good] of Object.entries(table)) {
      for (const given of spoiltCalls(good)) {
        try {
          perform(target, name, given);
          // These write plain objects, whose numbers are judged when they are used.
          if (!(target === carom && given.includes(NaN))) faults.push([name, inspect(given, { depth: 2 })]);
        } catch (error) {
          if (!(error instanceof CaromError && ["invalid", "parse"].includes(error.code)))
            faults.push([name, error.message]);
        }
      }
    }
  }
  expect(faults).toEqual([]);
  expect(world.hash()).toBe(hash);
});

test("the arguments that those were made from are good", () => {
  for (const [order, [, table]] of calls().tables.entries()) {
    for (const name of Object.keys(table)) {
      const [target, fresh] = calls().tables[order];
      expect(() => perform(target, name, fresh[name]), name).not.toThrow();
    }
  }
});

test("no call that takes an argument is left out", () => {
  /** They take anything, need a browser, or are not public. */
  const exempt = "constructor data userData draw listeners heed rewind peekShape read edit".split(" ");
  const tested = new Map();
  for (const [target, table] of calls().tables.slice(3)) {
    const kind = Object.getPrototypeOf(target) ?? target;
    tested.set(kind, [...(tested.get(kind) ?? exempt), ...Object.keys(table)]);
  }
  for (const [kind, names] of tested) {
    for (let level = kind; level && level !== Object.prototype; level = Object.getPrototypeOf(level)) {
      const takers = Object.entries(Object.getOwnPropertyDescriptors(level)).filter(
        ([name, { value, set }]) =>
          /^[a-z]/.test(name) && typeof (set ?? value) === "function" && (set ?? value).length > 0,
      );
      expect(takers.map(([name]) => name).filter((name) => !names.includes(name))).toEqual([]);
    }
  }
});
