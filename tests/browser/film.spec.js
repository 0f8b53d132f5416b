// Rendered films, as ffprobe and ffmpeg read them.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";

import { expect, press, readout, saved, stepsPass, test } from "./support.js";

const THUMBNAIL = 64 * 36;

test.use({ isHeldToGpu: false });

/** Gives each frame's size and time, and its picture in grey. */
async function film(page, seconds, choices = {}) {
  await press(page, "Share");
  await press(page, "Render a film");
  for (const [name, choice] of Object.entries({ Size: "640 × 360", ...choices })) await page.getByRole("combobox", { name }).selectOption(choice);
  await page.getByRole("textbox", { name: "Length" }).fill(String(seconds));
  const path = test.info().outputPath("film.mp4");
  writeFileSync(path, await saved(page, () => press(page, "Render")));
  await press(page, "Close");
  const { frames } = JSON.parse(execFileSync("ffprobe", ["-v", "error", "-of", "json", "-show_entries", "frame=width,height,pts_time", path]));
  const grey = execFileSync("ffmpeg", ["-v", "error", "-i", path, "-s", "64x36", "-pix_fmt", "gray", "-f", "rawvideo", "-"]);
  return frames.map((frame, index) => ({ ...frame, picture: grey.subarray(index * THUMBNAIL, (index + 1) * THUMBNAIL) }));
}

function expectEveryFrame(frames, count) {
  expect(frames.map(({ width, height, pts_time }) => [width, height, Math.round(30 * pts_time)])).toEqual(
    Array.from({ length: count }, (_, index) => [640, 360, index]),
  );
  expect(frames.filter(({ picture }) => Math.max(...picture) < 40), "blank frames").toHaveLength(0);
  expect(frames.filter(({ picture }, index) => frames[index - 1]?.picture.equals(picture)), "repeated frames").toHaveLength(0);
}

test("a film of 10 s has every frame, at one size", { tag: "@long" }, async ({ page, open }) => {
  test.slow();
  await open("engine=gpu&bodies=1000&gas=0&picture=plain&paused=1&camera=0,50,13");
  expectEveryFrame(await film(page, 10, { Camera: "A quarter turn" }), 300);
  await expect.poll(() => readout(page, "steps")).toBe(2 * 299);
  await expect(page).toHaveURL(/camera=90,50,13/);
});

const WATER = "scene=fluid&preset=pool&engine=gpu&particles=4000";

for (const link of ["engine=gpu&bodies=1000", "engine=cpu&bodies=1000", "scene=fluid&engine=cpu&particles=2500", "scene=orbits", WATER]) {
  test(`a film of ${link} starts from the beginning, and the run goes on after it`, { tag: link === WATER ? "@long" : [] }, async ({ page, open }) => {
    await open(link);
    await stepsPass(page);
    expectEveryFrame(await film(page, 1, { Start: "From the beginning" }), 30);
    await stepsPass(page, 5);
  });
}

test("a browser without a video encoder says so", async ({ page, open }) => {
  await page.addInitScript(() => delete window.VideoEncoder);
  await open("scene=orbits");
  await press(page, "Share");
  await press(page, "Render a film");
  await press(page, "Render");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("no video encoder; record a clip instead");
  await stepsPass(page);
});
