// Building, checking and passing on a level, on an emulated phone.

import { button, doubleTap, exportFile, importFile, levelFile, newLevel, standing, stored, stroke, touchPlayer } from "./dash-support.js";
import { expectNoViolations } from "./sight.js";
import { expect, fingers, launchOptions, linkValue, PHONE, running, showsScene, stepsPass, test } from "./support.js";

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

test("no touch that was meant for something else places an object", async ({ page, open }) => {
  await open("scene=dash");
  await importFile(page, levelFile("spike 12"));
  await button(page, "Check").tap();
  const verdict = page.getByText("Can be won.");
  await expect(verdict).toBeVisible();
  const [before, touch] = [await stored(page, "draft"), await fingers(page)];
  const expectUnchanged = async (cause) => {
    await stepsPass(page, 6);
    expect(await stored(page, "draft"), cause).toEqual(before);
  };
  const [words, palette] = [await verdict.boundingBox(), await page.locator(".dash-palette").boundingBox()];
  await page.touchscreen.tap(words.x + words.width / 2, words.y + words.height / 2);
  await expectUnchanged("the verdict");
  await page.touchscreen.tap(200, palette.y + palette.height + 4);
  await expectUnchanged("beside the palette");
  await touch("touchStart", [{ x: 200, y: 420 }]);
  await touch("touchCancel");
  await expectUnchanged("a cancelled touch");
  await button(page, "Levels").tap();
  await doubleTap(page, button(page, "New level"));
  await expectUnchanged("a double tap on a button that goes away");
  await stroke(page, [8.8, 0.5]);
  expect(await stored(page, "draft")).toHaveLength(2);
});

test("Done and Back both leave the editor for the level as it now is", async ({ page, open }) => {
  await open("scene=dash&level=redshift");
  await page.evaluate(() => (location.hash = "scene=dash&level=antipodes"));
  await expect(page.getByRole("heading", { name: "Antipodes" })).toBeVisible();
  await newLevel(page);
  for (const [x, leave] of [[8.8, () => page.goBack()], [11, () => doubleTap(page, button(page, "Done"))]]) {
    await stroke(page, [x, 0.5]);
    await leave();
    await expect(page.getByRole("heading", { name: "Untitled" })).toBeVisible();
    await expect.poll(async () => [linkValue(page, "level")]).toEqual(await stored(page, "draft"));
    await showsScene(page, "dash");
    await button(page, "Edit").tap();
    await stepsPass(page, 6);
  }
  await page.goBack();
  await expect(button(page, "Edit")).toBeVisible();
  await page.goBack();
  await expect(page.getByRole("heading", { name: "Redshift" })).toBeVisible();
});

test("a dropped file opens, a fatal start is explained, and a trackpad scrolls", async ({ page, open }) => {
  const drop = (text) =>
    page.evaluate((text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "mine.txt"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }, text);
  await open("scene=dash");
  await drop("x,y,z");
  await expect(page.getByRole("alert")).toContainText("mine.txt: this is not a Dash level");
  await button(page, "Dismiss").tap();
  await drop(levelFile("spike 6.3"));
  await expect(page.getByText("Every run starts with the dotted jump")).toBeVisible();
  const place = async () => Number(await page.getByRole("slider").inputValue());
  const before = await place();
  await page.mouse.move(200, 420);
  await page.mouse.wheel(300, 0);
  await expect.poll(place).toBeGreaterThan(before);
});

test("a wrong file's error is in sight on a small phone", async ({ page, open }) => {
  await page.setViewportSize({ width: 375, height: 553 });
  await open("scene=dash");
  await button(page, "Levels").tap();
  await button(page, "Open a file").evaluate((button) => button.scrollIntoView({ block: "end" }));
  await importFile(page, "x,y,z");
  await expect(page.getByRole("alert")).toBeInViewport({ ratio: 1 });
});

test("the editor's buttons show their names and fit, and axe-core finds nothing in it or its sheets", async ({ page, open }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await open("scene=dash");
  await importFile(page, levelFile("spike 12"));
  await button(page, "Check").tap();
  await expect(button(page, "Watch the solution")).toBeVisible();
  await expectNoViolations(page);
  for (const [width, height] of [[320, 553], [667, 375], [844, 390], [390, 844]]) {
    await page.setViewportSize({ width, height });
    for (const name of ["Levels", "Details", "Undo", "Check", "Play from here", "Watch the solution", "Done"]) {
      await expect(button(page, name).locator("span"), `${name} at ${width}`).toBeInViewport({ ratio: 1 });
    }
  }
  await button(page, "Details").tap();
  await expectNoViolations(page);
  await button(page, "Close").tap();
  await importFile(page, levelFile("spike 14"));
  await expect(page.getByRole("dialog")).toBeHidden();
  await importFile(page, "x,y,z");
  await expect(page.getByRole("alert")).toBeVisible();
  await button(page, "Delete").first().tap();
  await expectNoViolations(page);
});
