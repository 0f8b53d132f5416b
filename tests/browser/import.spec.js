// The questions that a file of bodies may leave open.

import { expectNoViolations } from "./sight.js";
import { expect, notice, readout, test } from "./support.js";

test.use({ reducedMotion: "reduce" });

test("the import dialog asks for columns and units, and says what it skipped", async ({ page, open }) => {
  await open("bodies=300&paused=1&sofetning=5");
  await expect(notice(page, "sofetning")).toContainText("try softening");
  await page.getByRole("button", { name: "Settings", exact: true }).click();
  await page.locator('#own-data input[type="file"]').setInputFiles("tests/sim/galaxy/tables/mass-last.txt");
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("alert")).toContainText(/ambiguous.*Name its columns/);
  await expect(dialog).toContainText("1.5e11 0 0 2.98e4 5.97e24 planet.png");
  await expectNoViolations(page);

  const [columns, units] = ["Its columns", "Its units"].map((name) => dialog.getByRole("textbox", { name }));
  await columns.fill("x, y, vx, vy, m");
  await columns.press("Enter");
  await expect(dialog.getByRole("alert")).toContainText(/too large.*Give its units/);
  await expect(columns).toBeFocused();
  await units.fill("furlongs");
  await units.press("Enter");
  await expect(dialog.getByRole("alert")).toContainText('"furlongs" is not a known unit');
  await dialog.getByRole("button", { name: "m, m/s, kg" }).click();
  await expect(dialog).toContainText(/Skipped as titles or comments: line 6.*Bodies2.*Total mass1.00 M☉/);
  await expectNoViolations(page);

  await dialog.getByRole("button", { name: "Run", exact: true }).click();
  // The Earth's, in M☉ (km/s)².
  await expect.poll(() => readout(page, "energy")).toBeCloseTo(-0.001325, 5);

  await page.locator('#own-data input[type="file"]').setInputFiles("tests/sim/galaxy/tables/hash-names.csv");
  await expect(dialog.getByRole("status")).toContainText("lines 3, 4: skipped as a comment");
});
