// Times the real page by its own readouts: `node bench-page.js LINK [SECONDS]`.

import { chromium } from "@playwright/test";

import { launchOptions } from "./lib/chromium.js";
import { serveSite } from "./lib/server.js";

/** Without --disable-vulkan-surface, a headless Chromium falls back to software. */
const REAL_GPU = ["--enable-unsafe-webgpu", "--enable-features=Vulkan", "--use-angle=vulkan", "--disable-vulkan-surface", "--ignore-gpu-blocklist"];
const STRETCH_SECONDS = 2;

/** @typedef {{ at: number, steps: number }} Sample `at` is in seconds since the page was asked for. */

/**
 * Runs in the page. Notes each new step count, until `seconds` after the first.
 * @param {number} seconds @returns {Promise<Sample[]>}
 */
async function watch(seconds) {
  /** @type {Sample[]} */
  const samples = [];
  while (samples.length === 0 || performance.now() / 1000 < samples[0].at + seconds) {
    await new Promise(requestAnimationFrame);
    const failure = document.querySelector('[role="alert"]');
    if (failure) throw new Error(String(failure.textContent));
    const steps = Number(document.querySelector('[data-readout="steps"]')?.getAttribute("data-value"));
    if (steps > (samples.at(-1)?.steps ?? 0)) samples.push({ at: performance.now() / 1000, steps });
  }
  return samples;
}

/** @param {Sample} from @param {Sample} to */
const rate = (from, to) => (to.steps - from.steps) / (to.at - from.at);

const [link, seconds = "30"] = process.argv.slice(2);
if (link === undefined || !(Number(seconds) > STRETCH_SECONDS)) {
  console.error(`Usage: scripts/bench-page LINK [SECONDS, more than ${STRETCH_SECONDS}]`);
  process.exit(2);
}
const site = await serveSite();
const options = launchOptions({ webgpu: false });
const browser = await chromium.launch({ ...options, args: [...options.args, ...REAL_GPU] });
try {
  const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
  await page.goto(`${site.url}?engine=gpu#${link}`);
  const samples = await page.evaluate(watch, Number(seconds));
  const stretches = samples.flatMap((from) => {
    const to = samples.find(({ at }) => at >= from.at + STRETCH_SECONDS);
    return to ? [rate(from, to)] : [];
  });
  const about = await page.evaluate(async () => {
    const { vendor, architecture } = (await navigator.gpu.requestAdapter())?.info ?? {};
    const count = document.querySelector('[data-readout="bodies"], [data-readout="particles"]')?.getAttribute("data-value");
    return { adapter: `${vendor} ${architecture}`, count: Number(count) };
  });
  const figures = { first_step_s: samples[0].at, steps_per_s: rate(samples[0], samples[samples.length - 1]), worst_steps_per_s: Math.min(...stretches) };
  console.log(JSON.stringify({ ...about, ...figures }));
} finally {
  await browser.close();
  site.server.close();
}
