import { readFileSync } from "node:fs";

import { PHONE, expect, fingers, level, linkValue, notice, pixels, press, readout, stepsPass, test } from "./support.js";

test("the tree runs with the real worker, and the canvas shows a galaxy", async ({ page, open }) => {
  const worker = page.waitForEvent("worker");
  await open("bodies=3000&solver=tree&ui=none");
  expect(await (await worker).evaluate(() => self.name)).toBe("tree");
  await expect.poll(() => readout(page, "tree-swaps")).toBeGreaterThanOrEqual(2);
  const picture = await pixels(page);
  const [core, disc, sky] = [level(picture, 320, 200), level(picture, 400, 200), level(picture, 20, 380)];
  expect(core).toBeGreaterThan(disc);
  expect(disc).toBeGreaterThan(sky + 30);
  expect(Math.abs(await readout(page, "energy-drift"))).toBeLessThan(1e-3);
});

test("a live slider acts while it is dragged, and another restarts on release", { tag: "@any-engine" }, async ({ page, open }) => {
  await open("bodies=800");
  await page.getByRole("button", { name: "Settings", exact: true }).click();
  await stepsPass(page, 10);
  const drag = async (key) => {
    await page.locator(`input[name="${key}"]`).hover();
    await page.mouse.down();
  };
  const [steps, potential] = [await readout(page, "steps"), await readout(page, "potential")];
  await drag("gravity");
  await expect.poll(async () => (await readout(page, "potential")) / potential).toBeGreaterThan(1.3);
  await page.mouse.up();
  expect(await readout(page, "steps")).toBeGreaterThanOrEqual(steps);
  expect(Math.abs(await readout(page, "energy-knobs"))).toBeGreaterThan(0.1);
  expect(Math.abs(await readout(page, "energy-drift"))).toBeLessThan(5e-3);

  await page.getByRole("button", { name: "Pause" }).click();
  await drag("gas");
  expect(linkValue(page, "gas")).toBeNull();
  await page.mouse.up();
  await expect.poll(() => readout(page, "steps")).toBe(0);
  await expect.poll(() => linkValue(page, "gas")).toBe("0.5");
  await page.getByRole("button", { name: "Single step" }).click();
  await expect.poll(() => readout(page, "time")).toBe(0.5);
});

test("mouse and keys move the camera, and the link follows", { tag: "@any-engine" }, async ({ page, open }) => {
  await open("bodies=300&paused=1&ui=none");
  const camera = () => linkValue(page, "camera")?.split(",").map(Number) ?? [];
  await page.mouse.move(300, 200);
  await page.mouse.down();
  await page.mouse.move(200, 200, { steps: 2 });
  await page.mouse.up();
  await expect.poll(camera).toEqual([30, 50, 13]);
  await page.keyboard.press("Equal");
  await page.keyboard.press("Shift+ArrowLeft");
  await expect.poll(() => camera().length).toBe(6);
  expect(camera()[2]).toBeLessThan(13);
  await page.keyboard.press("Digit0");
  await expect.poll(camera).toEqual([]);
});

test("the figure eight has its energy", async ({ page, open }) => {
  await open("preset=figure-eight");
  await expect.poll(() => readout(page, "energy")).toBeCloseTo(-1.28714, 3);
});

test.describe("on a phone", () => {
  test.use({ ...PHONE, viewport: { width: 320, height: 560 }, reducedMotion: "reduce" });

  test("a star is picked by touch, entered and left again, across tree swaps", async ({ page, open }) => {
    await open("bodies=1000&solver=tree&gas=0&speed=8");
    const touch = await fingers(page);
    const pinch = async (from, to) => {
      const apart = (gap) => [-1, 1].map((side) => ({ id: side + 1, x: 160 + side * gap, y: 200 }));
      await touch("touchStart", apart(from));
      await touch("touchMove", apart(to));
      await touch("touchEnd");
    };
    const [card, bar] = [page.getByRole("region", { name: "Followed star" }), page.locator(".scale-bar")];
    const pinchUntil = (from, to, unit) =>
      expect.poll(async () => (await pinch(from, to), bar.textContent()), { intervals: [700] }).toMatch(unit);
    await page.getByRole("button", { name: "Play", exact: true }).tap();
    await stepsPass(page);
    await page.touchscreen.tap(175, 290);
    await expect(card).toContainText(/Mass.*M☉.*Age.*Temperature.*K.*Speed.*km\/s/);
    await expect.poll(() => linkValue(page, "star")).toMatch(/^\d+$/);
    const [star, swaps] = [linkValue(page, "star"), await readout(page, "tree-swaps")];

    await pinchUntil(25, 120, /^(0\.\d+|\d) au/);
    await expect(card).toContainText("These planets are generated");
    await expect.poll(() => readout(page, "tree-swaps")).toBeGreaterThan(swaps + 1);
    // The card has just grown, and the picture follows on the next frame.
    const middle = async () => {
      const { y, height } = await page.locator(".clear-area").boundingBox();
      return level(await pixels(page), 160, Math.round(y + height / 2), 2);
    };
    await expect.poll(middle).toBeGreaterThan(120);
    expect(linkValue(page, "star")).toBe(star);

    await pinchUntil(120, 25, /^([5-9]|\d\d+) kpc/);
    await expect(card).toBeHidden();
  });

  test("the panel leaves half of the scene in view, and its targets are 44 px", { tag: "@any-engine" }, async ({ page, open }) => {
    await open("bodies=300&paused=1");
    await page.getByRole("button", { name: "Settings", exact: true }).tap();
    await expect.poll(async () => (await page.locator(".transport").boundingBox()).y).toBeLessThan(400);
    expect((await page.locator(".transport").boundingBox()).y).toBeGreaterThanOrEqual(280);
    await expect(page.getByRole("button", { name: "Reset all settings" })).toBeAttached();
    const sizes = await page
      .locator(":is(button, input, select, summary):visible")
      .evaluateAll((all) => all.map((one) => [one.outerHTML.slice(0, 60), Math.min(one.offsetWidth, one.offsetHeight)]));
    expect(sizes.length).toBeGreaterThan(30);
    expect(sizes.filter(([, size]) => size < 44)).toEqual([]);
  });
});

test("sound is off until asked for", { tag: "@any-engine" }, async ({ page, open }) => {
  await page.addInitScript(() => {
    navigator.audioSession = { type: "auto" };
    window.AudioContext = class extends AudioContext {
      constructor() {
        super();
        window.audio = this;
      }
    };
  });
  await open("bodies=300");
  await page.getByRole("button", { name: "Settings", exact: true }).click();
  expect(await page.evaluate(() => window.audio)).toBeUndefined();
  await page.getByRole("button", { name: "Play sound" }).click();
  await expect.poll(() => page.evaluate(() => window.audio?.state)).toBe("running");
  expect(await page.evaluate(() => navigator.audioSession.type), "an iPhone's silent switch does not mute it").toBe("playback");
  await page.evaluate(() => window.audio.suspend());
  await page.locator("#panel").click({ position: { x: 6, y: 60 } });
  await expect.poll(() => page.evaluate(() => window.audio.state), "a gesture resumes it").toBe("running");
  await stepsPass(page, 8);
  await page.getByRole("button", { name: "Mute" }).click();
  await expect.poll(() => page.evaluate(() => window.audio.state)).toBe("closed");
});

test("the benchmark times this device", async ({ page, open }) => {
  await open("bodies=300&paused=1");
  await page.getByRole("button", { name: "Settings", exact: true }).click();
  await page.locator("#benchmark summary").click();
  await page.getByRole("button", { name: "Benchmark" }).click();
  await expect(page.getByRole("button", { name: "Copy the result" })).toBeVisible();
  await expect(page.locator(".report")).toContainText(/[\d,]+ bodies: [\d.]+/);
});

test("a drift past 1% is told once, with a shorter step on offer", { tag: "@any-engine" }, async ({ page, open }) => {
  await open("preset=collapse&bodies=200&softening=0&dt=0.2");
  await press(notice(page, "The energy has drifted"), "Halve the time step");
  await expect.poll(() => linkValue(page, "dt")).toBe("0.1");
  await stepsPass(page, 31);
  await expect(notice(page, "The energy has drifted")).toHaveCount(0);
});

test("the seeding worker makes the bodies that the release did", async ({ page, open }) => {
  await open("scene=dash");
  const blueprint = [...readFileSync("tests/browser/antennae.blueprint")];
  const seeded = await page.evaluate(async (blueprint) => {
    const worker = new Worker(globalThis.freefallShell.assetUrl("worker.js"), { type: "module", name: "seed" });
    const answer = () => new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
    await answer();
    worker.postMessage([Uint8Array.from(blueprint), 0]);
    return [...new Float32Array((await answer()).buffer)];
  }, blueprint);
  const rows = readFileSync("tests/fixtures/v1/starts/antennae.csv", "utf8").trim().split("\n").slice(1);
  expect(seeded).toHaveLength(12 * rows.length);
  for (const [id, row] of rows.entries()) {
    const [mass, x, y, z, ...velocity] = row.split(",").slice(2, 9).map(Number);
    const found = [...seeded.slice(4 * id, 4 * id + 4), ...seeded.slice(4 * (rows.length + id)).slice(0, 3)];
    [x, y, z, mass, ...velocity].forEach((kept, column) => expect(found[column] / kept).toBeCloseTo(1, 5));
  }
});
