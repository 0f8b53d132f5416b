// Firefox and WebKitGTK, driven through WebDriver because Playwright needs its own builds of them.

import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";

import { PNG } from "pngjs";
import { Builder, By } from "selenium-webdriver";
import firefox from "selenium-webdriver/firefox.js";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";

import { expect, press } from "./support.js";

const WINDOW = { width: 700, height: 520 };
/** Each browser is told that this name is 127.0.0.1, and still takes it for a stranger on the network. */
export const INSECURE_HOST = "classroom.test";
export const insecure = (url) => url.replace("127.0.0.1", INSECURE_HOST);
const STROKE_MS = 150;

/** The few things that these tests do with a browser. */
class Browser {
  constructor(driver, stop = () => {}) {
    Object.assign(this, { driver, stop });
  }

  async quit() {
    await this.driver.quit().finally(this.stop);
  }

  /** Loads the page afresh, and waits until its scene runs and has been checked. */
  async open(url) {
    await this.driver.get("about:blank");
    await this.driver.get(url);
    // WebKit's driver may fail a script that comes just after a navigation.
    await expect(async () => {
      expect(await this.texts('main:not(.checking) [data-readout="steps"][data-value], [role="alert"]')).toEqual([expect.stringMatching(/^step/)]);
    }).toPass({ intervals: [250] });
  }

  run(script, argument) {
    return this.driver.executeScript(script, argument);
  }

  /** Through `points`, each as shares of the uncovered area's width and height. */
  async drag(points) {
    const area = await this.run(() => document.querySelector(".clear-area").getBoundingClientRect().toJSON());
    await this.stroke(points.map(([x, y]) => ({ x: Math.round(area.x + x * area.width), y: Math.round(area.y + y * area.height) })));
  }

  async stroke([first, ...rest]) {
    const pressed = this.driver.actions().move(first).press();
    await rest.reduce((actions, point) => actions.move({ ...point, duration: STROKE_MS }), pressed).release().perform();
  }

  texts(selector) {
    return this.run((selector) => [...document.querySelectorAll(selector)].map((found) => found.textContent), selector);
  }

  word(key) {
    return this.run((key) => document.querySelector(`[data-readout="${key}"]`)?.dataset.value, key);
  }

  async readout(key) {
    return Number(await this.word(key));
  }

  async press(name) {
    const button = By.xpath(`//button[normalize-space() = "${name}" or @aria-label = "${name}"]`);
    await expect(async () => (await this.driver.findElement(button)).click()).toPass();
  }

  /** The scene without what lies over it. The whole page is kept at `path`. */
  async picture(path) {
    writeFileSync(path, await this.driver.takeScreenshot(), "base64");
    const raise = (layer) => (document.querySelector(".scene").style.zIndex = layer);
    await this.run(raise, "9");
    const picture = PNG.sync.read(Buffer.from(await this.driver.takeScreenshot(), "base64"));
    await this.run(raise, "");
    return picture;
  }
}

/** The same for a page of Playwright's Chromium. */
export function aroundPage(page) {
  const driver = {
    get: (url) => page.goto(url),
    executeScript: (script, argument) => page.evaluate(script, argument),
    takeScreenshot: async () => (await page.screenshot()).toString("base64"),
  };
  async function stroke([first, ...rest]) {
    await page.mouse.move(first.x, first.y);
    await page.mouse.down();
    for (const { x, y } of rest) await page.mouse.move(x, y, { steps: 3 }).then(() => page.waitForTimeout(STROKE_MS));
    await page.mouse.up();
  }
  return Object.assign(new Browser(driver), { stroke, press: (name) => press(page, name) });
}

/** `variable` names a folder that conda-forge's firefox and geckodriver are installed in. scripts/test sets it. */
export async function startFirefox(variable, { webgpu = true } = {}) {
  const home = process.env[variable];
  if (!home) throw new Error(`Set ${variable}, or run scripts/test.`);
  const options = new firefox.Options()
    .setBinary(`${home}/bin/FirefoxApp/firefox`)
    .addArguments("-headless")
    .windowSize(WINDOW)
    .setPreference("dom.webgpu.enabled", webgpu)
    .setPreference("network.dns.localDomains", INSECURE_HOST)
    .setPreference("gfx.webgpu.ignore-blocklist", true)
    .setPreference("dom.webgpu.wgpu-backend", "vulkan");
  const service = new firefox.ServiceBuilder(`${home}/bin/geckodriver`);
  return new Browser(await new Builder().forBrowser("firefox").setFirefoxOptions(options).setFirefoxService(service).build());
}

export async function startWebKit() {
  const port = await findFreePort("127.0.0.1");
  const server = spawn("xvfb-run", ["--auto-servernum", "WebKitWebDriver", `--port=${port}`], { detached: true, stdio: "ignore" });
  const stop = () => process.kill(-server.pid);
  try {
    await waitForServer(`http://127.0.0.1:${port}`, 30_000);
    const driver = await new Builder().usingServer(`http://127.0.0.1:${port}`).withCapabilities({ browserName: "MiniBrowser" }).build();
    return new Browser(driver, stop);
  } catch (error) {
    stop();
    throw error;
  }
}
