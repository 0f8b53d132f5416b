// Saved runs, in IndexedDB. Each load of the page has its own automatic save, so two tabs never write the same one.

const DATABASE = "freefall";
/** Of the database, and so of the records in it. */
const VERSION = 1;
const STORE = "runs";
const MOST_NAMED = 12;
const MOST_AUTOMATIC = 3;
/** For each of the two kinds. */
const MOST_BYTES = 500e6;
const PICTURE = { width: 192, height: 128 };
const TAB_KEY = "freefall.autosave";

/**
 * @typedef {object} Stored
 * @property {string} id
 * @property {string} [name] Absent from an automatic save.
 * @property {string} detail
 * @property {string} scenario
 * @property {number} savedAt
 * @property {Blob} file
 * @property {Blob} [picture]
 */

const ownId = crypto.randomUUID();

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * Resolves only once the work has been committed. Rejects with words for the user.
 * @template T @param {IDBTransactionMode} mode @param {(store: IDBObjectStore, runs: Stored[]) => T} work Gets the newest first.
 */
async function transact(mode, work) {
  /** @type {IDBDatabase | undefined} */
  let database;
  try {
    const opening = indexedDB.open(DATABASE, VERSION);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "id" });
    database = await answer(opening);
    const transaction = database.transaction(STORE, mode);
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const store = transaction.objectStore(STORE);
    const done = answer(store.getAll()).then((runs) => work(store, runs.sort((a, b) => b.savedAt - a.savedAt)));
    return (await Promise.all([done, committed]))[0];
  } catch (error) {
    if (typeof error === "string") throw error;
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    throw isFull ? "the browser's storage is full" : "the browser's storage is blocked";
  } finally {
    database?.close();
  }
}

/** @type {Promise<Blob | undefined> | undefined} */
let picture;

/** Keeps what the scene has to itself, for the next save. WebGPU's canvas can be read only in the frame that drew it. */
export function takePicture() {
  const [scene, clear] = [document.querySelector(".scene canvas"), document.querySelector(".clear-area")];
  if (!(scene instanceof HTMLCanvasElement) || !clear) return;
  const { left, top, width, height } = clear.getBoundingClientRect();
  const scale = Math.min(PICTURE.width / width, PICTURE.height / height);
  const [x, y] = [PICTURE.width / 2 - scale * (left + width / 2), PICTURE.height / 2 - scale * (top + height / 2)];
  const canvas = new OffscreenCanvas(PICTURE.width, PICTURE.height);
  canvas.getContext("2d")?.drawImage(scene, x, y, scale * scene.clientWidth, scale * scene.clientHeight);
  picture = canvas.convertToBlob({ type: "image/jpeg" }).catch(() => undefined);
}

/** @param {Stored} run */
const withMethods = (run) => ({
  ...run,
  date: new Date(run.savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }),
  /** @param {HTMLCanvasElement} canvas */
  async paint(canvas) {
    if (run.picture) Object.assign(canvas, PICTURE).getContext("2d")?.drawImage(await createImageBitmap(run.picture), 0, 0);
  },
  // If this fails, the run is simply still on the shelf.
  remove: () => transact("readwrite", (store) => store.delete(run.id)).catch(() => {}),
});

export const list = () => transact("readonly", (_store, runs) => runs.map(withMethods));

/** @param {Stored[]} runs */
const bytesOf = (runs) => runs.reduce((total, { file }) => total + file.size, 0);

/** @param {string | undefined} name @param {string} detail @param {string} scenario @param {Blob} file */
export async function keep(name, detail, scenario, file) {
  const isAutomatic = name === undefined;
  const run = { id: isAutomatic ? ownId : crypto.randomUUID(), name, detail, scenario, savedAt: Date.now(), file, picture: await picture };
  await transact("readwrite", (store, runs) => {
    const alike = [run, ...runs.filter((other) => (other.name === undefined) === isAutomatic && other.id !== run.id)];
    const isOver = () => alike.length > (isAutomatic ? MOST_AUTOMATIC : MOST_NAMED) || bytesOf(alike) > MOST_BYTES;
    if (!isAutomatic && isOver()) throw `the shelf holds ${MOST_NAMED} runs and ${MOST_BYTES / 1e6} MB, so delete one first`;
    // First, so that a refusal costs no older run.
    store.put(run);
    while (isOver()) store.delete(alike.pop()?.id ?? "");
  });
  if (isAutomatic) rememberForTab();
}

function rememberForTab() {
  try {
    sessionStorage.setItem(TAB_KEY, ownId);
  } catch {
    // The run is stored all the same, and is offered by its scenario.
  }
}

/** @param {string} scenario */
export const leftBehind = (scenario) =>
  transact("readonly", (_store, runs) => {
    const earlier = runs.filter(({ id, name }) => name === undefined && id !== ownId);
    const run = earlier.find(({ id }) => id === sessionStorage.getItem(TAB_KEY)) ?? earlier.find((run) => run.scenario === scenario);
    return run && withMethods(run);
  });
