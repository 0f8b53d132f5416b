// Installing, working offline and updating. No wasm is involved, so a broken build can be replaced.

import { button, element } from "./failure.js";

const READY_NOTICE_MS = 5000;

/** @type {(Event & { prompt(): unknown }) | undefined} */
let installPrompt;
let isKeeping = false;

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  installPrompt = /** @type {Event & { prompt(): unknown }} */ (event);
});

/** Returns false where the browser has no prompt to offer. */
export function install() {
  const offered = installPrompt;
  installPrompt = undefined;
  offered?.prompt();
  return offered !== undefined;
}

/** @param {(file: File) => void} open */
export function acceptLaunches(open) {
  /** @type {{ setConsumer(consumer: (launch: { files: FileSystemFileHandle[] }) => void): void } | undefined} */
  const queue = Reflect.get(globalThis, "launchQueue");
  queue?.setConsumer(({ files }) => files[0]?.getFile().then(open));
}

/** Reloads into the same scene. The app writes its settings to the address when told that it is leaving. */
export function reload() {
  dispatchEvent(new Event("freefall-leaving"));
  location.reload();
}

/** @param {string} text @param {HTMLElement[]} buttons */
function notify(text, ...buttons) {
  const notice = element("div", { class: "notice glass", role: "status" }, element("p", {}, text), ...buttons);
  document.querySelector("#shell-notices")?.replaceChildren(notice);
  return notice;
}

/** @param {ServiceWorker} next */
function offerUpdate(next) {
  const accept = () => {
    // Another tab may have let it in already.
    if (next.state !== "installed") return reload();
    navigator.serviceWorker.addEventListener("controllerchange", reload);
    next.postMessage("take over");
  };
  const notice = notify("A new version is ready.", button("Reload", accept, "primary"), button("Dismiss", () => notice.remove()));
}

/** @param {ServiceWorkerRegistration} registration */
function watchInstall({ installing, active }) {
  installing?.addEventListener("statechange", () => {
    if (active && installing.state === "installed") offerUpdate(installing);
    if (!active && installing.state === "activated") {
      const notice = notify("Freefall is ready offline.");
      // It has no button, and a touch that lands on it is meant for the scene.
      notice.style.pointerEvents = "none";
      setTimeout(() => notice.remove(), READY_NOTICE_MS);
    }
  });
}

export function isCached() {
  try {
    return navigator.serviceWorker.controller !== null;
  } catch {
    // An insecure page has no service workers, and a sandboxed one may not ask.
    return false;
  }
}

export async function keepOffline() {
  // `trunk serve` makes neither a manifest nor a service worker.
  if (isKeeping || !document.querySelector('link[rel="manifest"]')) return;
  isKeeping = true;
  try {
    const registration = await navigator.serviceWorker.register("sw.js", { updateViaCache: "none" });
    if (registration.waiting && registration.active) offerUpdate(registration.waiting);
    watchInstall(registration);
    registration.addEventListener("updatefound", () => watchInstall(registration));
    // An installed app is resumed far more often than it is loaded. Offline, the check just fails.
    document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
  } catch (error) {
    console.info("Freefall cannot be kept for offline use here.", error);
  }
}
