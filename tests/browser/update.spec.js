// Deploying one build over another.

import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, readdirSync, writeFileSync } from "node:fs";

import { SCENES, expect, linkValue, notice, readyOffline, running, stepsPass, switchTo, test, word } from "./support.js";

const buildIn = (folder) => readdirSync(folder).find((name) => name.startsWith("build-"));

/** Packages Trunk's last output again, with a change, and returns the new site's folder. */
function anotherBuild(name, { isBroken = false } = {}) {
  const [from, to] = ["trunk", "site"].map((part) => test.info().outputPath(name, part));
  cpSync("target/trunk", from, { recursive: true });
  appendFileSync(`${from}/boot.js`, `globalThis.buildName = "${name}";\n`);
  if (isBroken) writeFileSync(`${from}/freefall_bg.wasm`, "not wasm");
  execFileSync(process.execPath, ["scripts/lib/package.js", from, to, "--dev"]);
  return to;
}

/** The builds that this document has taken any file from. */
const buildsUsed = (page) =>
  page.evaluate(() => [...new Set(performance.getEntriesByType("resource").flatMap(({ name }) => name.match(/build-\w+/) ?? []))]);

const cachedBuilds = (page) => page.evaluate(async () => (await caches.keys()).map((name) => name.match(/build-\w+/)[0]));
const resume = (page) => page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
const offer = (page) => notice(page, "A new version is ready");

async function accept(page) {
  await Promise.all([page.waitForEvent("load"), offer(page).getByRole("button", { name: "Reload" }).click()]);
}

test("a new build is offered, and never mixes with the old", async ({ page, context, site, open }) => {
  await open("scene=dash&level=redshift");
  await readyOffline(page);
  const stayer = await context.newPage();
  await stayer.goto(`${site.url}#scene=dash&paused=1`);
  await running(stayer);

  site.folder = anotherBuild("b");
  const [a, b] = [buildIn("dist"), buildIn(site.folder)];
  await resume(page);
  await offer(page).getByRole("button", { name: "Dismiss" }).click();
  await expect(offer(page)).toHaveCount(0);
  await stepsPass(page);

  await page.reload();
  await running(page);
  expect(await buildsUsed(page), "a reload alone is no consent").toEqual([a]);
  await accept(page);
  await running(page);
  expect(await buildsUsed(page)).toEqual([b]);
  expect(linkValue(page, "level")).toBe("redshift");

  // The host has only B now, and the tab that stayed on A is the only one open when another loads.
  await page.close();
  const newcomer = await context.newPage();
  await newcomer.goto(`${site.url}#scene=dash&paused=1`);
  await running(newcomer);
  // Behind another, a tab gets a frame a second.
  await stayer.bringToFront();
  for (const scene of SCENES) {
    await switchTo(stayer, scene);
    await stepsPass(stayer);
  }
  expect(await buildsUsed(stayer)).toEqual([a]);

  await stayer.close();
  await newcomer.reload();
  await expect.poll(() => cachedBuilds(newcomer), "the old cache goes with its last tab").toEqual([b]);
});

test("a download that is cut off halfway leaves the old build whole", async ({ page, site, open, errors }) => {
  await open("scene=dash");
  await readyOffline(page);
  site.folder = anotherBuild("b");
  site.send = (path, body, response) =>
    path.endsWith("freefall_bg.wasm") ? response.write(body.subarray(0, body.length / 2), () => response.destroy()) : response.end(body);
  const outcome = await page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    await new Promise((resolve) => installing.addEventListener("statechange", resolve));
    return installing.state;
  });
  expect(outcome).toBe("redundant");
  await expect(offer(page)).toHaveCount(0);
  expect(await cachedBuilds(page)).toEqual([buildIn("dist")]);
  errors.length = 0;

  site.stop();
  await page.reload();
  await running(page);
  for (const scene of SCENES) await switchTo(page, scene);
  expect(await buildsUsed(page)).toEqual([buildIn("dist")]);
});

test("an update waits for the end of a run, and replaces even a build that cannot start", async ({ page, site, open }) => {
  await open("scene=dash");
  await readyOffline(page);
  site.folder = anotherBuild("broken", { isBroken: true });
  await resume(page);
  await expect(offer(page)).toBeVisible();
  const shownInPlay = page.waitForFunction(() => {
    const isPlaying = document.querySelector('[data-readout="state"]').dataset.value === "playing";
    return isPlaying && [document.querySelector("#shell-notices .notice").checkVisibility()];
  });
  await page.keyboard.press("Space");
  expect(await (await shownInPlay).jsonValue()).toEqual([false]);
  await expect.poll(() => word(page, "state")).not.toBe("playing");
  await page.keyboard.press("r");

  await accept(page);
  await expect(page.getByRole("alert")).toContainText("cannot run Freefall");
  site.folder = anotherBuild("mended");
  await page.reload();
  await accept(page);
  await running(page);
  expect(await buildsUsed(page)).toEqual([buildIn(site.folder)]);
});
