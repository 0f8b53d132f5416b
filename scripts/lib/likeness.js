// Puts like functions side by side, since gzip sees only the last 32 KB. wasm-opt can sort functions by name,
// so each is named after its place.

import { list, number, reader, section, sectionsOf, sized } from "./wasm.js";

const [CUSTOM_SECTION, CODE_SECTION, FUNCTION_NAMES] = [0, 10, 1];
const [PHRASE_BYTES, WINDOW_BYTES] = [6, 24_000];
/** A phrase that is in more functions than this is always in sight. */
const MOST_USERS = 400;
/** Added to each function's length, or the tiny ones would all come first. */
const PADDING_BYTES = 20;

/**
 * @typedef {object} Phrase
 * @property {number[]} users The functions that hold it.
 * @property {number} copies How many of them are in the window.
 */

/** @param {Buffer[]} bodies @returns {Phrase[][]} Those of each function. */
function phrasesOf(bodies) {
  /** @type {Map<string, Phrase>} */
  const known = new Map();
  const all = bodies.map((body, user) => {
    const texts = new Set(Array.from({ length: body.length - PHRASE_BYTES + 1 }, (_, at) => body.toString("latin1", at, at + PHRASE_BYTES)));
    return [...texts].map((text) => {
      const phrase = known.get(text) ?? { users: [], copies: 0 };
      known.set(text, phrase);
      phrase.users.push(user);
      return phrase;
    });
  });
  return all.map((phrases) => phrases.filter(({ users }) => users.length <= MOST_USERS));
}

/**
 * Greedily: next comes the function with the greatest share of its phrases in the window. Rare phrases count for more.
 * @param {Buffer[]} bodies
 */
function order(bodies) {
  const phrases = phrasesOf(bodies);
  const inSight = bodies.map(() => 0);
  /** @param {number} which @param {1 | -1} change Whether it enters the window or leaves. */
  const count = (which, change) => {
    for (const phrase of phrases[which]) {
      const isFirstOrLast = phrase.copies === 0 || phrase.copies + change === 0;
      phrase.copies += change;
      if (isFirstOrLast) for (const user of phrase.users) inSight[user] += change / Math.sqrt(phrase.users.length);
    }
  };
  /** @param {number} which */
  const score = (which) => inSight[which] / (bodies[which].length + PADDING_BYTES);
  const left = new Set(bodies.keys());
  /** @type {number[]} */
  const placed = [];
  for (let [oldest, bytes] = [0, 0]; left.size > 0; ) {
    const next = [...left].reduce((best, which) => (score(which) > score(best) ? which : best));
    left.delete(next);
    placed.push(next);
    count(next, 1);
    for (bytes += bodies[next].length; bytes - bodies[placed[oldest]].length > WINDOW_BYTES; oldest++) {
      count(placed[oldest], -1);
      bytes -= bodies[placed[oldest]].length;
    }
  }
  return placed;
}

/** @param {Buffer} wasm It must have no names yet. */
export function namedByLikeness(wasm) {
  const [, code = Buffer.from([0])] = sectionsOf(wasm).find(([id]) => id === CODE_SECTION) ?? [];
  const { nextNumber, nextSized } = reader(code);
  const bodies = Array.from({ length: nextNumber() }, () => nextSized());
  const imported = WebAssembly.Module.imports(new WebAssembly.Module(new Uint8Array(wasm))).filter(({ kind }) => kind === "function").length;
  const places = order(bodies);
  /** @param {number} which */
  const name = (which) => Buffer.from(`f${String(places.indexOf(which)).padStart(6, "0")}`);
  const names = bodies.map((_, which) => Buffer.concat([Buffer.from(number(imported + which)), sized(name(which))]));
  const contents = Buffer.concat([sized(Buffer.from("name")), section(FUNCTION_NAMES, list(names))]);
  return Buffer.concat([wasm, section(CUSTOM_SECTION, contents)]);
}
