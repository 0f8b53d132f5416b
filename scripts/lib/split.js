// Cuts the app's wasm into a core and parts: `node split.js WASM FOLDER`.
// The cuts are the uses of `fetch_part!` (src/web/lazy.rs). The splitter follows the linker's
// relocations, which wasm-bindgen discards, so it starts from Cargo's output and replaces Trunk's in FOLDER.

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { shortenImports } from "./imports.js";
import { namedByLikeness } from "./likeness.js";

const FEATURES = ["--enable-bulk-memory", "--enable-nontrapping-float-to-int", "--enable-simd"];
// The lowest kilobyte of memory is the far end of the stack, so small offsets can be folded into loads.
const FOR_SIZE = ["--low-memory-unused", "-Oz", "-Oz", "-Oz"];
const STRIP = ["--strip-debug", "--strip-producers", "--strip-target-features"];
const SPLITTER_SCRIPT = "__wasm_split.js";

const [wasm, folder] = process.argv.slice(2);
const pieces = "target/split";

/** A tool is heard only if it fails. @param {string} tool @param {string[]} options */
const run = (tool, ...options) => execFileSync(tool, options, { stdio: "pipe" });

/** @param {string} from @param {string} to @param {string[]} passes */
function optimise(from, to, passes) {
  run("wasm-opt", from, ...FEATURES, ...passes, "--strip-debug", "--output", to);
  writeFileSync(to, namedByLikeness(readFileSync(to)));
  run("wasm-opt", to, ...FEATURES, "--reorder-functions-by-name", ...STRIP, "--output", to);
}

rmSync(pieces, { recursive: true, force: true });
run("wasm-split-cli", wasm, pieces, "--out-name", "freefall");
run("wasm-bindgen", join(pieces, "freefall.wasm"), "--target=web", "--keep-lld-exports", "--no-typescript", "--out-dir", folder);

const [core, bindings] = [join(folder, "freefall_bg.wasm"), join(folder, "freefall.js")];
optimise(core, core, FOR_SIZE);
for (const part of readdirSync(pieces).filter((name) => /^(split|chunk)_.*\.wasm$/.test(name))) {
  optimise(join(pieces, part), join(folder, part), FOR_SIZE);
}

for (const worker of readdirSync(folder).filter((name) => /^(solver|freefall)-.*\.wasm$/.test(name))) {
  optimise(join(folder, worker), join(folder, worker), ["-O3"]);
}

// Some hosts hide files that start with an underscore.
copyFileSync(join(pieces, SPLITTER_SCRIPT), join(folder, "parts.js"));
const script = readFileSync(bindings, "utf8").replaceAll(`from "./${SPLITTER_SCRIPT}"`, 'from "./parts.js"');
const shortened = shortenImports(readFileSync(core), script);
writeFileSync(core, shortened.wasm);
writeFileSync(bindings, shortened.bindings);
