// Cuts the app's wasm into a core and parts: `node split.js WASM FOLDER`.
// The cuts are the uses of `fetch_part!` (src/web/lazy.rs). The splitter follows the linker's
// relocations, which wasm-bindgen discards, so it starts from Cargo's output and replaces Trunk's in FOLDER.

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { shortenImports } from "./imports.js";

const FEATURES = ["--enable-bulk-memory", "--enable-nontrapping-float-to-int"];
const SPLITTER_SCRIPT = "__wasm_split.js";

const [wasm, folder] = process.argv.slice(2);
const pieces = "target/split";

/** A tool is heard only if it fails. @param {string} tool @param {string[]} options */
const run = (tool, ...options) => execFileSync(tool, options, { stdio: "pipe" });

/** @param {string} from @param {string} to */
function optimise(from, to) {
  // The lowest kilobyte of memory is the far end of the stack, so small offsets can be folded into loads.
  // In order of name, copies of one generic function lie together, where gzip can see their likeness.
  run("wasm-opt", from, ...FEATURES, "--debuginfo", "--low-memory-unused", "-Oz", "-Oz", "-Oz", "--reorder-functions-by-name", "--output", to);
  run("wasm-opt", to, ...FEATURES, "--strip-debug", "--strip-producers", "--strip-target-features", "--output", to);
}

rmSync(pieces, { recursive: true, force: true });
run("wasm-split-cli", wasm, pieces, "--out-name", "freefall");
run("wasm-bindgen", join(pieces, "freefall.wasm"), "--target=web", "--keep-lld-exports", "--no-typescript", "--out-dir", folder);

const [core, bindings] = [join(folder, "freefall_bg.wasm"), join(folder, "freefall.js")];
optimise(core, core);
for (const part of readdirSync(pieces).filter((name) => /^(split|chunk)_.*\.wasm$/.test(name))) {
  optimise(join(pieces, part), join(folder, part));
}

// Trunk optimises only the workers that it builds itself.
for (const solver of readdirSync(folder).filter((name) => /^solver-.*\.wasm$/.test(name))) {
  const path = join(folder, solver);
  run("wasm-opt", path, ...FEATURES, "--enable-simd", "-O3", "--strip-target-features", "--output", path);
}

// Some hosts hide files that start with an underscore.
copyFileSync(join(pieces, SPLITTER_SCRIPT), join(folder, "parts.js"));
const script = readFileSync(bindings, "utf8").replaceAll(`from "./${SPLITTER_SCRIPT}"`, 'from "./parts.js"');
const shortened = shortenImports(readFileSync(core), script);
writeFileSync(core, shortened.wasm);
writeFileSync(bindings, shortened.bindings);
