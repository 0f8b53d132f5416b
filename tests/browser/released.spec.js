// What version 1 left with its users opens in the page. See tests/fixtures/v1/README.md.

import { readFileSync } from "node:fs";

import { press, expect, linkValue, readout, test } from "./support.js";

const FOLDER = "tests/fixtures/v1";
const text = (name) => readFileSync(`${FOLDER}/${name}`, "utf8");

test("stored drafts and records are listed", async ({ page, open }) => {
  await page.addInitScript((stored) => Object.assign(localStorage, stored), JSON.parse(text("storage.json")));
  await open(text("level-link.txt").trim());
  await press(page, "Levels");
  const card = (name) => page.locator(".dash-card").filter({ hasText: name });
  await expect(card("Classic")).toContainText(/35%.*1 attempt/);
  await expect(card("Très <b>vite</b> 🚀")).toContainText("14 objects");
  await expect(card("Second draft")).toContainText("1 object");
});

test("saved pictures reopen their scenes", { tag: "@any-engine" }, async ({ page, open }) => {
  await open("scene=dash");
  for (const [name, preset, bodies] of [["page.png", "whirlpool", 300], ["command-line.png", "barred", 60]]) {
    await press(page, "Share");
    await page.locator('dialog input[type="file"]').setInputFiles(`${FOLDER}/${name}`);
    await expect.poll(() => linkValue(page, "preset")).toBe(preset);
    await expect.poll(() => readout(page, "bodies")).toBe(bodies);
  }
});
