import { defineConfig } from "@playwright/test";

import { launchOptions } from "./scripts/lib/chromium.js";

/** Tests of the page more than of an engine. A software GPU compiles for seconds before each, so CI runs them on the CPU. */
const ANY_ENGINE = /\b(accessibility|apple|composer|import|lessons|panel|sharing|update)\.spec\.js|@any-engine/;
/** Each has a shorter relative in CI. */
const LONG = /@long/;

export default defineConfig({
  testDir: "tests/browser",
  // A software GPU compiles on one core.
  workers: 2,
  timeout: 360_000,
  expect: { timeout: 120_000, toPass: { timeout: 120_000 } },
  reporter: "list",
  use: { viewport: { width: 640, height: 400 }, launchOptions: launchOptions() },
  projects: [
    { name: "rgba", grepInvert: [ANY_ENGINE, LONG] },
    // The canvas of Windows, macOS and iOS, for the tests that read pictures.
    { name: "bgra", use: { hasBgraCanvas: true }, testMatch: ["pictures.spec.js", "dash-webgpu.spec.js"], grepInvert: ANY_ENGINE },
    { name: "cpu", use: { isHeldToGpu: false, launchOptions: launchOptions({ webgpu: false }) }, grep: ANY_ENGINE, grepInvert: LONG },
    // For scripts/validate.
    { name: "long", grep: [ANY_ENGINE, LONG] },
  ],
});
