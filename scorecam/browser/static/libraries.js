// Starts OpenCV, ONNX Runtime and ZXing from their downloads.
import { unpacked } from "./downloads.js";
import { RELEASE } from "./release.js";
import { compiled } from "./unpacking.js";

export const libraries = {};

export const blobUrlOf = (data, type = "") => URL.createObjectURL(new Blob([data], { type }));

export async function imported(name) {
  const address = blobUrlOf(await unpacked(RELEASE.core[name]), "text/javascript");
  return import(address).finally(() => URL.revokeObjectURL(address));
}

async function instantiated(name, start) {
  const module = await compiled(await unpacked(RELEASE.core[name]));
  return start({
    locateFile: (file) => file,
    instantiateWasm: (imports, done) => done(new WebAssembly.Instance(module, imports), module),
  });
}

export async function startLibraries() {
  const [opencv, runtime, zxing] = (await Promise.all(["opencv", "nets", "zxing"].map(imported))).map((module) => module.default);
  [libraries.cv, libraries.runtime, libraries.zxing] = await Promise.all([
    instantiated("opencvWasm", opencv),
    instantiated("netsWasm", (overrides) => runtime({ ...overrides, numThreads: 1 })),
    instantiated("zxingWasm", async (overrides) => ({ ...zxing, module: await zxing.prepareZXingModule({ overrides, fireImmediately: true }) })),
  ]);
}
