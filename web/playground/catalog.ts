/** The demos and the example scenes. */

import type { Scene } from "carom";
import { readDataUrl } from "../site/read-text.ts";
import type { Demo } from "./demo.ts";
import { balls } from "./demos/balls.ts";
import { laser } from "./demos/laser.ts";
import { machines } from "./demos/machines.ts";
import { pixels } from "./demos/pixels.ts";
import { slopes } from "./demos/slopes.ts";
import { terrain } from "./demos/terrain.ts";
import { sceneText, withNote } from "./scene-text.ts";
import type { Source } from "./source.ts";

export const demos = new Map<string, Demo>(Object.entries({ slopes, balls, laser, pixels, terrain, machines }));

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

const urls = import.meta.glob<string>("../../scenes/**/*.{json,png}", {
  query: "?url&no-inline",
  import: "default",
  eager: true,
});

/** The URL of each file in `scenes/`, by its path there. */
const files = new Map(Object.entries(urls).map(([path, url]) => [path.replace("../../scenes/", ""), url]));

export const examples = [...files.keys()].filter((path) => path.endsWith(".json"));

export async function exampleSource(name: string): Promise<Source> {
  const content = await (await fetchExample(name)).text();
  const images = [...files.keys()].filter((path) => content.includes(`"${path}"`));
  const loading = images.map(async (path) => [path, await readDataUrl(await fetchExample(path))] as const);
  return { name, content, pictures: Object.fromEntries(await Promise.all(loading)) };
}

async function fetchExample(path: string): Promise<Blob> {
  const url = files.get(path);
  if (!url) throw new Error(`there is no example called ${path}`);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${path}: the server answered ${response.status}`);
  return response.blob();
}
