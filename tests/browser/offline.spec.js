// Installing, and running with the server gone.

import { readFileSync } from "node:fs";

import { chromium } from "@playwright/test";
import { PNG } from "pngjs";

import { LIGHT, SCENES, expect, launchOptions, notice, readout, readyOffline, running, showsScene, stepsPass, test } from "./support.js";

const TRACKING = "fbclid=IwAR2xQ&utm_source=chat";

test("Chromium finds nothing against installing", async ({ site }, info) => {
  // The usual context is incognito, which is itself an objection.
  const context = await chromium.launchPersistentContext(info.outputPath("profile"), launchOptions());
  try {
    const page = await context.newPage();
    await page.goto(`${site.url}#scene=dash`);
    await readyOffline(page);
    const session = await context.newCDPSession(page);
    const manifest = await session.send("Page.getAppManifest");
    expect([manifest.url, manifest.errors]).toEqual([`${site.url}manifest.webmanifest`, []]);
    const objections = async () => (await session.send("Page.getInstallabilityErrors")).installabilityErrors;
    expect(await objections()).toEqual([]);

    const tabs = await page.locator('button[name="scene"]').evaluateAll((tabs) => tabs.map((tab) => tab.value));
    expect(SCENES, "a shortcut for each scene").toEqual(tabs);

    await page.evaluate(() => document.querySelector('link[rel="manifest"]').remove());
    // The browser hears of the removal a little after the page.
    await expect.poll(objections, "the check can fail").not.toEqual([]);
  } finally {
    await context.close();
  }
});

test("the icons are opaque, and of their stated size", () => {
  const { icons } = JSON.parse(readFileSync("dist/manifest.webmanifest", "utf8"));
  for (const { src, sizes } of [...icons, { src: "icons/apple-180.png", sizes: "180x180" }]) {
    const { width, height, data } = PNG.sync.read(readFileSync(`dist/${src}`));
    expect(`${width}x${height}`).toBe(sizes);
    expect(data.every((value, index) => index % 4 < 3 || value === 255)).toBe(true);
  }
});

test("the screenshots and the preview card are served at their stated size", async ({ page, open }) => {
  await open("scene=dash");
  const { screenshots } = JSON.parse(readFileSync("dist/manifest.webmanifest", "utf8"));
  const card = await page.locator('meta[property="og:image"]').getAttribute("content");
  for (const { src, sizes } of [...screenshots, { src: card, sizes: "1200x630" }]) {
    const served = await page.evaluate(async (src) => {
      const { width, height } = await createImageBitmap(await (await fetch(src)).blob());
      return `${width}x${height}`;
    }, src);
    expect(served).toBe(sizes);
  }
});

test("Install opens the browser's prompt, or gives the steps on iOS", async ({ page, open }) => {
  await page.addInitScript(() => Object.defineProperties(navigator, { standalone: { value: false }, maxTouchPoints: { value: 5 } }));
  await open("scene=dash");
  await page.evaluate(() => dispatchEvent(Object.assign(new Event("beforeinstallprompt"), { prompt: () => (window.prompted = true) })));
  await page.getByRole("button", { name: /and install/ }).click();
  const [install, steps] = [page.getByRole("button", { name: "Install", exact: true }), notice(page, "Add to Home Screen")];
  await install.click();
  expect(await page.evaluate(() => window.prompted)).toBe(true);
  await expect(steps).toBeHidden();
  await install.click();
  await expect(steps).toBeVisible();
});

test("after one visit, everything runs with the server stopped", async ({ page, site, open }) => {
  await open("scene=dash");
  await readyOffline(page);
  site.stop();
  const session = await page.context().newCDPSession(page);
  await session.send("Network.clearBrowserCache");

  for (const scene of SCENES) {
    await page.goto(`${site.url}?${TRACKING}&scene=${scene}&${LIGHT}`);
    await running(page);
    await stepsPass(page);
    await showsScene(page, scene);
    await expect(notice(page, "ready offline"), "it is said only once").toHaveCount(0);
  }
  await page.getByRole("button", { name: "Share", exact: true }).click();
  await expect(page.getByRole("img", { name: /QR code/ })).toBeVisible();

  const worker = page.waitForEvent("worker");
  await page.goto(`${site.url}index.html?${TRACKING}#scene=galaxy&preset=antennae&solver=tree&bodies=1000`);
  await running(page);
  expect(await (await worker).evaluate(() => self.name)).toBe("tree");
  await expect.poll(() => readout(page, "tree-swaps")).toBeGreaterThan(0);
  await expect(notice(page, "background worker")).toHaveCount(0);

  await page.goto(`${site.url}some/other/page?scene=dash`);
  await showsScene(page, "dash");
});

test("the content security policy refuses inline script", async ({ page, open, errors }) => {
  await open("scene=dash");
  await page.evaluate(() => document.body.append(Object.assign(document.createElement("script"), { text: "window.ran = true" })));
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
  await expect.poll(() => errors.join()).toContain("Content Security Policy");
  errors.length = 0;
});
