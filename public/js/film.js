// Encodes a film, one frame at a time, into an MP4 file. scripts/bundle-film adds the muxer.

import { BufferTarget, EncodedPacket, EncodedVideoPacketSource, Mp4OutputFormat, Output } from "mediabunny";

import { canvasOf, download } from "./capture.js";

/** @type {[import("mediabunny").VideoCodec, string][]} The one that most players know comes first. */
const CODECS = [["avc", "avc1.640034"], ["avc", "avc1.420034"], ["vp9", "vp09.00.51.08"], ["av1", "av01.0.13M.08"]];
/** A sky of stars is all detail. */
const BITS_PER_PIXEL = 0.3;
const MOST_BITS_PER_SECOND = 40e6;
const SECONDS_PER_KEY_FRAME = 2;
/** Frames that may wait for the encoder. */
const LONGEST_QUEUE = 3;

/**
 * @typedef {object} Reel
 * @property {HTMLCanvasElement} canvas Holds each frame, and shows it in the dialog.
 * @property {VideoEncoder} encoder
 * @property {Output<Mp4OutputFormat, BufferTarget>} output
 * @property {Promise<void>} written Settles once every packet so far is in the file.
 * @property {number} fps
 * @property {number} frames
 * @property {Error} [failure]
 */

/** @type {Reel} */
let reel;

/** @param {Omit<VideoEncoderConfig, "codec">} wanted */
async function firstSupported(wanted) {
  if (!("VideoEncoder" in window)) throw new Error("this browser has no video encoder; record a clip instead");
  for (const [name, codec] of CODECS) {
    if ((await VideoEncoder.isConfigSupported({ ...wanted, codec })).supported) return { name, config: { ...wanted, codec } };
  }
  throw new Error("this browser cannot encode video of that size");
}

/** @param {number} width @param {number} height @param {number} fps */
export async function begin(width, height, fps) {
  const bitrate = Math.min(Math.round(BITS_PER_PIXEL * width * height * fps), MOST_BITS_PER_SECOND);
  const { name, config } = await firstSupported({ width, height, bitrate, framerate: fps, latencyMode: "quality" });
  const track = new EncodedVideoPacketSource(name);
  const output = new Output({ format: new Mp4OutputFormat(), target: new BufferTarget() });
  output.addVideoTrack(track, { frameRate: fps });
  const encoder = new VideoEncoder({
    output: (chunk, metadata) => (reel.written = reel.written.then(() => track.add(EncodedPacket.fromEncodedChunk(chunk), metadata))),
    error: (error) => (reel.failure = error),
  });
  encoder.configure(config);
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  reel = { canvas, encoder, output, written: output.start(), fps, frames: 0 };
  document.querySelector(".film .preview")?.replaceChildren(canvas);
}

/** @param {HTMLCanvasElement} picture @param {Uint32Array} crop Left, top, width and height. It goes in the middle. */
export async function addCanvas(picture, [left, top, width, height]) {
  const { canvas, encoder, fps, failure } = reel;
  if (failure) throw failure;
  const corner = /** @type {const} */ ([(canvas.width - width) >> 1, (canvas.height - height) >> 1]);
  canvas.getContext("2d", { alpha: false })?.drawImage(picture, left, top, width, height, ...corner, width, height);
  const frame = new VideoFrame(canvas, { timestamp: Math.round((1e6 * reel.frames) / fps), duration: Math.round(1e6 / fps) });
  encoder.encode(frame, { keyFrame: reel.frames++ % (SECONDS_PER_KEY_FRAME * fps) === 0 });
  frame.close();
  // At least once, so that the page can answer a tap.
  do await new Promise((resolve) => setTimeout(resolve));
  while (encoder.encodeQueueSize > LONGEST_QUEUE);
}

/** @param {Uint8ClampedArray<ArrayBuffer>} rows RGBA. @param {number} width @param {Uint32Array} crop */
export const addPixels = (rows, width, crop) => addCanvas(canvasOf(rows, width), crop);

/** Saves the frames so far, if there are any. */
export async function finish() {
  const { encoder, output, frames, failure } = reel;
  if (failure) throw failure;
  await encoder.flush();
  encoder.close();
  await reel.written;
  if (frames === 0) return;
  await output.finalize();
  download("freefall.mp4", [/** @type {ArrayBuffer} */ (output.target.buffer)]);
  output.target.buffer = null;
}
