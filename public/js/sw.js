// The service worker: one all-or-nothing cache for each build. scripts/build fills in BUILD.

/** @type {{ folder: string, files: Record<string, string> }} Each file's path and integrity hash. */
const BUILD = { folder: "", files: {} };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// The directory's address, because some hosts redirect index.html to it.
const SHELL = worker.registration.scope;
// Several copies of Freefall may share one origin.
const FAMILY = `freefall ${SHELL} `;
const CACHE = FAMILY + BUILD.folder;

async function download() {
  const shell = await fetch(SHELL, { cache: "no-cache" });
  if (!(await shell.clone().text()).includes(BUILD.folder)) throw new Error("The page belongs to another build.");
  // With an integrity hash, fetch resolves only once the whole file has arrived intact.
  const files = await Promise.all(
    Object.entries(BUILD.files).map(async ([path, integrity]) => {
      const cache = path.startsWith(BUILD.folder) ? "default" : "no-cache";
      return { path, response: await fetch(path, { integrity, cache }) };
    }),
  );
  const cache = await caches.open(CACHE);
  await Promise.all([cache.put(SHELL, shell), ...files.map(({ path, response }) => cache.put(path, response))]);
}

/**
 * Older builds are kept while any other tab is open, since it may still need a scene's code.
 * @param {string} opening The page that is loading.
 */
async function dropOtherBuilds(opening) {
  // Once it has loaded, the page that it replaces is gone.
  await worker.clients.get(opening);
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  const { installing, waiting } = worker.registration;
  if (installing || waiting || tabs.some(({ id, url }) => id !== opening && url.startsWith(SHELL))) return;
  const others = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

/** @param {Request} request */
async function answer(request) {
  const url = new URL(request.url);
  const page = url.origin + url.pathname;
  if (request.mode === "navigate" && [SHELL, `${SHELL}index.html`].includes(page)) {
    return (await caches.match(SHELL, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
  }
  const own = await caches.match(page, { cacheName: CACHE, ignoreVary: true });
  const cached = own ?? (await caches.match(page, { ignoreVary: true }));
  if (cached || request.mode !== "navigate") return cached ?? fetch(request);
  // Relative paths would break at any other address, so offline it leads to the shell.
  return fetch(request).catch(() => Response.redirect(SHELL + url.search));
}

worker.addEventListener("install", (event) => event.waitUntil(download()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  event.respondWith(answer(event.request));
  if (event.request.mode === "navigate") event.waitUntil(dropOtherBuilds(event.resultingClientId));
});
