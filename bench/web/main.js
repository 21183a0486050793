// Times the npm package beside its peers: `cargo xtask bench web [--runs N] [--only ENGINE,...] [--cpu]`.

import console from "node:console";
import { performance } from "node:perf_hooks";
import process from "node:process";
import { parseArgs } from "node:util";
import { engines } from "./engines.js";
import { scenes } from "./scenes.js";

const COUNTS = [200, 2000];
const STEPS = 300;

const { values: options } = parseArgs({
  options: { runs: { type: "string", default: "5" }, only: { type: "string" }, cpu: { type: "boolean" } },
});
const names = options.only?.split(",") ?? Object.keys(engines);
const builders = await Promise.all(names.map((name) => engines[name]()));

/** In ms. The processor's time is the one to trust on a busy machine. */
const now = options.cpu
  ? () => Object.values(process.cpuUsage()).reduce((a, b) => a + b) / 1000
  : () => performance.now();

/** The mean ms of a step, alone and with reading every pose, and the bodies' mean height as a check on the work. */
function run(build, scene, count) {
  const { step, read, free } = build(scene);
  const poses = new Float32Array(3 * count);
  let [stepping, reading] = [0, 0];
  for (let index = 0; index < STEPS; index++) {
    const start = now();
    step();
    const stepped = now();
    read(poses);
    reading += now() - stepped;
    stepping += stepped - start;
  }
  free();
  const height = poses.reduce((sum, value, index) => sum + (index % 3 === 1 ? value : 0), 0) / count;
  return { step: stepping / STEPS, frame: (stepping + reading) / STEPS, height };
}

// Engines take turns, so that all meet the same weather. Each keeps its best run, which leaves out its warming up.
const rows = COUNTS.flatMap((count) =>
  Object.entries(scenes).map(([name, make]) => {
    const rounds = Array.from({ length: Number(options.runs) }, () =>
      builders.map((build) => run(build, make(count), count)),
    );
    const best = (field) => names.map((_, engine) => Math.min(...rounds.map((round) => round[engine][field])));
    return { label: `${name}, ${count}`, step: best("step"), frame: best("frame"), height: best("height") };
  }),
);

function table(title, field, withRatio) {
  const line = (cells) => console.log(`| ${cells.join(" | ")} |`);
  const head = [title, ...names, ...(withRatio ? ["Fastest peer ÷ Carom"] : [])];
  line(head);
  console.log(`${"|---".repeat(head.length)}|`);
  for (const { label, [field]: values } of rows) {
    const ratio = Math.min(...values.slice(1)) / values[0];
    line([label, ...values.map((value) => value.toPrecision(3)), ...(withRatio ? [ratio.toFixed(1)] : [])]);
  }
  console.log();
}

table("Step and poses, ms", "frame", true);
table("Step alone, ms", "step", true);
table("Mean height at the end, m", "height", false);
