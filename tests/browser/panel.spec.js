// The panel and the cards, by finger and by mouse, on small screens.

import { clearArea } from "./sight.js";
import { refreshes } from "./spy.js";
import { PHONE, expect, fingers, level, linkValue, notice, pixels, press, readout, stepsPass, test } from "./support.js";

const slider = (page, name) => page.getByRole("slider", { name, exact: true });
const entry = (page, name) => page.getByRole("textbox", { name, exact: true });
const starCard = (page) => page.getByRole("region", { name: "Followed star" });

/** A finger lands four fifths along a control, and moves by `[dx, dy]`. */
async function swipe(page, control, [dx, dy]) {
  await control.evaluate((element) => element.scrollIntoView({ block: "center" }));
  await control.hover({ trial: true });
  const [box, touch] = [await control.boundingBox(), await fingers(page)];
  const at = (share) => [{ id: 0, x: box.x + 0.8 * box.width + share * dx, y: box.y + box.height / 2 + share * dy }];
  const scrolled = () => page.locator("#panel").evaluate(({ scrollTop }) => scrollTop);
  const before = await scrolled();
  await touch("touchStart", at(0));
  for (const share of dx || dy ? [0.03, 0.2, 0.5, 1, 1] : []) {
    await touch("touchMove", at(share));
    await refreshes(page, 3);
  }
  await touch("touchEnd");
  await refreshes(page, 5);
  return (await scrolled()) - before;
}

async function expectStarInSight(page) {
  await expect(starCard(page)).toBeInViewport({ ratio: 1 });
  const area = await clearArea(page);
  expect(Math.min(area.width, area.height)).toBeGreaterThan(240);
  await press(page, "Visit its planets");
  await expect(starCard(page)).toContainText("Orbits from JPL");
  const { x, y, width, height } = await clearArea(page);
  const middle = [x + width / 2, y + height / 2].map(Math.round);
  await expect.poll(async () => level(await pixels(page), ...middle, 2), "the Sun is there").toBeGreaterThan(200);
}

test.describe("on a phone", () => {
  test.use({ ...PHONE, viewport: { width: 390, height: 760 } });

  test("a scroll that starts on a control changes nothing, and a drag or a tap does", async ({ page, open }) => {
    await open("preset=milky-way&bodies=300&paused=1");
    await press(page, "Single step");
    await press(page, "Settings");
    for (const [name, value] of [["Gas", "0.25"], ["Halo strength", "172"]]) {
      expect(await swipe(page, slider(page, name), [4, -90])).toBeGreaterThan(30);
      await expect(entry(page, name)).toHaveValue(value);
      await expect(slider(page, name)).toHaveValue(value);
    }
    expect([await readout(page, "steps"), await readout(page, "energy-knobs")]).toEqual([1, 0]);

    await swipe(page, slider(page, "Gas"), [-110, 5]);
    await expect.poll(() => Number(linkValue(page, "gas"))).toBeCloseTo(0.5, 1);
    await swipe(page, slider(page, "Gas"), [0, 0]);
    await expect.poll(() => Number(linkValue(page, "gas"))).toBeCloseTo(0.8, 1);

    const name = (label) => page.getByRole("button", { name: `About ${label}` });
    await expect(name("Gas").locator(".icon"), "it restarts the scene").toBeVisible();
    await expect(name("Gravity").locator(".icon")).toHaveCount(0);
    await name("Gas").tap();
    await expect(page.getByText("starts as gas")).toBeVisible();

    await open("scene=fluid&mode=sparks&particles=500&paused=1");
    expect(await swipe(page, page.locator(".dial"), [0, -90])).toBeGreaterThan(30);
    await expect(slider(page, "Direction of gravity")).toHaveValue("0");
    await swipe(page, page.locator(".dial"), [0, 0]);
    await expect(slider(page, "Direction of gravity")).toHaveValue("90");
  });

  test("the chosen scenario and the energy are in view, and Find the Sun shows its card", async ({ page, open }) => {
    await page.emulateMedia({ reducedMotion: "reduce" });
    await open("preset=plummer&bodies=300");
    await press(page, "Settings");
    await expect(page.getByRole("button", { name: "Plummer" })).toBeInViewport({ ratio: 1 });
    await expect(page.getByText(/^Energy −0\.\d+ · drift/)).toBeInViewport();
    await press(page, "Milky Way");
    await press(page, "Find the Sun");
    await expectStarInSight(page);
    expect(await readout(page, "steps"), "reduced motion waits for Play").toBe(0);
  });
});

test("on a short screen a mouse reaches every preset and planet, and no card covers its star", async ({ page, open }) => {
  await page.setViewportSize({ width: 1024, height: 640 });
  await page.emulateMedia({ reducedMotion: "reduce" });
  await open("preset=milky-way&bodies=300");
  await press(page, "Find the Sun");
  await expectStarInSight(page);

  await page.setViewportSize({ width: 1093, height: 520 });
  for (const row of [".presets", ".stops"]) {
    expect(await page.locator(row).evaluate((row) => row.scrollWidth - row.clientWidth), `${row} hides none to its side`).toBe(0);
  }
  await press(page, "Earth");
  await expect(starCard(page)).toContainText(/Year1 yearRadius1 EarthMoons/);
});

test("Space pauses after a click on any control, and presses a button that was tabbed to", async ({ page, open }) => {
  await open("bodies=300&paused=1");
  const isPaused = () => page.getByRole("button", { name: "Play", exact: true }).isVisible();
  const controls = [page.getByRole("button", { name: "Settings", exact: true }), slider(page, "Gravity"), page.locator("#advanced summary"), page.getByRole("switch")];
  for (const control of controls) {
    await control.click();
    const before = await isPaused();
    await page.keyboard.press("Space");
    await expect.poll(isPaused).toBe(!before);
  }
  await expect(page.getByRole("switch")).toBeChecked();

  await page.getByRole("button", { name: "About Show the halo" }).focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  await expect(page.getByRole("switch")).not.toBeChecked();
  expect(await isPaused()).toBe(true);
});

test("a dragged halo travels in the link, and a typed count outlasts the scenario", async ({ page, open }) => {
  await open("bodies=300&paused=1");
  await expect(notice(page, "Every star pulls")).toBeVisible();
  await press(page, "Settings");
  await slider(page, "Halo strength").press("Home");
  await expect.poll(() => linkValue(page, "built-with")).toBe("halo-speed:175");
  await press(page, "Restart");
  await expect.poll(() => linkValue(page, "built-with"), "the user's own restart is in balance").toBeNull();

  await open("bodies=300&paused=1&halo-speed=0&built-with=halo-speed:175");
  await press(page, "Restart");
  await expect(page.getByText("set moving with Halo strength 175")).toBeVisible();
  await press(page, "Restart in balance");
  await expect.poll(() => linkValue(page, "built-with")).toBeNull();

  await entry(page, "Bodies").fill("432");
  await entry(page, "Bodies").press("Enter");
  await press(page, "Barred");
  await expect.poll(() => linkValue(page, "preset")).toBe("barred");
  await stepsPass(page);
  expect(await readout(page, "bodies")).toBe(432);
  await press(page, "Dash");
  await expect(notice(page, "Every star pulls"), "the hint leaves with its scene").toHaveCount(0, { timeout: 5000 });
});

test("a pasted link keeps the controls", async ({ page, open }) => {
  await open("scene=dash");
  await press(page, "Share");
  await page.getByRole("textbox", { name: "Link to open" }).fill("#scene=dash&level=redshift&ui=none");
  await press(page, "Open");
  await expect.poll(() => linkValue(page, "level")).toBe("redshift");
  await expect(page.getByRole("button", { name: "Share", exact: true })).toBeVisible();
});
