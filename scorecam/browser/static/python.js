// Starts Python with scorecam imported. The first start of a release imports it, and later ones restore a snapshot of the memory.
// Pyodide's snapshots are experimental, so a snapshot that fails in any way is dropped.
import { unpacked } from "./downloads.js";
import { blobUrlOf, imported } from "./libraries.js";
import { Failure } from "./messages.js";
import { RELEASE } from "./release.js";
import { forgetSnapshot, storeSnapshot, storedSnapshot } from "./snapshots.js";
import { membersOf } from "./unpacking.js";

/** Not `site-packages`, where Pyodide would look for metadata that the build has left out. */
const PACKAGES = "/packages";

/** The JavaScript objects that Python holds after the imports. A snapshot knows them by these names. */
const heldByPython = (host) => ({ host, cv: host.cv });

/** Writes the archives' files into Python's file system, which no snapshot holds. Returns their paths. */
function install({ FS }, archives) {
  return archives.flatMap((archive) => [...membersOf(archive)]).map(([name, data]) => {
    const path = `${PACKAGES}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, data);
    return path;
  });
}

/**
 * Loads the compiled modules before Python runs, so that they get the same addresses at every start, as a snapshot needs.
 * Returns their layout: the number of functions, and where the free memory begins.
 */
function link(emscripten, paths) {
  for (const path of paths.filter((path) => path.endsWith(".so"))) {
    emscripten.loadDynamicLibrary(path, { global: false, nodelete: true }, {});
    emscripten.FS.truncate(path, 0); // an import only has to find the file
  }
  return { functions: emscripten.wasmTable.length, free: emscripten._malloc(1024) };
}

/** Makes Pyodide's Emscripten module, and calls `beforePython` with it just before the interpreter would start. */
const moduleFrom = (create, settings, beforePython) => new Promise((resolve, reject) => {
  function onRuntimeInitialized() {
    try {
      beforePython(this);
    } catch (error) {
      reject(error); // Emscripten would lose it, and hang
    }
  }
  create({ ...settings, onRuntimeInitialized }).then(resolve, reject);
});

async function interpreterUrl(hasRunBefore) {
  const wasm = await unpacked(RELEASE.core.pythonWasm);
  // For WebAssembly that the browser cannot run, Pyodide would only log an error and hang.
  if (!hasRunBefore && !WebAssembly.validate(wasm)) throw new Failure("too-old");
  return blobUrlOf(wasm, "application/wasm");
}

/** Resolves to Pyodide and its `layout`. With a `snapshot`, its memory is that one's. */
async function boot(loadingHost, snapshot) {
  const [{ loadPyodide }, { default: create }] = await Promise.all(["pyodide", "python"].map(imported));
  const archives = await Promise.all([RELEASE.core.packages, RELEASE.core.scorecam].map(unpacked));
  const [stdLibURL, wasmURL] = await Promise.all([unpacked(RELEASE.core.stdlib).then(blobUrlOf), interpreterUrl(Boolean(snapshot))]);
  let layout, host;
  function beforePython(emscripten) {
    layout = link(emscripten, install(emscripten, archives));
    if (!snapshot) return;
    if (JSON.stringify(layout) !== JSON.stringify(snapshot.layout)) throw new Error("the snapshot has another layout");
    emscripten.growMemory(snapshot.memory.length);
  }
  async function createPyodideModule(settings) {
    const emscripten = await moduleFrom(create, settings, beforePython);
    host = await loadingHost;
    return emscripten;
  }
  const python = await loadPyodide({
    indexURL: `${wasmURL}#`, // Pyodide appends a file name, which the # makes harmless
    lockFileContents: RELEASE.pyodideLock,
    createPyodideModule,
    stdLibURL,
    env: { PYTHONPATH: PACKAGES },
    _makeSnapshot: !snapshot,
    _loadSnapshot: snapshot?.memory,
    _snapshotDeserializer: (name) => heldByPython(host)[name],
  }).finally(() => [stdLibURL, wasmURL].forEach(URL.revokeObjectURL));
  // Pyodide keeps its settings and these functions for good, and with them all that they refer to.
  archives.length = 0;
  if (snapshot) snapshot.memory = python._api.config._loadSnapshot = null;
  return { python, layout };
}

function hasGainedFunctions({ wasmTable }, { functions }) {
  return Array.from({ length: wasmTable.length - functions }, (_, n) => wasmTable.get(functions + n)).some(Boolean);
}

function snapshotOf(python, host, layout) {
  function serializer(object) {
    const [name] = Object.entries(heldByPython(host)).find(([, held]) => held === object) ?? [];
    if (!name) throw new Error(`a snapshot cannot hold ${object}`);
    return name;
  }
  if (hasGainedFunctions(python._module, layout)) throw new Error("a snapshot cannot hold the functions that the imports have added");
  return { memory: python.makeMemorySnapshot({ serializer }), layout };
}

async function fromScratch(loadingHost) {
  const [{ python, layout }, host] = [await boot(loadingHost, null), await loadingHost];
  python.registerJsModule("host", host);
  python.runPython("import scorecam.browser; scorecam.browser.prepare()");
  try {
    storeSnapshot(snapshotOf(python, host, layout));
  } catch (error) {
    console.warn(error);
  }
  return python;
}

const started = (python) => ({ files: python.FS, handle: python.runPython("import scorecam.browser; scorecam.browser.start()") });

/** `loadingHost` resolves to what Python imports as `host`. This resolves to Python's file system, and its function that handles a request. */
export async function startPython(loadingHost) {
  const snapshot = await storedSnapshot();
  try {
    if (snapshot) return started((await boot(loadingHost, snapshot)).python);
  } catch (error) {
    if (error instanceof Failure) throw error;
    console.warn(error);
    await forgetSnapshot();
  }
  return started(await fromScratch(loadingHost));
}
