// The address, the Share sheet, and links that are wrong.

import jsQR from "jsqr";
import { PNG } from "pngjs";

import { SCENES, expect, linkValue, notice, pixels, readout, running, showsScene, stepsPass, test } from "./support.js";

const GALAXY = "scene=galaxy&preset=plummer&bodies=1000";

const share = (page) => page.getByRole("button", { name: "Share", exact: true }).click();

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test("Back and Forward walk through the scenes, and each link survives a chat app", async ({ page, open }) => {
  await open("scene=dash");
  const links = [];
  for (const scene of SCENES) {
    await page.locator(`button[name="scene"][value="${scene}"]`).click();
    await expect.poll(() => linkValue(page, "scene")).toBe(scene);
    links.push(page.url());
    expect(new URL(page.url()).hash).toMatch(/^#v=2&[^_*~()]*[a-z0-9]$/i);
  }
  await page.goBack();
  await showsScene(page, SCENES.at(-2));
  await running(page);
  expect(page.url()).toBe(links.at(-2));
  await page.goForward();
  await showsScene(page, SCENES.at(-1));
});

test("the address follows the controls and the camera, slowly enough for Safari", async ({ page, context, open }) => {
  await page.addInitScript(() => {
    const { replaceState } = History.prototype;
    window.writes = [];
    History.prototype.replaceState = function (...parts) {
      window.writes.push(performance.now());
      replaceState.apply(this, parts);
    };
  });
  await open(`${GALAXY}&seed=7&paused=1`);
  const entries = await page.evaluate(() => history.length);
  await page.locator('input[name="speed"]').evaluate(async (slider) => {
    for (let move = 0; move < 200; move++) {
      slider.value = Number(slider.min) + ((slider.max - slider.min) * move) / 200;
      slider.dispatchEvent(new Event("input", { bubbles: true }));
      await new Promise((resolve) => setTimeout(resolve, 5));
    }
  });
  await page.mouse.move(300, 250);
  await page.mouse.down();
  await page.mouse.move(360, 230, { steps: 3 });
  await page.mouse.up();
  await expect.poll(() => linkValue(page, "camera")).toMatch(/\d,/);
  expect(Number(linkValue(page, "speed"))).toBeGreaterThan(1);
  expect(["preset", "bodies", "seed"].map((key) => linkValue(page, key))).toEqual(["plummer", "1000", "7"]);
  const writes = await page.evaluate(() => window.writes);
  expect(writes.length).toBeLessThanOrEqual(3 + (writes.at(-1) - writes[0]) / 500);
  expect(await page.evaluate(() => history.length)).toBe(entries);

  const other = await context.newPage();
  await other.goto(page.url());
  const energy = (page) => readout(page, "energy");
  expect(await energy(other), "the same starting state").toBe(await energy(page));
  await other.evaluate(() => (location.hash += "&seed=8"));
  await expect.poll(() => energy(other), "an edited address applies").not.toBe(await energy(page));
});

test("a bad value is named, and the rest of the link applies", async ({ page, open }) => {
  await open(`${GALAXY}&gravity=<b>lots</b>&speed=500&SEED=7&colour-of-magic=octarine`);
  await expect(notice(page, "gravity: ")).toContainText(/<b>lots<\/b>.*Using 1/);
  await expect(notice(page, "speed: ")).toContainText("Using 100");
  await expect(notice(page, "octarine")).toHaveCount(0);
  expect(["gravity", "speed", "seed"].map((key) => linkValue(page, key))).toEqual([null, "100", "7"]);
  expect(await readout(page, "bodies")).toBe(1000);

  await page.evaluate(() => (location.hash = `scene=dash&padding=${"x".repeat(64 * 1024)}`));
  await expect(notice(page, "longer than the limit of 64 KB")).toBeVisible();
  await expect.poll(() => linkValue(page, "seed"), "the scene on screen stays").toBe("7");
});

test("Share gives one link by QR code, clipboard and system sheet", async ({ page, open }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.addInitScript(() => (navigator.share = async ({ url }) => (window.shared = url)));
  await open("scene=dash&level=redshift&paused=1");
  await share(page);
  const code = page.getByRole("img", { name: /QR code/ });
  const { data, width, height } = await pixels(code);
  expect(height, "large enough for a projector").toBeGreaterThan(720 * 0.66);
  expect(jsQR(new Uint8ClampedArray(data), width, height).data).toBe(page.url());

  await page.getByRole("button", { name: "Copy link" }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(page.url());
  await page.getByRole("button", { name: "Share…" }).click();
  expect(await page.evaluate(() => window.shared)).toBe(page.url());
});

test("Paste a link opens a link from any host, and refuses other text", async ({ page, open }) => {
  await open("scene=dash");
  await share(page);
  const paste = async (text) => {
    await page.getByLabel("Link to open").fill(text);
    await page.getByRole("button", { name: "Open", exact: true }).click();
  };
  await paste("see you at six");
  await expect(page.getByRole("alert")).toContainText("not a Freefall link");
  await paste(`scene=fluid&${"x".repeat(64 * 1024)}`);
  await expect(page.getByRole("alert")).toContainText("64 KB");
  await paste(` https://example.org/lab/?utm_source=chat#${GALAXY}&seed=9 `);
  await showsScene(page, "galaxy");
  await expect.poll(() => linkValue(page, "seed")).toBe("9");
  await expect(page.getByRole("dialog")).toHaveCount(0);
});

test("the embed snippet shows the scene alone", async ({ page, site, open }) => {
  await open("scene=fluid&particles=2600");
  await share(page);
  const particles = await readout(page, "particles");
  const snippet = await page.getByLabel("Embed code").inputValue();
  const article = new URL("/article", site.url).href;
  await page.route(article, (route) => route.fulfill({ contentType: "text/html", body: `<link rel="icon" href="data:,">${snippet}` }));
  await page.goto(article);
  const frame = page.frameLocator("iframe");
  await running(frame);
  await stepsPass(frame);
  expect(await readout(frame, "particles")).toBe(particles);
  await expect(frame.getByRole("button")).toHaveCount(0);
});

test("an error from the Share sheet is seen in it, and goes with it", async ({ page, open }) => {
  await page.setViewportSize({ width: 375, height: 553 });
  await open("scene=dash");
  await share(page);
  await expect(page.getByRole("dialog")).toContainText("opens this level");
  const buffer = PNG.sync.write(new PNG({ width: 2, height: 2 }));
  await page.locator('dialog input[type="file"]').setInputFiles({ name: "holiday.png", mimeType: "image/png", buffer });
  const error = page.getByRole("alert");
  await expect(error).toContainText("carries no Freefall link");
  await expect(error).toBeInViewport({ ratio: 1 });
  await error.click();
  await page.keyboard.press("Escape");
  await expect(error).toHaveCount(0);
});

test("selecting the link by dragging leaves the sheet open, and a click outside closes it", async ({ page, open }) => {
  await open("scene=dash");
  await share(page);
  await page.getByLabel("Link", { exact: true }).hover();
  await page.mouse.down();
  await page.mouse.move(2, 200, { steps: 3 });
  await page.mouse.up();
  await stepsPass(page);
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.mouse.click(2, 200);
  await expect(page.getByRole("dialog")).toHaveCount(0);
});

test("a double click on Share leaves its sheet open", async ({ page, open }) => {
  await open("scene=dash");
  await share(page);
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.mouse.move(2, 200);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await stepsPass(page);
  await expect(page.getByRole("dialog")).toBeVisible();
});
