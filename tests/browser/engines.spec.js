// A short pass in the other two browser engines. Each scene's screenshot is kept in test-results/.

import { By, Key } from "selenium-webdriver";

import { expect, litShare, testWithSite as test } from "./support.js";
import { insecure, startFirefox, startWebKit } from "./webdriver.js";
import { expectWholeProduct, expectWholeProductOffline } from "./without-gpu.js";

async function expectRunningAndDrawn(browser, name, info) {
  const before = await browser.readout("steps");
  await expect.poll(() => browser.readout("steps")).toBeGreaterThan(before + 10);
  await expect.poll(async () => litShare(await browser.picture(info.outputPath(`${name}.png`)))).toBeGreaterThan(0.005);
  expect((await browser.texts('[role="status"], [role="alert"]')).join()).not.toMatch(/cannot|error|lost/);
}

/** The first tap starts a run, and without another the player meets the first spike. */
async function expectDashToPlay(browser) {
  expect(await browser.word("state")).toBe("ready");
  await browser.driver.actions().sendKeys(Key.SPACE).perform();
  await expect.poll(() => browser.word("state")).toBe("dead");
  expect(await browser.readout("progress")).toBeGreaterThan(3);
}

/** It neither steps nor draws. It does copy its buffers once, to save the run. */
async function expectHiddenTabToRest({ driver }) {
  await driver.executeScript(() => {
    window.passes = { visible: 0, hidden: 0 };
    window.states = [];
    document.addEventListener("visibilitychange", () => window.states.push(document.visibilityState));
    for (const name of ["beginComputePass", "beginRenderPass"]) {
      const begin = GPUCommandEncoder.prototype[name];
      GPUCommandEncoder.prototype[name] = function (...parts) {
        window.passes[document.visibilityState]++;
        return begin.apply(this, parts);
      };
    }
  });
  const scene = await driver.getWindowHandle();
  await driver.switchTo().newWindow("tab");
  await driver.sleep(2500);
  await driver.close();
  await driver.switchTo().window(scene);
  await expect.poll(() => driver.executeScript(() => window.states)).toEqual(["hidden", "visible"]);
  const { visible, hidden } = await driver.executeScript(() => window.passes);
  expect(hidden).toBe(0);
  await expect.poll(() => driver.executeScript(() => window.passes.visible)).toBeGreaterThan(visible);
}

for (const variable of ["FIREFOX_150", "FIREFOX_NEWEST"]) {
  test(`every scene runs and is drawn in ${variable}`, { tag: variable === "FIREFOX_150" ? "@long" : [] }, async ({ site }, info) => {
    const browser = await startFirefox(variable);
    try {
      console.log(`Firefox ${(await browser.driver.getCapabilities()).getBrowserVersion()}`);
      await browser.open(`${site.url}#engine=gpu`);
      await expect.poll(() => browser.readout("tree-swaps")).toBeGreaterThan(0);
      await expect.poll(() => browser.readout("stars-formed")).toBeGreaterThan(0);
      await expectRunningAndDrawn(browser, "galaxy", info);
      await expectHiddenTabToRest(browser);

      await browser.driver.findElement(By.css('#own-data input[type="file"]')).sendKeys(`${process.cwd()}/tests/fixtures/v1/bodies.csv`);
      await browser.press("Run");
      await expect.poll(() => browser.readout("bodies")).toBe(60);

      await browser.run(() => (location.hash = "engine=cpu&bodies=1500"));
      await expect.poll(() => browser.word("engine")).toBe("cpu");
      await expect.poll(() => browser.readout("steps")).toBeGreaterThan(10);

      for (const [name, pairs] of Object.entries({ orbits: "scene=orbits&preset=earth-moon", liquid: "scene=fluid", sparks: "scene=fluid&preset=sparks", dash: "scene=dash" })) {
        await browser.open(`${site.url}#${pairs}&engine=gpu`);
        await expectRunningAndDrawn(browser, name, info);
      }
      await expectDashToPlay(browser);

      // A run hides the top bar.
      await browser.open(`${site.url}#scene=dash`);
      await browser.press("Help, lessons and install");
      await browser.press("Check this device");
      await expect.poll(async () => (await browser.texts(".device-check pre")).join()).toContain("checks passed");
    } finally {
      await browser.quit();
    }
  });
}

test("everything runs in Firefox without WebGPU, at an insecure address and offline", async ({ site }, info) => {
  test.slow();
  const browser = await startFirefox("FIREFOX_NEWEST", { webgpu: false });
  try {
    await expectWholeProduct(browser, insecure(site.url), /CPU.*not secure/, info, "insecure");
    await expectWholeProductOffline(browser, site, /CPU.*no WebGPU/, info);
  } finally {
    await browser.quit();
  }
});

test("everything runs in WebKitGTK, and opens again offline", async ({ site }, info) => {
  test.slow();
  const browser = await startWebKit();
  try {
    await browser.open(`${site.url}#scene=dash`);
    await expectRunningAndDrawn(browser, "dash", info);
    await expectDashToPlay(browser);

    await expectWholeProductOffline(browser, site, /CPU.*no WebGPU/, info);
    await browser.open(`${site.url}#scene=dash`);
    await expectRunningAndDrawn(browser, "dash-offline", info);
    await expectDashToPlay(browser);
  } finally {
    await browser.quit();
  }
});
