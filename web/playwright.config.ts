import { defineConfig } from "@playwright/test";
import { findChromium } from "./tests/chromium.ts";

export default defineConfig({
  testDir: "tests",
  globalSetup: "./tests/setup.ts",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  // Generous, because no test here is a test of speed.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    baseURL: process.env.SITE_URL,
    launchOptions: { executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] },
  },
});
