import { isWater } from "./sight.js";
import { PHONE, expect, fingers, linkValue, pixels, readout, running, stepsPass, test } from "./support.js";

const STILL = "scene=fluid&preset=still&particles=6000&paused=1";
const isStone = (red, _green, blue) => red > 50 && blue < 1.5 * red;

/** The CSS pixels at which the picture's colour passes `accepts`. */
async function where(page, accepts) {
  const { width, height, data } = await pixels(page);
  const density = width / page.viewportSize().width;
  const found = [];
  for (let index = 0; index < width * height; index++) {
    if (accepts(data[4 * index], data[4 * index + 1], data[4 * index + 2])) {
      found.push({ x: ((index % width) + 0.5) / density, y: (Math.floor(index / width) + 0.5) / density });
    }
  }
  return found;
}

const near = (points, spot, radius) => points.filter(({ x, y }) => Math.hypot(x - spot.x, y - spot.y) < radius);

function centre(points) {
  const mean = (axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return { x: mean("x"), y: mean("y") };
}

async function centreOfWater(page) {
  await expect.poll(async () => (await where(page, isWater)).length).toBeGreaterThan(5000);
  return centre(await where(page, isWater));
}

for (const deviceScaleFactor of [1, 3]) {
  test.describe(`at DPR ${deviceScaleFactor}`, () => {
    test.use({ viewport: { width: 390, height: 500 }, hasTouch: true, deviceScaleFactor });

    test("the mouse and two fingers act exactly under themselves", { tag: deviceScaleFactor === 1 ? "@long" : [] }, async ({ page, open }) => {
      const tools = [
        { tool: "wall", leaves: isStone, within: 0.5 },
        // A hole's edge is only as fine as the particles, which lie 3 px apart.
        { tool: "drain", leaves: (_red, _green, blue) => blue < 70, within: 1.5 },
      ];
      for (const { tool, leaves, within } of tools) {
        await open(`${STILL}&tool=${tool}&brush=${tool === "wall" ? 3 : 1.2}`);
        await page.reload();
        await running(page);
        const water = await centreOfWater(page);
        const spots = [[-120, 9], [3, -11], [110, 14]].map(([x, y], id) => ({ id, x: Math.round(water.x + x), y: Math.round(water.y + y) }));

        const touch = await fingers(page);
        await touch("touchStart", spots.slice(1));
        await touch("touchEnd");
        if (tool === "drain") await singleStep(page);
        await page.mouse.click(spots[0].x, spots[0].y);
        if (tool === "drain") await singleStep(page);

        await expect(async () => {
          const marked = await where(page, leaves);
          for (const spot of spots) {
            const mark = centre(near(marked, spot, 32));
            const miss = Math.hypot(mark.x - spot.x, mark.y - spot.y);
            expect(miss).toBeLessThan(within);
            console.log(`${tool} at DPR ${deviceScaleFactor}: ${miss.toFixed(2)} px off (limit ${within})`);
          }
        }).toPass();
      }
    });
  });
}

async function singleStep(page) {
  const before = await readout(page, "steps");
  await page.keyboard.press(".");
  await expect.poll(() => readout(page, "steps")).toBe(before + 1);
}

test("a drawn wall travels in the link, and can be undone", { tag: "@any-engine" }, async ({ page, open }) => {
  await open(STILL);
  await page.getByRole("button", { name: "Wall", exact: true }).click();
  // Between the notices at the top and those at the bottom.
  await page.mouse.move(300, 180);
  await page.mouse.down();
  await page.mouse.move(420, 200, { steps: 4 });
  await page.mouse.up();
  // One straight piece. The address may show it half drawn at first.
  const span = () => linkValue(page, "walls")?.match(/^1w\d+,(\d+),\d+,(\d+),\d+$/) ?? [];
  await expect.poll(() => span()[2] - span()[1]).toBeGreaterThan(275);
  const first = linkValue(page, "walls");

  await page.reload();
  await running(page);
  await expect.poll(async () => near(await where(page, isStone), { x: 360, y: 190 }, 2).length).toBeGreaterThan(0);

  // By keyboard alone: a plughole, and then undo.
  for (const key of ["0", "ArrowUp", "x"]) await page.keyboard.press(key);
  await expect.poll(() => linkValue(page, "walls")).toMatch(/d\d+,\d+,\d+$/);
  await page.keyboard.press("Control+z");
  await expect.poll(() => linkValue(page, "walls")).toBe(first);

  await page.getByRole("button", { name: "Settings" }).click();
  await page.getByRole("button", { name: "Clear walls" }).click();
  await expect.poll(() => linkValue(page, "walls")).toBeNull();
  await page.getByRole("button", { name: "Undo" }).click();
  await expect.poll(() => linkValue(page, "walls")).toBe(first);
});

test("a drawing and its undo outlast the run, and the link leaves out the tool", { tag: "@any-engine" }, async ({ page, open }) => {
  await open(`${STILL}&tool=sink`);
  const marks = () => linkValue(page, "walls")?.replace(/[^a-z]/g, "") ?? "";
  await page.mouse.click(300, 190);
  await page.getByRole("button", { name: "Tap", exact: true }).click();
  await page.mouse.click(400, 190);
  await expect.poll(marks).toBe("ds");
  expect(linkValue(page, "tool")).toBeNull();
  const drawn = ["walls", "ceiling"].map((key) => linkValue(page, key));
  expect(drawn[1]).not.toBeNull();

  await page.getByRole("button", { name: "Settings" }).click();
  await page.locator('[name="preset"][value="still"]').click();
  await expect.poll(() => linkValue(page, "paused")).toBeNull();
  expect(marks()).toBe("ds");
  await page.locator('[name="mode"][value="sparks"]').click();
  await expect.poll(() => linkValue(page, "preset")).toBe("sparks");
  await page.locator('[name="mode"][value="liquid"]').click();
  await expect.poll(() => linkValue(page, "preset")).toBe("still");
  await page.getByRole("button", { name: "Pause" }).click();
  await page.getByRole("button", { name: "Restart", exact: true }).click();
  await expect.poll(() => readout(page, "steps")).toBe(0);
  expect(["walls", "ceiling"].map((key) => linkValue(page, key))).toEqual(drawn);

  await page.getByRole("button", { name: "Undo" }).click();
  await expect.poll(marks).toBe("d");
});

test("the dam break draws its chart, and every view and the sparks run", async ({ page, open }) => {
  await open("scene=fluid&preset=dam-break&particles=1500");
  await page.getByRole("button", { name: "Settings" }).click();
  const pieces = async (series) => (await page.locator(`#dam-chart path.series-${series}`).getAttribute("d")).split(/[ML]/).length - 1;
  expect(await pieces(1)).toBe(15);
  await expect.poll(() => pieces(0)).toBeGreaterThan(20);

  for (const view of ["particles", "speed", "pressure"]) {
    await page.locator('[name="view"]').selectOption(view);
    await stepsPass(page);
  }

  await page.locator('[name="mode"][value="sparks"]').click();
  await expect.poll(() => readout(page, "particles")).toBe(4500);
  await expect.poll(() => linkValue(page, "preset")).toBe("sparks");
  await stepsPass(page);
});

test("the dial turns gravity, by drag and by key", async ({ page, open }) => {
  await open("scene=fluid&mode=sparks&particles=500&paused=1");
  await page.getByRole("button", { name: "Settings" }).click();
  await page.locator(".dial").click({ position: { x: 52, y: 28 } });
  await expect.poll(() => linkValue(page, "tilt")).toBe("90");
  await page.getByRole("slider", { name: "Direction of gravity" }).press("ArrowLeft");
  await expect.poll(() => linkValue(page, "tilt")).toBe("85");
  expect(await readout(page, "particles")).toBe(500);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a finger draws the sparks in with Pull", async ({ page, open }) => {
    await open("scene=fluid&preset=sparks&particles=2000&gravity=0&push=1e6");
    const spot = { id: 0, x: 195, y: 330 };
    const isSpark = (red, _green, blue) => blue > 110 && blue > red;
    await page.getByRole("button", { name: "Pull" }).tap();
    await (await fingers(page))("touchStart", [spot]);
    // A push would empty this circle.
    await stepsPass(page, 120);
    expect(near(await where(page, isSpark), spot, 40).length).toBeGreaterThan(1500);
  });

  test("gravity follows the tilt once allowed, and turning the phone loses nothing", { tag: "@any-engine" }, async ({ page, open }) => {
    // As on iOS, where only a tap may ask. The first answer is no.
    await page.addInitScript(() => {
      const answers = ["denied", "granted"];
      DeviceOrientationEvent.requestPermission = async () => (navigator.userActivation.isActive ? answers.shift() : "denied");
    });
    await open("scene=fluid&preset=still&particles=600");
    const level = await centreOfWater(page);
    const tilt = page.getByRole("button", { name: "Tilt" });
    await tilt.tap();
    await expect(page.getByRole("status").filter({ hasText: "did not allow" })).toBeVisible();
    await expect(tilt).toHaveAttribute("aria-pressed", "false");

    await page.evaluate(() => dispatchEvent(new DeviceOrientationEvent("deviceorientation", { beta: 10, gamma: 80 })));
    await tilt.tap();
    await expect.poll(async () => (await centreOfWater(page)).x - level.x).toBeGreaterThan(20);

    // The dial shows the device's gravity, until it is taken in hand.
    await page.getByRole("button", { name: "Settings" }).tap();
    const dial = page.getByRole("slider", { name: "Direction of gravity" });
    await expect(dial).toHaveAttribute("aria-valuetext", "80°");
    await dial.press("ArrowLeft");
    await expect(page.locator("button.gravity")).toHaveAttribute("aria-pressed", "false");
    await expect.poll(() => linkValue(page, "tilt")).toBe("75");

    await page.setViewportSize({ width: 844, height: 390 });
    await stepsPass(page, 30);
    expect(await readout(page, "particles")).toBe(600);
    expect(await readout(page, "volume-kept")).toBeGreaterThan(0.9);
  });
});
