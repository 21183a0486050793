import { defineConfig } from "vite";

export default defineConfig({
  // Relative URLs, so that the site works from any folder of any host.
  base: "./",
  appType: "mpa",
  build: {
    outDir: "../dist/site",
    emptyOutDir: true,
    rolldownOptions: { input: ["index.html", "snooker/index.html"] },
  },
  worker: { format: "es" },
  preview: { host: "127.0.0.1" },
});
