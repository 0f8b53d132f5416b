// Other devices' WebGPU, as far as Chromium can be or imitate it. tests/sim/devices refuses every pipeline in turn.

import * as imitations from "./imitations.js";
import { spied, spyOn } from "./spy.js";
import { LIGHT, checked, expect, linkValue, litShare, notice, press, readout, scenePixels, stepsPass, test } from "./support.js";

/** The default scene, with gas and on the tree. */
const GALAXY = "bodies=1500";

async function expectDrawn(page, least = 0.02) {
  await expect.poll(async () => litShare(await scenePixels(page))).toBeGreaterThan(least);
}

async function expectWholeGalaxy(page) {
  await checked(page);
  await expect.poll(() => readout(page, "tree-swaps")).toBeGreaterThan(0);
  await expect.poll(() => readout(page, "stars-formed")).toBeGreaterThan(0);
  await expectDrawn(page);
  await expect(notice(page, "cannot")).toHaveCount(0);
}

async function checkThisDevice(page) {
  await press(page, "Help, lessons and install");
  await press(page, "Check this device");
  await press(page, "Copy the report");
  return page.evaluate(() => navigator.clipboard.readText());
}

test.use({ isFirstVisit: true, viewport: { width: 400, height: 300 }, bypassCSP: true, permissions: ["clipboard-read", "clipboard-write"] });

test("every scene and every pipeline runs on a true compatibility device", async ({ page, open }) => {
  // A software GPU compiles every pipeline twice here: for the scenes, and for the check's own device.
  test.slow();
  await page.addInitScript(imitations.onlyCompatibilityMode);
  await spyOn(page);
  await open(GALAXY);
  const limits = () => ["maxComputeInvocationsPerWorkgroup", "maxStorageBuffersInVertexStage", "maxTextureDimension2D"].map((name) => window.spy.device.limits[name]);
  expect(await page.evaluate(limits)).toEqual([128, 0, 4096]);
  await expectWholeGalaxy(page);
  for (const [pairs, key] of [["scene=fluid", "volume"], ["scene=fluid&preset=sparks", "particles"], ["scene=dash", "attempt"]]) {
    await open(`${pairs}&${LIGHT}`);
    expect(await readout(page, key)).toBeGreaterThanOrEqual(0);
    await checked(page);
    await stepsPass(page);
    await expectDrawn(page, 0.005);
  }
  const report = await checkThisDevice(page);
  console.log(report);
  expect(report).toMatch(/Browser: .*All 22 checks passed.*4096 px textures.*ok: the gravity tree: misplaced bodies 0/s);
  expect(await spied(page, "blockingCompiles"), "no pipeline is compiled while the page waits").toBe(0);
});

test("the galaxy loses nothing to unknown limits, refused compare-exchange and a failed first request", async ({ page, open }) => {
  for (const name of ["newerLimitsUnknown", "compareExchangeRefused", "firstAdapterRequestFails", "bgraCanvas"]) {
    await page.addInitScript(imitations[name]);
  }
  await spyOn(page);
  await open(GALAXY);
  await expectWholeGalaxy(page);
  expect(await page.evaluate(() => window.spy.device.features.has("core-features-and-limits"))).toBe(true);
});

test("refused shaders leave a simpler galaxy and one line, and the link as it was", async ({ page, open, errors }) => {
  for (const start of ["galaxy/tree/walk", "galaxy/gas", "galaxy/view/blur"]) await page.addInitScript(imitations.faultyDriver, [start]);
  await open(GALAXY);
  await expect(notice(page, "cannot run")).toHaveText(/the gravity tree or the gas or the rich picture, so it sums all pairs.*plain points/);
  await checked(page);
  await stepsPass(page, 10);
  await expectDrawn(page);
  expect([await readout(page, "tree-swaps"), await readout(page, "stars-formed")]).toEqual([0, 0]);
  expect(["solver", "gas", "picture"].map((key) => linkValue(page, key))).toEqual([null, null, null]);
  expect(errors.splice(0).filter((error) => !error.includes("was refused"))).toEqual([]);
});

test("a tree that gives wrong forces is caught, and all pairs takes over", { tag: "@long" }, async ({ page, open, errors }) => {
  await page.addInitScript(imitations.faultyDriver, ["galaxy/tree/walk", "inverseSqrt(", "1.02*inverseSqrt("]);
  await open(`${GALAXY}&gas=0&picture=plain`);
  await expect(notice(page, "cannot run the gravity tree")).toBeVisible();
  await checked(page);
  await stepsPass(page, 31);
  expect(await readout(page, "tree-swaps")).toBe(0);
  expect(errors.splice(0)).toEqual([expect.stringMatching(/wrong answer: force error/)]);

  const remembered = await page.evaluate(() => Object.keys(localStorage).join());
  expect(remembered).toContain("the energy sums");
  expect(remembered, "so the next visit checks it again").not.toContain("the gravity tree");
});

test("an error that names a pipeline costs that feature, and no bodies", async ({ page, open, errors }) => {
  await spyOn(page);
  await open("bodies=1100&picture=plain");
  await page.evaluate(() => {
    const error = new GPUValidationError('While dispatching [ComputePipeline "galaxy/gas collide"].');
    window.spy.device.dispatchEvent(new GPUUncapturedErrorEvent("uncapturederror", { error }));
  });
  await expect(notice(page, "cannot run the gas")).toBeVisible();
  await stepsPass(page);
  expect(await readout(page, "bodies")).toBe(1100);
  expect(errors.splice(0)).toEqual([expect.stringContaining("galaxy/gas collide")]);
});

test("a wrong pressure solve is named, and a preset with another solver is offered", async ({ page, site, errors }) => {
  await page.addInitScript(imitations.faultyDriver, ["fluid/liquid/conjugate descend", "]+=", "]+=0.9*"]);
  await page.goto(`${site.url}#scene=fluid&engine=gpu&${LIGHT}`);
  await expect(page.getByRole("alert")).toContainText(/cannot run the liquid's pressure solve.*wrong answer/s);
  await press(page, "Open Pool (3D) instead");
  await stepsPass(page);
  expect(errors.splice(0)).toEqual([expect.stringContaining("failed its check")]);
});

test("Dash draws without WebGPU where its shader is refused", async ({ page, open, errors }) => {
  await page.addInitScript(imitations.faultyDriver, ["dash/"]);
  await open("scene=dash");
  await expect(notice(page, "draws without WebGPU")).toBeVisible();
  await expectDrawn(page, 0.005);
  expect(await page.locator("canvas").evaluate((canvas) => canvas.getContext("2d") !== null)).toBe(true);
  expect(errors.splice(0).filter((error) => !error.includes("was refused"))).toEqual([]);
});
