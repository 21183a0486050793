import { type BodyDef, chain, circle, type JointDef, segment } from "carom";
import { clamp, type Demo, named, room, times, walls } from "../demo.ts";

/** Each size of ball, as its radius and colour. The largest weighs nine times the smallest. */
const SIZES = [
  [0.035, "blue"],
  [0.035, "blue"],
  [0.035, "green"],
  [0.06, "yellow"],
  [0.035, "blue"],
  [0.06, "green"],
  [0.105, "red"],
] as const;
const ELASTIC = { restitution: 1, friction: 0 };
const CRADLE = 5;
/** The least and the most energy, as multiples of the first. Hotter balls collide too often for a frame's time. */
const [COLDEST, HOTTEST] = [0.01, 25];

/** `firstEnergy` is in joules. */
const state = { count: 2000, firstEnergy: 0 };

const box = (tall: boolean) => (tall ? { width: 13, height: 12 } : { width: 20, height: 8.5 });

/** Balls without weight, on a grid, each setting off in its own direction. */
function gas(count: number, width: number, height: number): BodyDef[] {
  const columns = Math.ceil(Math.sqrt((count * width) / height));
  const rows = Math.ceil(count / columns);
  return times(count, (index) => {
    const [radius, color] = SIZES[index % SIZES.length] ?? SIZES[0];
    const [column, row, heading] = [index % columns, Math.floor(index / columns), 2.4 * index];
    return {
      at: [width * ((column + 0.5) / columns - 0.5), (height * (row + 0.5)) / rows],
      velocity: [Math.cos(heading), Math.sin(heading)],
      gravityScale: 0,
      sleepSpeed: 0,
      shapes: [circle(radius, ELASTIC)],
      data: { color },
    };
  });
}

/** Five balls on rods, a hair apart, with the first drawn back. */
function cradle(top: number): { bodies: BodyDef[]; joints: JointDef<string>[] } {
  const [length, swing] = [2.8, 0.9];
  const x = (index: number) => 0.905 * (index - 2);
  const ball = (index: number, angle = index === 0 ? swing : 0): BodyDef => ({
    name: `cradle ${index}`,
    at: [x(index) - length * Math.sin(angle), top - length * Math.cos(angle)],
    sleepSpeed: 0,
    shapes: [circle(0.45, ELASTIC)],
    data: { color: "white" },
  });
  return {
    bodies: [{ name: "beam", type: "fixed", shapes: [segment([-2.4, top], [2.4, top])] }, ...times(CRADLE, ball)],
    joints: times(CRADLE, (index) => ({ type: "distance", a: "beam", b: `cradle ${index}`, anchorA: [x(index), top] })),
  };
}

export const balls: Demo<typeof state> = {
  title: "Balls",
  hint: "No bounce here loses energy, so the plot stays flat until you stir the box or press H. Pull back a ball of the cradle.",
  state,
  view: (tall) => room(box(tall).width, box(tall).height + 4),

  scene(tall, { count }) {
    const { width, height } = box(tall);
    const { bodies, joints } = cradle(height + 3.8);
    const tank: BodyDef = {
      name: "box",
      type: "fixed",
      shapes: [chain(walls(width, height), { loop: true, ...ELASTIC })],
    };
    return { bodies: [...bodies, tank, ...gas(count, width, height)], joints };
  },

  start({ world, state, controls, keys, say, rebuild }) {
    const swarm = world.bodies.slice(world.bodies.indexOf(named(world, "box")) + 1);
    const masses = swarm.map((ball) => ball.mass);
    const joules = () => {
      const { velocities } = world;
      const square = (index: number) => (velocities[3 * index] ?? 0) ** 2 + (velocities[3 * index + 1] ?? 0) ** 2;
      return swarm.reduce((sum, { index }, order) => sum + 0.5 * (masses[order] ?? 0) * square(index), 0);
    };
    state.firstEnergy ||= joules();
    const energy = () => joules() / state.firstEnergy;

    const multiplyEnergy = (factor: number) => {
      const now = energy();
      const allowed = clamp(factor * now, COLDEST, HOTTEST);
      if (allowed !== factor * now) say(`The box is as ${allowed === HOTTEST ? "hot" : "cold"} as it gets.`);
      const scale = Math.sqrt(allowed / now);
      for (const ball of swarm) ball.velocity = [scale * ball.velocity[0], scale * ball.velocity[1]];
    };

    controls.readout("Energy", () => `${(100 * energy()).toFixed(2)}%`);
    controls.plot("Kinetic energy over the last ten seconds", () => [world.steps / world.settings.hz, energy()]);
    controls.buttons({ Heat: () => multiplyEnergy(1.5), Cool: () => multiplyEnergy(1 / 1.5) });
    const change = () => {
      state.firstEnergy = 0;
      rebuild();
    };
    controls.slider("Balls", state, "count", { min: 500, max: 4000, step: 500 }, { change });
    world.on("beforeStep", () => keys.has("KeyH") && multiplyEnergy(1.02));

    return {
      press(at, body) {
        if (body?.name) return undefined;
        const stir = (to: typeof at) => energy() < HOTTEST && world.explode({ at: to, radius: 1.3, impulse: 0.15 });
        stir(at);
        return { move: stir };
      },
    };
  },
};
