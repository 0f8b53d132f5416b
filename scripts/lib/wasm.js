// The little of WebAssembly's binary format that the build reads and writes.

const HEADER_BYTES = 8;

/** @param {number} value @returns {number[]} As LEB128. */
export const number = (value) => (value < 128 ? [value] : [128 | (value & 127), ...number(value >> 7)]);

/** @param {Buffer} bytes */
export const sized = (bytes) => Buffer.concat([Buffer.from(number(bytes.length)), bytes]);

/** @param {Buffer[]} items */
export const list = (items) => Buffer.concat([Buffer.from(number(items.length)), ...items]);

/** @param {number} id @param {Buffer} contents */
export const section = (id, contents) => Buffer.concat([Buffer.from([id]), sized(contents)]);

/** @param {Buffer} bytes @param {number} at */
export function reader(bytes, at = 0) {
  /** @returns {number} */
  const nextNumber = () => (bytes[at] < 128 ? bytes[at++] : (bytes[at++] & 127) + 128 * nextNumber());
  const nextSized = (length = nextNumber()) => bytes.subarray(at, (at += length));
  return { nextNumber, nextSized, isDone: () => at >= bytes.length };
}

/** @param {Buffer} wasm @returns {[number, Buffer][]} Each one's id and contents. */
export function sectionsOf(wasm) {
  const { nextNumber, nextSized, isDone } = reader(wasm, HEADER_BYTES);
  /** @type {[number, Buffer][]} */
  const sections = [];
  while (!isDone()) sections.push([nextNumber(), nextSized()]);
  return sections;
}

/** @param {Buffer} wasm @param {[number, Buffer][]} sections In place of its own. */
export const withSections = (wasm, sections) =>
  Buffer.concat([wasm.subarray(0, HEADER_BYTES), ...sections.map(([id, contents]) => section(id, contents))]);
