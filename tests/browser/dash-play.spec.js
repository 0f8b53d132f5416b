// Playing Dash on an emulated phone that has no WebGPU.

import { button, CLASSIC_WIN, importFile, LANDSCAPE, levelFile, PORTRAIT, standing, stored, touchPlayer, winsByTouch } from "./dash-support.js";
import { expect, launchOptions, PHONE, readout, running, test } from "./support.js";

test.use({ ...PHONE, launchOptions: launchOptions({ webgpu: false }) });

const LAST_WIN = "0,193,303,567-863,1043-1199,1623,1751,1811,1884,2163,2283,2343,2413,2743-2895,3039-3175,3299-3543,3619-3699,3807-3935,4269,4389,4447,4569";

const tick = async (page) => Math.round(120 * (await readout(page, "time")));

for (const [name, viewport] of Object.entries({ portrait: PORTRAIT, landscape: LANDSCAPE })) {
  test(`touches win the classic level with Canvas 2D, in ${name}`, async ({ page, open }) => {
    await page.setViewportSize(viewport);
    await open("scene=dash");
    await winsByTouch(page, "2d");
  });
}

test("a link that insists on WebGPU points to Dash, whose buttons keep clear of a notch", async ({ context, page, site }) => {
  const insets = { left: 47, right: 47, bottom: 21 };
  await page.setViewportSize(LANDSCAPE);
  await (await context.newCDPSession(page)).send("Emulation.setSafeAreaInsetsOverride", { insets });
  await page.goto(`${site.url}#scene=fluid&engine=gpu`);
  await page.getByRole("button", { name: "Play Dash" }).tap();
  await running(page);
  const expectClear = async (name) => {
    const { x, y, width, height } = await button(page, name).boundingBox();
    const spare = [x - insets.left, LANDSCAPE.width - insets.right - x - width, LANDSCAPE.height - insets.bottom - y - height];
    expect(Math.min(...spare), name).toBeGreaterThanOrEqual(0);
  };
  await expectClear("Edit");
  await button(page, "Edit").tap();
  for (const name of ["Levels", "Play from here", "Move", "Running portal"]) await expectClear(name);
  expect((await page.getByRole("slider").boundingBox()).width).toBeGreaterThanOrEqual(44);
});

test("one tap retries, and the best run outlives a reload", async ({ page, open }) => {
  await open("scene=dash");
  const { play } = await touchPlayer(page);
  await play([0, 160], 200);
  expect([...(await standing(page)), await tick(page)]).toEqual(["dead", 1, 156]);
  await play(CLASSIC_WIN.slice(0, 3), 500);
  expect(await standing(page)).toEqual(["dead", 2]);
  const best = Math.floor(await readout(page, "progress"));
  await expect(page.getByText("New best")).toBeVisible();

  await page.reload();
  await running(page);
  await expect(page.getByText(`Best ${best}%`)).toBeVisible();
  await button(page, "Levels").tap();
  await expect(page.getByRole("button", { name: "Classic" })).toContainText("2 attempts");
  await page.getByRole("button", { name: "Antipodes" }).tap();
  await expect(page).toHaveURL(/level=antipodes/);
});

test("a cancelled touch lets go, and losing focus pauses", async ({ page, open }) => {
  await open("scene=dash");
  const { pass, tap, touch } = await touchPlayer(page);
  await touch("touchStart", [{ x: 200, y: 400 }]);
  await pass(20);
  await touch("touchCancel");
  await pass(80);
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  await pass(200);
  await expect(page.getByRole("heading", { name: "Paused" })).toBeVisible();
  expect(await tick(page)).toBe(100);
  await tap();
  await pass(100);
  expect(await tick(page)).toBe(156);
  expect((await stored(page, "record"))[0]).toMatch(/;0-20$/);
});

test("a crash in practice goes back to the checkpoint", async ({ page, open }) => {
  await open("scene=dash");
  await button(page, "Practice").tap();
  await expect(button(page, "Practice")).toHaveAttribute("aria-pressed", "true");
  const { pass, play } = await touchPlayer(page);
  await play([0], 100);
  await button(page, "Add a checkpoint").tap();
  await pass(150);
  await play([0], 80);
  expect([...(await standing(page)), await tick(page)]).toEqual(["dead", 2, 156]);
});

test("a run has music and keeps the screen awake, and muting is remembered", async ({ page, open }) => {
  await page.addInitScript(() => {
    window.heard = { notes: 0, locks: 0 };
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
      window.heard.notes++;
      start.call(this, when);
    };
    navigator.wakeLock.request = async () => {
      window.heard.locks++;
      return { release: () => window.heard.locks-- };
    };
  });
  const run = async () => {
    // Sound may start only after a gesture.
    await page.keyboard.press("KeyA");
    const { pass, play } = await touchPlayer(page);
    await page.waitForTimeout(500);
    await play([0], 100);
    const during = await page.evaluate(() => window.heard);
    await pass(100);
    expect(await page.evaluate(() => window.heard.locks)).toBe(0);
    return during;
  };
  await open("scene=dash");
  const aloud = await run();
  expect(aloud.locks).toBe(1);
  expect(aloud.notes).toBeGreaterThan(8);

  await page.keyboard.press("m");
  await page.reload();
  await running(page);
  await expect(button(page, "Mute")).toHaveAttribute("aria-pressed", "true");
  expect(await run()).toEqual({ notes: 0, locks: 1 });
});

test("a sound context that starts suspended is resumed by a later gesture", async ({ page, open }) => {
  await page.addInitScript(() => {
    window.AudioContext = class extends AudioContext {
      constructor() {
        super();
        window.audio = this;
        this.suspended = this.suspend().then(() => (this.mayResume = true));
      }
      resume() {
        return this.mayResume ? super.resume() : Promise.resolve();
      }
    };
  });
  await open("scene=dash");
  await page.keyboard.press("KeyA");
  expect(await page.evaluate(() => window.audio.suspended.then(() => window.audio.state))).toBe("suspended");
  await page.touchscreen.tap(200, 400);
  await expect.poll(() => page.evaluate(() => window.audio.state)).toBe("running");
});

test("neither a trial run nor a slowed one claims the level", async ({ page, open }) => {
  await open("scene=dash&speed=0.5");
  await expect(page.getByText("At 0.5× speed a run is practice")).toBeVisible();
  await button(page, "Full speed").tap();
  await expect(page.getByText("Best 0%")).toBeVisible();
  await importFile(page, levelFile("spike 10"));
  await page.getByRole("slider").fill("800");
  await button(page, "Play from here").tap();
  await (await touchPlayer(page)).play([0], 300);
  await expect(page.getByRole("heading", { name: "End of the trial" })).toBeVisible();
  await expect(page.getByText(/^Played from 7\d%$/)).toBeVisible();
});

test("a double tap on Next level spends no attempt", async ({ page, open }) => {
  await page.setViewportSize(LANDSCAPE);
  await open("scene=dash");
  const { pass, play, tap } = await touchPlayer(page, 100);
  await play(CLASSIC_WIN, 2920);
  await expect(button(page, "Next level")).toBeVisible();
  const { x, y, height } = await button(page, "Next level").boundingBox();
  for (const pause of [24, 60]) {
    await tap({ x: x + 20, y: y + height / 2 });
    await pass(pause);
  }
  await expect(page.getByRole("heading", { name: "Stepping stars" })).toBeVisible();
  expect(await standing(page)).toEqual(["ready", 1]);
  await tap({ x: x + 20, y: y + height / 2 });
  await pass(24);
  expect(await standing(page)).toEqual(["playing", 1]);
});

test("winning the last level says so, and offers the editor", async ({ page, open }) => {
  await open("scene=dash&level=escape-velocity");
  const { pass, touch } = await touchPlayer(page, 100);
  const edges = LAST_WIN.split(",").flatMap((press) => [press.split("-")[0], press.split("-").at(-1)].map(Number));
  for (const [index, tick] of edges.entries()) {
    await (index % 2 === 0 ? touch("touchStart", [{ x: 200, y: 400 }]) : touch("touchEnd"));
    await pass((edges[index + 1] ?? tick + 600) - tick);
  }
  await expect(page.getByText("That was the last level")).toBeVisible();
  await expect(button(page, "Build a level")).toBeVisible();
});
