// Does the jobs of the crate that this worker is named after. src/web/host/worker.rs is the other end.

/** @type {Promise<{ default(): Promise<unknown>, build(input: Uint8Array, argument: number): Uint32Array }>} */
const loading = import(new URL(`${self.name}.js`, import.meta.url).href);

loading
  .then(async (crate) => {
    await crate.default();
    onmessage = (/** @type {MessageEvent<[Uint8Array, number]>} */ { data: [input, argument] }) => {
      const answer = crate.build(input, argument);
      postMessage(answer, { transfer: [answer.buffer] });
    };
    postMessage("ready");
  })
  .catch(reportError);
