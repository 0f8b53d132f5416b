// Dash on an emulated phone that has WebGPU.

import { LANDSCAPE, PORTRAIT, winsByTouch } from "./dash-support.js";
import { PHONE, test } from "./support.js";

test.use(PHONE);

for (const [name, viewport] of Object.entries({ portrait: PORTRAIT, landscape: LANDSCAPE })) {
  test(`touches win the classic level with WebGPU, in ${name}`, async ({ page, open }) => {
    await page.setViewportSize(viewport);
    await open("scene=dash");
    await winsByTouch(page, "webgpu");
  });
}
