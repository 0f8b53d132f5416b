// Times the CPU engine in Chromium: `node bench-cpu.js PAIRS.wasm`. It prints a line of JSON for each figure.
// What the page sends to a solver is recorded, and sent again to a new worker with no picture beside it. Times
// are the renderer's CPU time, so they include passing each state back, and leave out the machine's other work.

import { readFileSync } from "node:fs";

import { chromium } from "@playwright/test";

import { launchOptions } from "./lib/chromium.js";
import { serveSite } from "./lib/server.js";

/** @type {[link: string, warmUpSteps: number, timedSteps: number][]} */
const STEPS = [
  ["preset=standard-disc&bodies=25000&picture=plain", 10, 60],
  ["preset=standard-disc&bodies=250000&picture=plain", 3, 10],
  ["scene=fluid&preset=dam-break&particles=15000", 30, 480],
];
const TASKS = ["scene=galaxy", "engine=cpu&bodies=25000", "scene=fluid", "engine=cpu&scene=fluid&particles=15000"];
/** Long enough for the timeline's checkpoints and a save. */
const TRACED_MS = 20_000;

/** @typedef {import("@playwright/test").Page} Page */
/** @typedef {{ url: string, name: string, messages: Uint8Array[] }} Recording */

const site = await serveSite();
const browser = await chromium.launch(launchOptions({ webgpu: false }));
const system = await browser.newBrowserCDPSession();

/** @param {() => Promise<unknown>} work */
async function cpuMs(work) {
  const used = async () =>
    new Map((await system.send("SystemInfo.getProcessInfo")).processInfo.filter(({ type }) => type === "renderer").map(({ id, cpuTime }) => [id, cpuTime]));
  const before = await used();
  await work();
  return [...(await used())].reduce((sum, [id, seconds]) => sum + 1000 * (seconds - (before.get(id) ?? 0)), 0);
}

/** @param {string} link @param {{ width: number, height: number }} viewport @param {() => void} prepare Runs in the page. */
async function open(link, viewport, prepare = () => {}) {
  const page = await browser.newPage({ viewport, serviceWorkers: "block" });
  page.setDefaultTimeout(600_000);
  await page.addInitScript(prepare);
  await page.goto(`${site.url}#${link}`);
  await page.locator('[data-readout="engine"][data-value="cpu"]').waitFor({ state: "attached" });
  return page;
}

/** @param {Page} page @param {string} key */
const readout = async (page, key) => Number(await page.locator(`[data-readout="${key}"]`).first().getAttribute("data-value"));

function recordSolver() {
  window.Worker = class extends Worker {
    /** @param {string | URL} url @param {WorkerOptions} [options] */
    constructor(url, options) {
      super(url, options);
      if (!String(url).endsWith("solver.js")) return;
      /** @type {Recording} */
      const recording = { url: String(url), name: String(options?.name), messages: [] };
      Object.assign(window, { recording });
      const send = this.postMessage.bind(this);
      this.postMessage = (/** @type {[Uint8Array]} */ message) => {
        recording.messages.push(message[0].slice());
        send(message);
      };
    }
  };
}

/** Plays until at least `steps`, and gives the steps and the messages up to the pause. @param {Page} page @param {number} steps */
async function playTo(page, steps) {
  await page.getByRole("button", { name: "Play", exact: true }).dispatchEvent("click");
  await page.waitForFunction((steps) => Number(document.querySelector('[data-readout="steps"]')?.getAttribute("data-value")) >= steps, steps);
  const messages = await page.getByRole("button", { name: "Pause", exact: true }).evaluate((/** @type {HTMLElement} */ pause) => {
    pause.click();
    return Reflect.get(window, "recording").messages.length;
  });
  await page.waitForTimeout(3000);
  return { steps: await readout(page, "steps"), messages, messagesAtRest: await page.evaluate(() => Reflect.get(window, "recording").messages.length) };
}

/** Sends recorded messages, and waits for their answers. The first has none. @param {Page} page @param {number[]} range */
const replay = (page, range) =>
  page.evaluate(async ([from, to]) => {
    const { url, name, messages } = /** @type {Recording} */ (Reflect.get(window, "recording"));
    if (from === 0) Object.assign(window, { replayer: new (Object.getPrototypeOf(Worker))(url, { type: "module", name }) });
    const worker = /** @type {Worker} */ (Reflect.get(window, "replayer"));
    let unanswered = to - Math.max(from, 1);
    messages.slice(from, to).forEach((bytes) => worker.postMessage([bytes]));
    await new Promise((resolve) => (worker.onmessage = () => --unanswered === 0 && resolve(undefined)));
  }, range);

/** @param {string} link @param {number} warmUp @param {number} steps */
async function timeSteps(link, warmUp, steps) {
  const page = await open(`${link}&engine=cpu&paused=1`, { width: 480, height: 300 }, recordSolver);
  const start = await playTo(page, warmUp);
  const end = await playTo(page, start.steps + steps);
  const count = await readout(page, link.includes("fluid") ? "particles" : "bodies");
  // Dash has no worker, and draws nothing while it is paused.
  await page.evaluate(() => (location.hash = "scene=dash&engine=cpu&paused=1"));
  await page.waitForTimeout(3000);
  await replay(page, [0, start.messagesAtRest]);
  const step_ms = (await cpuMs(() => replay(page, [start.messagesAtRest, end.messages]))) / (end.steps - start.steps);
  await page.close();
  return { link, count, steps: end.steps - start.steps, step_ms };
}

async function timePairs() {
  const page = await browser.newPage();
  const sum = await page.evaluateHandle(
    async (bytes) => /** @type {() => number} */ ((await WebAssembly.instantiate(Uint8Array.from(bytes))).instance.exports.sum_pairs),
    [...readFileSync(process.argv[2])],
  );
  const run = () => sum.evaluate((sum) => Array.from({ length: 200 }, sum).reduce((all, pairs) => all + pairs));
  const pairs = await run();
  const pairs_per_s = (1000 * pairs) / (await cpuMs(run));
  await page.close();
  return { pairs_per_s };
}

/** The main thread's longest task, by its own CPU time and by the clock. @param {string} link */
async function timeTasks(link) {
  const page = await open(link, { width: 1280, height: 720 });
  await page.waitForTimeout(3000);
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline"] });
  await page.waitForTimeout(TRACED_MS);
  /** @type {{ name: string, pid: number, tid: number, dur?: number, tdur?: number, args: { name?: string } }[]} */
  const events = JSON.parse(String(await browser.stopTracing())).traceEvents;
  const mains = events.filter(({ args }) => args.name === "CrRendererMain");
  const tasks = events.filter(({ name, pid, tid }) => name === "RunTask" && mains.some((main) => main.pid === pid && main.tid === tid));
  const longest = (/** @type {"dur" | "tdur"} */ key) => tasks.reduce((most, task) => Math.max(most, task[key] ?? 0), 0) / 1000;
  const [count, fps, speed] = await Promise.all([link.includes("fluid") ? "particles" : "bodies", "fps", "speed"].map((key) => readout(page, key)));
  await page.close();
  return { link, count, fps, speed, longest_task_cpu_ms: longest("tdur"), longest_task_ms: longest("dur") };
}

try {
  console.log(JSON.stringify(await timePairs()));
  for (const [link, warmUp, steps] of STEPS) console.log(JSON.stringify(await timeSteps(link, warmUp, steps)));
  for (const link of TASKS) console.log(JSON.stringify(await timeTasks(link)));
} finally {
  await browser.close();
  site.server.close();
}
