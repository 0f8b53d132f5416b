// What a first visit really transfers, beside the limits and the figures that the build prints.

import { readFileSync, readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { LIMITS, STARTS, measure } from "../../scripts/lib/budget.js";
import { spied, spyOn } from "./spy.js";
import { expect, readyOffline, test } from "./support.js";

/** The build also counts the manifest and its icon, which a browser may fetch later. */
const SLACK = 10_000;

const paths = readdirSync("dist", { recursive: true }).filter((path) => path.includes(".") && !path.startsWith("previews"));
const printed = () => measure(new Map(paths.map((path) => [path, readFileSync(`dist/${path}`)])));
const gzipped = (downloads) => downloads.reduce((total, { body }) => total + gzipSync(body).length, 0);

// Wide enough for the panel to start open, with its pictures.
test.use({ isFirstVisit: true, isHeldToGpu: false, viewport: { width: 1000, height: 560 } });

for (const link of Object.keys(STARTS)) {
  test(`a first visit to ${link} is within the budget`, async ({ page, site }) => {
    const downloads = [];
    site.send = (path, body, response) => {
      downloads.push({ path, body, at: Date.now() });
      response.end(body);
    };
    await spyOn(page);
    await page.goto(`${site.url}#${link}`);
    await readyOffline(page);

    const firstFrameAt = await spied(page, "firstFrameAt");
    // A first picture may come before its solver, but nothing moves until then.
    const isNeeded = ({ path, at }) => at <= firstFrameAt || STARTS[link].workers.some((name) => path.endsWith(`/${name}`));
    const [firstFrame, firstVisit] = [downloads.filter(isNeeded), downloads].map(gzipped);
    console.log(`${link}: ${firstFrame} bytes before the first frame, ${firstVisit} in all`);
    expect(firstFrame).toBeLessThanOrEqual(LIMITS.firstFrame);
    expect(firstVisit).toBeLessThanOrEqual(LIMITS.firstVisit);

    const figures = printed();
    expect(firstFrame).toBeLessThanOrEqual(figures.firstFrame[link]);
    expect(firstFrame).toBeGreaterThan(figures.firstFrame[link] - SLACK);
    expect(downloads.map(({ path }) => path).sort(), "each file comes once").toEqual(paths.toSorted());
    expect(firstVisit).toBe(figures.firstVisit);
  });
}
