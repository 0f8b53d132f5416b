// Playing Dash on an emulated phone that has no WebGPU.

import { button, CLASSIC_WIN, LANDSCAPE, PORTRAIT, standing, stored, touchPlayer, winsByTouch } from "./dash-support.js";
import { expect, launchOptions, PHONE, readout, running, test } from "./support.js";

test.use({ ...PHONE, launchOptions: launchOptions({ webgpu: false }) });

const tick = async (page) => Math.round(120 * (await readout(page, "time")));

for (const [name, viewport] of Object.entries({ portrait: PORTRAIT, landscape: LANDSCAPE })) {
  test(`touches win the classic level with Canvas 2D, in ${name}`, async ({ page, open }) => {
    await page.setViewportSize(viewport);
    await open("scene=dash");
    await winsByTouch(page, "2d");
  });
}

test("a scene that needs WebGPU points to Dash, whose buttons keep clear of a notch", async ({ context, page, site }) => {
  const insets = { left: 47, right: 47, bottom: 21 };
  await page.setViewportSize(LANDSCAPE);
  await (await context.newCDPSession(page)).send("Emulation.setSafeAreaInsetsOverride", { insets });
  await page.goto(`${site.url}#scene=fluid`);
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
