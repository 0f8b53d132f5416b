import { defineConfig } from "@playwright/test";

import { launchOptions } from "./scripts/lib/chromium.js";

export default defineConfig({
  testDir: "tests/browser",
  // A software GPU uses every core, so a second worker would only make both flaky.
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 60_000 },
  reporter: "list",
  use: { viewport: { width: 640, height: 400 }, launchOptions: launchOptions() },
  projects: [
    { name: "rgba" },
    // The canvas of Windows, macOS and iOS, for the tests that read pictures.
    { name: "bgra", use: { hasBgraCanvas: true }, testMatch: ["pictures.spec.js", "dash-webgpu.spec.js"] },
  ],
});
