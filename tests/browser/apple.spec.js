// What Safari does otherwise, imitated in Chromium.

import { press, PHONE, expect, level, notice, pixels, test } from "./support.js";

test("on a Mac, Install names the Dock", async ({ page, open }) => {
  await page.addInitScript(() => (navigator.standalone = false));
  await open("scene=dash");
  await press(page, "Help, lessons and install");
  await press(page, "Install");
  await expect(notice(page, "Add to Dock")).toBeVisible();
});

test.describe("on an iPad", () => {
  test.use({ ...PHONE, viewport: { width: 400, height: 600 } });

  test("gravity follows the sensors' own idea of upright", async ({ page, open }) => {
    await page.addInitScript(() => {
      Object.defineProperty(window, "orientation", { value: 0 });
      Object.defineProperty(ScreenOrientation.prototype, "angle", { value: 90 });
      setInterval(() => dispatchEvent(new DeviceOrientationEvent("deviceorientation", { beta: 0, gamma: 90 })), 100);
    });
    await open("scene=fluid&preset=still&particles=600&height=1.2");
    await press(page, "Tilt");
    const blueOnTheRight = async () => level(await pixels(page), 340, 200, 10, 2) - level(await pixels(page), 60, 200, 10, 2);
    await expect.poll(blueOnTheRight).toBeGreaterThan(50);
  });
});
