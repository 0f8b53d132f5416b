// Shortens the names by which the wasm imports its bindings. Each ends in a hash, which gzip cannot shrink, and
// stands in both files. esbuild renames them in the script, and this follows suit in the wasm's import section.

import { transformSync } from "esbuild";

import { list, number, reader, sectionsOf, sized, withSections } from "./wasm.js";

const IMPORT_SECTION = 2;
const FUNCTION = 0;

/** @param {Buffer} section @param {Record<string, string | false>} names */
function renamed(section, names) {
  const { nextNumber, nextSized } = reader(section);
  const imports = Array.from({ length: nextNumber() }, () => {
    const [module, name, kind, type] = [nextSized(), String(nextSized()), nextNumber(), nextNumber()];
    if (kind !== FUNCTION) throw new Error(`${name} is not a function`);
    return Buffer.concat([sized(module), sized(Buffer.from(names[name] || name)), Buffer.from([kind, ...number(type)])]);
  });
  return list(imports);
}

/** @param {Buffer} wasm @param {string} bindings */
export function shortenImports(wasm, bindings) {
  const { code, mangleCache = {} } = transformSync(bindings, { mangleProps: /^__wbg_.*_[0-9a-f]{16}$/, mangleCache: {} });
  /** @type {[number, Buffer][]} */
  const sections = sectionsOf(wasm).map(([id, contents]) => [id, id === IMPORT_SECTION ? renamed(contents, mangleCache) : contents]);
  return { wasm: withSections(wasm, sections), bindings: code };
}
