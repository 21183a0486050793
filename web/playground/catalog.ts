/** The demos and the example scenes. */

import type { Scene } from "carom";
import type { Demo } from "./demo.ts";
import { balls } from "./demos/balls.ts";
import { bridge } from "./demos/bridge.ts";
import { laser } from "./demos/laser.ts";
import { machines } from "./demos/machines.ts";
import { pixels } from "./demos/pixels.ts";
import { platform } from "./demos/platform.ts";
import { slopes } from "./demos/slopes.ts";
import { terrain } from "./demos/terrain.ts";
import { read } from "./files.ts";
import { sceneText, withNote } from "./scene-text.ts";
import type { Source } from "./source.ts";

export const demos = new Map<string, Demo>(
  Object.entries({ slopes, balls, laser, pixels, terrain, machines, bridge, platform }),
);

export function demoCalled(id: string): Demo {
  const demo = demos.get(id);
  if (!demo) throw new Error(`there is no demo called "${id}": they are ${[...demos.keys()].join(", ")}`);
  return demo;
}

/** The scene of a demo, in its first state or another. */
export async function demoSource(id: string, tall: boolean, state?: object): Promise<Source> {
  const demo = demoCalled(id);
  const scene = withNote({ version: 1, ...(await demo.scene(tall, state ?? demo.state)) }, { demo: id, tall, state });
  // The engine keeps about seven digits, and people read fewer.
  const round = (_: string, value: unknown) =>
    typeof value === "number" && !Number.isInteger(value) ? Number(value.toFixed(6)) : value;
  return { name: demo.title, content: sceneText(JSON.parse(JSON.stringify(scene, round)) as Scene), pictures: {} };
}

const code = import.meta.glob<string>("./demos/*.ts", { query: "?raw", import: "default" });

/** The TypeScript of a demo. */
export async function codeOf(id: string): Promise<string> {
  return (await code[`./demos/${id}.ts`]?.()) ?? "";
}

const urls = import.meta.glob<string>("../../scenes/**/*.{json,png,svg,tmx,tsx}", {
  query: "?url&no-inline",
  import: "default",
  eager: true,
});

/** The URL of each file in `scenes/`, by its path there. */
const files = new Map(Object.entries(urls).map(([path, url]) => [path.replace("../../scenes/", ""), url]));

export const examples = [...files.keys()].filter((path) => /\.(json|svg|tmx)$/.test(path));

export async function exampleSource(path: string): Promise<Source> {
  const main = await fetchExample(path);
  const text = await main.text();
  const referred = [...files.keys()].filter((other) => other !== path && text.includes(`${nameOf(other)}"`));
  return read([main, ...(await Promise.all(referred.map(fetchExample)))]);
}

const nameOf = (path: string) => path.replace(/.*\//, "");

async function fetchExample(path: string): Promise<File> {
  const url = files.get(path);
  if (!url) throw new Error(`there is no example called ${path}`);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${path}: the server answered ${response.status}`);
  return new File([await response.blob()], nameOf(path), { type: path.endsWith(".png") ? "image/png" : "" });
}
