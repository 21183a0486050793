import { type Body, capsule, circle, type Vec2 } from "carom";
import { type Demo, named, room, times } from "../demo.ts";

const HEIGHT = 13;
const RAMPS = 5;
/** Steps between balls. */
const INTERVAL = 30;

export const slopes: Demo = {
  title: "Slopes",
  hint: "Drag a ramp to tilt it, or use the ← and → keys. Tap anywhere else to drop a ball.",
  view: () => room(12, HEIGHT),

  scene: () => ({
    bodies: times(RAMPS, (row) => ({
      name: `ramp ${row}`,
      type: "kinematic",
      at: [row % 2 ? 2.6 : -2.6, 10 - 2.2 * row],
      angle: row % 2 ? 0.24 : -0.24,
      shapes: [capsule([-3.1, 0], [3.1, 0], 0.11)],
    })),
  }),

  start({ world, controls, keys }) {
    const ramps = times(RAMPS, (row) => named(world, `ramp ${row}`));
    const gravity = controls.slider("Gravity", { min: 1, max: 30, step: 0.1, value: 9.8, unit: " m/s²" });
    const bounce = controls.slider("Bounce of new balls", { min: 0, max: 1, step: 0.05, value: 0.6 });
    controls.readout("Top ramp", () => `${Math.round((named(world, "ramp 0").angle * 180) / Math.PI)}°`);
    controls.readout("Balls", () => world.bodies.length - RAMPS);

    const drop = (at: Vec2) =>
      world.add({ at, shapes: [circle(0.2 + 0.14 * world.random(), { restitution: bounce() })] });
    let held: { ramp: Body; angle: number } | undefined;

    world.on("beforeStep", ({ step }) => {
      if (Math.abs(world.gravity[1] + gravity()) > 0.01) world.gravity = [0, -gravity()];
      if (step % INTERVAL === 0) drop([-5 + 2 * world.random(), HEIGHT]);
      for (const body of world.bodies) if (body.y < -4) body.remove();
      // A ramp is turned by its spin, never put in place, so that it bats the balls that it meets.
      const turn = Number(keys.has("ArrowLeft")) - Number(keys.has("ArrowRight"));
      for (const ramp of ramps) ramp.spin = held?.ramp === ramp ? 15 * Math.sin(held.angle - ramp.angle) : turn;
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
