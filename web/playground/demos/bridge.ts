import {
  type Body,
  type BodyDef,
  capsule,
  circle,
  geometry,
  type Joint,
  type JointDef,
  polygon,
  rect,
  type Vec2,
} from "carom";
import { type Demo, distance, named, times } from "../demo.ts";

/** m: from the middle to each cliff, between the points that beams join, and from the road down to the river bed. */
const [HALF_SPAN, GRID, DEPTH] = [6, 2, 7];
/** m from the middle: where the truck starts, and where it brakes. */
const [START, FINISH] = [-10, 8];
/** m: half the thickness of the road, and of any other beam. */
const [ROAD_RADIUS, BEAM_RADIUS] = [0.15, 0.08];
/** N: the force under which a beam's pin shears. */
const STRENGTH = 200_000;
/** kg: each metre of beam, a pin with its plates, and a wheel. */
const [BEAM_MASS, PIN_MASS, WHEEL_MASS] = [40, 40, 200];
/** rad/s: the wheels' speed. Below zero is to the right. */
const CRUISE = -5;
/** The bridge and the truck touch only by the road. */
const [SOLID, ROAD] = [1, 2];

type Beam = [Vec2, Vec2];
type Parts = { bodies: BodyDef[]; joints: JointDef<string>[] };

/** Every point that a beam may end at. */
const POINTS = times(7 * 5, (index): Vec2 => [GRID * (index % 7) - HALF_SPAN, GRID * (Math.floor(index / 7) - 2)]);

/** A Pratt truss, whose diagonals are in tension. */
function truss(): Beam[] {
  const half = [
    ...[0, 2, 4].map((x) => [x, 0, x + 2, 0]),
    ...[0, 2].flatMap((x) => [
      [x, 2, x + 2, 2],
      [x, 0, x + 2, 2],
      [x + 2, 0, x + 2, 2],
    ]),
    [4, 2, 6, 0],
  ];
  const beam = ([ax = 0, ay = 0, bx = 0, by = 0]: number[], side = 1): Beam => [
    [side * ax + 0, ay],
    [side * bx + 0, by],
  ];
  return [beam([0, 0, 0, 2]), ...[-1, 1].flatMap((side) => half.map((ends) => beam(ends, side)))];
}

/** `greatestLoad` is a share of a beam's strength. */
const state = { mode: "Test", tonnes: 10, beams: truss(), greatestLoad: 0, broken: 0 };

const isAnchor = ([x, y]: Vec2) => Math.abs(x) === HALF_SPAN && y <= 0;
const isRoad = ([from, to]: Beam) => from[1] === 0 && to[1] === 0;
const hasEnd = (beam: Beam, point: Vec2) => beam.some((end) => distance(end, point) === 0);

/** Each beam is a body with a hinge at both ends, to a pin that the beams there share, or to the cliff. */
function structure(beams: Beam[]): Parts {
  const pinAt = (point: Vec2) => (isAnchor(point) ? "cliffs" : `pin ${point.join()}`);
  const pins = POINTS.filter((point) => !isAnchor(point) && beams.some((beam) => hasEnd(beam, point)));
  const pin = (at: Vec2): BodyDef => ({
    name: pinAt(at),
    at,
    lockRotation: true,
    shapes: [circle(0.17, { density: PIN_MASS / (Math.PI * 0.17 ** 2), collidesWith: 0 })],
    data: { color: "white" },
  });
  const bar = (beam: Beam, index: number): BodyDef => {
    const radius = isRoad(beam) ? ROAD_RADIUS : BEAM_RADIUS;
    const filter = { layers: isRoad(beam) ? ROAD : SOLID, collidesWith: isRoad(beam) ? SOLID : 0, group: -1 };
    return {
      name: `beam ${index}`,
      shapes: [capsule(...beam, radius, { density: BEAM_MASS / (2 * radius), ...filter })],
    };
  };
  return {
    bodies: [...beams.map(bar), ...pins.map(pin)],
    joints: beams.flatMap((beam, index) =>
      beam.map((at) => ({ type: "hinge" as const, a: pinAt(at), b: `beam ${index}`, at, breakForce: STRENGTH })),
    ),
  };
}

function truck(tonnes: number): Parts {
  const cab: Vec2[] = [
    [0.7, 0],
    [1.7, 0],
    [1.7, 0.55],
    [1.4, 1.1],
    [0.7, 1.1],
  ];
  const cargo = 0.5 + tonnes / 20;
  const density = (1000 * tonnes - 2 * WHEEL_MASS) / (2.3 * cargo + geometry.massProperties({ points: cab }).area);
  const shapes = [polygon(cab, { density }), rect(2.3, cargo, { at: [-0.55, cargo / 2], density })];
  const tyre = circle(0.42, { friction: 1.5, density: WHEEL_MASS / (Math.PI * 0.42 ** 2) });
  const wheels = [
    ["rear wheel", START - 1.1],
    ["front wheel", START + 1.1],
  ] as const;
  return {
    bodies: [
      { name: "truck", at: [START, 0.95], shapes, data: { color: "violet" } },
      ...wheels.map(([name, x]): BodyDef => ({ name, at: [x, 0.57], shapes: [tyre], data: { color: "white" } })),
    ],
    joints: wheels.map(([b, x]) => ({
      type: "wheel",
      a: "truck",
      b,
      at: [x, 0.57],
      spring: { hz: 2, damping: 0.7 },
      motor: { speed: 0, maxTorque: 600 * tonnes },
    })),
  };
}

/** Both cliffs and the river bed. Their tops are level with that of the road. */
function cliffs(): BodyDef {
  const half = (side: number): Vec2[] => [
    [side * HALF_SPAN, -DEPTH],
    [side * HALF_SPAN, ROAD_RADIUS],
    [side * 40, ROAD_RADIUS],
    [side * 40, -20],
  ];
  return { name: "cliffs", type: "fixed", shapes: [polygon([...half(-1).reverse(), ...half(1)], { group: -1 })] };
}

/** From green with no load, through yellow, to red at the breaking point. */
const loadColor = (share: number) => `hsl(${150 * (1 - Math.min(share, 1))} 75% 60%)`;

export const bridge: Demo<typeof state> = {
  title: "Bridge",
  hint: "Beams redden with their load, and break. Can yours carry 30 t? In Build, drag from dot to dot to lay beams, and tap one to remove it.",
  state,
  view: (tall) => ({ min: [tall ? -9 : -13, -DEPTH - 0.5], max: [tall ? 9 : 13, 5.5] }),

  scene(_, { mode, tonnes, beams }) {
    const parts = [truck(tonnes), structure(mode === "Test" ? beams : [])];
    return {
      bodies: [cliffs(), ...parts.flatMap(({ bodies }) => bodies)],
      joints: parts.flatMap(({ joints }) => joints),
    };
  },

  start({ world, state, controls, rebuild }) {
    const lorry = named(world, "truck");
    const isBuilding = state.mode === "Build";
    const afresh = () => {
      state.greatestLoad = state.broken = 0;
      rebuild();
    };
    controls.choice(state, "mode", ["Build", "Test"], afresh);
    controls.slider("Truck", state, "tonnes", { min: 2, max: 30, step: 1, unit: " t" }, { change: afresh });
    const fate = () => (lorry.y < -1.5 ? "fallen" : lorry.x > FINISH ? "across" : isBuilding ? "waiting" : "driving");
    controls.readout("The truck is", fate);
    controls.readout("Greatest load", () => `${Math.round(100 * state.greatestLoad)}%`);
    controls.readout("Broken pins", () => state.broken);
    controls.readout("Beams", () => state.beams.length);
    const replace = (beams: Beam[]) => () => {
      Object.assign(state, { mode: "Build", beams });
      afresh();
    };
    controls.buttons({ "Road alone": replace(truss().filter(isRoad)), "First truss": replace(truss()) });

    const loadOn = (hinge: Joint) => Math.hypot(...hinge.force) / STRENGTH;
    const ofType = (type: string) => world.joints.filter((joint) => joint.type === type);
    world.on("beforeStep", () => {
      for (const wheel of ofType("wheel")) wheel.setMotorSpeed(fate() === "driving" ? CRUISE : 0);
    });
    world.on("jointBreak", () => ([state.broken, state.greatestLoad] = [state.broken + 1, 1]));
    world.on("afterStep", () => (state.greatestLoad = Math.max(state.greatestLoad, ...ofType("hinge").map(loadOn))));

    /** A beam's load is the greater force at its two pins. */
    const color = (body: Body) => {
      if (!body.name?.startsWith("beam")) return undefined;
      const pins = ofType("hinge").filter(({ bodies }) => bodies[1] === body);
      return pins.length < 2 ? "#8fa2ab" : loadColor(Math.max(...pins.map(loadOn)));
    };
    if (!isBuilding) return { color };

    const nearestPoint = (at: Vec2) =>
      POINTS.reduce((best, point) => (distance(point, at) < distance(best, at) ? point : best));
    let drawing: Beam | undefined;
    return {
      press(at) {
        let [from, isTap] = [nearestPoint(at), true];
        return {
          move(to) {
            isTap &&= distance(at, to) < 0.3;
            drawing = isTap ? undefined : [from, to];
            const next = nearestPoint(to);
            // Only close to a dot, so that a diagonal can pass between two others.
            if (next === from || distance(next, to) > 0.3 * GRID) return;
            const isNew = !state.beams.some((beam) => hasEnd(beam, from) && hasEnd(beam, next));
            const isUseful = distance(from, next) < 1.5 * GRID && !(isAnchor(from) && isAnchor(next));
            if (isNew && isUseful) state.beams = [...state.beams, [from, next]];
            from = next;
          },
          end() {
            const gap = (beam: Beam) => distance(geometry.closestOnSegment(beam, at), at);
            const [tapped] = state.beams.filter((beam) => isTap && gap(beam) < 0.5).sort((a, b) => gap(a) - gap(b));
            state.beams = state.beams.filter((beam) => beam !== tapped);
            drawing = undefined;
            afresh();
          },
        };
      },

      draw(context, pixel) {
        Object.assign(context, { strokeStyle: "#55acf0", lineCap: "round" });
        for (const beam of drawing ? [...state.beams, drawing] : state.beams) {
          context.lineWidth = beam === drawing ? 2 * pixel : 2 * (isRoad(beam) ? ROAD_RADIUS : BEAM_RADIUS);
          context.stroke(new Path2D(`M${beam.join("L")}`));
        }
        for (const point of POINTS) {
          context.fillStyle = isAnchor(point) ? "#f0c05a" : "#eef1ec";
          context.beginPath();
          context.arc(...point, (isAnchor(point) ? 6 : 3.5) * pixel, 0, 2 * Math.PI);
          context.fill();
        }
      },
    };
  },
};
