// The size of each entry, and the processor time that it takes to start: `node bench/web/start.js`, once it is built.

import { execFileSync } from "node:child_process";
import console from "node:console";
import { readFileSync } from "node:fs";
import process from "node:process";
import { URL } from "node:url";
import { gzipSync } from "node:zlib";

const RUNS = 9;

const url = (file) => new URL(`../../web/package/dist/${file}`, import.meta.url);
const ENTRIES = [
  ["carom", ["index.js"], `await import("${url("index.js")}")`],
  [
    "carom/async",
    ["async.js", "carom.wasm"],
    `await (await import("${url("async.js")}")).init(fs.readFileSync(new URL("${url("carom.wasm")}")))`,
  ],
];

/** In ms, over all the threads of a new process. */
function time(start) {
  const script = `import fs from "fs"; const before = process.cpuUsage(); ${start}; const { user, system } = process.cpuUsage(before); console.log(String((user + system) / 1000))`;
  return Number(execFileSync(process.execPath, ["--input-type=module", "-e", script]));
}

console.log("| Entry | Gzipped, KB | Processor time, ms |\n|---|--:|--:|");
for (const [name, files, start] of ENTRIES) {
  const sizes = files.map((file) => Math.round(gzipSync(readFileSync(url(file))).length / 1000));
  const times = Array.from({ length: RUNS }, () => time(start)).sort((a, b) => a - b);
  console.log(`| ${name} | ${sizes.join(" + ")} | ${Math.round(times[RUNS >> 1])} |`);
}
