// The CPU engine in Chromium with no flags, which has no WebGPU adapter.

import { PNG } from "pngjs";

import { spyOnWorkers } from "./spy.js";
import { drop, expect, launchOptions, linkValue, litShare, notice, press, readout, saved, scenePixels, stepsPass, test, word } from "./support.js";
import { INSECURE_HOST, aroundPage, insecure } from "./webdriver.js";
import { expectWholeProduct, expectWholeProductOffline } from "./without-gpu.js";

const options = launchOptions({ webgpu: false });
test.use({ isHeldToGpu: false, bypassCSP: true, launchOptions: { ...options, args: [...options.args, `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1`] } });

const context = (page, kind) => page.locator(".scene canvas").evaluate((canvas, kind) => canvas.getContext(kind) !== null, kind);
const expectDrawn = (page) => expect.poll(async () => litShare(await scenePixels(page))).toBeGreaterThan(0.005);

test("everything runs after one visit, with the server stopped", { tag: "@long" }, async ({ page, site }, info) => {
  await expectWholeProductOffline(aroundPage(page), site, /CPU.*no graphics device/, info);
});

test("everything runs at an insecure address", { tag: "@long" }, async ({ page, site }, info) => {
  await expectWholeProduct(aroundPage(page), insecure(site.url), /CPU.*not secure/, info, "insecure");
});

test("the 3D water offers the 2D liquid", async ({ page, site }) => {
  await page.goto(`${site.url}#scene=fluid&preset=pool`);
  await expect(page.getByRole("alert")).toContainText("WebGPU");
  await page.getByRole("alert").getByRole("button").first().click();
  await expect.poll(() => linkValue(page, "preset")).toBe("splash");
  await stepsPass(page);
  await expectDrawn(page);
});

test("a link's count is fitted to the CPU, and kept for passing on", async ({ page, open }) => {
  await open("bodies=1000000");
  await expect(notice(page, "cannot carry 1,000,000 bodies")).toBeVisible();
  expect(await readout(page, "bodies")).toBeLessThan(200_000);
  expect([linkValue(page, "bodies"), linkValue(page, "engine")]).toEqual(["1000000", null]);
});

test("a lost context and a killed worker cost the run nothing", async ({ page, open }) => {
  await spyOnWorkers(page);
  await open("bodies=1500");
  await stepsPass(page, 10);
  const [steps, lost] = [await readout(page, "steps"), await page.locator(".scene canvas").elementHandle()];
  await lost.evaluate((canvas) => canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
  await expect.poll(() => lost.evaluate((canvas) => canvas.isConnected)).toBe(false);
  await expectDrawn(page);
  expect(await context(page, "webgl2")).toBe(true);

  await page.evaluate(() => window.workers[0].dispatchEvent(new Event("error")));
  await expect(notice(page, "a new one has taken over")).toBeVisible();
  const formed = await readout(page, "stars-formed");
  await expect.poll(() => readout(page, "stars-formed")).toBeGreaterThan(formed);
  expect(await readout(page, "steps")).toBeGreaterThan(steps);
  expect(Math.abs(await readout(page, "energy-drift"))).toBeLessThan(0.01);
});

test("with no WebGL either, each scene is drawn on Canvas 2D", async ({ page, open }) => {
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...rest);
    };
  });
  for (const pairs of ["scene=galaxy", "scene=fluid", "scene=fluid&preset=sparks"]) {
    await open(pairs);
    await stepsPass(page);
    await expectDrawn(page);
    expect(await context(page, "2d")).toBe(true);
  }
});

test("a file of bodies runs, and its picture is saved", async ({ page, open }) => {
  await open("bodies=2000&paused=1");
  await expectDrawn(page);
  await press(page, "Share");
  expect(litShare(PNG.sync.read(await saved(page, () => press(page, "Save a PNG"))))).toBeGreaterThan(0.005);
  await press(page, "Close");
  await drop(page, "binary.csv", "x,y,vx,vy,m\n0.5,0,0,0.7,1\n-0.5,0,0,-0.7,1\n");
  await press(page, "Run");
  await expect.poll(() => readout(page, "bodies")).toBe(2);
  await expect.poll(() => readout(page, "kinetic")).toBeCloseTo(0.49, 1);
  expect(await word(page, "engine")).toBe("cpu");
});

test("where no solver can run, the page says so and offers Dash, but no lesson", async ({ page, site, errors }) => {
  await page.addInitScript(() => delete Navigator.prototype.serviceWorker);
  site.send = (path, body, response) => response.end(/solver-.*wasm$/.test(path) ? Buffer.alloc(body.length) : body);
  await page.goto(`${site.url}#lesson=arms`);
  await expect(page.getByRole("alert")).toContainText("cannot compute the scene");
  await expect(page.locator(".card:visible, .preparing:visible")).toHaveCount(0);
  await page.getByRole("button", { name: /Play Dash/ }).click();
  await expect.poll(() => word(page, "state")).toBe("ready");
  errors.length = 0;
});
