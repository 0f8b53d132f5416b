// Files that leave the page: tables, pictures that carry their link, and video clips.

/** Safari reads a download's address some time after the click. */
const DOWNLOAD_MS = 60_000;
/** A PNG's signature and header chunk. */
const PNG_HEAD_BYTES = 33;
/** Text chunks come before the pixels, and a link is at most 64 KB. */
const PNG_SEARCH_BYTES = 200_000;
const VIDEO_BITS_PER_SECOND = 16e6;
/** Pixels. */
const LONGEST_CLIP_SIDE = 1920;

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

/** @param {number} width @param {number} height */
const blankCanvas = (width, height) => Object.assign(document.createElement("canvas"), { width, height });

/** @param {Uint8ClampedArray<ArrayBuffer>} rows RGBA. @param {number} width */
export function canvasOf(rows, width) {
  const image = new ImageData(rows, width);
  const canvas = blankCanvas(image.width, image.height);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/**
 * @param {HTMLCanvasElement} picture
 * @param {Uint32Array} crop Left, top, width and height.
 * @param {string} keyword
 * @param {string} link
 */
export async function savePicture(picture, [left, top, width, height], keyword, link) {
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.drawImage(picture, -left, -top);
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

const clearArea = () => /** @type {Element} */ (document.querySelector(".clear-area")).getBoundingClientRect();

/**
 * Returns a function that fits the uncovered part of the scene into the middle of `film`.
 * @param {HTMLCanvasElement} film
 */
function sceneCopier(film) {
  const context = film.getContext("2d", { alpha: false });
  let lastPlace = "";
  return () => {
    const scene = /** @type {HTMLCanvasElement} */ (document.querySelector(".scene canvas"));
    const [whole, clear] = [scene.getBoundingClientRect(), clearArea()];
    const scale = Math.min(film.width / clear.width, film.height / clear.height);
    const left = film.width / 2 + scale * (whole.left - clear.left - clear.width / 2);
    const top = film.height / 2 + scale * (whole.top - clear.top - clear.height / 2);
    const place = /** @type {const} */ ([left, top, scale * whole.width, scale * whole.height]);
    // A WebGPU canvas reads as transparent unless it has just been drawn, so the last copy must stay.
    if (String(place) !== lastPlace) context?.fillRect(0, 0, film.width, film.height);
    lastPlace = String(place);
    context?.drawImage(scene, ...place);
  };
}

/**
 * Resolves once the clip is saved. It films a copy of the scene, because the scene's own canvas changes its
 * size with the window and the load, and runs on behind the panel.
 * @param {number} mostSeconds
 */
export async function record(mostSeconds) {
  const { width, height } = clearArea();
  const density = Math.min(devicePixelRatio, 2, LONGEST_CLIP_SIDE / Math.max(width, height));
  // H.264 needs even sides.
  const [filmWidth, filmHeight] = [width, height].map((side) => 2 * Math.round((side * density) / 2));
  const film = blankCanvas(filmWidth, filmHeight);
  const copyScene = sceneCopier(film);
  const stream = film.captureStream();
  const own = (recorder = new MediaRecorder(stream, { videoBitsPerSecond: VIDEO_BITS_PER_SECOND }));
  /** @type {Promise<BlobEvent>} */
  const finished = new Promise((resolve) => (own.ondataavailable = resolve));
  own.start();
  requestAnimationFrame(function follow() {
    if (own.state === "inactive") return;
    copyScene();
    requestAnimationFrame(follow);
  });
  setTimeout(() => own.stop(), 1000 * mostSeconds);
  const { data } = await finished;
  stream.getTracks().forEach((track) => track.stop());
  if (data.size === 0) throw new Error("No frame was drawn.");
  download(`freefall.${data.type.includes("mp4") ? "mp4" : "webm"}`, [data]);
}

export function stopRecording() {
  recorder?.stop();
}
