import { type BodyDef, chain, circle, type JointDef, segment } from "carom";
import { type Demo, named, room, times, walls } from "../demo.ts";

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

let count = 2000;

const box = (tall: boolean) => (tall ? { width: 13, height: 12 } : { width: 20, height: 8.5 });

/** Balls without weight, on a grid, each setting off in its own direction. */
function gas(width: number, height: number): BodyDef[] {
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

export const balls: Demo = {
  title: "Balls",
  hint: "No bounce here loses energy, so the plot stays flat until you stir the box or press H. Pull back a ball of the cradle.",
  view: (tall) => room(box(tall).width, box(tall).height + 4),

  scene(tall) {
    const { width, height } = box(tall);
    const { bodies, joints } = cradle(height + 3.8);
    const tank: BodyDef = {
      name: "box",
      type: "fixed",
      shapes: [chain(walls(width, height), { loop: true, ...ELASTIC })],
    };
    return { bodies: [...bodies, tank, ...gas(width, height)], joints };
  },

  start({ world, controls, keys, restart }) {
    const swarm = world.bodies.slice(world.bodies.indexOf(named(world, "box")) + 1);
    const masses = swarm.map((ball) => ball.mass);
    const energy = () => {
      const { velocities } = world;
      const speed = (index: number) => Math.hypot(velocities[3 * index] ?? 0, velocities[3 * index + 1] ?? 0);
      return swarm.reduce((sum, { index }, order) => sum + 0.5 * (masses[order] ?? 0) * speed(index) ** 2, 0);
    };
    const scale = (factor: number) => {
      for (const ball of swarm) ball.velocity = [factor * ball.velocity[0], factor * ball.velocity[1]];
    };

    const first = energy();
    let latest = first;
    controls.readout("Energy", () => `${((100 * latest) / first).toFixed(2)}%`);
    const plot = controls.plot("Kinetic energy over the last ten seconds");
    controls.buttons({ Heat: () => scale(1.25), Cool: () => scale(0.8) });
    const change = (value: number) => {
      count = value;
      restart();
    };
    controls.slider("Balls", { min: 500, max: 4000, step: 500, value: count }, { change });
    world.on("afterStep", ({ step }) => {
      if (keys.has("KeyH") && latest < 100 * first) scale(1.01);
      if (step % 3 === 0) plot((latest = energy()));
    });

    return {
      press(at, body) {
        if (body?.name) return undefined;
        const stir = (to: typeof at) => void world.explode({ at: to, radius: 1.3, impulse: 0.15 });
        stir(at);
        return { move: stir };
      },
    };
  },
};
