// Building, checking and passing on a level, on an emulated phone.

import { button, exportFile, importFile, levelFile, newLevel, standing, stored, stroke, touchPlayer } from "./dash-support.js";
import { expect, launchOptions, linkValue, PHONE, running, stepsPass, test } from "./support.js";

test.use({ ...PHONE, launchOptions: launchOptions({ webgpu: false }) });

test("a level built by touch opens from its link in a fresh profile", async ({ browser, page, open }) => {
  await open("scene=dash");
  await newLevel(page);
  await stroke(page, [8.8, 0.5]);
  await stroke(page, [6.0, 0.5]);
  await button(page, "Block").tap();
  await stroke(page, [10.5, 3.0]);
  await button(page, "Move").tap();
  await stroke(page, [10.5, 3.0], [11.0, 2.0], [11.9, 0.6]);
  await button(page, "Erase").tap();
  await stroke(page, [6.0, 0.4]);
  await stroke(page, [8.8, 0.4]);
  for (const name of ["Undo", "Undo", "Redo", "Details"]) await button(page, name).tap();
  await page.getByLabel("Name").fill("<b>Mine</b> & 🚀");
  await button(page, "Ember").tap();
  await button(page, "Share a link").tap();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();

  const friend = await (await browser.newContext(PHONE)).newPage();
  await page.close();
  await friend.goto(link);
  await running(friend);
  await expect(friend.getByRole("heading", { name: "<b>Mine</b> & 🚀" })).toBeVisible();
  await button(friend, "Edit").tap();
  expect(await exportFile(friend)).toBe(levelFile("name <b>Mine</b> & 🚀", "theme ember", "spike 8.4 0", "block 11.2 0"));
  await button(friend, "Play from here").tap();
  const { play } = await touchPlayer(friend);
  await play([0, 88, 164], 500);
  expect(await standing(friend)).toEqual(["complete", 1]);
  await friend.context().close();
});

test("the solver refuses a level, accepts it once mended, and plays its solution", async ({ page, open }) => {
  await open("scene=dash");
  await importFile(page, levelFile("spike 9.1", "spike 9.8", "spike 10.5", "spike 11.2"));
  await button(page, "Check").tap();
  await expect(page.getByText(/^Cannot be won\. Nothing gets past the mark at \d+%/)).toBeVisible();
  await page.getByRole("slider").fill("0");
  await button(page, "Erase").tap();
  await stroke(page, [9.5 + 2.1, 0.4], [10.2 + 2.1, 0.4]);
  await button(page, "Check").tap();
  await expect(page.getByText(/^Can be won\. The tightest press/)).toBeVisible();
  await button(page, "Watch the solution").tap();
  await (await touchPlayer(page)).pass(500);
  expect(await standing(page)).toEqual(["complete", 1]);
});

test("a draft is saved, and neither a damaged level nor another tab overwrites it", async ({ context, page, open, site }) => {
  await open("scene=dash");
  await newLevel(page);
  await stroke(page, [8.8, 0.5]);
  const [draft] = await stored(page, "draft");
  await expect.poll(() => linkValue(page, "level")).toBe(draft);

  await importFile(page, "freefall-dash 1\nspike 10\nblo");
  await expect(page.getByRole("alert")).toContainText("mine.txt: this level is cut off");
  await button(page, "Close").tap();
  const other = await context.newPage();
  await other.goto(`${site.url}#scene=dash&level=${draft.slice(0, -2)}`);
  await expect(other.getByRole("status")).toContainText("this level is cut off");
  expect(await stored(page, "draft")).toEqual([draft]);

  await button(other, "Levels").tap();
  await other.getByRole("dialog").getByRole("button", { name: "Edit" }).tap();
  await stepsPass(other);
  await stroke(other, [6.0, 0.5]);
  const [theirs] = await stored(other, "draft");
  await other.close();
  await stroke(page, [11.0, 0.5]);
  expect(await stored(page, "draft")).toEqual([theirs, expect.any(String)]);
});

test("a level of 10,000 objects is offered as a file, and comes back the same", async ({ page, open }) => {
  const spikes = Array.from({ length: 10_000 }, (_, index) => `spike ${10 + index} 4`);
  await open("scene=dash");
  await importFile(page, levelFile(...spikes, "orb 5"));
  await expect(page.getByRole("alert")).toContainText("at most 10,000 objects");
  const text = levelFile("name Long", "theme aurora", ...spikes);
  await importFile(page, text);
  expect(await exportFile(page)).toBe(text);
  await button(page, "Details").tap();
  await expect(page.getByText("Send it as a file")).toBeVisible();
});

test("the keyboard alone builds a level", async ({ page, open }) => {
  const choose = (name) => button(page, name).press("Enter");
  await open("scene=dash");
  await choose("Levels");
  await choose("New level");
  await choose("Block");
  for (const key of ["ArrowRight", "ArrowUp", "Enter", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await expect(page.getByText("Block at 7.40, 2.85.")).toBeVisible();
  await page.keyboard.press("Control+z");
  expect(await exportFile(page)).toBe(levelFile("name ", "theme midnight", "block 7 1.15"));
});
