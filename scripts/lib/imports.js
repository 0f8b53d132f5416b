// Shortens the names by which the wasm imports its bindings. Each ends in a hash, which gzip cannot shrink, and
// stands in both files. esbuild renames them in the script, and this follows suit in the wasm's import section.

import { transformSync } from "esbuild";

const HEADER_BYTES = 8;
const IMPORT_SECTION = 2;
const FUNCTION = 0;

/** @param {number} value @returns {number[]} As LEB128. */
const number = (value) => (value < 128 ? [value] : [128 | (value & 127), ...number(value >> 7)]);

/** @param {Buffer} bytes */
const sized = (bytes) => Buffer.concat([Buffer.from(number(bytes.length)), bytes]);

/** @param {Buffer} bytes @param {number} at */
function reader(bytes, at = 0) {
  /** @returns {number} */
  const nextNumber = () => (bytes[at] < 128 ? bytes[at++] : (bytes[at++] & 127) + 128 * nextNumber());
  const nextSized = (length = nextNumber()) => bytes.subarray(at, (at += length));
  return { nextNumber, nextSized, isDone: () => at >= bytes.length };
}

/** @param {Buffer} section @param {Record<string, string | false>} names */
function renamed(section, names) {
  const { nextNumber, nextSized } = reader(section);
  const imports = Array.from({ length: nextNumber() }, () => {
    const [module, name, kind, type] = [nextSized(), String(nextSized()), nextNumber(), nextNumber()];
    if (kind !== FUNCTION) throw new Error(`${name} is not a function`);
    return Buffer.concat([sized(module), sized(Buffer.from(names[name] || name)), Buffer.from([kind, ...number(type)])]);
  });
  return Buffer.concat([Buffer.from(number(imports.length)), ...imports]);
}

/** @param {Buffer} wasm @param {string} bindings */
export function shortenImports(wasm, bindings) {
  const { code, mangleCache = {} } = transformSync(bindings, { mangleProps: /^__wbg_.*_[0-9a-f]{16}$/, mangleCache: {} });
  const { nextNumber, nextSized, isDone } = reader(wasm, HEADER_BYTES);
  const parts = [wasm.subarray(0, HEADER_BYTES)];
  while (!isDone()) {
    const [id, section] = [nextNumber(), nextSized()];
    parts.push(Buffer.from([id]), sized(id === IMPORT_SECTION ? renamed(section, mangleCache) : section));
  }
  return { wasm: Buffer.concat(parts), bindings: code };
}
