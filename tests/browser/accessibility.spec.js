import { expectNoViolations } from "./sight.js";
import { expect, linkValue, test } from "./support.js";

test.use({ reducedMotion: "reduce" });

test("axe-core finds nothing in any scene, with panels and dialogs open or closed", async ({ page, open }) => {
  await open("bodies=300&paused=1");
  for (const scene of await page.locator('button[name="scene"]').evaluateAll((tabs) => tabs.map((tab) => tab.value))) {
    await open(`scene=${scene}&bodies=300&particles=2000&star=1&paused=${Number(scene !== "dash")}`);
    await expect(page.locator(`[data-scene="${scene}"] [data-readout="steps"][data-value]`)).toBeAttached();
    await expectNoViolations(page);
    const settings = page.getByRole("button", { name: "Settings", exact: true });
    if (await settings.isVisible()) {
      await settings.click();
      await expect(page.locator("#advanced")).toBeAttached();
      await page.locator("details").evaluateAll((all) => all.forEach((one) => (one.open = true)));
      await expectNoViolations(page);
      await settings.click();
    }
    for (const name of ["Share", "Help, lessons and install"]) {
      await page.getByRole("button", { name, exact: true }).click();
      await expect(page.getByRole("dialog")).toBeVisible();
      await expectNoViolations(page);
      await page.keyboard.press("Escape");
    }
  }
  await open("preset=antennae&bodies=300&paused=1");
  for (const way of [["Settings", "Compose"], ["Throw something in"], ["Share", "Render a film"]]) {
    for (const name of way) await page.getByRole("button", { name, exact: true }).click();
    await expect(page.locator(".composer, .throw-card, .film")).toBeVisible();
    await expectNoViolations(page);
    await page.keyboard.press("Escape");
  }
  await page.evaluate(() => (location.hash = "lesson=dam-break"));
  await expect(page.getByRole("region", { name: "Lesson" })).toBeVisible();
  await expectNoViolations(page);
});

test("a first visit gets one line, ? opens help, and sliders speak their units", async ({ page, open }) => {
  await open("bodies=300&paused=1");
  const welcome = page.getByRole("status").filter({ hasText: "Every star pulls" });
  await expect(welcome).toBeVisible();
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("arrow keys");
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Settings", exact: true }).press("Enter");
  const slider = page.getByRole("slider", { name: "Halo strength" });
  await slider.press("End");
  await expect(slider).toHaveAttribute("aria-valuetext", "350 km/s");
  await expect.poll(() => linkValue(page, "halo-speed")).toBe("350");
  await page.reload();
  await expect(page.locator('[data-readout="steps"][data-value]')).toBeAttached();
  expect(await welcome.count()).toBe(0);
});
