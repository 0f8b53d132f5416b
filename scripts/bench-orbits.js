// Times Orbits in Chromium without WebGPU. It prints a line of JSON for each figure.
// Arguments are passed to Chromium, such as --disable-webgl2.

import { chromium } from "@playwright/test";

import { launchOptions } from "./lib/chromium.js";
import { serveSite } from "./lib/server.js";

const REPEATS = 5;
const WATCHED_MS = 10_000;
const PLANETS = [[0.39, 1.7e-7], [0.72, 2.4e-6], [1, 3e-6], [1.52, 3.2e-7], [5.2, 9.5e-4], [9.5, 2.9e-4], [19.2, 4.4e-5], [30.1, 5.2e-5], [39.5, 7e-9], [68, 8e-9]];

const site = await serveSite();
const options = launchOptions({ webgpu: false });
const browser = await chromium.launch({ ...options, args: [...(options.args ?? []), ...process.argv.slice(2)] });
const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, serviceWorkers: "block" });
const session = await page.context().newCDPSession(page);
await session.send("Performance.enable", { timeDomain: "threadTicks" });

/** @param {string} key */
const readout = async (key) => Number(await page.locator(`[data-readout="${key}"]`).first().getAttribute("data-value"));
/** @param {number} count */
const bodiesAre = (count) => page.locator(`[data-readout="bodies"][data-value="${count}"]`).waitFor({ state: "attached" });
const busyMs = async () => 1000 * ((await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN);

/** The main thread's CPU time until the Solar System has been run from J2000 to `date`, with relativity. @param {string} date */
async function timeStart(date) {
  const times = [];
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    await page.goto(`${site.url}#scene=orbits&preset=empty&paused=1`);
    await bodiesAre(0);
    const before = await busyMs();
    await page.goto(`${site.url}#scene=orbits&date=${date}&paused=1`);
    await bodiesAre(12);
    times.push((await busyMs()) - before);
  }
  return times.toSorted((a, b) => a - b)[REPEATS >> 1];
}

/** Ten planets, and 1,000 massless bodies between 2.1 and 3.3 au. @param {number} pace Days a second. */
async function timeBelt(pace) {
  const belt = Array.from({ length: 1000 }, (_, index) => [2.1 + 0.0012 * index, 0]);
  const rows = [...PLANETS, ...belt].map(([radius, mass], index) => {
    const [x, y, speed] = [Math.cos(2.4 * index), Math.sin(2.4 * index), 0.0172021 / Math.sqrt(radius)];
    return [mass, radius * x, radius * y, -speed * y, speed * x].join();
  });
  const buffer = Buffer.from(["m [Msun],x [au],y,vx [au/day],vy", "1,0,0,0,0", ...rows].join("\n"));
  await page.locator('#own-data input[type="file"]').setInputFiles({ name: "belt.csv", mimeType: "text/csv", buffer });
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await bodiesAre(1011);
  await page.getByRole("textbox", { name: "Time a second" }).fill(String(pace));
  await page.keyboard.press("Enter");
  await page.waitForTimeout(2000);
  const [time, busy, began] = [await readout("time"), await busyMs(), performance.now()];
  await page.waitForTimeout(WATCHED_MS);
  const [years, ms] = [((await readout("time")) - time) / 365.25, performance.now() - began];
  return { asked_years_per_s: pace / 365.25, years_per_s: (1000 * years) / ms, cpu_ms_per_year: ((await busyMs()) - busy) / years, fps: await readout("fps") };
}

try {
  const idle = await timeStart("2000-01-01T12:00");
  console.log(JSON.stringify({ years: 49, cpu_ms: (await timeStart("2049-01-01")) - idle }));
  for (const pace of [365.25, 36_525]) console.log(JSON.stringify(await timeBelt(pace)));
} finally {
  await browser.close();
  site.server.close();
}
