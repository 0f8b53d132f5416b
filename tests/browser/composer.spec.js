// Making a collision of one's own, throwing things into it, and measuring it.

import { PHONE, expect, fingers, linkValue, press, readout, running, saved, stepsPass, test } from "./support.js";

const composer = (page) => page.getByRole("dialog", { name: "Compose" });
const field = (within, name) => within.getByRole("textbox", { name, exact: true });
const tap = (within, name) => within.getByRole("button", { name, exact: true }).tap();

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function drag(page, from, by) {
  const touch = await fingers(page);
  await touch("touchStart", [from]);
  for (const share of [0.3, 0.7, 1]) await touch("touchMove", [{ x: from.x + share * by.x, y: from.y + share * by.y }]);
  await touch("touchEnd");
}

async function type(within, name, text) {
  await field(within, name).fill(text);
  await field(within, name).blur();
}

async function startingBodies(page, link) {
  await page.goto("about:blank");
  await page.goto(`${link}&paused=1`);
  await running(page);
  await page.getByRole("button", { name: "Settings" }).click();
  await page.getByText("Your own data").click();
  // Without the forces, which depend on the engine.
  return String(await saved(page, () => press(page, "Save CSV"))).replace(/(,[^,\n]*){4}$/gm, "");
}

test.describe("on a phone", () => {
  test.use(PHONE);

  test("two discs and a dwarf are composed by touch, run, and shared to a fresh profile", async ({ page, open, browser }) => {
    await open("bodies=1000");
    await tap(page, "Settings");
    await tap(page, "Compose");
    const sheet = composer(page);
    await tap(sheet, "+ Disc");
    await tap(sheet, "+ Dwarf");
    await expect(sheet.locator(".roster button")).toHaveText(["Disc 1", "Disc 2", "Dwarf 3"]);

    const motion = () => Promise.all(["x", "y", "vx", "vy"].map(async (name) => Number(await sheet.locator(`.entry[aria-label="${name}"]`).inputValue())));
    const [disc, path] = [sheet.locator(".body.member-1"), () => sheet.locator(".track.member-1").getAttribute("d")];
    await page.touchscreen.tap(...Object.values(await middleOf(disc)));
    await expect(sheet.getByRole("button", { name: "Disc 2" })).toHaveAttribute("aria-pressed", "true");
    const [first, firstPath] = [await motion(), await path()];
    await drag(page, await middleOf(disc), { x: 10, y: 40 });
    const placed = await motion();
    expect([placed[0] > first[0], placed[1] < first[1] - 5, placed.slice(2)]).toEqual([true, true, first.slice(2)]);
    expect(await path()).not.toBe(firstPath);
    await drag(page, await middleOf(sheet.locator(".handle")), { x: 0, y: -25 });
    const aimed = await motion();
    expect([aimed.slice(0, 2), aimed[3] > placed[3] + 30]).toEqual([placed.slice(0, 2), true]);

    await tap(sheet, "Undo");
    await expect.poll(motion).toEqual(placed);
    await tap(sheet, "Close");
    await tap(page, "Compose");
    await tap(sheet, "Redo");
    await expect.poll(motion).toEqual(aimed);

    await tap(sheet, "Run");
    await expect.poll(() => linkValue(page, "members")).toMatch(/^v:1,disc,disc,.*,dwarf,/);
    await running(page);
    await stepsPass(page);
    await expect.poll(() => readout(page, "separation")).toBeGreaterThan(0);
    await tap(page, "Share");
    const link = await field(page, "Link").inputValue();
    const [own, fresh] = [await startingBodies(page, link), await browser.newPage()];
    expect(own.split("\n")).toHaveLength(1002);
    expect(await startingBodies(fresh, `${link}&engine=cpu`)).toBe(own);
    await fresh.close();
  });

  test.describe(() => {
    test.use({ isHeldToGpu: false });

    for (const engine of ["gpu", "cpu"]) {
      test(`a black hole is thrown in on the ${engine}, booked, and taken back`, { tag: engine === "gpu" ? "@long" : [] }, async ({ page, open }) => {
        await open(`bodies=1000&picture=plain&engine=${engine}`);
        await stepsPass(page, 5);
        await tap(page, "Settings");
        await tap(page, "Throw something in");
        const fling = async () => {
          const from = { x: 60, y: 300 };
          // The closing panel carries a notice past that place.
          await page.locator(".aiming").tap({ position: from, trial: true });
          await drag(page, from, { x: 90, y: 10 });
          await expect.poll(() => readout(page, "bodies")).toBe(1001);
        };
        await fling();
        await stepsPass(page, 70);
        await tap(page, "Pause");
        await expect.poll(() => linkValue(page, "thrown")).toMatch(/^v:1,black-hole,x:-/);
        expect(Math.abs(await readout(page, "energy-thrown"))).toBeGreaterThan(0.005);
        expect(Math.abs(await readout(page, "energy-drift"))).toBeLessThan(0.005);

        await page.getByRole("button", { name: "Timeline" }).tap();
        await page.getByRole("slider", { name: "Time", exact: true }).press("Home");
        await expect.poll(() => readout(page, "bodies")).toBe(1000);
        await expect.poll(() => linkValue(page, "thrown")).toBeNull();

        const steps = await readout(page, "steps");
        await fling();
        await tap(page, "Pause");
        await tap(page, "Take the last throw back");
        await expect.poll(() => readout(page, "bodies")).toBe(1000);
        expect([await readout(page, "steps"), await readout(page, "energy-thrown")]).toEqual([steps, 0]);

        await fling();
        await tap(page, "Restart");
        await expect.poll(() => readout(page, "bodies")).toBe(1000);
      });
    }
  });
});

test("a preset opens in the composer, takes a typed orbit, and refuses what is past a limit", async ({ page, open }) => {
  await page.setViewportSize({ width: 1000, height: 560 });
  await open("preset=antennae&bodies=1000&friction=0&paused=1");
  await press(page, "Compose");
  const sheet = composer(page);
  await type(sheet, "Pericentre", "22,5");
  await type(sheet, "Eccentricity", "1");
  await expect(sheet.locator(".outlook")).toHaveText(/^2 passes 22\.[456] kpc from 1/);
  await type(sheet, "Mass", "1e20");
  await expect(sheet.getByRole("alert")).toContainText("outside the limits");
  await expect(field(sheet, "Mass")).toHaveValue("6e10");
  for (let member = 3; member <= 9; member++) await press(sheet, "+ Star cluster");
  await expect(sheet.getByRole("alert")).toContainText("room for 8");
  for (let member = 8; member > 2; member--) await page.keyboard.press("Control+z");
  await expect(sheet.locator(".roster button")).toHaveCount(2);
});

test("a merger is measured, member by member", async ({ page, open }) => {
  await page.setViewportSize({ width: 1000, height: 560 });
  await open("members=disc,disc,mass:1e10,x:60,tilt:70,vz:300&bodies=4000&colour=line-of-sight&paused=1");
  await expect.poll(() => readout(page, "separation")).toBeCloseTo(60, 0);
  expect((await readout(page, "bound-mass-2")) / 1e10).toBeCloseTo(1, 1);
  await expect(page.getByText("Receding at 175 km/s")).toBeVisible();

  const points = async (id, series) => {
    const rows = String(await saved(page, () => press(page.locator(id), "CSV"))).split("\n");
    return rows.filter((row) => row.startsWith(`"${series}"`)).map((row) => Number(row.split(",")[2]));
  };
  const haloSpeed = async () => Math.max(...(await points("#rotation-chart", "Halo")));
  expect(await haloSpeed()).toBeGreaterThan(150);
  await page.getByRole("combobox", { name: "Member" }).selectOption("Disc 2");
  await expect.poll(haloSpeed).toBeLessThan(115);
  expect(await haloSpeed()).toBeGreaterThan(95);
  await page.getByText("Surface density").click();
  const density = await points("#density-chart", "Stars and gas");
  expect(density[1]).toBeGreaterThan(density[12] + 1);
});
