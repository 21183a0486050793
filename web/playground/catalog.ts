/** The demos and the example scenes, with their source. */

import type { Demo } from "./demo.ts";
import { balls } from "./demos/balls.ts";
import { laser } from "./demos/laser.ts";
import { machines } from "./demos/machines.ts";
import { pixels } from "./demos/pixels.ts";
import { slopes } from "./demos/slopes.ts";
import { terrain } from "./demos/terrain.ts";

export const demos = new Map<string, Demo>(Object.entries({ slopes, balls, laser, pixels, terrain, machines }));

const sources = import.meta.glob<string>("./demos/*.ts", { query: "?raw", import: "default", eager: true });

export function sourceOf(id: string): string {
  return sources[`./demos/${id}.ts`] ?? "";
}

const files = import.meta.glob<string>("../../scenes/**/*.{json,png}", {
  query: "?url&no-inline",
  import: "default",
  eager: true,
});

/** The URL of each file in `scenes/`, by its path there. */
export const examples = new Map(Object.entries(files).map(([path, url]) => [path.replace("../../scenes/", ""), url]));
