// Serves dist/ under a sub-path, and fails any test whose page logs an error, calls another host, or
// leaves the GPU when it should not.

import { once } from "node:events";
import { readFile } from "node:fs/promises";

import { test as base, expect } from "@playwright/test";
import { PNG } from "pngjs";

import { staticServer } from "../../scripts/lib/server.js";
import { bgraCanvas, checkedBefore, hardwareAdapter } from "./imitations.js";

export { expect };
export { SCENES } from "../../scripts/lib/budget.js";
export { launchOptions } from "../../scripts/lib/chromium.js";

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** For the tests that bring their own browser. */
export const testWithSite = base.extend({
  // Tests may change `folder` to deploy another build, and `send` to interfere with a download.
  // eslint-disable-next-line no-empty-pattern
  site: async ({}, use) => {
    const site = { folder: "dist", send: (_path, body, response) => response.end(body) };
    const server = staticServer(() => site.folder, "/labs/freefall/", (...parts) => site.send(...parts));
    await once(server.listen(0, "127.0.0.1"), "listening");
    site.url = `http://127.0.0.1:${server.address().port}/labs/freefall/`;
    site.stop = () => server.close().closeAllConnections();
    await use(site);
    site.stop();
  },
});

export const test = testWithSite.extend({
  // Chromium on Linux prefers rgba8unorm. See playwright.config.js.
  hasBgraCanvas: [false, { option: true }],
  isFirstVisit: [false, { option: true }],
  isHeldToGpu: [true, { option: true }],
  context: async ({ context, hasBgraCanvas, isFirstVisit, isHeldToGpu }, use) => {
    if (isHeldToGpu) await context.addInitScript(hardwareAdapter);
    if (!isFirstVisit) await context.addInitScript(checkedBefore);
    if (hasBgraCanvas) await context.addInitScript(bgraCanvas);
    await use(context);
  },

  // A test that expects errors empties this list before it ends.
  errors: [
    async ({ context, site, isHeldToGpu }, use) => {
      const errors = [];
      context.on("weberror", (thrown) => errors.push(String(thrown.error())));
      context.on("console", (message) => {
        const isGpuWarning = message.type() === "warning" && /while (validating|calling|encoding)|WGSL|Invalid/i.test(message.text());
        if (message.type() === "error" || isGpuWarning) errors.push(`${message.text()} (${message.location().url})`);
      });
      context.on("request", (request) => {
        if (!request.url().includes(`:${new URL(site.url).port}/`)) errors.push(`request to ${request.url()}`);
      });
      let hasLeftGpu = false;
      context.on("page", (page) => page.on("worker", (worker) => (hasLeftGpu ||= worker.url().endsWith("solver.js"))));
      await use(errors);
      expect(errors).toEqual([]);
      expect(isHeldToGpu && hasLeftGpu, "a test of the GPU ran on the CPU").toBe(false);
    },
    { auto: true },
  ],

  // Opens a link's pairs, and waits until its scene runs.
  open: async ({ page, site }, use) => {
    await use(async (pairs = "") => {
      const isNewPage = (await page.goto(`${site.url}#${pairs}`)) !== null;
      await (isNewPage ? running(page) : newSceneRunning(page));
    });
  },
});

export const running = (page) => expect(page.locator('[data-readout="steps"][data-value]')).toBeAttached();

/** A new fragment loads no new page, and the old scene's readouts last until the end of the next frame. */
async function newSceneRunning(page) {
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  await running(page);
}

/** Waits until the scene's kernels have been checked against their known answers. */
export const checked = (page) => expect(page.locator('main:not(.checking) [data-readout="steps"][data-value]')).toBeAttached();

export const word = (page, key) => page.locator(`[data-readout="${key}"][data-value]`).getAttribute("data-value");

export const readout = async (page, key) => Number(await word(page, key));

export async function stepsPass(page, steps = 2) {
  const before = await readout(page, "steps");
  await expect.poll(() => readout(page, "steps")).toBeGreaterThanOrEqual(before + steps);
}

export const linkValue = (page, key) => new URLSearchParams(new URL(page.url()).hash.slice(1)).get(key);

/** The page as `{ width, height, data }`, in RGBA. */
export const pixels = async (page, options) => PNG.sync.read(await page.screenshot(options));

/** The scene without what lies over it. The test must bypass the content security policy. */
export const scenePixels = (page, options) => pixels(page, { style: ".scene { z-index: 9; background: #000; }", ...options });

/** The mean level of a channel in the square of `size` pixels around a point. */
export function level({ width, data }, x, y, size = 20, channel = 1) {
  let sum = 0;
  for (let row = y - size / 2; row < y + size / 2; row++) {
    for (let column = x - size / 2; column < x + size / 2; column++) sum += data[4 * (row * width + column) + channel];
  }
  return sum / size ** 2;
}

/** The share of a picture that is clearly brighter than the sky. */
export function litShare({ data }) {
  let lit = 0;
  for (let index = 0; index < data.length; index += 4) lit += Math.max(data[index], data[index + 1], data[index + 2]) > 70;
  return lit / (data.length / 4);
}

/** Returns a function that puts exactly these fingers, each `{ id, x, y }`, on the screen. */
export async function fingers(page) {
  const session = await page.context().newCDPSession(page);
  return (type, touchPoints = []) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
}

export const notice = (page, text) => page.getByRole("status").filter({ hasText: text });

export const readyOffline = (page) => expect(notice(page, "ready offline")).toBeAttached();

/** The fewest bodies and particles that a slider offers. Each scene ignores the other's key. */
export const LIGHT = "bodies=1000&particles=2500";

export const showsScene = (page, scene) => expect(page.locator("main")).toHaveAttribute("data-scene", scene);

/** Changes scene without loading the page again. */
export async function switchTo(page, scene) {
  await page.evaluate((pairs) => (location.hash = pairs), `scene=${scene}&${LIGHT}`);
  await showsScene(page, scene);
  await newSceneRunning(page);
}

export const press = (within, name) => within.getByRole("button", { name, exact: true }).click();

/** The bytes of the file that `action` downloads. */
export async function saved(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return readFile(await download.path());
}

export async function drop(page, name, contents) {
  await page.evaluate(
    ([name, base64]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, Buffer.from(contents).toString("base64")],
  );
}
