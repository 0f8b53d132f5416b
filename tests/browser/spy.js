// Watches what the page asks of WebGPU and of workers, and can make them misbehave.

/** Gives the page a `spy` object. With `delayMs`, readbacks and completions arrive that much later, as in Firefox. */
export async function spyOn(page, { delayMs = 0 } = {}) {
  await spyOnWorkers(page);
  await page.addInitScript((delayMs) => {
    const spy = { buffers: new Set(), textures: new Set(), observers: new Set(), allocations: 0, blockingCompiles: 0, frames: 0, submits: 0, mostBytesAtOnce: 0, inFlight: 0, mostInFlight: 0 };
    window.spy = spy;
    const after = (type, method, watch) => {
      const original = type.prototype[method];
      type.prototype[method] = function (...parts) {
        const result = original.apply(this, parts);
        return watch(result, this) ?? result;
      };
    };
    const late = (promise) => (delayMs ? promise.finally(() => new Promise((resolve) => setTimeout(resolve, delayMs))) : promise);

    after(GPUAdapter, "requestDevice", (request) => request.then((device) => (spy.device = device)));
    for (const [create, type, live] of [["createBuffer", GPUBuffer, spy.buffers], ["createTexture", GPUTexture, spy.textures]]) {
      after(GPUDevice, create, (made) => void (live.add(made), spy.allocations++));
      after(type, "destroy", (_, made) => void live.delete(made));
    }
    after(GPUCanvasContext, "getCurrentTexture", () => void (spy.frames++, (spy.firstFrameAt ??= Date.now())));
    after(WebGL2RenderingContext, "fenceSync", () => void (spy.frames++, (spy.firstFrameAt ??= Date.now())));
    for (const create of ["createComputePipeline", "createRenderPipeline"]) after(GPUDevice, create, () => void spy.blockingCompiles++);
    after(GPUQueue, "submit", () => void spy.submits++);
    let bytesAtOnce = 0;
    const { writeBuffer } = GPUQueue.prototype;
    GPUQueue.prototype.writeBuffer = function (...parts) {
      // A timer can only fire once the page has let go of its thread.
      if (bytesAtOnce === 0) setTimeout(() => (bytesAtOnce = 0));
      bytesAtOnce += parts[4] ?? parts[2].byteLength;
      spy.mostBytesAtOnce = Math.max(spy.mostBytesAtOnce, bytesAtOnce);
      writeBuffer.apply(this, parts);
    };
    after(ResizeObserver, "observe", (_, observer) => void spy.observers.add(observer));
    after(ResizeObserver, "disconnect", (_, observer) => void spy.observers.delete(observer));
    after(GPUBuffer, "mapAsync", late);
    after(GPUQueue, "onSubmittedWorkDone", (done) => {
      spy.mostInFlight = Math.max(spy.mostInFlight, ++spy.inFlight);
      return late(done).finally(() => spy.inFlight--);
    });
  }, delayMs);
}

/** Gives the page a list of its `workers`. It needs no WebGPU. */
export const spyOnWorkers = (page) =>
  page.addInitScript(() => {
    window.workers = [];
    window.Worker = class extends Worker {
      constructor(...parts) {
        super(...parts);
        window.workers.push(this);
      }
    };
  });

export const spied = (page, key) => page.evaluate((key) => window.spy[key]?.size ?? window.spy[key], key);

export const refreshes = (page, count) =>
  page.evaluate(async (count) => {
    while (count-- > 0) await new Promise(requestAnimationFrame);
  }, count);

/** The frame loop expects this call to work, so it panics. */
export const panic = (page) =>
  page.evaluate(() => {
    window.requestAnimationFrame = () => {
      throw new Error("simulated");
    };
  });
