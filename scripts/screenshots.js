// Runs the default galaxy in the page until it has arms, and photographs it at the manifest's two sizes.

import { chromium } from "@playwright/test";

import { launchOptions } from "./lib/chromium.js";
import { serveSite } from "./lib/server.js";

/** Steps of twice the usual length halve the wait. */
const LINK = "bodies=25000&dt=1&engine=gpu";
const STEPS = 280;
/** Time for a software adapter to finish its frames and draw a still one at full quality. */
const SETTLE_MS = 30_000;

const { server, url } = await serveSite();
const browser = await chromium.launch(launchOptions());
// The window stays small while it runs, because a software adapter pays for each pixel.
const page = await browser.newPage({ viewport: { width: 64, height: 64 }, deviceScaleFactor: 2, serviceWorkers: "block" });
page.setDefaultTimeout(0);

await page.goto(`${url}#${LINK}`);
await page.waitForFunction((steps) => Number(document.querySelector('[data-readout="steps"]')?.getAttribute("data-value")) >= steps, STEPS);
await page.keyboard.press("Space");

/** @param {string} name @param {{ width: number, height: number }} size @param {string} camera @param {"css" | "device"} scale */
async function photograph(name, size, camera, scale) {
  await page.setViewportSize(size);
  await page.evaluate((pairs) => (location.hash = pairs), `${LINK}&paused=1&camera=${camera}`);
  await page.waitForTimeout(SETTLE_MS);
  await page.screenshot({ path: `public/previews/${name}.jpg`, quality: 85, scale });
}

await page.setViewportSize({ width: 390, height: 844 });
const dismiss = page.getByRole("button", { name: "Dismiss" });
while (await dismiss.count()) await dismiss.first().click();
await photograph("narrow", { width: 390, height: 844 }, "0,60,12", "device");
await page.getByRole("button", { name: "Settings" }).click();
await photograph("wide", { width: 1440, height: 900 }, "0,48,12", "css");

await browser.close();
server.close();
