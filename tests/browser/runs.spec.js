// Whole runs: the timeline, reloads, the shelf and .freefall files.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";

import { clearArea, expectNoViolations } from "./sight.js";
import { panic, refreshes, spyOn } from "./spy.js";
import { drop, expect, linkValue, litShare, notice, pixels, press, readout, running, saved, stepsPass, test } from "./support.js";

const MERGER = "preset=antennae&bodies=300&dt=3&speed=8&picture=plain";
const BINARY = "x,y,vx,vy,m\n0.5,0,0,0.7,1\n-0.5,0,0,-0.7,1\n";
const LEDGER = ["steps", "time", "energy", "energy-drift", "energy-cooling", "energy-friction", "stars-formed"];

/** `cargo test` has built it. */
const freefall = (link, ...options) => JSON.parse(execFileSync("target/debug/freefall", ["run", `${link}&engine=gpu`, ...options], { stdio: "pipe" }));
const slider = (page) => page.getByRole("slider", { name: "Time", exact: true });

/** As the system hands a file to the installed app. */
const launch = (page, name, bytes) =>
  page.evaluate(([name, bytes]) => window.launchWith({ files: [{ getFile: async () => new File([Uint8Array.from(bytes)], name) }] }), [name, [...bytes]]);

async function pause(page) {
  await press(page, "Pause");
  await refreshes(page, 3);
}

/** Of a paused run, once its last measurement has arrived. */
async function ledger(page) {
  const read = () => Promise.all(LEDGER.map((key) => readout(page, key)));
  let last;
  await expect.poll(async () => String(last) === String((last = await read())), { intervals: [1000] }).toBe(true);
  return last;
}

/** What each run on the shelf is, and the start of its file. Newest first. */
const stored = (page) =>
  page.evaluate(async () => {
    const runs = await (await import(window.freefallShell.assetUrl("shelf.js"))).list();
    return Promise.all(runs.map(async ({ detail, file }) => `${detail} ${await file.slice(0, 400).text()}`));
  });

async function pauseAndAwaitSave(page) {
  await expect.poll(() => readout(page, "steps")).toBeGreaterThan(120);
  await pause(page);
  const figures = await ledger(page);
  const time = await page.locator('[data-readout="time"]').textContent();
  await expect.poll(async () => (await stored(page)).some((run) => run.includes(time) && run.includes("paused=1"))).toBe(true);
  return figures;
}

async function expectToContinue(page, figures) {
  await press(notice(page, "Your last run was kept"), "Continue");
  await expect.poll(() => readout(page, "time")).toBe(figures[1]);
  expect(await ledger(page)).toEqual(figures);
}

test.use({ viewport: { width: 480, height: 360 } });

test("a merger goes on after a reload, a crash and a lost device, at the same time and with the same ledger", async ({ page, open, errors }) => {
  await spyOn(page);
  await open(MERGER);
  const figures = await pauseAndAwaitSave(page);
  await page.reload();
  await expectToContinue(page, figures);

  await panic(page);
  await expect(notice(page, "hit an error")).toBeVisible();
  await expectToContinue(page, figures);
  expect(errors.splice(0).filter((error) => !error.includes("unreachable"))).toEqual([expect.stringContaining("panicked")]);

  await expect(page.locator(".scrubber path")).toHaveAttribute("d", /M/);
  await page.evaluate(() => window.spy.device.destroy());
  await expect(notice(page, "started again")).toBeVisible();
  await expectToContinue(page, figures);
});

test("so does a loaded file, and a second tab takes nothing from the first", { tag: "@any-engine" }, async ({ page, open, context }) => {
  test.slow();
  await open("bodies=300&paused=1");
  await drop(page, "binary.csv", BINARY);
  await press(page, "Run");
  await expect.poll(() => linkValue(page, "preset")).toBe("file");
  await page.locator('select[name="picture"]').selectOption("plain", { force: true });
  await page.getByRole("slider", { name: "Speed" }).press("End");
  const figures = await pauseAndAwaitSave(page);

  const other = await context.newPage();
  await other.goto(page.url().replace(/#.*/, `#${MERGER}`));
  await running(other);
  await pauseAndAwaitSave(other);
  expect(await stored(other)).toHaveLength(2);
  await other.close();

  await page.reload();
  await expectToContinue(page, figures);
  await press(page, "Single step");
  await expect.poll(() => readout(page, "steps")).toBe(figures[0] + 1);
  await press(page, "Restart");
  await expect.poll(() => readout(page, "steps"), "the file itself is not here").toBe(figures[0]);
});

test("runs pass between the page and the command line, and a bad file leaves the scene alone", async ({ page, open }, info) => {
  const [there, back] = ["there", "back"].map((name) => info.outputPath(`${name}.freefall`));
  await page.addInitScript(() => Object.defineProperty(window, "launchQueue", { value: { setConsumer: (consumer) => (window.launchWith = consumer) } }));
  await open("scene=dash");
  const runs = [["scene=fluid&preset=fountain&particles=600", "particles", launch], ["preset=antennae&bodies=1300&picture=plain", "energy", drop]];
  for (const [link, figure, hand] of runs) {
    const sent = freefall(`${link}&paused=1`, "--steps", "11", "--save", there);
    await hand(page, "a run", readFileSync(there));
    await expect.poll(async () => (await readout(page, figure)) / sent[figure]).toBeCloseTo(1, 4);
    expect([await readout(page, "steps"), await readout(page, "time")]).toEqual([11, sent.time]);

    await press(page, "Single step");
    await expect.poll(() => readout(page, "steps")).toBe(12);
    await press(page, "Settings");
    await press(page.locator("#panel"), "Saved runs");
    writeFileSync(back, await saved(page, () => press(page, "Download")));
    await press(page, "Close");
    await press(page, "Settings");
    const [returned, unbroken] = [freefall("", "--load", back, "--steps", "3"), freefall(link, "--steps", "15")];
    expect(returned.steps).toBe(15);
    expect(returned[figure] / unbroken[figure]).toBeCloseTo(1, 3);
  }
  await drop(page, "cut.freefall", readFileSync(there).subarray(0, 9000));
  await expect(page.getByRole("alert")).toContainText("cut.freefall: it is cut off");
  expect(await readout(page, "steps")).toBe(12);
});

test("the timeline rewinds by key and by pointer, the ledger follows a changed halo, and a mark outlasts a restart", { tag: "@any-engine" }, async ({ page, open }) => {
  await open("bodies=300&speed=8&picture=plain");
  await press(page, "Timeline");
  await clearArea(page);
  await expect(page.locator(".scrubber path")).toHaveAttribute("d", /M.*M/);
  await stepsPass(page, 10);
  await pause(page);
  const present = await ledger(page);
  await press(page, "Mark this moment");

  await slider(page).press("Home");
  await expect.poll(() => readout(page, "steps")).toBeLessThan(present[0] - 120);
  await slider(page).press("End");
  await expect.poll(() => readout(page, "steps"), "the way forward is still there").toBe(present[0]);
  expect(await ledger(page)).toEqual(present);
  await slider(page).press("ArrowLeft");
  await expect.poll(() => readout(page, "steps")).toBeLessThan(present[0]);
  await slider(page).click({ position: { x: 4, y: 20 } });
  await expect.poll(() => readout(page, "steps")).toBe(Number(await slider(page).getAttribute("min")));
  const past = await readout(page, "steps");

  await press(page, "Settings");
  await page.getByRole("slider", { name: "Halo strength" }).press("Home");
  await press(page, "Settings");
  await press(page, "Single step");
  await expect(slider(page), "the old future is gone").toHaveAttribute("max", String(past + 1));
  await expect.poll(async () => Math.abs(await readout(page, "energy-knobs"))).toBeGreaterThan(0.1);
  expect(Math.abs(await readout(page, "energy-drift"))).toBeLessThan(5e-3);
  await expectNoViolations(page);

  await press(page, "Restart");
  await expect.poll(() => readout(page, "steps")).toBe(0);
  await page.getByRole("button", { name: /^Spiral at/ }).click();
  await expect.poll(() => readout(page, "steps")).toBe(present[0]);
  expect(await ledger(page)).toEqual(present);
  await expect.poll(() => linkValue(page, "halo-speed")).toBeNull();
});

test("the shelf keeps a named run with its picture, and says so only when it has", { tag: "@any-engine" }, async ({ page, open }) => {
  await open("scene=fluid&preset=still&particles=600&paused=1");
  await press(page, "Single step");
  await press(page, "Timeline");
  await press(page.getByRole("region", { name: "Timeline" }), "Saved runs");
  const sheet = page.getByRole("dialog");
  await sheet.getByRole("textbox").fill("<b>Calm");
  await press(sheet, "Save");
  await expect(notice(page, "Saved as “<b>Calm”")).toBeVisible();
  await sheet.locator("canvas").scrollIntoViewIfNeeded();
  await expect.poll(async () => litShare(await pixels(page, { clip: await sheet.locator("canvas").boundingBox() }))).toBeGreaterThan(0.1);
  await expectNoViolations(page);
  await sheet.getByRole("button", { name: "Delete" }).dblclick();
  await press(sheet, "Undo");

  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await press(sheet, "Save");
  await expect(sheet.getByRole("alert")).toContainText("not saved: the browser's storage is full");
  await expect(notice(page, "Saved as")).toHaveCount(0);
  await press(sheet, "Close");

  await open("bodies=300&paused=1");
  await press(page.getByRole("region", { name: "Timeline" }), "Saved runs");
  await sheet.getByRole("button", { name: /Calm/ }).click();
  await expect.poll(() => linkValue(page, "preset")).toBe("still");
  await expect.poll(() => readout(page, "steps")).toBe(1);
  await press(page.getByRole("region", { name: "Timeline" }), "Saved runs");
  await press(sheet, "Delete");
  await press(sheet, "Close");
  await expect.poll(() => stored(page)).toEqual([]);
});
