// What every browser without WebGPU must manage. `browser` is one of webdriver.js's.

import { expect, litShare } from "./support.js";

const LESSON_STEPS = { "dark-matter": 5, arms: 4, tails: 4, "dam-break": 3, kepler: 5, "three-bodies": 5 };

/** A restart may set the count back meanwhile. */
async function expectToRun(browser) {
  let last = Infinity;
  await expect.poll(async () => last < (last = await browser.readout("steps")), { intervals: [300] }).toBe(true);
}

/** The share of the pixels that clearly differ. */
function changedShare(one, other) {
  let changed = 0;
  for (let index = 1; index < one.data.length; index += 4) changed += Math.abs(one.data[index] - other.data[index]) > 20;
  return changed / (one.data.length / 4);
}

async function expectTurningGalaxy(browser, url, why, path) {
  await browser.open(url);
  expect(await browser.word("engine")).toBe("cpu");
  expect(await browser.texts('[role="status"][data-readout="engine"]')).toEqual([expect.stringMatching(why)]);
  await expect.poll(async () => litShare(await browser.picture(path))).toBeGreaterThan(0.005);
  const before = await browser.picture(path);
  await expect.poll(async () => changedShare(before, await browser.picture(path))).toBeGreaterThan(0.005);
  await expect.poll(() => browser.readout("stars-formed")).toBeGreaterThan(0);
  // Firefox has no WebGL without a display.
  const [usesWebGl, hasWebGl] = await browser.run(() =>
    [document.querySelector(".scene canvas"), document.createElement("canvas")].map((canvas) => canvas.getContext("webgl2") !== null),
  );
  expect(usesWebGl).toBe(hasWebGl);
}

async function expectLiquidToObey(browser, url, path) {
  await browser.open(`${url}#scene=fluid&preset=still&tool=stir`);
  await expectToRun(browser);
  await expect.poll(() => browser.readout("kinetic-energy")).toBeGreaterThanOrEqual(0);
  const [calm, count] = [await browser.readout("kinetic-energy"), await browser.readout("particles")];
  await expect(async () => {
    await browser.drag([[0.3, 0.8], [0.45, 0.75], [0.6, 0.8], [0.7, 0.75]]);
    expect(await browser.readout("kinetic-energy")).toBeGreaterThan(10 * calm + 0.1);
  }).toPass();
  await browser.press("Pour");
  await expect(async () => {
    await browser.drag([[0.5, 0.2], [0.55, 0.2], [0.6, 0.2]]);
    expect(await browser.readout("particles")).toBeGreaterThan(count);
  }).toPass();
  expect(litShare(await browser.picture(path))).toBeGreaterThan(0.05);
}

async function expectLessonsToFinish(browser, url) {
  await browser.open(`${url}#lesson=dark-matter`);
  for (const [lesson, steps] of Object.entries(LESSON_STEPS)) {
    await browser.run((lesson) => (location.hash = `lesson=${lesson}`), lesson);
    for (let step = 1; step <= steps; step++) {
      await expect.poll(() => browser.texts(".lesson .card-title")).toEqual([expect.stringMatching(`${step}\\sof\\s${steps}`)]);
      if (lesson !== "dam-break" || step === steps) await expectToRun(browser);
      await browser.run(() => document.querySelector(".lesson .buttons button").click());
    }
    await expect.poll(() => browser.texts(".lesson")).toEqual([]);
  }
}

/** `why` matches the reason that the page gives. Screenshots are kept in the test's folder, under `name`. */
export async function expectWholeProduct(browser, url, why, info, name) {
  await expectTurningGalaxy(browser, url, why, info.outputPath(`${name}-galaxy.png`));
  await expectLiquidToObey(browser, url, info.outputPath(`${name}-liquid.png`));
  await expectLessonsToFinish(browser, url);
  expect(await browser.texts('[role="alert"]')).toEqual([]);
}

/** One visit to the galaxy, and then all the rest with the server stopped. */
export async function expectWholeProductOffline(browser, site, why, info) {
  await expectTurningGalaxy(browser, site.url, why, info.outputPath("online-galaxy.png"));
  await expect.poll(() => browser.run(() => navigator.serviceWorker.controller?.state)).toBe("activated");
  site.stop();
  await expectWholeProduct(browser, site.url, why, info, "offline");
}
