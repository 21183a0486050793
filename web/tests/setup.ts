import { spawnSync } from "node:child_process";
import { preview } from "vite";
import { findChromium } from "./chromium.ts";

/** Makes sure of a browser, and serves the built site from a subfolder, where an absolute URL would fail. */
export default async function setup() {
  if (!findChromium()) spawnSync("npx playwright install chromium", { shell: true, stdio: "inherit" });
  if (!findChromium()) throw new Error("Chromium is missing: install it, or set CHROMIUM to the path of the program");
  const server = await preview({ base: "/carom/", preview: { port: 0 } });
  process.env.SITE_URL = server.resolvedUrls.local[0];
  return () => server.close();
}
