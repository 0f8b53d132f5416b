// Measurements, and the user's own files.

import { drop, expect, press, readout, saved, stepsPass, test } from "./support.js";

test("turning the halo off changes the measured rotation curve, beside the pinned one", async ({ page, open }) => {
  await open("preset=milky-way&bodies=3000&paused=1");
  await press(page, "Settings");
  const chart = page.locator("#rotation-chart");
  const speedsFrom10Kpc = async () => {
    const rows = String(await saved(page, () => press(chart, "CSV"))).trim().split("\n").map((row) => row.split(","));
    expect(rows[0].join()).toContain('"Radius, kpc","Speed, km/s"');
    const mean = (name) => {
      const points = rows.filter(([series, radius]) => series === `"${name}"` && radius > 10);
      return points.reduce((sum, point) => sum + Number(point[2]), 0) / points.length;
    };
    return { measured: mean("Measured"), pinned: mean("Pinned") };
  };
  await expect.poll(async () => (await speedsFrom10Kpc()).measured).toBeGreaterThan(205);
  await expect(chart).toContainText("Eilers");
  await press(chart, "Pin");
  await page.locator("#advanced summary").click();
  await page.locator('select[name="halo"]').selectOption("none");
  await expect.poll(async () => (await speedsFrom10Kpc()).measured).toBeLessThan(165);
  expect((await speedsFrom10Kpc()).pinned).toBeGreaterThan(205);
  await chart.locator("svg").press("ArrowRight");
  await expect(chart).toContainText(/Measured: 1\d\d at 1[01]\./);

  const colour = (name) => chart.locator(`path.${name}`).evaluate((path) => getComputedStyle(path).stroke);
  expect(await colour("pinned")).not.toBe(await colour("series-0"));
  await press(page, "Antennae");
  await expect(chart).toContainText("Pinned from Milky Way");
  await expect(chart.locator("path.series-3"), "the haloes' line").toHaveAttribute("d", /L/);
  const [download] = await Promise.all([page.waitForEvent("download"), press(chart, "CSV")]);
  expect(download.suggestedFilename()).toBe("freefall-rotation-curve.csv");
});

test("a table is understood before it runs, and a bad one leaves the scene alone", { tag: "@any-engine" }, async ({ page, open }) => {
  await open("bodies=300");
  await stepsPass(page);
  await drop(page, "<b>bad.csv", "m;x;y;vx;vy\n1;0;0;0;0\n1;zero;0;0;0\n");
  await expect(page.getByRole("dialog")).toContainText("<b>bad.csv");
  await expect(page.getByRole("alert")).toContainText('line 3, column 2: "zero" is not a number');
  expect(await readout(page, "bodies")).toBe(300);
  await press(page, "Close");

  await press(page, "Settings");
  const binary = "My binary\nX;Y;VX;VY;Mass\n0,5;0;0;0,5;1\n-0,5;0;0;-0,5;1\n";
  await page.locator('#own-data input[type="file"]').setInputFiles({ name: "binary.csv", mimeType: "text/csv", buffer: Buffer.from(binary) });
  await expect(page.getByRole("dialog")).toContainText(/semicolons, with decimal commas.*x y vx vy m.*Bodies2/);
  await press(page, "Run");
  await expect.poll(() => readout(page, "energy")).toBeCloseTo(-0.75, 3);
  await page.locator("#own-data summary").click();
  expect(String(await saved(page, () => press(page, "Save CSV")))).toMatch(/^id,kind,m,x.*\n0,star,1\.0,.*\n1,star,1\.0,/);
  expect((await saved(page, () => press(page, "Save Tipsy"))).length).toBe(32 + 2 * 44);
  await press(page, "Share");
  await expect(page.getByRole("dialog")).toContainText("does not carry your loaded file");
});

test("a large table is read with progress, between frames", { tag: "@any-engine" }, async ({ page, open }) => {
  await open("bodies=300&paused=1");
  // The browser gives no frames while a software GPU compiles the first picture's shaders.
  await page.screenshot();
  const shares = await page.evaluate(async () => {
    const rows = Array.from({ length: 1000 }, (_, row) => `1,${row}.25,0.5,0.75,1.5,2.5,3.5\n`).join("");
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([...Array(1000).fill(rows), "the end\n"], "million.csv"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    const seen = new Set();
    while (!document.querySelector('dialog [role="alert"]')) {
      await new Promise(requestAnimationFrame);
      seen.add(document.querySelector("dialog progress")?.value);
    }
    return seen.size;
  });
  expect(shares).toBeGreaterThan(10);
  await expect(page.getByRole("alert")).toContainText("line 1000001");
});
