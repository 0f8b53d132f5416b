// Builds shapes for the gravity tree. src/web/host/worker.rs is the other end.

/** @type {Promise<{ default(): Promise<unknown>, build(sample: Float32Array, cells: number): Uint32Array }>} */
const loading = import(new URL("freefall-tree.js", import.meta.url).href);

loading
  .then(async (tree) => {
    await tree.default();
    onmessage = (/** @type {MessageEvent<[Float32Array, number]>} */ { data: [sample, cells] }) => {
      const shape = tree.build(sample, cells);
      postMessage(shape, { transfer: [shape.buffer] });
    };
    postMessage("ready");
  })
  .catch(reportError);
