// Pictures and clips, on both formats of canvas.

import { PNG } from "pngjs";

import { refreshes } from "./spy.js";
import { LIGHT, drop, expect, level, linkValue, litShare, notice, press, readout, saved, scenePixels, stepsPass, test } from "./support.js";

async function savePng(page, button = "Save a PNG") {
  await press(page, "Share");
  const file = await saved(page, () => press(page, button));
  await press(page, "Close");
  return file;
}

function meanColour({ data }) {
  const sums = [0, 0, 0, 0];
  data.forEach((value, index) => (sums[index % 4] += value));
  return sums.map((sum) => (4 * sum) / data.length);
}

/** The red and the blue must not have changed places, and nothing may have restarted. */
async function expectPngOfScreen(page, { mayAddGlow = false } = {}) {
  await stepsPass(page, 12);
  await page.evaluate(() => (location.hash += "&paused=1"));
  // The rate reads 0 before it is first measured too, so only the next frames show that the clock has stopped.
  await refreshes(page, 3);
  await expect.poll(() => readout(page, "fps")).toBe(0);
  const steps = await readout(page, "steps");
  const picture = PNG.sync.read(await savePng(page));
  const screen = await scenePixels(page, { clip: await page.locator(".clear-area").boundingBox() });
  expect(litShare(picture)).toBeGreaterThan(0.003);
  const [found, shown] = [picture, screen].map(meanColour);
  const blueness = ([red, , blue]) => Math.log(blue / red);
  expect(blueness(found) / blueness(shown)).toBeGreaterThan(0.5);
  for (const channel of mayAddGlow ? [3] : [0, 1, 2, 3]) expect(Math.abs(found[channel] / shown[channel] - 1), `channel ${channel}`).toBeLessThan(0.1);
  expect(await readout(page, "steps")).toBe(steps);
}

test.use({ bypassCSP: true });

for (const pairs of ["scene=fluid", "scene=fluid&preset=sparks", "scene=dash"]) {
  test(`a PNG of ${pairs} shows what the screen does`, async ({ page, open }) => {
    await page.setViewportSize({ width: 400, height: 400 });
    await open(`${pairs}&${LIGHT}`);
    // A slow device shows the sparks without the glow that a saved picture always has.
    await expectPngOfScreen(page, { mayAddGlow: pairs.includes("sparks") });
  });
}

test("a PNG of Dash needs no WebGPU", async ({ page, open }) => {
  await page.addInitScript(() => delete Navigator.prototype.gpu);
  await open("scene=dash");
  await expectPngOfScreen(page);
});

test("a saved PNG reopens its scene", { tag: "@any-engine" }, async ({ page, open }) => {
  await open("preset=barred&bodies=500&gravity=1.5&camera=10,20,9&paused=1");
  const file = await savePng(page);
  const { width, height, data } = PNG.sync.read(file);
  expect([width, height]).toEqual([640, 400]);
  expect(data[4 * (200 * width + 320)]).toBeGreaterThan(100);
  expect(PNG.sync.read(await savePng(page, "4K")).height).toBe(2160);

  await open("scene=dash");
  await drop(page, "freefall.png", file);
  await expect.poll(() => ["preset", "gravity", "camera"].map((key) => linkValue(page, key))).toEqual(["barred", "1.5", "10,20,9"]);
  await expect.poll(() => readout(page, "bodies")).toBe(500);
  await drop(page, "holiday.png", PNG.sync.write(new PNG({ width: 2, height: 2 })));
  await expect(page.getByRole("alert")).toContainText("carries no Freefall link");
});

test("a PNG of a loaded file asks for that file, and then runs it as the sender did", { tag: "@any-engine" }, async ({ page, open }) => {
  const runPair = async () => {
    await drop(page, "pair.csv", "m,x,y,vx,vy\n1,0.5,0,0,0.5\n1,-0.5,0,0,-0.5\n");
    await press(page, "Run");
    await expect.poll(() => readout(page, "bodies")).toBe(2);
  };
  await open("preset=figure-eight");
  await runPair();
  await press(page, "Settings");
  await page.getByRole("slider", { name: "Gravity" }).press("End");
  await expect.poll(() => linkValue(page, "gravity")).toBe("3");
  const file = await savePng(page);

  await open("preset=figure-eight");
  await drop(page, "freefall.png", file);
  await expect(notice(page, "made from a file")).toBeVisible();
  await runPair();
  await expect.poll(() => readout(page, "potential")).toBeLessThan(-2.9);
  await expect.poll(() => ["preset", "gravity"].map((key) => linkValue(page, key))).toEqual(["file", "3"]);
});

test("a clip is centred beside the panel, and keeps its size when the window changes", async ({ page, open }) => {
  await open("preset=plummer&bodies=300&picture=plain&paused=1");
  await press(page, "Settings");
  await expect.poll(async () => (await page.locator(".clear-area").boundingBox()).width).toBeLessThan(400);
  await press(page, "Share");
  const clip = await saved(page, async () => {
    await press(page, "Record a clip");
    await expect(page.getByRole("button", { name: "Stop and save" })).toBeVisible();
    for (const width of [640, 560]) {
      await page.setViewportSize({ width, height: 400 });
      await refreshes(page, 20);
    }
    // On a slow machine the clip has already ended by itself.
    await page.evaluate(() => document.querySelector("button.recording")?.click());
  });

  const { sizes, last } = await page.evaluate(async (base64) => {
    const video = Object.assign(document.createElement("video"), { muted: true, src: `data:video/webm;base64,${base64}` });
    const sizes = new Set();
    video.onresize = () => sizes.add(`${video.videoWidth}×${video.videoHeight}`);
    await Promise.all([new Promise((resolve) => (video.onended = resolve)), video.play()]);
    const canvas = Object.assign(document.createElement("canvas"), { width: 200, height: 200 });
    canvas.getContext("2d").drawImage(video, 0, 0, 200, 200);
    return { sizes: [...sizes], last: canvas.toDataURL().split(",")[1] };
  }, clip.toString("base64"));
  expect(sizes).toHaveLength(1);
  const frame = PNG.sync.read(Buffer.from(last, "base64"));
  const [left, middle, right] = [60, 100, 140].map((x) => level(frame, x, 100, 40));
  expect(middle).toBeGreaterThan(1.5 * Math.max(left, right));
});
