// What the browser's Python back ends import as `host`.
import { unpacked } from "./downloads.js";
import { libraries, startLibraries } from "./libraries.js";
import { Failure } from "./messages.js";
import { openNet, startNets } from "./nets.js";
import { RELEASE } from "./release.js";

export * from "./pictures.js";

export const asBlob = (bytes) => new Blob([bytes]);

/** Ten times the rounding of the expected values. */
const TOLERANCE = 0.05;

const models = new Map();
let failure = null;

/** Undoes the build's `_byte_shuffled`, which groups every fourth byte of a net for better compression. */
function unshuffled(planes) {
  const model = new Uint8Array(planes.length);
  for (let plane = 0, from = 0; plane < 4; plane++) {
    for (let to = plane; to < model.length; to += 4) model[to] = planes[from++];
  }
  return model;
}

/** Undefined until `fetchModel` has finished. */
export const fetchedModel = (path) => models.get(path);

export async function fetchModel(path) {
  try {
    models.set(path, openNet(unshuffled(await unpacked(RELEASE.models.find((model) => model.path === path)))));
  } catch (error) {
    throw (failure = error);
  }
}

/** Some browsers compute wrongly without any error, as iOS 16.4 does with WebAssembly's vector instructions. */
function selfTest({ path, pattern, shape, output, expected }) {
  const input = Float32Array.from({ length: shape.reduce((all, length) => all * length) }, (_, n) => pattern[n % pattern.length]);
  const answer = new Float32Array(fetchedModel(path).run(new Uint8Array(input.buffer), shape, [output])[0].data.buffer);
  if (!expected.every((value, n) => Math.abs(answer[n] - value) < TOLERANCE)) throw new Failure("miscomputes");
}

export async function load() {
  await startLibraries().then(startNets);
  await fetchModel(RELEASE.selfTest.path);
  selfTest(RELEASE.selfTest);
}

/** Returns and clears the last download failure. It is kept here, since an error loses its `code` in passing through Python. */
export function takeFailure() {
  const taken = failure;
  failure = null;
  return taken;
}

/** A synchronous version of ZXing's `readBarcodes`, since Python cannot await it. */
export function readCodes(grey, width, height, given) {
  const { module, defaultReaderOptions, BINARIZERS, CHARACTER_SETS, EAN_ADD_ON_SYMBOLS, TEXT_MODES } = libraries.zxing;
  const options = { ...defaultReaderOptions, ...given };
  const choices = { binarizer: BINARIZERS, characterSet: CHARACTER_SETS, eanAddOnSymbol: EAN_ADD_ON_SYMBOLS, textMode: TEXT_MODES };
  for (const [key, names] of Object.entries(choices)) options[key] = names.indexOf(options[key]);
  const address = module._malloc(grey.length);
  module.HEAPU8.set(grey, address);
  const found = module.readBarcodesFromPixmap(address, width, height, options);
  const codes = Array.from({ length: found.size() }, (_, n) => found.get(n));
  found.delete();
  module._free(address);
  return codes;
}
