// Which engine runs where there is WebGPU, and moving from one to the other.

import { faultyDriver, hardwareAdapter } from "./imitations.js";
import { LIGHT, drop, expect, linkValue, notice, press, readout, saved, stepsPass, test, word } from "./support.js";

const expectEngine = (page, engine) => expect.poll(() => word(page, "engine")).toBe(engine);

test.use({ isHeldToGpu: false, viewport: { width: 480, height: 360 } });

test("a software adapter gives way to the CPU, unless the link asks for it", async ({ page, open }) => {
  await open(LIGHT);
  await expect(notice(page, "Running on the CPU")).toContainText("software");
  await open("bodies=300&picture=plain&engine=gpu");
  await expectEngine(page, "gpu");
  await expect(notice(page, "CPU")).toHaveCount(0);
});

test("the panel changes the engine, a preset keeps it, and a saved run moves both ways", async ({ page, open }) => {
  await open("bodies=300&picture=plain&paused=1&engine=gpu");
  await press(page, "Settings");
  await page.getByText("Advanced", { exact: true }).click();
  for (const [index, engine] of ["cpu", "gpu"].entries()) {
    await press(page, "Single step");
    await expect.poll(() => readout(page, "steps")).toBe(index + 1);
    await press(page.locator("#panel"), "Saved runs");
    const file = await saved(page, () => press(page, "Download"));
    await press(page, "Close");
    const energy = await readout(page, "energy");

    await page.locator('select[name="engine"]').selectOption(engine);
    await expectEngine(page, engine);
    expect(await readout(page, "steps")).toBe(0);
    await drop(page, "run.freefall", file);
    await expect.poll(() => readout(page, "steps")).toBe(index + 1);
    await expect.poll(async () => (await readout(page, "energy")) / energy).toBeCloseTo(1, 2);
    await expectEngine(page, engine);
  }
  await page.locator('[name="preset"][value="plummer"]').click();
  await expect.poll(() => linkValue(page, "preset")).toBe("plummer");
  expect(linkValue(page, "engine")).toBe("gpu");
});

test("a scene that the GPU cannot run goes to the CPU, and the next one comes back", async ({ page, open, errors }) => {
  await page.addInitScript(hardwareAdapter);
  await page.addInitScript(faultyDriver, ["fluid/liquid/conjugate"]);
  await open(`scene=fluid&${LIGHT}`);
  await expect(notice(page, "Running on the CPU")).toContainText("cannot run the liquid's pressure solve");
  await expectEngine(page, "cpu");
  await stepsPass(page);
  await open("bodies=300&picture=plain");
  await expectEngine(page, "gpu");
  expect(errors.splice(0).filter((error) => !error.includes("was refused"))).toEqual([]);
});
