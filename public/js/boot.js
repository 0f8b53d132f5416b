// Loads the wasm with a progress bar, and lends it what must keep working if it crashes.

import { diagnostics, showFailure } from "./failure.js";
import { acceptLaunches, install, isCached, keepOffline, reload } from "./pwa.js";
import { adaptWebGpu, isAdapterSoftware, pipelineCompiled } from "./webgpu.js";

/** A crash this soon after the last one is not cured by reloading. */
const CRASH_LOOP_MS = 30_000;

/** @type {{ crashedAt?: number, unannounced?: boolean }} Survives a reload even where storage is blocked. */
const past = history.state ?? {};
let hasCrashed = false;

/** @param {string} name */
const assetUrl = (name) => new URL(name, import.meta.url).href;

/** @param {string} detail */
function crashed(detail) {
  if (hasCrashed) return;
  hasCrashed = true;
  console.error(detail);
  if (Date.now() - (past.crashedAt ?? 0) < CRASH_LOOP_MS) {
    showFailure("Freefall has stopped", "It hit the same trouble again after restarting.", detail);
  } else {
    history.replaceState({ crashedAt: Date.now(), unannounced: true }, "");
    reload();
  }
}

/** @param {unknown} error An exception that passed through the wasm leaves it in no state to go on. */
function crashIfOurs(error) {
  if (error instanceof Error && error.stack?.includes("wasm")) crashed(error.stack);
}

/** @param {Response} response @param {HTMLProgressElement} bar */
function withProgress(response, bar) {
  // Content-Length counts compressed bytes, so the build states the true size.
  bar.max = Number(document.querySelector('meta[name="wasm-bytes"]')?.getAttribute("content") ?? 1);
  const counter = new TransformStream({
    transform(chunk, output) {
      bar.value += chunk.byteLength;
      output.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
}

async function download() {
  const [bindings, response] = await Promise.all([import(assetUrl("freefall.js")), fetch(assetUrl("freefall_bg.wasm"))]);
  if (!response.ok) throw new Error(`${response.status} for ${response.url}`);
  const bar = /** @type {HTMLProgressElement} */ (document.querySelector("#loading progress"));
  return { bindings, module: await WebAssembly.compileStreaming(withProgress(response, bar)) };
}

async function boot() {
  if (typeof WebAssembly === "undefined") {
    const advice = "Freefall needs it. It may be switched off by Lockdown Mode or a security setting.";
    return showFailure("This browser has no WebAssembly", advice, "WebAssembly is missing");
  }
  const app = await download().catch((error) => {
    if (error instanceof WebAssembly.CompileError) {
      showFailure("This browser cannot run Freefall", "Update it, or try another browser.", String(error));
    } else {
      showFailure("Freefall could not be downloaded", "Check the connection, and try again.", String(error));
    }
  });
  await app?.bindings.default({ module_or_path: app.module });
}

Object.assign(globalThis, {
  freefallShell: {
    acceptLaunches,
    assetUrl,
    crashed,
    diagnostics,
    install,
    isAdapterSoftware,
    pipelineCompiled,
    reload,
    settled: keepOffline,
    recovered: () => past.unannounced === true,
    started: () => document.querySelector("#loading:not([role])")?.remove(),
  },
});
if (past.unannounced) history.replaceState({ crashedAt: past.crashedAt }, "");
addEventListener("error", (event) => crashIfOurs(event.error));
addEventListener("unhandledrejection", (event) => crashIfOurs(event.reason));
// Whatever becomes of a cached build, a better one can still arrive. A first visit waits for its first frame.
if (isCached()) keepOffline();
adaptWebGpu();
boot().catch((error) => crashed(String(error)));
