// Each cause of a failed start has its own message, with diagnostics to copy.

import { hardwareAdapter } from "./imitations.js";
import { LIGHT, expect, notice, press, running, stepsPass, switchTo, test } from "./support.js";

const failure = (page, title) => page.getByRole("alert").filter({ hasText: title });

async function expectDiagnostics(page, title, cause) {
  await failure(page, title).getByRole("button", { name: "Copy diagnostics" }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toMatch(cause);
}

const cutOff = (...endings) => (path, body, response) => (endings.some((ending) => path.endsWith(ending)) ? response.destroy() : response.end(body));

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const WITHOUT_GPU = [
  ["This address is not secure", /isSecureContext/, () => Object.defineProperty(window, "isSecureContext", { value: false })],
  ["This browser has no WebGPU", /navigator.gpu is missing/, () => delete Navigator.prototype.gpu],
  ["WebGPU found no graphics device", /adapter/i, () => (GPU.prototype.requestAdapter = async () => null)],
  ["The graphics device would not start", /OperationError/, () => (GPUAdapter.prototype.requestDevice = () => Promise.reject(new DOMException("", "OperationError")))],
];

test.describe(() => {
  test.use({ isHeldToGpu: false });

  for (const [title, cause, sabotage] of WITHOUT_GPU) {
    test(`"${title}" stops engine=gpu, and is the reason that engine=auto gives for the CPU`, async ({ page, site, open }) => {
      await page.addInitScript(hardwareAdapter);
      await page.addInitScript(sabotage);
      await page.goto(`${site.url}#engine=gpu&${LIGHT}`);
      await expectDiagnostics(page, title, cause);
      await press(page, "Run it on the CPU");
      await expect(notice(page, "Running on the CPU")).toContainText("asked for");
      await open(LIGHT);
      await expect(notice(page, "Running on the CPU")).toContainText(title);
      await running(page);
      await stepsPass(page);
    });
  }
});

test("a browser without WebAssembly is told so", async ({ page, site }) => {
  await page.addInitScript(() => delete window.WebAssembly);
  await page.goto(site.url);
  await expectDiagnostics(page, "This browser has no WebAssembly", /WebAssembly is missing/);
});

test("the bar follows the download, and a broken one can be tried again", async ({ page, site, errors }) => {
  let stalled;
  site.send = (path, body, response) =>
    path.endsWith("freefall_bg.wasm") ? (stalled = response).write(body.subarray(0, body.length / 2)) : response.end(body);
  await page.goto(`${site.url}#scene=dash`);
  await expect.poll(() => page.getByRole("progressbar", { name: "Loading" }).evaluate((bar) => bar.position)).toBeCloseTo(0.5, 1);
  stalled.destroy();
  await expectDiagnostics(page, "Freefall could not be downloaded", /Cause: \w/);
  errors.length = 0;

  site.send = cutOff("nothing");
  await page.getByRole("button", { name: "Try again" }).click();
  await running(page);
});

test("a part that fails to arrive is named, and the rest still works", async ({ page, site, errors }) => {
  await page.addInitScript(() => delete Navigator.prototype.serviceWorker);
  site.send = cutOff("split_fluid_gpu.wasm", "split_extras.wasm");
  await page.goto(`${site.url}#scene=fluid`);
  await expect(failure(page, "Fluid could not be downloaded")).toBeVisible();
  await switchTo(page, "dash");
  await expect(page.getByRole("alert")).toHaveText([/Part of Freefall could not be downloaded/]);
  await stepsPass(page);
  errors.length = 0;
  site.send = cutOff("nothing");
  await failure(page, "could not be downloaded").getByRole("button", { name: "Try again" }).click();
  await running(page);
  await page.getByRole("button", { name: "Share", exact: true }).click();
  await expect(page.getByRole("dialog")).toBeVisible();
});

test("an address that lost its final slash finds it, on a host that does not redirect", async ({ page, site, errors }) => {
  const slashless = site.url.slice(0, -1);
  await page.route(slashless, (route) => route.fulfill({ path: "dist/index.html" }));
  await page.goto(`${slashless}#scene=dash&level=redshift`, { waitUntil: "commit" });
  await running(page);
  expect(page.url()).toMatch(/freefall\/#.*level=redshift/);
  expect(errors.splice(0).filter((error) => !/404|MIME type/.test(error))).toEqual([]);
});
