// A clock that the tests wind, and a finger that plays Dash on it and works its editor.

import { readFile } from "node:fs/promises";

import { expect, fingers, pixels, readout, stepsPass, word } from "./support.js";

export const TICK = 1000 / 120;
export const CLASSIC_WIN = [0, 142, 243, 336, 492, 586, 795, 856, 976, 1085, 1335, 1444, 1615, 1732, 1964, 2025, 2200, 2294, 2559];
export const PORTRAIT = { width: 390, height: 844 };
export const LANDSCAPE = { width: 844, height: 390 };

/**
 * Takes over the page's frames and its events' timestamps. Returns a function that lets a number
 * of ticks pass. Frames come every `frameMs`, wherever the ticks and the touches fall.
 */
export async function holdClock(page, frameMs = 70) {
  await page.evaluate(async (frameMs) => {
    const realFrame = new Promise(requestAnimationFrame);
    const waiting = [];
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    let now = await realFrame;
    let lastFrame = now;
    Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });
    window.pass = async (ms) => {
      const end = now + ms;
      while (lastFrame + frameMs <= end) {
        now = lastFrame += frameMs;
        for (const callback of waiting.splice(0)) callback(now);
        await scheduler.yield();
      }
      now = end;
    };
  }, frameMs);
  return (ticks) => page.evaluate((ms) => window.pass(ms), ticks * TICK);
}

/** A touch screen on a held clock. */
export async function touchPlayer(page, frameMs) {
  const [pass, touch] = [await holdClock(page, frameMs), await fingers(page)];
  const { width, height } = page.viewportSize();
  const tap = async (at = { x: width / 2, y: height / 2 }) => {
    await touch("touchStart", [at]);
    await touch("touchEnd");
  };
  /** Taps after each of `ticks`, each time somewhere else, and returns at the tick `end`. */
  const play = async (ticks, end) => {
    for (const [index, tick] of ticks.entries()) {
      await tap(index === 0 ? undefined : { x: width * [0.03, 0.5, 0.8][index % 3], y: height * [0.97, 0.04, 0.3, 0.6][index % 4] });
      await pass((ticks[index + 1] ?? end) - tick);
    }
  };
  return { pass, touch, tap, play };
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });

export const standing = async (page) => [await word(page, "state"), await readout(page, "attempt")];

/** What is stored under the keys that start with `prefix`, in the order of the keys. */
export const stored = (page, prefix) =>
  page.evaluate((prefix) => Object.keys(localStorage).filter((key) => key.startsWith(prefix)).sort().map((key) => localStorage[key]), `freefall.dash.${prefix}`);

export const levelFile = (...lines) => ["freefall-dash 1", ...lines, "end", ""].join("\n");

export async function newLevel(page) {
  await button(page, "Levels").tap();
  await button(page, "New level").tap();
  await expect(button(page, "Check")).toBeVisible();
  await stepsPass(page);
}

/** Draws a finger through points of the level. An upright phone's editor opens on 2.1 to 13.1. */
export async function stroke(page, ...points) {
  const [touch, gap] = [await fingers(page), await page.getByRole("application").boundingBox()];
  const unit = page.viewportSize().width / 11;
  for (const [index, [x, y]] of points.entries()) {
    await touch(index === 0 ? "touchStart" : "touchMove", [{ x: (x - 2.1) * unit, y: gap.y + gap.height / 2 + (3.45 - y) * unit }]);
  }
  await touch("touchEnd");
  await stepsPass(page, 6);
}

export async function importFile(page, text) {
  if (!(await button(page, "Open a file").isVisible())) await button(page, "Levels").tap();
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Open a file").tap();
  await (await chooser).setFiles({ name: "mine.txt", mimeType: "text/plain", buffer: Buffer.from(text) });
}

export async function exportFile(page) {
  await button(page, "Details").tap();
  const download = page.waitForEvent("download");
  await button(page, "Save as a file").tap();
  await button(page, "Close").tap();
  return readFile(await (await download).path(), "utf8");
}

/** Two taps 120 ms apart, by the events' own clock, on the middle of `target`. */
export async function doubleTap(page, target) {
  const [session, { x, y, width, height }] = [await page.context().newCDPSession(page), await target.boundingBox()];
  const now = Date.now() / 1000;
  for (const [index, type] of ["touchStart", "touchEnd", "touchStart", "touchEnd"].entries()) {
    const touchPoints = type === "touchStart" ? [{ x: x + width / 2, y: y + height / 2 }] : [];
    await session.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: now + 0.06 * index });
    if (type === "touchEnd") await stepsPass(page, 6);
  }
}

// By hue, since a slow GPU draws at a lower density, which blurs thin bands of one exact colour.
const isPlayer = (red, green, blue) => red > 180 && green > 150 && red > blue + 10 && green > blue;
const isSpike = (red, green, blue) => red > 140 && red > green + 80 && blue > green;

/** The box around the pixels whose colour `matches`. */
function boxOf({ width, data }, matches) {
  const box = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  for (let index = 0; index < data.length / 4; index++) {
    if (!matches(...data.subarray(4 * index, 4 * index + 3))) continue;
    const [x, y] = [index % width, Math.floor(index / width)];
    Object.assign(box, { left: Math.min(box.left, x), right: Math.max(box.right, x + 1), top: Math.min(box.top, y), bottom: Math.max(box.bottom, y + 1) });
  }
  return box;
}

/** Checks the first picture, and then that touches win the classic level, each on its own tick. */
export async function winsByTouch(page, context) {
  expect(await page.locator("canvas").evaluate((canvas, context) => canvas.getContext(context) !== null, context)).toBe(true);
  await expect(page.getByText("Designed by Ryan Eimandar")).toBeVisible();
  const { play } = await touchPlayer(page);

  const raiseCanvas = (layer) => page.locator(".scene").evaluate((scene, layer) => (scene.style.zIndex = layer), layer);
  await raiseCanvas("9");
  const picture = await pixels(page);
  await raiseCanvas("");
  const [player, spikes] = [boxOf(picture, isPlayer), boxOf(picture, isSpike)];
  expect(player.right - player.left).toBeGreaterThan(18);
  expect(Math.abs(player.right - player.left - (player.bottom - player.top)), "the player is square").toBeLessThanOrEqual(2);
  const centre = (player.left + player.right) / 2;
  const unit = (spikes.left - centre) / (10 - 3.1);
  expect(((picture.width - centre) / unit - 0.36) / 5.15, "seconds in view").toBeGreaterThanOrEqual(1.5);

  await play(CLASSIC_WIN, 2820);
  expect(await standing(page)).toEqual(["complete", 1]);
  expect(await readout(page, "progress")).toBe(100);
  expect(await stored(page, "record")).toEqual([`1;1;100;0;${CLASSIC_WIN}`]);
  expect(await page.evaluate(() => [visualViewport.scale, scrollX, scrollY, String(getSelection())])).toEqual([1, 0, 0, ""]);
}
