// What a user can see and reach.

import axe from "axe-core";

import { expect } from "./support.js";

const CONTROLS = ".tabs, .actions, .transport, .timeline, .tools, .card, .panel, .notice";

/** The names of the controls and cards that lie on some of `box`. */
export const covering = (page, box) =>
  page.locator(CONTROLS).evaluateAll((all, { x, y, width, height }) => {
    const overlaps = ({ left, top, right, bottom }) => left < x + width - 1 && right > x + 1 && top < y + height - 1 && bottom > y + 1;
    const isShown = (element) => element.checkVisibility({ visibilityProperty: true });
    return all.filter((element) => isShown(element) && overlaps(element.getBoundingClientRect())).map(({ className }) => className);
  }, box);

/** The part of the screen that scenes frame themselves in, once it is uncovered and at rest. */
export async function clearArea(page) {
  const area = page.locator(".clear-area");
  // A transition inside a closed fold never finishes.
  await page.evaluate(() => Promise.allSettled(document.getAnimations().map(({ effect, finished }) => effect.target.checkVisibility() && finished)));
  await expect.poll(async () => covering(page, await area.boundingBox())).toEqual([]);
  return area.boundingBox();
}

/** The box around the pixels that pass `accepts`, without the `stray` share of them at each side. */
export function extentOf({ width, data }, accepts, stray = 0) {
  const [xs, ys] = [[], []];
  for (let index = 0; index < data.length / 4; index++) {
    if (accepts(...data.subarray(4 * index, 4 * index + 3))) {
      xs.push(index % width);
      ys.push(Math.floor(index / width));
    }
  }
  const ends = (values) => [stray, 1 - stray].map((share) => values.sort((a, b) => a - b)[Math.round(share * (values.length - 1))]);
  const [[left, right], [top, bottom]] = [xs, ys].map(ends);
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export const isWater = (red, _green, blue) => blue > 90 && blue > red + 60;

export async function expectNoViolations(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html.slice(0, 120))}`)).toEqual([]);
}
