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
const LATER = /^(sw\.js|apple-180\.png|icon-512\.png|presets\.webp|shelf\.js|capture\.js|galaxy-sound\.js|freefall-seed.*)$/;
/** @type {Record<string, string[]>} */
const ONLY_FOR = { galaxy: ["worker.js", "freefall-tree.js", "freefall-tree_bg.wasm"] };

/**
 * The files that `scene` needs besides the core.
 * @param {string} scene @param {string} loader parts.js, which lists the chunks that a part shares with others.
 */
function partsOf(scene, loader) {
  const chunks = new RegExp(`__wasm_split_load_${scene}=.*?\\[(.*?)\\]\\)\\)`, "s").exec(loader)?.[1];
  if (chunks === undefined) throw new Error(`parts.js does not load ${scene}`);
  const parts = [`split_${scene}`, ...(chunks.match(/chunk_\d+/g) ?? [])].map((name) => `${name}.wasm`);
  return [...parts, ...(ONLY_FOR[scene] ?? [])];
}

/** @param {Map<string, Buffer>} site Each cached file, by its path. */
export function measure(site) {
  const files = [...site].map(([path, bytes]) => ({ name: path.replace(/.*\//, ""), bytes, size: gzipSync(bytes).length }));
  /** @param {(name: string) => boolean} isCounted */
  const sum = (isCounted) => files.reduce((total, { name, size }) => total + (isCounted(name) ? size : 0), 0);
  const loader = String(files.find(({ name }) => name === "parts.js")?.bytes);
  const shared = sum((name) => !LATER.test(name) && !/^(split|chunk)_/.test(name) && !Object.values(ONLY_FOR).flat().includes(name));
  return {
    firstFrame: Object.fromEntries(SCENES.map((scene) => [scene, shared + sum((name) => partsOf(scene, loader).includes(name))])),
    firstVisit: sum(() => true),
  };
}

/** Prints the figures, and returns whether they are within the limits. @param {Map<string, Buffer>} site */
export function report(site) {
  const { firstFrame, firstVisit } = measure(site);
  /** @param {number} bytes */
  const kb = (bytes) => (bytes / 1000).toFixed(1);
  const largest = Math.max(...Object.values(firstFrame));
  const each = Object.entries(firstFrame).map(([scene, bytes]) => `${scene} ${kb(bytes)}`);
  console.log(`first frame: ${kb(largest)} KB gzipped (limit ${LIMITS.firstFrame / 1000} KB; ${each.join(", ")})`);
  console.log(`first visit: ${kb(firstVisit)} KB gzipped (limit ${LIMITS.firstVisit / 1000} KB)`);
  return largest <= LIMITS.firstFrame && firstVisit <= LIMITS.firstVisit;
}
