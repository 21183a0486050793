import { make } from "./dom.ts";

/** Hands the user a file. */
export function download(name: string, content: BlobPart): void {
  const type = name.endsWith(".json") ? "application/json" : "";
  const href = URL.createObjectURL(new Blob([content], { type }));
  make("a", { href, download: name }).click();
  // Some browsers read the address only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
