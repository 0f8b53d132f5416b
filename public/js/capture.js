// Files that leave the page: tables, pictures that carry their link, and video clips.

/** Safari reads a download's address some time after the click. */
const DOWNLOAD_MS = 60_000;
/** A PNG's signature and header chunk. */
const PNG_HEAD_BYTES = 33;
/** Text chunks come before the pixels, and a link is at most 64 KB. */
const PNG_SEARCH_BYTES = 200_000;
const VIDEO_BITS_PER_SECOND = 16e6;

/** @type {MediaRecorder | undefined} */
let recorder;

/** @param {string} name @param {BlobPart[]} parts */
export function download(name, parts) {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc;
}

/** @param {string} keyword @param {string} text */
function textChunk(keyword, text) {
  const chunk = new TextEncoder().encode(`....tEXt${keyword}\0${text}....`);
  const view = new DataView(chunk.buffer);
  view.setUint32(0, chunk.length - 12);
  view.setInt32(chunk.length - 4, crc32(chunk.subarray(4, -4)));
  return chunk;
}

/**
 * @param {Uint8ClampedArray<ArrayBuffer>} rows RGBA, `stride` pixels to a row.
 * @param {number} stride
 * @param {Uint32Array} crop Left, top, width and height.
 * @param {string} keyword
 * @param {string} link
 */
export async function savePicture(rows, stride, [left, top, width, height], keyword, link) {
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.putImageData(new ImageData(rows, stride), -left, -top);
  const png = await canvas.convertToBlob();
  download("freefall.png", [png.slice(0, PNG_HEAD_BYTES), textChunk(keyword, link), png.slice(PNG_HEAD_BYTES)]);
}

/**
 * @param {File} file @param {string} keyword
 * @returns {Promise<string | undefined>} Empty for a PNG with no link, and undefined for any other file.
 */
export async function linkInPicture(file, keyword) {
  const bytes = await file.slice(0, PNG_SEARCH_BYTES).arrayBuffer();
  // One character for each byte.
  const text = new TextDecoder("latin1").decode(bytes);
  if (!text.startsWith("PNG\r\n", 1)) return undefined;
  const at = text.indexOf(`tEXt${keyword}\0`, PNG_HEAD_BYTES);
  return at < 0 ? "" : text.slice(at + keyword.length + 5, at + 4 + new DataView(bytes).getUint32(at - 4));
}

/** Resolves once the clip is saved. @param {HTMLCanvasElement} canvas @param {number} mostSeconds */
export async function record(canvas, mostSeconds) {
  const stream = canvas.captureStream();
  const own = (recorder = new MediaRecorder(stream, { videoBitsPerSecond: VIDEO_BITS_PER_SECOND }));
  /** @type {Promise<BlobEvent>} */
  const finished = new Promise((resolve) => (own.ondataavailable = resolve));
  own.start();
  setTimeout(() => own.stop(), 1000 * mostSeconds);
  const { data } = await finished;
  stream.getTracks().forEach((track) => track.stop());
  if (data.size === 0) throw new Error("No frame was drawn.");
  download(`freefall.${data.type.includes("mp4") ? "mp4" : "webm"}`, [data]);
}

export function stopRecording() {
  recorder?.stop();
}
