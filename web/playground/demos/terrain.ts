import { type BodyDef, capsule, chain, circle, polygon, rect, type Vec2 } from "carom";
import { type Demo, named, room, times, walls } from "../demo.ts";

/** m/s. */
const RUN = 4.5;
const JUMP = 9;
/** ms for which a blast is seen. */
const FLASH = 350;
/** The layer of all that a blast can carve. */
const SOFT = 2;

const size = (tall: boolean): Vec2 => (tall ? [12, 14] : [24, 13]);
const height = (x: number) => 5.2 + 1.1 * Math.sin(0.55 * x + 0.6) + 0.45 * Math.sin(1.3 * x);

/** `firstSoil` is in m². */
const state = { blastRadius: 1.2, facing: 1, firstSoil: 0 };

export const terrain: Demo<typeof state> = {
  title: "Terrain",
  hint: "Tap the ground to blow a hole in it, or press B for one just ahead. Walk with ← and →, and jump with ↑.",
  state,
  view: (tall) => room(...size(tall)),

  scene(tall) {
    const [width, top] = size(tall);
    const skyline = times(121, (index): Vec2 => [width * (index / 120 - 0.5), height(width * (index / 120 - 0.5))]);
    const crate = (index: number): BodyDef => ({
      at: [1.4 + 0.75 * (index % 2), 7.4 + 0.75 * Math.floor(index / 2)],
      shapes: [rect(0.7, 0.7, { layers: SOFT })],
      data: { color: "orange" },
    });
    return {
      bodies: [
        {
          name: "ground",
          type: "fixed",
          shapes: [polygon([...skyline, [width / 2, 0], [-width / 2, 0]], { layers: SOFT })],
          data: { color: "#2f7d5b" },
        },
        { type: "fixed", shapes: [chain(walls(width, top))] },
        {
          name: "hero",
          type: "kinematic",
          at: [-3, 6],
          shapes: [capsule([0, 0.32], [0, 0.85], 0.32, { density: 4 })],
          data: { color: "yellow" },
        },
        ...times(6, crate),
      ],
    };
  },

  start({ world, state, controls, keys }) {
    const hero = world.character(named(world, "hero"), { gravityScale: 2, maxSlope: 1.05 });
    const soil = () => world.bodies.reduce((sum, body) => sum + (body.type === "fixed" ? body.area : 0), 0);
    state.firstSoil ||= soil();
    controls.keys({ "← Left": "ArrowLeft", Jump: "ArrowUp", "Right →": "ArrowRight" });
    controls.slider("Blast radius", state, "blastRadius", { min: 0.4, max: 2.5, step: 0.1, unit: " m" });
    controls.readout("Ground left", () => `${((100 * soil()) / state.firstSoil).toFixed(1)}%`);
    controls.readout("Walker", () => `${hero.body.x.toFixed(1)} m, ${hero.ground ? "standing" : "in the air"}`);

    const flashes: { at: Vec2; time: number }[] = [];
    const blast = (at: Vec2) => {
      // Whatever is cut off from the ground is released, and falls.
      world.carve(circle(state.blastRadius, { at }), { layers: SOFT, release: true });
      world.explode({ at, radius: 2.5 * state.blastRadius, impulse: 5 });
      flashes.push({ at, time: performance.now() });
    };

    world.on("beforeStep", ({ step }) => {
      const run = Number(keys.has("ArrowRight")) - Number(keys.has("ArrowLeft"));
      state.facing = run || state.facing;
      hero.velocity = [RUN * run, keys.has("ArrowUp") && hero.ground ? JUMP : hero.velocity[1]];
      if (keys.has("KeyB") && step % 6 === 0)
        blast([hero.body.x + state.facing * state.blastRadius, hero.body.y + 0.3]);
    });

    return {
      press(at, body) {
        if (!body) blast(at);
        return undefined;
      },

      draw(context) {
        const [x = 0, y = 0] = world.drawnPoses.subarray(3 * hero.body.index);
        context.fillStyle = "#231a05";
        for (const eye of [0.02, 0.19]) context.fillRect(x + state.facing * eye - 0.035, y + 0.78, 0.07, 0.16);
        const now = performance.now();
        while (flashes[0] && now - flashes[0].time > FLASH) flashes.shift();
        for (const { at, time } of flashes) {
          const age = (now - time) / FLASH;
          Object.assign(context, { fillStyle: "#fad46b", globalAlpha: (1 - age) ** 2 });
          context.beginPath();
          context.arc(...at, state.blastRadius * (0.8 + 0.6 * age), 0, 2 * Math.PI);
          context.fill();
        }
      },
    };
  },
};
