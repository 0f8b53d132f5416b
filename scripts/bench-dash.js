// Times all that the page runs for a frame of Dash: input, rules, triangles, drawing calls, music and
// HUD. Each refresh counts as 1/60 s, so a slow software GPU changes the pace and not the work.

import { cpus } from "node:os";

import { chromium } from "@playwright/test";

import { launchOptions } from "./lib/chromium.js";
import { serveSite } from "./lib/server.js";

const LIMIT_MS = 1;
/** The classic level's length. */
const SECONDS = 2797 / 120;
const FRAMES = 1420;
/** The first frames also pay for compiling the wasm and the pipeline. */
const WARM_UP = 60;
const CLASSIC_WIN = [0, 142, 243, 336, 492, 586, 795, 856, 976, 1085, 1335, 1444, 1615, 1732, 1964, 2025, 2200, 2294, 2559];

/** 10,000 objects at two a unit, eight times as dense as the classic level, and all out of reach. */
function longLevel() {
  const object = (/** @type {unknown} */ _, /** @type {number} */ index) =>
    `${["block", "spike", "orb", "hanging-spike"][index % 4]} ${5 + index / 2} ${3.45 + (index % 3)}`;
  return Buffer.from(["freefall-dash 1", ...Array.from({ length: 10_000 }, object), "end"].join("\n"));
}

/**
 * Runs in the page. Plays `presses`, and marks both ends of each frame in the trace.
 * @param {{ presses: number[], frames: number }} plan
 */
async function playMarked({ presses, frames }) {
  // The page skips drawing while a GPU is behind, and such a frame would flatter the figure.
  let hasDrawn = false;
  const queue = GPUQueue.prototype;
  const { submit } = queue;
  queue.submit = function (commands) {
    hasDrawn = true;
    submit.call(this, commands);
  };
  const isFlat = Boolean(document.querySelector("canvas")?.getContext("2d"));

  const refresh = window.requestAnimationFrame.bind(window);
  /** @type {FrameRequestCallback[]} */
  const waiting = [];
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  const start = await new Promise(refresh);

  for (let frame = 0; frame < frames; frame++) {
    for (const tick of presses.filter((tick) => Math.floor(tick / 2) === frame)) {
      for (const type of ["keydown", "keyup"]) {
        const event = new KeyboardEvent(type, { code: "Space", bubbles: true });
        document.body.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: start + (tick * 1000) / 120 }));
      }
    }
    hasDrawn = isFlat;
    refresh(() => {
      console.timeStamp("began");
      for (const callback of waiting.splice(0)) callback(start + ((frame + 1) * 1000) / 60);
    });
    // The page works in promise jobs, which all run before the next callback of the same refresh.
    await new Promise((resolve) => refresh(() => resolve(console.timeStamp(hasDrawn ? "drawn" : "skipped"))));
  }
}

/**
 * @param {import("@playwright/test").Browser} browser
 * @param {import("@playwright/test").Page} page
 * @param {boolean} isLong
 */
async function measure(browser, page, isLong) {
  const button = (/** @type {string} */ name) => page.getByRole("button", { name, exact: true });
  // A real click, which also lets the music start.
  await button("Levels").click();
  if (isLong) {
    await page.locator("input[type=file]").setInputFiles({ name: "long.txt", mimeType: "text/plain", buffer: longLevel() });
    await button("Play from here").click();
  } else {
    await button("Close").click();
  }
  await page.getByText("Space to jump").waitFor();
  await browser.startTracing(page, { categories: ["devtools.timeline"] });
  await page.evaluate(playMarked, { presses: CLASSIC_WIN, frames: FRAMES });
  const { traceEvents } = JSON.parse(String(await browser.stopTracing()));
  const time = Number(await page.locator('[data-readout="time"]').getAttribute("data-value"));
  if (time < SECONDS - 0.01) throw new Error(`the run ended early, after ${time} s`);
  return summarise(traceEvents);
}

/** @param {{ name: string, ts: number, tts: number, args: any }[]} events `ts` is wall time and `tts` the thread's CPU time, in µs. */
function summarise(events) {
  const marks = events.filter((event) => event.name === "TimeStamp").sort((one, other) => one.ts - other.ts);
  const ends = [...marks.keys()].filter((index) => marks[index].args.data.message === "drawn").slice(WARM_UP);
  const quantile = (/** @type {"ts" | "tts"} */ clock, /** @type {number} */ share) => {
    const spans = ends.map((end) => marks[end][clock] - marks[end - 1][clock]).sort((one, other) => one - other);
    return Math.round(spans[Math.floor(share * spans.length)] / 10) / 100;
  };
  return { frames: ends.length, "CPU median": quantile("tts", 0.5), "CPU 95%": quantile("tts", 0.95), "wall median": quantile("ts", 0.5) };
}

const { server, url } = await serveSite();
const rows = [];
for (const webgpu of [true, false]) {
  const browser = await chromium.launch(launchOptions({ webgpu }));
  for (const isLong of [false, true]) {
    const page = await browser.newPage({ viewport: { width: 844, height: 390 }, serviceWorkers: "block" });
    await page.goto(`${url}#scene=dash&engine=${webgpu ? "gpu" : "cpu"}`);
    rows.push({ painter: webgpu ? "WebGPU" : "Canvas 2D", level: isLong ? "10,000 objects" : "classic", ...(await measure(browser, page, isLong)) });
    await page.close();
  }
  await browser.close();
}
server.close();
console.log(`${cpus()[0].model}, 844x390. Milliseconds a frame; the CPU median's limit is ${LIMIT_MS}.`);
console.table(rows);
process.exitCode = rows.every((row) => row["CPU median"] < LIMIT_MS) ? 0 : 1;
