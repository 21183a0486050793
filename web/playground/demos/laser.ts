import { type BodyDef, chain, circle, type Cut, polygon, rect, type Shape, sprite, type Vec2 } from "carom";
import { doughnut, melon, orange } from "../art.ts";
import { type Demo, room, toothed, walls } from "../demo.ts";

/** ms for which the blade's trail and the marks of a cut are seen. */
const TRAIL = 350;
const MARK = 1400;

const size = (tall: boolean): Vec2 => (tall ? [7.5, 9] : [14.5, 8]);

function targets(): [Shape, string][] {
  const fruit = { pixelSize: 2.1 / 256, rollingResistance: 0.05 };
  const cup: Vec2[] = [
    [-1, 1],
    [-1, -1],
    [1, -1],
    [1, 1],
    [0.5, 1],
    [0.5, -0.4],
    [-0.5, -0.4],
    [-0.5, 1],
  ];
  return [
    [rect(2.1, 2.1), "yellow"],
    [polygon(cup), "blue"],
    [rect(2.1, 2.1), "green"],
    [sprite(doughnut(), fruit), "white"],
    [polygon(toothed(6, [1.15, 0.62])), "violet"],
    [sprite(melon(), fruit), "white"],
    [sprite(orange(), fruit), "white"],
    [circle(1, { rollingResistance: 0.05 }), "red"],
    [polygon(toothed(5, [1.15, 0.55])), "orange"],
  ];
}

const state = { tool: "Cut", bladeWidth: 0 };

export const laser: Demo<typeof state> = {
  title: "Laser",
  hint: "Swipe through anything to cut it, or press C for a cut at random. Green marks where the blade went in, and red where it came out.",
  state,
  view: (tall) => room(...size(tall)),

  scene(tall) {
    const [width, height] = size(tall);
    const columns = tall ? 3 : 5;
    const place = ([shape, color]: [Shape, string], index: number): BodyDef => ({
      at: [2.35 * ((index % columns) - (columns - 1) / 2), 1.15 + 2.35 * Math.floor(index / columns)],
      shapes: [shape],
      data: { color },
    });
    return { bodies: [{ type: "fixed", shapes: [chain(walls(width, height))] }, ...targets().map(place)] };
  },

  start({ world, state, controls, keys, tall }) {
    controls.choice(state, "tool", ["Cut", "Drag"]);
    const trail: { from: Vec2; to: Vec2; time: number }[] = [];
    const marks: { ends: [Vec2, Vec2]; time: number }[] = [];
    const mark = (cuts: Cut[]) => {
      for (const ends of cuts.flatMap((cut) => cut.crossings)) marks.push({ ends, time: performance.now() });
    };
    const cutAtRandom = () => {
      const reach = size(tall)[0] / 2;
      const [from, to]: [Vec2, Vec2] = [
        [-reach, 3 * world.random()],
        [reach, 3 * world.random()],
      ];
      trail.push({ from, to, time: performance.now() });
      mark(world.slice([from, to], { width: state.bladeWidth, push: 1 }));
    };
    const shatter = () => {
      const largest = world.bodies.reduce((best, body) => (body.mass > best.mass ? body : best));
      if (largest.type === "dynamic") world.fracture(largest, 10, { seed: world.steps, push: 2 });
    };
    controls.buttons({ "Cut at random": cutAtRandom, "Shatter one": shatter });
    controls.slider("Blade width", state, "bladeWidth", { min: 0, max: 0.4, step: 0.05, unit: " m" });
    controls.readout("Pieces", () => world.bodies.length - 1);
    world.on("beforeStep", ({ step }) => keys.has("KeyC") && step % 6 === 0 && cutAtRandom());

    return {
      press(at) {
        if (state.tool === "Drag") return undefined;
        const blade = world.blade({ width: state.bladeWidth, push: 1 });
        let from = at;
        blade.moveTo(at);
        return {
          move(to) {
            trail.push({ from, to, time: performance.now() });
            mark(blade.moveTo((from = to)));
          },
          end: () => mark(blade.lift()),
        };
      },

      draw(context, pixel) {
        const now = performance.now();
        while (trail[0] && now - trail[0].time > TRAIL) trail.shift();
        while (marks[0] && now - marks[0].time > MARK) marks.shift();
        const dot = (at: Vec2, color: string) => {
          Object.assign(context, { fillStyle: color, strokeStyle: "#ffffff", lineWidth: 1.5 * pixel });
          context.beginPath();
          context.arc(...at, 6 * pixel, 0, 2 * Math.PI);
          context.fill();
          context.stroke();
        };
        const line = (from: Vec2, to: Vec2, color: string, thickness: number) => {
          Object.assign(context, { strokeStyle: color, lineWidth: thickness * pixel, lineCap: "round" });
          context.stroke(new Path2D(`M${from.join()}L${to.join()}`));
        };
        for (const [color, thickness] of [
          ["#ff4d5e55", 12],
          ["#ffffff", 4],
        ] as const) {
          for (const { from, to, time } of trail) line(from, to, color, thickness * (1.01 - (now - time) / TRAIL));
        }
        for (const {
          ends: [entry, exit],
          time,
        } of marks) {
          context.globalAlpha = Math.min(1, 2 - (2 * (now - time)) / MARK);
          line(entry, exit, "#ffffffaa", 1.5);
          dot(entry, "#5fd39a");
          dot(exit, "#ff4d5e");
        }
      },
    };
  },
};
