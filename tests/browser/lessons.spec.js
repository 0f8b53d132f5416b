// Lessons, on the screens that have least room for them. SCREENSHOTS names a folder for a picture of each step.

import { clearArea, covering, extentOf, isWater } from "./sight.js";
import { LIGHT, expect, linkValue, press, readout, running, scenePixels, stepsPass, test } from "./support.js";

const SCREENS = [[375, 553], [390, 664], [844, 390], [1093, 520]];

/** For each step: a pair that it puts in the link, and the chart that it points at. */
const LESSONS = {
  "dark-matter": [["preset=milky-way", "rotation"], ["preset=milky-way"], ["halo=none", "rotation"], ["show-halo=1"], ["halo-speed=0"]],
  arms: [["toomre=3"], ["toomre=3"], ["toomre=1&"], ["preset=spiral", "birth"]],
  tails: [["tilt=10"], ["tilt=10"], ["tilt=170"], ["preset=antennae", "energy"]],
  "dam-break": [["paused=1"], ["paused=1"], ["speed=0.3", "dam"]],
  archimedes: [["floats=1b500"], ["paused=1"], ["floats=1b500", "buoyancy"], ["floats=1b2000"], ["floats=1b2000", "buoyancy"], ["preset=boat", "buoyancy"]],
  kepler: [["body=Oval", "distance"], ["body=Oval"], ["areas=1", "area"], ["preset=ellipses"], ["pace=300", "kepler"]],
  "three-bodies": [["system=1"], ["preset=pythagorean"], ["preset=pythagorean"], ["1.001", "energy"], ["preset=figure-eight"]],
};

const cardOf = (page) => page.getByRole("region", { name: "Lesson" });
/** The first prediction is a wrong one in every lesson. */
const goOn = (page) => cardOf(page).getByRole("button").first().click();
const isStarlight = (red, green, blue) => Math.max(red, green, blue) > 110;

async function expectChartInSight(page, chart) {
  const plot = page.locator(`#${chart}-chart.pointed .chart svg`);
  await expect(plot).toBeInViewport({ ratio: 0.99 });
  const box = await plot.boundingBox();
  expect(await covering(page, box)).toEqual(["panel glass"]);
  expect(box.height).toBeGreaterThan(100);
}

/** A few bodies make too few pixels to go by, so their names stand for them. */
async function expectBodiesInSight(page) {
  const names = await page.locator(".labels span").evaluateAll((all) => all.map((name) => name.getBoundingClientRect().toJSON()));
  const covers = await Promise.all(names.map((box) => covering(page, box)));
  expect(covers.filter((cover) => cover.length === 0).length).toBeGreaterThan(1);
}

/** The scene shares a small screen with a chart, and otherwise has most of it. */
async function expectSceneInSight(page, hasChart) {
  const area = await clearArea(page);
  expect(area.width).toBeGreaterThan(hasChart ? 250 : 340);
  expect(area.height).toBeGreaterThan(hasChart ? 150 : 250);
  const isFluid = linkValue(page, "scene") === "fluid";
  await expect(async () => {
    if (linkValue(page, "scene") === "orbits") return expectBodiesInSight(page);
    const subject = extentOf(await scenePixels(page), isFluid ? isWater : isStarlight, isFluid ? 0 : 0.1);
    expect(await covering(page, subject)).toEqual([]);
    expect(Math.max(subject.width, subject.height)).toBeGreaterThan(hasChart ? 40 : 80);
  }).toPass();
}

test.use({ bypassCSP: true, hasTouch: true, viewport: { width: 375, height: 553 } });

for (const [lesson, steps] of Object.entries(LESSONS)) {
  test(`each step of ${lesson} shows its subject, uncovered and at a useful size`, async ({ page, open }) => {
    test.slow();
    await open(`lesson=${lesson}&${LIGHT}`);
    const card = cardOf(page);
    for (const [index, [pair, chart]] of steps.entries()) {
      await expect(card).toContainText(`${index + 1} of ${steps.length}`);
      await expect.poll(() => linkValue(page, "lesson-step")).toBe(String(index + 1));
      expect(page.url()).toContain(pair);
      if (index === (lesson === "three-bodies" ? 3 : 2)) await expect(card).toContainText("The answer is");
      // A software GPU takes a picture far sooner of a scene that stands still.
      if (!linkValue(page, "paused")) await stepsPass(page).then(() => press(page, "Pause"));
      for (const [width, height] of SCREENS) {
        await test.step(`step ${index + 1} at ${width}×${height}`, async () => {
          await page.setViewportSize({ width, height });
          await expectSceneInSight(page, chart);
          if (chart) await expectChartInSight(page, chart);
          expect(await card.evaluate((card) => card.scrollHeight - card.clientHeight), "the card needs no scrolling").toBe(0);
          if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${lesson}-${index + 1}-${width}.png` });
        });
      }
      await goOn(page);
    }
    await expect(card).toBeHidden();
  });
}

test("the halo vanishes from a turning disc after a new count, a restart, a link, or a step back", async ({ page, open }) => {
  const state = async () => {
    await running(page);
    await press(page, "Pause");
    await press(page, "Restart");
    await expect.poll(() => readout(page, "steps")).toBe(0);
    await expect(page.locator('[data-readout="kinetic"][data-value]')).toBeAttached();
    return (await readout(page, "kinetic")) / -(await readout(page, "potential"));
  };
  await open("lesson=dark-matter&lesson-step=4&bodies=500");
  await press(page, "Settings");
  await page.getByRole("textbox", { name: "Bodies" }).fill("600");
  await page.keyboard.press("Enter");
  await goOn(page);
  await expect.poll(() => linkValue(page, "built-with")).toBe("halo-speed:172");
  await press(page, "Settings");
  // In balance the virial ratio is a half.
  expect(await state()).toBeGreaterThan(0.65);
  expect(await readout(page, "bodies")).toBe(600);

  await press(page, "Play");
  await expect.poll(() => linkValue(page, "paused")).toBeNull();
  await page.reload();
  await expect(cardOf(page)).toContainText("5 of 5");
  await press(page, "Settings");
  expect(await state()).toBeGreaterThan(0.65);

  await press(page, "Previous step");
  await expect(cardOf(page)).toContainText("4 of 5");
  await expect.poll(() => linkValue(page, "halo-speed")).toBeNull();
  await press(page, "End the lesson");
  await expect.poll(() => page.url()).not.toContain("lesson");
});

test("a lesson's card that arrives late leaves the panel open", async ({ page, open, site }) => {
  let letThrough;
  const isLetThrough = new Promise((resolve) => (letThrough = resolve));
  site.send = async (path, body, response) => {
    if (path.endsWith("split_extras.wasm")) await isLetThrough;
    response.end(body);
  };
  await open("lesson=dark-matter&lesson-step=4&bodies=500");
  await press(page, "Settings");
  await expect(cardOf(page)).toHaveCount(0);
  letThrough();
  await expect(cardOf(page)).toContainText("4 of 5");
  await expect(page.getByRole("textbox", { name: "Bodies" })).toBeVisible();
});

test("neither a lesson nor the first hint appears where no galaxy can", async ({ page, site }) => {
  await page.addInitScript(() => delete Navigator.prototype.gpu);
  for (const pairs of ["lesson=arms", "preset=barred"]) {
    await page.goto(`${site.url}#${pairs}&engine=gpu`);
    await page.reload();
    await expect(page.getByRole("alert")).toContainText("no WebGPU");
    await expect(page.locator(".card, .notices .notice")).toHaveCount(0);
  }
  await press(page, "Help, lessons and install");
  await expect(page.getByRole("dialog")).toContainText("cannot run here");
  expect(await page.evaluate(() => Object.keys(localStorage).join()), "the hint is still owed").not.toContain("welcomed");
});
