// What Dash does about an iPhone's silent switch and Safari's storage, both imitated.

import { button, newLevel, stored, stroke } from "./dash-support.js";
import { expect, launchOptions, PHONE, running, showsScene, test } from "./support.js";

test.use({ ...PHONE, isHeldToGpu: false, launchOptions: launchOptions({ webgpu: false }) });

test("only sound that was asked for overrides the silent switch", async ({ page, open }) => {
  await page.addInitScript(() => (navigator.audioSession = { type: "auto" }));
  const session = () => page.evaluate(() => navigator.audioSession.type);
  await open("scene=dash");
  expect(await session()).toBe("auto");
  for (const expected of ["auto", "playback", "auto", "playback"]) {
    await button(page, "Mute").tap();
    expect(await session()).toBe(expected);
  }
  await page.reload();
  await running(page);
  expect(await session()).toBe("playback");
  await button(page, "Fluid").tap();
  await showsScene(page, "fluid");
  await expect.poll(session).toBe("auto");
});

test("a draft's first save asks for persistent storage, and a refusal is told beside the drafts", async ({ page, open }) => {
  await page.addInitScript(() => {
    window.persistence = { asked: 0, grants: false };
    navigator.storage.persisted = async () => false;
    navigator.storage.persist = async () => {
      window.persistence.asked++;
      return window.persistence.grants;
    };
  });
  const asked = () => page.evaluate(() => window.persistence.asked);
  const warning = page.getByText(/Safari erases .* seven days .* installed\. A file keeps a level safe/);
  await open("scene=dash");
  await newLevel(page);
  expect(await asked()).toBe(0);
  await stroke(page, [8.8, 0.5]);
  await stroke(page, [11, 0.5]);
  expect(await asked()).toBe(1);
  for (const sheet of ["Details", "Levels"]) {
    await button(page, sheet).tap();
    await expect(warning).toBeVisible();
    await button(page, "Close").tap();
  }

  await page.evaluate(() => (window.persistence.grants = true));
  await newLevel(page);
  await stroke(page, [10, 0.5]);
  expect(await stored(page, "draft")).toHaveLength(2);
  await button(page, "Levels").tap();
  await expect(button(page, "New level")).toBeVisible();
  await expect(warning).toBeHidden();
});
