// Sends the real worker what a disc of a million bodies would, and times each round trip.

import { chromium } from "@playwright/test";

import { launchOptions } from "./lib/chromium.js";
import { serveSite } from "./lib/server.js";

/** As crates/tree/src/layout.rs gives them for 1,048,576 bodies. */
const JOB = { sampled: 65_536, cells: 2048 };

/** Runs in the page. @param {typeof JOB} job */
async function timeShapes({ sampled, cells }) {
  const worker = new Worker(/** @type {any} */ (globalThis).freefallShell.assetUrl("worker.js"), { type: "module", name: "tree" });
  const answer = () => new Promise((resolve) => (worker.onmessage = resolve));
  await answer();
  const times = [];
  for (let round = 0; round < 11; round++) {
    const sample = new Float32Array(4 * sampled);
    for (let at = 0; at < sample.length; at += 4) {
      const [radius, angle] = [-3 * Math.log(Math.random() * Math.random()), 2 * Math.PI * Math.random()];
      sample.set([radius * Math.cos(angle), radius * Math.sin(angle), 0.3 * Math.atanh(2 * Math.random() - 1)], at);
    }
    const began = performance.now();
    worker.postMessage([new Uint8Array(sample.buffer), cells], [sample.buffer]);
    await answer();
    times.push(performance.now() - began);
  }
  return times.sort((a, b) => a - b);
}

const { server, url } = await serveSite();
const browser = await chromium.launch(launchOptions({ webgpu: false }));
const page = await browser.newPage();
await page.goto(`${url}#scene=dash`);
const times = await page.evaluate(timeShapes, JOB);
console.log(`A shape for 1,048,576 bodies: median ${times[5].toFixed(0)} ms, slowest ${times[10].toFixed(0)} ms`);
await browser.close();
server.close();
