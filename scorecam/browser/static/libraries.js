// Starts Pyodide, OpenCV, ONNX Runtime and ZXing from their downloads.
import { unpacked } from "./downloads.js";
import { Failure } from "./messages.js";
import { RELEASE } from "./release.js";

export const libraries = {};

async function withBlobUrl(name, type, work) {
  const data = await unpacked(RELEASE.core[name]);
  // For WebAssembly that the browser cannot run, Pyodide would only log an error and hang.
  if (type === "application/wasm" && !WebAssembly.validate(data)) throw new Failure("too-old");
  const address = URL.createObjectURL(new Blob([data], { type }));
  return work(address).finally(() => URL.revokeObjectURL(address));
}

const imported = (name) => withBlobUrl(name, "text/javascript", (address) => import(address));

export async function startPython() {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(["pyodide", "python"].map(imported));
  return withBlobUrl("stdlib", "application/zip", (stdLibURL) => withBlobUrl("pythonWasm", "application/wasm", (address) => loadPyodide({
    indexURL: `${address}#`, // Pyodide appends a file name, which the # makes harmless
    lockFileContents: RELEASE.pyodideLock,
    createPyodideModule,
    stdLibURL,
  })));
}

async function instantiated(name, start) {
  const module = await WebAssembly.compile(await unpacked(RELEASE.core[name])).catch((error) => {
    throw error instanceof WebAssembly.CompileError ? new Failure("too-old", error) : error;
  });
  return start({
    locateFile: (file) => file,
    instantiateWasm: (imports, done) => done(new WebAssembly.Instance(module, imports), module),
  });
}

export async function startLibraries() {
  const [opencv, runtime, zxing] = (await Promise.all(["opencv", "nets", "zxing"].map(imported))).map((module) => module.default);
  libraries.cv = await instantiated("opencvWasm", opencv);
  libraries.runtime = await instantiated("netsWasm", (overrides) => runtime({ ...overrides, numThreads: 1 }));
  libraries.zxing = { ...zxing, module: await instantiated("zxingWasm", (overrides) => zxing.prepareZXingModule({ overrides, fireImmediately: true })) };
}
