// Turns Trunk's output into the site: `node package.js FROM TO [--dev]`.
// Code goes into a folder named after its contents, so that files of two builds can never mix.

import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { transformSync } from "esbuild";

import { report } from "./budget.js";

const [from, to, flag] = process.argv.slice(2);

/** @param {string} folder @param {string} prefix @returns {[string, Buffer][]} */
const filesIn = (folder, prefix = "") =>
  readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ name }) => [prefix + name, readFileSync(join(folder, name))]);

/** @param {Buffer | string} bytes */
const digest = (bytes) => createHash("sha256").update(bytes).digest();

/** @param {string} text @param {string | RegExp} marker @param {string} replacement */
function replace(text, marker, replacement) {
  const replaced = text.replace(marker, () => replacement);
  if (replaced === text) throw new Error(`${marker} was not found`);
  return replaced;
}

/** @param {Buffer | string} source @param {import("esbuild").TransformOptions} options */
const minify = (source, options = {}) =>
  Buffer.from(transformSync(source, { minifyWhitespace: true, minifySyntax: true, minifyIdentifiers: true, ...options }).code);

const INLINE_SCRIPT = String(minify(readFileSync("public/js/final-slash.js")));
const POLICY = [
  "default-src 'none'",
  `script-src 'self' 'wasm-unsafe-eval' 'sha256-${digest(INLINE_SCRIPT).toString("base64")}'`,
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "worker-src 'self'",
  "manifest-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/** @param {string} html @param {string} folder @param {number} wasmBytes */
function finishPage(html, folder, wasmBytes) {
  const scripts = ["failure.js", "pwa.js", "webgpu.js", "freefall.js", "parts.js"].filter((name) => built.has(name));
  const head = [
    `<script>${INLINE_SCRIPT}</script>`,
    `<meta name="wasm-bytes" content="${wasmBytes}">`,
    '<meta property="og:title" content="Freefall">',
    `<meta property="og:description" content="${/name="description" content="(.*?)"/.exec(html)?.[1]}">`,
    `<meta property="og:image" content="${(process.env.SITE_URL ?? ".").replace(/\/$/, "")}/previews/card.jpg">`,
    '<meta name="twitter:card" content="summary_large_image">',
    '<link rel="manifest" href="manifest.webmanifest">',
    `<link rel="stylesheet" href="${folder}style.css">`,
    ...scripts.map((name) => `<link rel="modulepreload" href="${folder}${name}">`),
  ];
  let page = replace(html, /\s*<link rel="stylesheet"[^>]*>/g, "");
  page = replace(page, "<!-- site:policy -->", `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`);
  page = replace(page, "<!-- site:head -->", head.join("\n    "));
  return replace(page, 'src="boot.js"', `src="${folder}boot.js"`);
}

const built = new Map(filesIn(from));
const html = String(built.get("index.html"));
const sheets = [...html.matchAll(/<link rel="stylesheet" href="\.\/(.*?)"/g)].map(([, name]) => built.get(name));
const code = [...built].filter(([name]) => name.endsWith(".wasm"));
// budget.js reads the names in parts.js.
for (const [name, bytes] of built) if (name.endsWith(".js")) code.push([name, minify(bytes, { minifyIdentifiers: name !== "parts.js" })]);
code.push(["style.css", minify(sheets.join("\n"), { loader: "css" })]);
const fixed = filesIn("public/icons", "icons/");
fixed.push(["manifest.webmanifest", readFileSync("public/manifest.webmanifest")]);

const everything = [html, POLICY, ...[...code, ...fixed].map(([, bytes]) => bytes)];
const folder = `build-${digest(Buffer.concat(everything.map(digest))).toString("hex").slice(0, 12)}/`;
const site = new Map(fixed);
for (const [name, bytes] of code) site.set(folder + name, bytes);
const files = Object.fromEntries([...site].map(([path, bytes]) => [path, `sha256-${digest(bytes).toString("base64")}`]));
const worker = replace(readFileSync("public/js/sw.js", "utf8"), '{ folder: "", files: {} }', JSON.stringify({ folder, files }));
site.set("sw.js", minify(worker));
site.set("index.html", Buffer.from(finishPage(html, folder, built.get("freefall_bg.wasm")?.length ?? 0)));

rmSync(to, { recursive: true, force: true });
for (const [path, bytes] of site) {
  mkdirSync(dirname(join(to, path)), { recursive: true });
  writeFileSync(join(to, path), bytes);
}
// Only app stores and chat apps fetch these, so they are not cached.
cpSync("public/previews", join(to, "previews"), { recursive: true });

if (flag !== "--dev" && !report(site)) process.exitCode = 1;
