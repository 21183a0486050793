/**
 * What is on the stage, in the address and the browser's history, so that Back and reloading find it again.
 *
 * The address ends in `#DEMO`, `#example=FILE` or `#scene=LINK`. What no address can give is kept in the history's entry.
 */

import { demos, demoSource, exampleSource } from "./catalog.ts";
import { fromLink } from "./link.ts";
import type { Source } from "./source.ts";

/** The addresses of an opened file, and of a scene that is being edited. */
export const [FILE, EDITED] = ["#file", "#edited"];

/** What the history's present entry holds, or else what its address names. */
export async function addressed(tall: boolean): Promise<Source> {
  return (history.state as Source | null) ?? sourceAt(location.hash, tall);
}

export async function sourceAt(hash: string, tall: boolean): Promise<Source> {
  const [kind = "", value = ""] = hash.slice(1).split(/=(.*)/);
  if (kind === "scene") return fromLink(value);
  if (kind === "example") return exampleSource(decodeURIComponent(value));
  return demoSource(demos.has(kind) ? kind : "slopes", tall);
}

/** Makes an entry in the history, unless it is a change to what the present one shows. */
export function record(hash: string, source?: Source): void {
  const method = hash === location.hash && hash !== FILE ? "replaceState" : "pushState";
  try {
    history[method](source, "", hash);
  } catch {
    // The file is larger than the browser lets an entry be. It is open all the same.
    history[method](null, "", hash);
  }
}
