// Orbits on a phone with no WebGPU, by touch and by keyboard.

import { readFileSync } from "node:fs";

import { PNG } from "pngjs";

import { expectNoViolations } from "./sight.js";
import { PHONE, drop, expect, fingers, launchOptions, linkValue, litShare, notice, press, readout, running, saved, showsScene, stepsPass, test } from "./support.js";

test.use({ ...PHONE, isHeldToGpu: false, launchOptions: launchOptions({ webgpu: false }) });

const cardOf = (page) => page.getByRole("region", { name: "Chosen body" });
const fact = async (page, name) => cardOf(page).locator(`dt:text-is("${name}") + dd`).textContent();
const bodiesInLink = (page) => (linkValue(page, "system") ?? "").split(":").slice(1).map((body) => body.split(","));

/** The middle of the part that is left to the sky, once the view has come to rest there. */
async function middle(page) {
  let last;
  const place = async () => JSON.stringify([await page.locator(".clear-area").boundingBox(), await page.locator(".labels").innerHTML()]);
  await expect.poll(async () => last === (last = await place()), { intervals: [300] }).toBe(true);
  const { x, y, width, height } = await page.locator(".clear-area").boundingBox();
  return { x: x + width / 2, y: y + height / 2, pixelsPerAu: width / 4 };
}

async function table(page) {
  const panel = page.getByRole("button", { name: "Settings", exact: true });
  await panel.click();
  await page.locator("#own-data").evaluate((fold) => (fold.open = true));
  const text = String(await saved(page, () => press(page, "Save CSV")));
  await panel.click();
  return text;
}

test("a system is built by touch, measured, and shared to a fresh profile", async ({ page, open, browser }) => {
  await open("scene=orbits&preset=empty&paused=1&pace=400");
  const touch = await fingers(page);
  const tapAt = async (au) => {
    const { x, y, pixelsPerAu } = await middle(page);
    await page.touchscreen.tap(x + au * pixelsPerAu, y);
  };
  await expect(page.getByRole("group", { name: "What to add" })).toBeVisible();
  await tapAt(0);
  await expect(cardOf(page)).toContainText("Star 1");
  await tapAt(1);
  await expect(cardOf(page)).toContainText(/Planet 1, about Star 1.*Predicted/);

  // A drag from the empty sky aims a new body.
  await press(page, "Probe");
  const { x, y, pixelsPerAu } = await middle(page);
  await touch("touchStart", [{ id: 1, x: x - 1.5 * pixelsPerAu, y }]);
  for (const down of [15, 30, 40]) await touch("touchMove", [{ id: 1, x: x - 1.5 * pixelsPerAu, y: y + down }]);
  await touch("touchEnd");
  await expect(cardOf(page)).toContainText("Probe 1");
  expect(Number(await fact(page, "Eccentricity"))).toBeGreaterThan(0.3);
  await expect.poll(() => bodiesInLink(page).length).toBe(3);
  await press(page, "Undo");
  await expect.poll(() => bodiesInLink(page).length).toBe(2);
  await press(page, "Redo");
  await expect.poll(() => bodiesInLink(page).length).toBe(3);

  await tapAt(1);
  await expectNoViolations(page);
  await press(page, "Play");
  await expect(cardOf(page)).toContainText("Measured on its last lap");
  const years = parseFloat(await fact(page, "Period")) / 365.25;
  expect(years).toBeCloseTo(1, 1);
  expect(years ** 2 / parseFloat(await fact(page, "Semi-major axis")) ** 3).toBeCloseTo(1, 2);

  await press(page, "Pause");
  await press(page, "Share");
  const link = await page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
  await press(page, "Close");
  await press(page, "Restart");
  const friend = await (await browser.newContext(PHONE)).newPage();
  await friend.goto(link);
  await running(friend);
  const tables = [];
  for (const one of [page, friend]) {
    await expect.poll(() => readout(one, "time")).toBe(0);
    for (let step = 0; step < 5; step++) await press(one, "Single step");
    await expect.poll(() => readout(one, "steps")).toBe(5);
    tables.push(await table(one));
  }
  expect(tables[0]).toMatch(/^name,m \[Msun\].*\nStar 1,1,.*\nPlanet 1,.*\nProbe 1,0,/);
  expect(tables[1]).toBe(tables[0]);
  await friend.context().close();
});

test("the same can be done by keyboard alone", async ({ page, open }) => {
  await open("scene=orbits&preset=empty&pace=2000");
  const { keyboard } = page;
  const tabTo = async (target) => {
    await expect(target).toBeVisible();
    const handle = await target.elementHandle();
    for (let tabs = 0; tabs < 80 && !(await handle.evaluate((element) => element === document.activeElement)); tabs++) await keyboard.press("Tab");
    await expect(target).toBeFocused();
  };
  const enter = (name) => tabTo(page.getByRole("button", { name, exact: true })).then(() => keyboard.press("Enter"));
  const type = (name, text) => tabTo(page.getByRole("textbox", { name })).then(() => keyboard.type(`${text}\n`));

  await keyboard.press("n");
  await expect(cardOf(page)).toContainText("Star 1");
  await keyboard.press("n");
  await expect(cardOf(page)).toContainText("Planet 1");
  await enter("Edit");
  await type("Name", "<b>Io</b>");
  await type("Mass", "2 furlongs");
  await expect(page.getByRole("alert")).toContainText('Mass: "furlongs" is not a unit');
  await type("Semi-major axis", "598 391 483 km");
  await type("Eccentricity", "0,5");
  await expect(page.getByRole("textbox", { name: "Semi-major axis" })).toHaveValue("4 au");
  await expectNoViolations(page);
  await keyboard.press("Escape");
  await expect(cardOf(page)).toContainText(/<b>Io<\/b>, about Star 1.*Period8\.000 years.*Eccentricity0\.500.*Measured/);
  await keyboard.press("c");
  await expect(cardOf(page)).toContainText("Eccentricity0.000");
  await keyboard.press("Control+z");
  await expect(cardOf(page)).toContainText("Eccentricity0.500");

  await enter("Timer");
  await expect(page.getByRole("group", { name: "Stopwatch" })).toContainText("years");
  await enter("Settings");
  await tabTo(page.getByRole("combobox", { name: "Ruler to" }));
  await keyboard.press("ArrowDown");
  await expect(page.locator("#bodies")).toContainText(/The ruler reads [\d.]+ au/);
  await enter("Settings");
  await enter("Share");
  await expect(page.getByRole("textbox", { name: "Link", exact: true })).toHaveValue(/system=1,.*Io/);
});

test("the Solar System starts today, takes another date, runs backwards, and is pictured", async ({ page, open }) => {
  await page.clock.setFixedTime("2031-03-04T22:00Z");
  await open("scene=orbits");
  await expect.poll(() => linkValue(page, "date")).toBe("2031-03-04");
  await expect(page.locator(".labels")).toContainText("Earth");
  await press(page, "Pause");
  await press(page, "Settings");
  await page.getByLabel("Start", { exact: true }).fill("1986-02-09T12:00");
  await expect.poll(() => readout(page, "julian-date")).toBe(2446471);
  await expect(page.locator(".labels")).toContainText("Halley");
  await press(page, "Settings");
  await press(page, "Reverse");
  await press(page, "Play");
  await expect.poll(() => readout(page, "time")).toBeLessThan(-1);
  await press(page, "Share");
  expect(litShare(PNG.sync.read(await saved(page, () => press(page, "Save a PNG"))))).toBeGreaterThan(0.001);
});

test("the timeline goes back to before an edit", async ({ page, open }) => {
  await open("scene=orbits&preset=binary&body=Planet");
  await press(page, "Timeline");
  await stepsPass(page, 20);
  await press(page, "Delete");
  await expect.poll(() => readout(page, "bodies")).toBe(2);
  await page.getByRole("slider", { name: "Time", exact: true }).press("Home");
  await expect.poll(() => readout(page, "bodies")).toBe(3);
  await expect.poll(() => linkValue(page, "system")).toBeNull();
});

test("the galaxy offers Orbits for a small system, and Orbits the galaxy for a crowd", async ({ page, open }) => {
  await open("bodies=300&paused=1");
  await drop(page, "halley.csv", readFileSync("tests/sim/orbits/cases/halley.csv"));
  await expect(page.getByRole("dialog")).toContainText(/Softening309 m.*Time step[\d.]+ hours.*cannot be trusted/);
  await press(page, "Open in Orbits, which is exact");
  await showsScene(page, "orbits");
  await expect.poll(() => bodiesInLink(page).map(([name]) => name)).toEqual(["Sun", "Comet"]);
  await stepsPass(page);

  const ring = (count, mass) => Array.from({ length: count }, (_, row) => `${mass} ${Math.cos(row)} ${Math.sin(row)} ${-Math.sin(row)} ${Math.cos(row)}\n`).join("");
  await drop(page, "ring.txt", `1 0 0 0 0\n${ring(600, 0)}`);
  await press(page, "Run");
  await expect.poll(() => readout(page, "bodies")).toBe(601);
  await expect.poll(() => linkValue(page, "preset")).toBe("file");

  await drop(page, "crowd.txt", ring(300, 0.001));
  await expect(page.getByRole("alert")).toContainText("Orbits takes 2,000, 200 with mass");
  await press(page, "Run it in the galaxy");
  await showsScene(page, "galaxy");
  await expect.poll(() => readout(page, "bodies")).toBe(300);
});

test("a pace that no device can keep is reported, and a head-on fall ends in a message", async ({ page, open }) => {
  await open("scene=orbits&preset=earth-moon&pace=1e5");
  await expect(page.locator(".pace")).toContainText(/a second, of 270 years asked for/);
  await open("scene=orbits&preset=empty&units=nbody&pace=1&merge=0&system=1,0:A,1,0,0,0,0,0,0,0:B,1,0,1,0,0,0,0,0");
  await expect(notice(page, "A and B met head-on")).toBeVisible();
});
