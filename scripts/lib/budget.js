// The size budget. tests/browser/budget.spec.js checks these sums against what a browser transfers.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

/** @type {{ shortcuts: { url: string }[] }} */
const manifest = JSON.parse(readFileSync("public/manifest.webmanifest", "utf8"));
/** Every scene's key. A browser test checks that the manifest has a shortcut for each of the page's tabs. */
export const SCENES = manifest.shortcuts.map(({ url }) => url.split("=")[1]);
/** Gzipped bytes. */
export const LIMITS = { firstFrame: 400_000, firstVisit: 1_200_000 };
/** What no first frame waits for: the service worker, large icons, thumbnails, and code fetched on first use. */
const LATER = /^(sw\.js|apple-180\.png|icon-512\.png|presets\.webp|shelf\.js|capture\.js|film\.js|galaxy-sound\.js|worker\.js|freefall-jobs.*)$/;
/** @param {string} name */
const solver = (name) => ["solver.js", `solver-${name}.js`, `solver-${name}_bg.wasm`];

/** @type {Record<string, { parts: string[], workers: string[] }>} Each way to a first frame, by its link. */
export const STARTS = {
  "scene=galaxy&engine=gpu": { parts: ["webgpu", "galaxy_gpu"], workers: [] },
  "scene=galaxy&engine=cpu": { parts: ["galaxy_cpu"], workers: solver("galaxy") },
  "scene=orbits&engine=gpu": { parts: ["webgpu", "orbits"], workers: [] },
  "scene=fluid&engine=gpu": { parts: ["webgpu", "fluid_gpu"], workers: [] },
  "scene=fluid&preset=pool&engine=gpu": { parts: ["webgpu", "water"], workers: [] },
  "scene=fluid&engine=cpu": { parts: ["fluid_cpu"], workers: solver("liquid") },
  "scene=fluid&preset=sparks&engine=cpu": { parts: ["fluid_cpu"], workers: solver("sparks") },
  "scene=dash&engine=gpu": { parts: ["webgpu", "dash"], workers: [] },
};

/**
 * The files of a part.
 * @param {string} part @param {string} loader parts.js, which lists the chunks that a part shares with others.
 */
function filesOf(part, loader) {
  const chunks = new RegExp(`__wasm_split_load_${part}=.*?\\[(.*?)\\]\\)\\)`, "s").exec(loader)?.[1];
  if (chunks === undefined) throw new Error(`parts.js does not load ${part}`);
  return [`split_${part}`, ...(chunks.match(/chunk_\d+/g) ?? [])].map((name) => `${name}.wasm`);
}

/** @param {Map<string, Buffer>} site Each cached file, by its path. */
export function measure(site) {
  const files = [...site].map(([path, bytes]) => ({ name: path.replace(/.*\//, ""), bytes, size: gzipSync(bytes).length }));
  /** @param {(name: string) => boolean} isCounted */
  const sum = (isCounted) => files.reduce((total, { name, size }) => total + (isCounted(name) ? size : 0), 0);
  const loader = String(files.find(({ name }) => name === "parts.js")?.bytes);
  const workerFiles = Object.values(STARTS).flatMap(({ workers }) => workers);
  const shared = sum((name) => !LATER.test(name) && !/^(split|chunk)_/.test(name) && !workerFiles.includes(name));
  /** @param {{ parts: string[], workers: string[] }} start */
  const own = ({ parts, workers }) => sum((name) => [...parts.flatMap((part) => filesOf(part, loader)), ...workers].includes(name));
  return {
    firstFrame: Object.fromEntries(Object.entries(STARTS).map(([link, start]) => [link, shared + own(start)])),
    firstVisit: sum(() => true),
  };
}

/** Prints the figures, and returns whether they are within the limits. @param {Map<string, Buffer>} site */
export function report(site) {
  const { firstFrame, firstVisit } = measure(site);
  /** @param {number} bytes */
  const kb = (bytes) => (bytes / 1000).toFixed(1);
  const largest = Math.max(...Object.values(firstFrame));
  console.log(`first frame: ${kb(largest)} KB gzipped (limit ${LIMITS.firstFrame / 1000} KB)`);
  for (const [link, bytes] of Object.entries(firstFrame)) console.log(`  ${kb(bytes)} ${link}`);
  console.log(`first visit: ${kb(firstVisit)} KB gzipped (limit ${LIMITS.firstVisit / 1000} KB)`);
  return largest <= LIMITS.firstFrame && firstVisit <= LIMITS.firstVisit;
}
