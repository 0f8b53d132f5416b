// Failures in mid-run lead back to a running scene, with its settings and a notice.

import { panic, spied, spyOn } from "./spy.js";
import { LIGHT, SCENES, expect, linkValue, notice, readout, running, showsScene, stepsPass, switchTo, test } from "./support.js";

const TREE = "scene=galaxy&solver=tree&bodies=1000";

const loseDevice = (page) => page.evaluate(() => window.spy.device.destroy());

const failAllocation = (page) =>
  page.evaluate(() => window.spy.device.dispatchEvent(new GPUUncapturedErrorEvent("uncapturederror", { error: new GPUOutOfMemoryError("simulated") })));

async function expectRecovery(page, cause) {
  await expect(notice(page, cause)).toContainText("with your settings");
  await running(page);
  await stepsPass(page);
  expect(linkValue(page, "speed")).toBe("2");
}

test.use({ viewport: { width: 400, height: 300 } });

for (const scene of SCENES) {
  test(`${scene} survives a lost device, a failed allocation and a panic`, async ({ page, open, errors }) => {
    await spyOn(page);
    await open(`scene=${scene}&${LIGHT}&speed=2`);
    const observers = await spied(page, "observers");
    await loseDevice(page);
    await expectRecovery(page, "device was lost");
    expect(await spied(page, "observers")).toBe(observers);
    expect(errors).toEqual([]);

    await failAllocation(page);
    await expectRecovery(page, "ran out of memory");
    const frames = await spied(page, "frames");
    await expect.poll(() => spied(page, "frames"), "the new device draws").toBeGreaterThan(frames);

    await panic(page);
    await expectRecovery(page, "hit an error");
    const logged = errors.splice(0).filter((error) => !error.includes("unreachable"));
    expect(logged).toEqual([expect.stringMatching(/memory/i), expect.stringContaining("panicked")]);
    await showsScene(page, scene);
  });
}

test("a second panic soon after shows the recovery screen", async ({ page, open, errors }) => {
  await open("scene=dash&speed=2");
  await panic(page);
  await expectRecovery(page, "hit an error");
  await panic(page);
  await expect(page.getByRole("alert")).toContainText(/Freefall has stopped.*panicked/s);
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await running(page);
  errors.length = 0;
});

test.describe(() => {
  test.use({ isHeldToGpu: false });

  test("a device that keeps failing is given up, for the CPU if the link allows", async ({ page, site, open }) => {
    await page.addInitScript(() => {
      const { requestDevice } = GPUAdapter.prototype;
      window.devices = 0;
      GPUAdapter.prototype.requestDevice = async function (...parts) {
        const device = await requestDevice.apply(this, parts);
        window.devices++;
        setTimeout(() => device.destroy());
        return device;
      };
    });
    await page.goto(`${site.url}#${TREE}&engine=gpu`);
    await expect(page.getByRole("alert")).toContainText("keeps failing");
    await open(TREE);
    await expect(notice(page, "Running on the CPU")).toContainText("keeps failing");
    await stepsPass(page);
    expect(await page.evaluate(() => window.devices)).toBe(4);
    await switchTo(page, "dash");
  });
});

test("a killed worker is replaced without a restart", async ({ page, open }) => {
  await spyOn(page);
  await open(TREE);
  await expect.poll(() => page.evaluate(() => window.workers.length)).toBe(1);
  await expect.poll(() => readout(page, "tree-swaps")).toBeGreaterThan(0);
  await page.evaluate(() => window.workers[0].terminate());
  await expect(notice(page, "a new one has taken over")).toBeVisible();
  const swaps = await readout(page, "tree-swaps");
  expect(swaps).toBeGreaterThan(0);
  await expect.poll(() => readout(page, "tree-swaps")).toBeGreaterThan(swaps);
  expect(await page.evaluate(() => window.workers.length)).toBe(2);
});

test("the page does the job of a worker that cannot load", async ({ page, site, open, errors }) => {
  site.send = (path, body, response) => (path.endsWith("freefall-jobs_bg.wasm") ? response.destroy() : response.end(body));
  await open(TREE);
  await expect(notice(page, "The page does its job")).toBeVisible();
  await expect.poll(() => readout(page, "tree-swaps")).toBeGreaterThan(0);
  errors.length = 0;
});

test("every scene runs with storage blocked", { tag: "@any-engine" }, async ({ page, open }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("blocked", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"]) Object.defineProperty(window, name, { get });
    Object.defineProperty(navigator, "serviceWorker", { get });
  });
  await open("scene=dash");
  for (const scene of SCENES) {
    await switchTo(page, scene);
    await stepsPass(page);
  }
});
