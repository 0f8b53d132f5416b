// The 3D water, and things that float in 2D, under a finger.

import { expectNoViolations, extentOf, isWater } from "./sight.js";
import { expect, fingers, linkValue, press, readout, scenePixels, stepsPass, test } from "./support.js";

test.use({ bypassCSP: true, hasTouch: true, viewport: { width: 390, height: 560 } });

const middleOf = ({ x, y, width, height }) => ({ id: 0, x: x + width / 2, y: y + height / 2 });

async function boxAround(page, accepts, stray = 0.01) {
  let box;
  await expect.poll(async () => (box = extentOf(await scenePixels(page), accepts, stray)).width).toBeGreaterThan(10);
  return box;
}

test("a finger stirs the 3D water under it, and one beside the tank turns the view", async ({ page, open }) => {
  await open("scene=fluid&mode=liquid-3d&preset=still&particles=4000&view=speed&paused=1");
  const water = await boxAround(page, isWater);
  const touch = await fingers(page);
  const start = { ...middleOf(water), x: water.x + 0.15 * water.width };
  await touch("touchStart", [start]);
  for (let step = 1; step <= 5; step++) {
    await touch("touchMove", [{ ...start, x: start.x + 6 * step }]);
    await page.keyboard.press(".");
    await expect.poll(() => readout(page, "steps")).toBe(step);
  }
  await touch("touchEnd");
  // The speed view lightens from dark blue where the water moves. The tank's edges are grey.
  const stirred = middleOf(await boxAround(page, (red, green) => green > 80 && green > 2 * red));
  expect(Math.hypot(stirred.x - start.x - 20, stirred.y - start.y)).toBeLessThan(0.15 * water.width);
  await expect.poll(() => readout(page, "kinetic-energy")).toBeGreaterThan(1);
  expect(linkValue(page, "camera")).toBeNull();

  await touch("touchStart", [{ id: 0, x: 30, y: 370 }]);
  await touch("touchMove", [{ id: 0, x: 90, y: 370 }]);
  await touch("touchEnd");
  await expect.poll(() => linkValue(page, "camera")).not.toBeNull();

  await press(page, "Float");
  await page.touchscreen.tap(middleOf(water).x, middleOf(water).y);
  await expect.poll(() => linkValue(page, "solids")).toMatch(/^1o[\d,]+$/);
  await expectNoViolations(page);
});

for (const engine of ["gpu", "cpu"]) {
  test.describe(`on the ${engine}`, () => {
    test.use({ isHeldToGpu: engine === "gpu" });

    test("a boat floats, fills and sinks", { tag: engine === "gpu" ? "@long" : [] }, async ({ page, open }) => {
      await open(`scene=fluid&preset=boat&particles=3000&engine=${engine}&drag=3&brush=2&floats=1h450,600,450,440,180`);
      // On a slow machine, the offer of a smaller count would lie under the finger.
      await page.addStyleTag({ content: ".notice { display: none; }" });
      const isHull = (red, green, blue) => red > 150 && red > green && green > blue && red < 1.15 * blue;
      await stepsPass(page, 120);
      await press(page, "Pause");
      const [afloat, pool] = [await boxAround(page, isHull), await boxAround(page, isWater)];
      expect(afloat.y).toBeLessThan(pool.y);

      await press(page, "Play");
      const touch = await fingers(page);
      await touch("touchStart", [{ ...middleOf(afloat), y: afloat.y - 20 }]);
      await expect.poll(() => readout(page, "particles"), { intervals: [100] }).toBeGreaterThan(3600);
      await touch("touchEnd");
      await stepsPass(page, 240);
      await press(page, "Pause");
      const sunk = await boxAround(page, isHull);
      expect(sunk.y).toBeGreaterThan(pool.y);
      expect(pool.y + pool.height - sunk.y - sunk.height).toBeLessThan(15);
    });
  });
}

test("a float travels in the link, and dye takes the colour that is picked", async ({ page, open }) => {
  await open("scene=fluid&preset=still&particles=3000&paused=1");
  const water = await boxAround(page, isWater);
  await page.keyboard.press("-");
  await press(page, "Box");
  await page.touchscreen.tap(middleOf(water).x, water.y - 30);
  await expect.poll(() => linkValue(page, "floats")).toMatch(/^1b400,[\d,]+$/);
  await expectNoViolations(page);

  await press(page, "Dye");
  await page.getByLabel("Other").fill("#ff6000");
  await page.touchscreen.tap(water.x + 60, water.y + 15);
  const dyed = middleOf(await boxAround(page, (red, green, blue) => red > 2 * green && red > 3 * blue && red > 120));
  expect(Math.hypot(dyed.x - water.x - 60, dyed.y - water.y - 15)).toBeLessThan(6);
  await expect.poll(() => linkValue(page, "ink-colour")).toBe("ff6000");
  await expectNoViolations(page);
  await press(page, "Mint");
  await expect.poll(() => linkValue(page, "ink-colour")).toBeNull();
});
