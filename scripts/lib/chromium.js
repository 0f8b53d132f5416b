// How the tests and scripts start Chromium.

import { execSync } from "node:child_process";

const QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update"];
const SOFTWARE_WEBGPU = [
  "--enable-unsafe-webgpu",
  "--use-webgpu-adapter=swiftshader",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
];

/** With `webgpu` off, `navigator.gpu` exists but has no adapter, as on many phones. */
export function launchOptions({ webgpu = true } = {}) {
  return {
    executablePath: process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim(),
    args: webgpu ? [...QUIET, ...SOFTWARE_WEBGPU] : QUIET,
  };
}
