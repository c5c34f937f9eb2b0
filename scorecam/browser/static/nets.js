// Runs a net through ONNX Runtime's WebAssembly directly. Its public `InferenceSession.run` gives a promise, and Python cannot
// wait for one in the middle of reading a photo: that needs cross-origin isolation or stack switching, which a plain host and iOS 16 lack.
import { libraries } from "./libraries.js";

const [FLOAT, ON_THE_CPU, ALL_OPTIMISATIONS, FATAL_ONLY, WORD] = [1, 1, 99, 4, 4];

/** Calls `work` with the runtime, and a function that puts 32-bit words on its stack and returns their address. */
function withStack(work) {
  const { runtime } = libraries;
  const top = runtime.stackSave();
  function words(values) {
    const address = runtime.stackAlloc(WORD * values.length);
    values.forEach((value, n) => runtime.setValue(address + WORD * n, value, "i32"));
    return address;
  }
  try {
    return work(runtime, words);
  } finally {
    runtime.stackRestore(top);
  }
}

const wordsAt = (address, count) => Array.from({ length: count }, (_, n) => libraries.runtime.getValue(address + WORD * n, "i32") >>> 0);

function check(hasWorked) {
  if (hasWorked) return;
  throw new Error(withStack((runtime, words) => {
    const error = words([0, 0]);
    runtime._OrtGetLastError(error, error + WORD);
    return runtime.UTF8ToString(wordsAt(error, 2)[1]);
  }));
}

function withCopies(arrays, work) {
  const { runtime } = libraries;
  const addresses = arrays.map((bytes) => {
    const address = runtime._malloc(bytes.length || 1);
    if (!address) throw new RangeError("out of memory");
    runtime.HEAPU8.set(bytes, address);
    return address;
  });
  try {
    return withStack((runtime, words) => work(runtime, words, addresses));
  } finally {
    addresses.forEach((address) => runtime._free(address));
  }
}

const resultOf = (tensor) => withStack((runtime, words) => {
  const answer = words([0, 0, 0, 0]);
  check(runtime._OrtGetTensorData(tensor, answer, answer + WORD, answer + 2 * WORD, answer + 3 * WORD) === 0);
  const [, start, dimensions, rank] = wordsAt(answer, 4);
  const shape = wordsAt(dimensions, rank);
  runtime._OrtFree(dimensions);
  return { shape, data: runtime.HEAPU8.slice(start, start + shape.reduce((bytes, length) => bytes * length, WORD)) };
});

function run(session, input, data, shape, outputs) {
  const names = [input, ...outputs].map((name) => new TextEncoder().encode(`${name}\0`));
  return withCopies([data, ...names], (runtime, words, [values, name, ...wanted]) => {
    const tensor = runtime._OrtCreateTensor(FLOAT, values, data.length, words(shape), shape.length, ON_THE_CPU);
    const results = words(wanted.map(() => 0));
    try {
      check(tensor && runtime._OrtRun(session, words([name]), words([tensor]), 1, words(wanted), wanted.length, results, 0) === 0);
      return wordsAt(results, wanted.length).map(resultOf);
    } finally {
      [tensor, ...wordsAt(results, wanted.length)].filter(Boolean).forEach((held) => runtime._OrtReleaseTensor(held));
    }
  });
}

export const startNets = () => check(libraries.runtime._OrtInit(1, FATAL_ONLY) === 0);

/** Opens a net that has one input. Its `run` takes and returns float32 tensors as bytes. */
export const openNet = (model) => withCopies([model], (runtime, words, [address]) => {
  const options = runtime._OrtCreateSessionOptions(ALL_OPTIMISATIONS, false, false, 0, false, 0, 0, FATAL_ONLY, 0, 0);
  const session = runtime._OrtCreateSession(address, model.length, options);
  runtime._OrtReleaseSessionOptions(options);
  const described = words([0, 0]);
  check(session && runtime._OrtGetInputOutputMetadata(session, 0, described, described + WORD) === 0);
  const input = runtime.UTF8ToString(wordsAt(described, 1)[0]);
  return { input, run: (...values) => run(session, input, ...values) };
});
