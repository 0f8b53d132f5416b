// Does the job of crates/jobs that this worker is named after. src/web/host/worker.rs is the other end.

/** @typedef {(input: Uint8Array, argument: number) => Uint32Array} Job */

/** @type {Promise<{ default(): Promise<unknown> } & Record<string, Job>>} */
const loading = import(new URL("freefall-jobs.js", import.meta.url).href);

loading
  .then(async (jobs) => {
    await jobs.default();
    onmessage = (/** @type {MessageEvent<[Uint8Array, number]>} */ { data: [input, argument] }) => {
      const answer = jobs[self.name](input, argument);
      postMessage(answer, { transfer: [answer.buffer] });
    };
    postMessage("ready");
  })
  .catch(reportError);
