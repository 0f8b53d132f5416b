// Fitting odd and weak devices, and giving back what was taken from them.

import { refreshes, spied, spyOn } from "./spy.js";
import { LIGHT, SCENES, checked, expect, linkValue, notice, readout, showsScene, switchTo, test } from "./support.js";

const SMALL = { width: 400, height: 300 };

const canvasSize = (page) => page.locator(".scene canvas").evaluate(({ width, height }) => [width, height]);

async function framesPass(page, count) {
  const before = await spied(page, "frames");
  await expect.poll(() => spied(page, "frames"), { intervals: [50] }).toBeGreaterThanOrEqual(before + count);
}

test.use({ viewport: SMALL });

test.describe("at DPR 3.5, with readbacks 100 ms late", () => {
  test.use({ deviceScaleFactor: 3.5 });

  for (const scene of SCENES) {
    test(`${scene} runs, through a 1×1 window and back`, async ({ page, open }) => {
      await spyOn(page, { delayMs: 100 });
      await open(`scene=${scene}&${LIGHT}`);
      await framesPass(page, 5);
      expect((await canvasSize(page))[0], "pixels are capped").toBeLessThanOrEqual(2 * SMALL.width);
      // tests/sim/pacing checks the policy. Only Dash's frames are always quick enough here to show it in the page.
      if (scene === "dash") expect(await spied(page, "mostInFlight"), "a late report holds up no frame").toBeGreaterThan(2);

      const steps = await readout(page, "steps");
      await page.setViewportSize({ width: 1, height: 1 });
      await expect.poll(async () => Math.max(...(await canvasSize(page)))).toBeLessThanOrEqual(2);
      await framesPass(page, 5);
      await page.setViewportSize(SMALL);
      await expect.poll(async () => (await canvasSize(page))[0]).toBeGreaterThan(SMALL.width / 2);
      await framesPass(page, 3);
      expect(await readout(page, "steps"), "nothing restarted").toBeGreaterThan(steps);
    });
  }
});

test("a running scene allocates nothing, and draws nothing while paused or given no frames", async ({ page, open }) => {
  await spyOn(page);
  for (const scene of SCENES) {
    await open(`scene=${scene}&${LIGHT}`);
    await showsScene(page, scene);
    /** How much `key` grows during `wait`. Polled, because the picture may still be settling. */
    const growth = (key, wait) => async () => -(await spied(page, key)) + (await wait().then(() => spied(page, key)));
    await expect.poll(growth("allocations", () => framesPass(page, 10))).toBe(0);

    // Headless Chromium hides no tab. engines.spec.js hides one in Firefox.
    const submitsWithoutFrames = await page.evaluate(async () => {
      const request = window.requestAnimationFrame;
      const withheld = await new Promise((resolve) => (window.requestAnimationFrame = (callback) => (resolve(callback), 0)));
      const before = window.spy.submits;
      await new Promise((resolve) => setTimeout(resolve, 600));
      window.requestAnimationFrame = request;
      requestAnimationFrame(withheld);
      return window.spy.submits - before;
    });
    expect(submitsWithoutFrames).toBe(0);

    await page.evaluate(() => (location.hash += "&paused=1"));
    await expect.poll(growth("submits", () => refreshes(page, 40))).toBe(0);
    await expect.poll(() => readout(page, "fps")).toBe(0);
  }
});

test("50 restarts and scene changes leave as many GPU buffers as one", async ({ page, open }) => {
  await spyOn(page);
  const live = async () => ({ buffers: await spied(page, "buffers"), textures: await spied(page, "textures") });
  const afterOne = {};
  await open(`scene=${SCENES.at(-1)}&paused=1`);
  for (let change = 0; change < 50; change++) {
    const scene = SCENES[Math.floor(change / 2) % SCENES.length];
    const before = await spied(page, "frames");
    // Another seed restarts a simulation, and another level a game. Orbits holds nothing of WebGPU's.
    const pairs = `scene=${scene}&${LIGHT}&paused=1&seed=${change}&level=${["classic", "redshift"][change % 2]}`;
    await page.evaluate((pairs) => (location.hash = pairs), pairs);
    await page.waitForFunction((before) => window.spy.frames > before, before);
    await showsScene(page, scene);
    await checked(page);
    await refreshes(page, 2);
    afterOne[scene] ??= await live();
    expect(afterOne[scene].buffers > 0).toBe(scene !== "orbits");
    await expect.poll(live, `after change ${change + 1}`).toEqual(afterOne[scene]);
  }
  console.log("live after each of 50 changes:", JSON.stringify(afterOne));
});

for (const [scene, key] of [["galaxy", "bodies"], ["fluid", "particles"]]) {
  test(`a link that asks for 10⁹ ${key} is cut down, and no task or queue grows with it`, { tag: scene === "galaxy" ? "@long" : [] }, async ({ page, site }) => {
    await spyOn(page);
    await page.goto(`${site.url}#scene=${scene}&${key}=1000000000`);
    await expect(notice(page, `${key}: `)).toBeVisible();
    await expect(notice(page, `This device cannot carry`)).toBeVisible();
    await expect.poll(() => readout(page, "steps")).toBeGreaterThan(0);
    const count = await readout(page, key);
    expect(Number(linkValue(page, key)), "the link keeps its count, at the hard limit").toBeGreaterThan(10 * count);

    await page.getByRole("button", { name: "Pause" }).click();
    await expect.poll(() => linkValue(page, "paused")).toBe("1");
    await page.getByRole("button", { name: "Settings", exact: true }).click();
    await expect(page.getByRole("textbox", { name: key }), "the field tells what runs").toHaveValue(count.toLocaleString("en"));
    await page.getByRole("button", { name: "Share", exact: true }).click();
    await expect(page.getByRole("dialog")).toBeVisible();
    // Two frames, and two more for each refresh that a report takes to arrive on a busy machine.
    expect(await spied(page, "mostInFlight"), "work does not queue up").toBeLessThanOrEqual(6);
    expect(await spied(page, "blockingCompiles"), "the page waits for no compiler").toBe(0);
    expect(await spied(page, "mostBytesAtOnce"), "no one task makes the bodies of a large run").toBeLessThan(8e6);
  });
}

test("no scene lets a finger zoom or select the page", { tag: "@any-engine" }, async ({ page, open }) => {
  await open("scene=dash");
  for (const scene of SCENES) {
    await switchTo(page, scene);
    const styles = (element) => ["touch-action", "user-select"].map((name) => getComputedStyle(element).getPropertyValue(name));
    expect(await page.locator(".scene").evaluate(styles)).toEqual(["none", "none"]);
    const zoomable = await page.locator("main button:visible").evaluateAll((buttons) => {
      const allowsZoom = (element) => !element || (getComputedStyle(element).touchAction === "auto" && allowsZoom(element.parentElement));
      return buttons.filter(allowsZoom).map(({ outerHTML }) => outerHTML);
    });
    expect(zoomable).toEqual([]);
  }
});
