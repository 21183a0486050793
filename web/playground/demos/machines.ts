import { type BodyDef, capsule, chain, circle, type JointDef, polygon, rect, type Vec2 } from "carom";
import { type Demo, named, room, toothed, walls } from "../demo.ts";

/** Some bodies and the joints between them. Each machine is built around a point. */
type Machine = [BodyDef[], JointDef<string>[]];

/** rad/s. */
const GEAR_SPEED = 0.7;

const size = (tall: boolean): Vec2 => (tall ? [12, 17] : [22, 12]);

function car([x, y]: Vec2): Machine {
  const outline: Vec2[] = [
    [-1.4, 0],
    [1.4, 0],
    [1.4, 0.4],
    [0.7, 0.5],
    [0.25, 1],
    [-0.8, 1],
    [-1.1, 0.5],
    [-1.4, 0.5],
  ];
  const window: Vec2[] = [
    [-0.8, 0.52],
    [0.45, 0.52],
    [0.15, 0.86],
    [-0.65, 0.86],
  ];
  const wheels = [
    ["rear wheel", x - 0.9],
    ["front wheel", x + 0.9],
  ] as const;
  const tyre = circle(0.42, { friction: 1.5, density: 2 });
  return [
    [
      {
        name: "car",
        at: [x, y + 0.65],
        shapes: [polygon(outline, { holes: [window], density: 2 })],
        data: { color: "red" },
      },
      ...wheels.map(([name, at]): BodyDef => ({ name, at: [at, y + 0.43], shapes: [tyre], data: { color: "white" } })),
    ],
    wheels.map(([b, at]) => ({ type: "wheel", a: "car", b, at: [at, y + 0.43], motor: { speed: 0, maxTorque: 9 } })),
  ];
}

function gears([x, y]: Vec2): Machine {
  // The joints keep the teeth in mesh, so they need not collide.
  const gear = (name: string, at: number, teeth: number, angle: number, color: string): BodyDef => {
    const [tip, root] = [teeth / 12 + 0.11, teeth / 12 - 0.13];
    const shape = polygon(toothed(teeth, [tip, tip, root, root]), { holes: [toothed(12, [0.16])], group: -1 });
    return { name, at: [at, y], angle: (angle * Math.PI) / teeth, shapes: [shape], data: { color } };
  };
  return [
    [gear("large gear", x, 16, -0.25, "yellow"), gear("small gear", x + 2, 8, 0.75, "orange")],
    [
      { type: "hinge", a: "room", b: "large gear", at: [x, y], motor: { speed: GEAR_SPEED, maxTorque: 30 } },
      { type: "hinge", a: "room", b: "small gear", at: [x + 2, y] },
      { type: "gear", a: "large gear", b: "small gear", ratio: 2 },
    ],
  ];
}

function pulley([x, y]: Vec2): Machine {
  const weight = (name: string, at: Vec2): BodyDef => ({
    name,
    at,
    linearDamping: 0.6,
    angularDamping: 1,
    shapes: [rect(0.9, 0.9)],
    data: { color: "blue" },
  });
  const [overA, overB]: [Vec2, Vec2] = [
    [x - 0.8, y],
    [x + 0.8, y],
  ];
  return [
    [
      { type: "fixed", shapes: [circle(0.22, { at: overA }), circle(0.22, { at: overB })] },
      weight("left weight", [x - 0.8, y - 1.8]),
      weight("right weight", [x + 0.8, y - 2.8]),
    ],
    [
      {
        type: "pulley",
        a: "left weight",
        b: "right weight",
        localA: [0, 0.45],
        localB: [0, 0.45],
        overA,
        overB,
        collide: true,
      },
    ],
  ];
}

function ragdoll([x, y]: Vec2): Machine {
  const [bodies, joints]: Machine = [[], []];
  const limb = (
    name: string,
    parent: string | undefined,
    from: Vec2,
    to: Vec2,
    radius: number,
    limits: Vec2 = [-1.4, 1.4],
  ) => {
    const shapes = [capsule(from, to, radius, { group: -2 })];
    bodies.push({ name, at: [x, y], angularDamping: 0.5, shapes, data: { color: parent ? "green" : "violet" } });
    if (parent) joints.push({ type: "hinge", a: parent, b: name, at: [x + from[0], y + from[1]], limits });
  };
  limb("torso", undefined, [0, -1.3], [0, -2], 0.27);
  limb("head", "torso", [0, -0.85], [0, -0.75], 0.26, [-0.5, 0.5]);
  for (const side of [-1, 1]) {
    limb(`arm ${side}`, "torso", [0.3 * side, -1.25], [0.8 * side, -1.25], 0.1);
    limb(`forearm ${side}`, `arm ${side}`, [0.8 * side, -1.25], [1.3 * side, -1.25], 0.09);
    limb(`thigh ${side}`, "torso", [0.16 * side, -2.2], [0.25 * side, -2.8], 0.13);
    limb(`shin ${side}`, `thigh ${side}`, [0.25 * side, -2.8], [0.25 * side, -3.4], 0.11);
  }
  joints.push({
    type: "rope",
    a: "room",
    b: "forearm 1",
    anchorA: [x + 0.6, y],
    anchorB: [x + 1.3, y - 1.25],
    length: 1.45,
  });
  return [bodies, joints];
}

function pinball([x, y]: Vec2): Machine {
  const sides = [
    ["left flipper", -1],
    ["right flipper", 1],
  ] as const;
  const rim: Vec2[] = [
    [-1.45, 0.1],
    [-2.6, 1],
    [-2.6, 5.2],
    [-1.4, 6.4],
    [1.4, 6.4],
    [2.6, 5.2],
    [2.6, 1],
    [1.45, 0.1],
  ];
  const bumpers = (
    [
      [-1, 4],
      [1, 4],
      [0, 2.7],
    ] as const
  ).map((at) => circle(0.38, { at, restitution: 1 }));
  const flipper = ([name, side]: (typeof sides)[number]): BodyDef => ({
    name,
    at: [x + 1.4 * side, y - 0.05],
    shapes: [capsule([0, 0], [-1.1 * side, -0.5], 0.13, { density: 4, group: -3 })],
    data: { color: "yellow" },
  });
  return [
    [
      { name: "table", type: "fixed", at: [x, y], shapes: [chain(rim, { group: -3, restitution: 0.3 })] },
      { type: "fixed", at: [x, y], shapes: bumpers, data: { color: "violet" } },
      { name: "pinball", at: [x - 0.8, y + 5.6], shapes: [circle(0.22)], data: { color: "white" } },
      ...sides.map(flipper),
    ],
    sides.map(([b, side]) => ({
      type: "hinge",
      a: "table",
      b,
      at: [x + 1.4 * side, y - 0.05],
      limits: side < 0 ? [0, 0.9] : [-0.9, 0],
      motor: { speed: 0, maxTorque: 400 },
    })),
  ];
}

const state = { gearSpeed: GEAR_SPEED };

export const machines: Demo<typeof state> = {
  title: "Machines",
  hint: "Drive the car with ← and →, and work the flippers with ↑. Everything else can be dragged.",
  state,
  view: (tall) => room(...size(tall)),

  scene(tall) {
    const [width, height] = size(tall);
    const hump: Vec2[] = [
      [-1, 0],
      [1.4, 0.55],
      [2.2, 0.55],
      [4.6, 0],
    ];
    const parts = tall
      ? [car([-3.8, 0]), gears([-4, 6]), pulley([-3.2, 16]), ragdoll([3, 7.6]), pinball([2.9, 10.3])]
      : [car([-7, 0]), gears([-8.6, 8.4]), pulley([-3, 11]), ragdoll([1.2, 10.6]), pinball([7.4, 4.6])];
    const frame: BodyDef = {
      name: "room",
      type: "fixed",
      shapes: [chain(walls(width, height), { loop: true }), polygon(hump)],
    };
    return { bodies: [frame, ...parts.flatMap(([bodies]) => bodies)], joints: parts.flatMap(([, joints]) => joints) };
  },

  start({ world, state, controls, keys }) {
    const jointOf = (name: string) => world.joints.find((joint) => joint.bodies[1].name === name);
    const [rear, front, left, right] = ["rear wheel", "front wheel", "left flipper", "right flipper"].map(jointOf);
    const [car, table, ball] = [named(world, "car"), named(world, "table"), named(world, "pinball")];
    controls.keys({ "← Back": "ArrowLeft", Flip: "ArrowUp", "Drive →": "ArrowRight" });
    const input = () => jointOf("large gear")?.setMotorSpeed(state.gearSpeed);
    controls.slider("Gear speed", state, "gearSpeed", { min: -3, max: 3, step: 0.1, unit: " rad/s" }, { input });
    controls.readout("Car", () => `${car.x.toFixed(1)} m`);
    controls.readout("Flippers", () => ((left?.angle ?? 0) > 0.45 ? "up" : "down"));

    world.on("beforeStep", () => {
      const drive = Number(keys.has("ArrowLeft")) - Number(keys.has("ArrowRight"));
      for (const wheel of [rear, front]) wheel?.setMotorSpeed(14 * drive);
      const flip = keys.has("ArrowUp") ? 16 : -8;
      left?.setMotorSpeed(flip);
      right?.setMotorSpeed(-flip);
      if (ball.y < table.y - 1.5) {
        ball.at = [table.x + 2 * world.random() - 1, table.y + 5.6];
        ball.velocity = [0, 0];
      }
    });
    return {};
  },
};
