// What wgpu cannot ask of a browser: a second try, compatibility mode, and compiling in the background.
// It is added to this page's own WebGPU objects, which wgpu then calls as usual.

/** @typedef {{ label: string }} Descriptor */
/** @typedef {Record<string, (descriptor: Descriptor) => unknown>} Device */
/** @typedef {{ requiredLimits?: Record<string, number> }} DeviceDescriptor */
/** @typedef {{ limits: object, info?: { isFallbackAdapter?: boolean }, requestDevice(descriptor?: DeviceDescriptor): Promise<Device> }} Adapter */
/** @typedef {{ requestAdapter(options: object): Promise<Adapter | null> }} Gpu */

/** The waits before each request, and what it asks for. Chromium's first can fail while its GPU process starts. */
const ADAPTER_REQUESTS = [
  { waitMs: 0, options: {} },
  { waitMs: 50, options: {} },
  { waitMs: 250, options: {} },
  { waitMs: 0, options: { featureLevel: "compatibility" } },
];

/** @type {WeakMap<object, Map<string, Promise<unknown>>>} Each device's pipelines, by label. */
const compiling = new WeakMap();

/** Settles once the device has compiled or refused a pipeline. @param {object} device @param {string} label */
export const pipelineCompiled = (device, label) => compiling.get(device)?.get(label);

/**
 * Creating a pipeline now only starts on it. Creating it again, after `pipelineCompiled`, gives the result.
 * @param {Device} device
 */
function compileInBackground(device) {
  const [started, finished] = [new Map(), new Map()];
  compiling.set(device, started);
  for (const create of ["createComputePipeline", "createRenderPipeline"]) {
    const compile = async (/** @type {Descriptor} */ descriptor) =>
      finished.set(descriptor.label, await device[`${create}Async`](descriptor));
    device[create] = (descriptor) => {
      if (!started.has(descriptor.label)) started.set(descriptor.label, compile(descriptor));
      return finished.get(descriptor.label);
    };
  }
  return device;
}

/** A browser refuses a device whose descriptor names a limit that it does not know. @param {Adapter} adapter */
function sendKnownLimits(adapter) {
  const requestDevice = adapter.requestDevice.bind(adapter);
  adapter.requestDevice = async (descriptor) => {
    const known = Object.entries(descriptor?.requiredLimits ?? {}).filter(([name]) => Reflect.get(adapter.limits, name) !== undefined);
    return compileInBackground(await requestDevice({ ...descriptor, requiredLimits: Object.fromEntries(known) }));
  };
  return adapter;
}

const gpuOf = () => /** @type {{ gpu?: Gpu }} */ (/** @type {unknown} */ (navigator)).gpu;

/** @type {Adapter | null | undefined} Kept for wgpu's next request, since finding one can take several tries. */
let found;

/** Whether the adapter is a software one, or undefined if there is none. It needs none of wgpu's code. */
export async function isAdapterSoftware() {
  found = await gpuOf()?.requestAdapter({ powerPreference: "high-performance" });
  return found ? found.info?.isFallbackAdapter === true : undefined;
}

/** Call it once, before wgpu asks for an adapter. */
export function adaptWebGpu() {
  const gpu = gpuOf();
  if (!gpu) return;
  const requestAdapter = gpu.requestAdapter.bind(gpu);
  gpu.requestAdapter = async (asked) => {
    const spare = found;
    found = undefined;
    if (spare) return spare;
    for (const { waitMs, options } of ADAPTER_REQUESTS) {
      if (waitMs > 0) await new Promise((resolve) => setTimeout(resolve, waitMs));
      const adapter = await requestAdapter({ ...asked, ...options }).catch(() => null);
      if (adapter) return sendKnownLimits(adapter);
    }
    return null;
  };
}
