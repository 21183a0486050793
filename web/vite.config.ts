import { defineConfig } from "vite";
import { offline } from "./snooker/offline/plugin.js";

export default defineConfig({
  // Relative URLs, so that the site works from any folder of any host.
  base: "./",
  appType: "mpa",
  plugins: [offline()],
  build: {
    outDir: "../dist/site",
    emptyOutDir: true,
    // In kB. The engine is one chunk, and so is Phaser.
    chunkSizeWarningLimit: 2000,
    rolldownOptions: {
      input: [
        "index.html",
        "snooker/index.html",
        "examples/pixi/index.html",
        "examples/phaser/index.html",
        "examples/hockey/index.html",
      ],
    },
  },
  // The playground offers the example scenes, which are outside this folder.
  server: { fs: { allow: [".", "../scenes"] } },
  worker: { format: "es" },
  preview: { host: "127.0.0.1" },
});
