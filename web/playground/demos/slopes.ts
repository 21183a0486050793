import { type Body, capsule, circle, geometry, type Vec2 } from "carom";
import { clamp, type Demo, distance, named, room, times } from "../demo.ts";

const HEIGHT = 13;
const RAMPS = 5;
const HALF_LENGTH = 3.1;
/** m between the middles of two ramps: room for the largest ball, so that none is ever crushed. */
const GAP = 0.95;
/** rad in a step, by pointer and by key. At the first, a tip moves too little to jump the gap. */
const [FASTEST_TURN, KEY_TURN] = [0.1, 1 / 60];
/** Steps between balls. */
const INTERVAL = 30;

const state = { gravity: 9.8, bounce: 0.6 };

function spine({ x, y }: Body, angle: number): geometry.Segment {
  const [dx, dy] = [HALF_LENGTH * Math.cos(angle), HALF_LENGTH * Math.sin(angle)];
  return [
    [x - dx, y - dy],
    [x + dx, y + dy],
  ];
}

/** Turns each ramp by the angle asked for, unless that would close a gap. Nothing else stops a kinematic body. */
function turnRamps(ramps: Body[], turnOf: (ramp: Body) => number): void {
  const spines = new Map(ramps.map((ramp) => [ramp, spine(ramp, ramp.angle)]));
  for (const ramp of ramps) {
    const others = [...spines].flatMap(([other, line]) => (other === ramp ? [] : [line]));
    const gapAt = (angle: number) =>
      Math.min(...others.map((line) => distance(...geometry.shortestLink(spine(ramp, angle), line))));
    const angle = ramp.angle + turnOf(ramp);
    if (angle === ramp.angle || gapAt(angle) < Math.min(GAP, gapAt(ramp.angle))) continue;
    // Unlike setting its angle, this bats the balls that it meets.
    ramp.moveTo(ramp.at, angle);
    spines.set(ramp, spine(ramp, angle));
  }
}

export const slopes: Demo<typeof state> = {
  title: "Slopes",
  hint: "Drag a ramp to tilt it, or use the ← and → keys. Tap anywhere else to drop a ball.",
  state,
  view: () => room(12, HEIGHT),

  scene: () => ({
    world: { gravity: [0, -state.gravity] },
    bodies: times(RAMPS, (row) => ({
      name: `ramp ${row}`,
      type: "kinematic",
      at: [row % 2 ? 2.6 : -2.6, 10 - 2.2 * row],
      angle: row % 2 ? 0.24 : -0.24,
      shapes: [capsule([-HALF_LENGTH, 0], [HALF_LENGTH, 0], 0.11)],
    })),
  }),

  start({ world, state, controls, keys }) {
    const top = named(world, "ramp 0");
    const ramps = world.bodies.filter(({ type }) => type === "kinematic");
    state.gravity = Number((-world.gravity[1]).toFixed(1));
    const input = () => (world.gravity = [0, -state.gravity]);
    controls.slider("Gravity", state, "gravity", { min: 1, max: 30, step: 0.1, unit: " m/s²" }, { input });
    controls.slider("Bounce of new balls", state, "bounce", { min: 0, max: 1, step: 0.05 });
    controls.readout("Top ramp", () => `${Math.round((top.angle * 180) / Math.PI)}°`);
    controls.readout("Balls", () => world.bodies.length - ramps.length);

    const drop = (at: Vec2) =>
      world.add({ at, shapes: [circle(0.2 + 0.14 * world.random(), { restitution: state.bounce })] });
    let held: { ramp: Body; angle: number } | undefined;

    world.on("beforeStep", ({ step }) => {
      if (step % INTERVAL === 0) drop([-5 + 2 * world.random(), HEIGHT]);
      for (const body of world.bodies) if (body.type === "dynamic" && body.y < -4) body.remove();
      const byKeys = KEY_TURN * (Number(keys.has("ArrowLeft")) - Number(keys.has("ArrowRight")));
      turnRamps(ramps, (ramp) =>
        held?.ramp === ramp ? clamp(Math.sin(held.angle - ramp.angle) / 4, -FASTEST_TURN, FASTEST_TURN) : byKeys,
      );
    });

    return {
      press(at, ball) {
        if (ball) return undefined;
        const ramp = world.closestPoint(at, { range: 0.6 })?.body;
        if (!ramp || !ramps.includes(ramp)) return void drop(at);
        const bearing = ([x, y]: Vec2) => Math.atan2(y - ramp.y, x - ramp.x);
        const offset = ramp.angle - bearing(at);
        return { move: (to) => (held = { ramp, angle: bearing(to) + offset }), end: () => (held = undefined) };
      },
    };
  },
};
