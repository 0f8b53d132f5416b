// Makes Chromium's WebGPU behave as other browsers' and drivers' does. Each is a script for `page.addInitScript`.

/** An Android phone that has no core adapter. The device that it gets is a true compatibility one. */
export function onlyCompatibilityMode() {
  const { requestAdapter } = GPU.prototype;
  GPU.prototype.requestAdapter = async function (options) {
    return options?.featureLevel === "compatibility" ? requestAdapter.call(this, options) : null;
  };
}

/** A real GPU of a small device, which `engine=auto` does not leave for the CPU as it would a software one. */
export function hardwareAdapter() {
  if (window.GPUAdapterInfo) Object.defineProperty(GPUAdapterInfo.prototype, "isFallbackAdapter", { value: false });
  Object.defineProperty(Navigator.prototype, "deviceMemory", { value: 2 });
}

/** Safari 26, and Chrome before 146. */
export function newerLimitsUnknown() {
  const names = ["Buffers", "Textures"].flatMap((kind) => ["Vertex", "Fragment"].map((stage) => `maxStorage${kind}In${stage}Stage`));
  for (const name of names) delete GPUSupportedLimits.prototype[name];
  const { requestDevice } = GPUAdapter.prototype;
  GPUAdapter.prototype.requestDevice = async function (descriptor) {
    const unknown = names.find((name) => name in descriptor.requiredLimits);
    if (unknown) throw new DOMException(`The limit "${unknown}" is not recognized.`, "OperationError");
    return requestDevice.call(this, descriptor);
  };
}

/** Safari 27. */
export function compareExchangeRefused() {
  const { createShaderModule } = GPUDevice.prototype;
  GPUDevice.prototype.createShaderModule = function (descriptor) {
    return createShaderModule.call(this, { ...descriptor, code: descriptor.code.replaceAll("atomicCompareExchangeWeak", "refused") });
  };
}

export function firstAdapterRequestFails() {
  const { requestAdapter } = GPU.prototype;
  let requests = 0;
  GPU.prototype.requestAdapter = async function (options) {
    return requests++ === 0 ? null : requestAdapter.call(this, options);
  };
}

/** Windows, macOS and iOS. */
export function bgraCanvas() {
  if (window.GPU) GPU.prototype.getPreferredCanvasFormat = () => "bgra8unorm";
}

/** Changes the shaders of the pipelines whose labels begin with `start`. Without a change, they are refused. */
export function faultyDriver([start, right = "fn ", wrong = "refused "]) {
  const { createShaderModule } = GPUDevice.prototype;
  GPUDevice.prototype.createShaderModule = function (descriptor) {
    const isFaulty = descriptor.label.startsWith(start);
    return createShaderModule.call(this, { ...descriptor, code: isFaulty ? descriptor.code.replaceAll(right, wrong) : descriptor.code });
  };
}

/** A browser that has passed the start-up checks on an earlier visit. On a software GPU they take longer than most tests. */
export function checkedBefore() {
  const getItem = Storage.prototype.getItem;
  Storage.prototype.getItem = function (key) {
    return key.startsWith("freefall.passed-1.") ? `${window.freefallShell.assetUrl("")} ${navigator.userAgent}` : getItem.call(this, key);
  };
}
