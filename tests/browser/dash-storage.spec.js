// What Dash keeps on the device: drafts, other people's levels and records.

import { button, CLASSIC_WIN, doubleTap, exportFile, importFile, levelFile, newLevel, stored, stroke, touchPlayer } from "./dash-support.js";
import { expect, launchOptions, linkValue, PHONE, readout, running, stepsPass, test } from "./support.js";

test.use({ ...PHONE, launchOptions: launchOptions({ webgpu: false }) });

const card = (page, name) => page.getByRole("dialog").getByRole("button", { name });
const drafts = async (page) => (await stored(page, "draft")).filter(Boolean);

async function addDraft(page, text) {
  const before = await drafts(page);
  await importFile(page, text);
  await expect.poll(() => drafts(page)).toHaveLength(before.length + 1);
}

async function rename(page, name) {
  await button(page, "Details").tap();
  await page.getByLabel("Name").fill(name);
  await button(page, "Close").tap();
  await stepsPass(page, 6);
}

test("a double tap deletes one draft, and every deletion can be undone, even after a reload", async ({ page, open }) => {
  await page.setViewportSize({ width: 390, height: 664 });
  await open("scene=dash");
  for (const x of [10, 11, 12, 13]) await addDraft(page, levelFile(`name Level ${x}`, `spike ${x}`));
  const all = await drafts(page);
  await button(page, "Levels").tap();
  await button(page, "Delete").first().scrollIntoViewIfNeeded();
  await doubleTap(page, button(page, "Delete").first());
  expect(await drafts(page)).toEqual(all.slice(0, 3));
  await expect(button(page, "Undo delete")).toBeInViewport({ ratio: 1 });
  await button(page, "Delete").first().tap();
  expect(await drafts(page)).toEqual(all.slice(0, 2));

  await page.reload();
  await running(page);
  await button(page, "Levels").tap();
  for (const left of [1, 0]) {
    await button(page, "Undo delete").first().tap();
    await expect(button(page, "Undo delete")).toHaveCount(left);
  }
  expect(await drafts(page)).toEqual(all);
  expect(await stored(page, "bin")).toEqual([]);
});

test("editing a draft's file, link or duplicate leaves the draft alone, but a reload carries on with it", async ({ context, page, open }) => {
  await open("scene=dash");
  await addDraft(page, levelFile("name Mine", "spike 10"));
  const [original] = await drafts(page);
  await expect.poll(() => linkValue(page, "level")).toBe(original);
  const link = page.url();
  await importFile(page, await exportFile(page));
  await expect(page.getByRole("dialog")).toBeHidden();
  await rename(page, "From a file");
  expect(await drafts(page)).toEqual([original, expect.any(String)]);

  await expect.poll(() => linkValue(page, "level")).toBe((await drafts(page))[1]);
  await page.reload();
  await running(page);
  await button(page, "Edit").tap();
  await rename(page, "Carried on");
  await button(page, "Levels").tap();
  await button(page, "Duplicate").last().tap();
  await stepsPass(page, 6);
  await stroke(page, [8.8, 0.5]);

  const other = await context.newPage();
  await other.goto(link);
  await running(other);
  await button(other, "Edit").tap();
  await rename(other, "From a link");
  await button(other, "Levels").tap();
  await expect(other.locator(".dash-row strong")).toHaveText(["From a link", "Mine copy", "Carried on", "Mine"]);
  expect((await drafts(other))[0]).toBe(original);
});

test("a friend's level stays in the list after another is opened", async ({ page, open }) => {
  const friends = "103Y2c3Z310j64XVfL";
  await open(`scene=dash&level=${friends}`);
  await button(page, "Levels").tap();
  await card(page, "Antipodes").tap();
  await expect(page).toHaveURL(/level=antipodes/);
  await page.reload();
  await running(page);
  await button(page, "Levels").tap();
  await card(page, "Ada").tap();
  await expect.poll(() => linkValue(page, "level")).toBe(friends);
  await page.reload();
  await running(page);
  expect(await stored(page, "received")).toEqual([friends]);
});

test("a run that is hidden and never shown again sets its best", async ({ page, open }) => {
  await open("scene=dash");
  await (await touchPlayer(page)).play(CLASSIC_WIN.slice(0, 14), 1800);
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  expect((await stored(page, "record"))[0]).toMatch(/^1;1;64\./);
});

test("two tabs share one record", async ({ context, page, open }) => {
  await open("scene=dash");
  const other = await context.newPage();
  await other.goto(page.url());
  await running(other);
  const players = [await touchPlayer(page), await touchPlayer(other)];
  await players[0].play(CLASSIC_WIN.slice(0, 3), 500);
  const best = Math.floor(await readout(page, "progress"));
  await players[1].play([0], 200);
  await players[1].play([0], 200);
  await players[0].play([0], 200);
  await expect.poll(() => stored(page, "record")).toEqual([expect.stringMatching(`^1;4;${best}\\..*;0,142,243$`)]);
  await expect(other.getByText(`Best ${best}%`)).toBeVisible();
});

test("with storage full the page claims to save nothing, and a deletion makes room", async ({ page, open }) => {
  await open("scene=dash");
  await addDraft(page, levelFile("name Long", ...Array.from({ length: 100 }, (_, index) => `spike ${10 + index} 4`)));
  await page.evaluate(() => {
    for (let size = 1 << 23; size > 0; size >>= 1) {
      try {
        localStorage.setItem(size.toString(36), "x".repeat(size));
      } catch {
        // Too much: half as much is tried next.
      }
    }
  });
  await newLevel(page);
  await button(page, "Details").tap();
  await expect(page.getByText("storage is full or blocked")).toBeVisible();
  await expect(page.getByText("Drafts save themselves")).toBeHidden();
  await button(page, "Close").tap();
  await button(page, "Done").tap();
  await stepsPass(page, 6);
  await page.keyboard.press("Space");
  await expect(page.getByText("this browser will not store it")).toBeVisible();
  await expect(page.getByText("New best")).toBeHidden();

  await page.keyboard.press("p");
  await button(page, "Levels").tap();
  await button(page, "Delete").tap();
  await button(page, "New level").tap();
  await stepsPass(page, 6);
  await stroke(page, [8.8, 0.5]);
  expect(await drafts(page)).toHaveLength(1);
  expect(await stored(page, "record")).toContainEqual(expect.stringMatching(/^1;2;5\./));
});
