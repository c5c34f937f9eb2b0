// Undoes the build's packing: Zstandard, and ZIP files without compression.
import { Failure } from "./messages.js";
import ZSTD_IN_BASE64 from "./zstd.js";

const FILE_HEADER = 0x04034b50;
const HEADER_BYTES = 30;

export const compiled = (wasm) => WebAssembly.compile(wasm).catch((error) => {
  throw error instanceof WebAssembly.CompileError ? new Failure("too-old", error) : error;
});

let decoder;

/** Each file has a decoder of its own, since WebAssembly's memory is freed only as a whole. */
export async function decompressed(packed, size) {
  decoder ??= compiled(Uint8Array.from(atob(ZSTD_IN_BASE64), (letter) => letter.charCodeAt(0)));
  const { exports: zstd } = await WebAssembly.instantiate(await decoder, { env: { emscripten_notify_memory_growth() {} } });
  const [from, to] = [zstd.malloc(packed.length), zstd.malloc(size)];
  if (!from || !to) throw new RangeError("out of memory");
  new Uint8Array(zstd.memory.buffer).set(packed, from);
  if (zstd.ZSTD_decompress(to, size, from, packed.length) !== size) throw new Error("a download is damaged");
  return new Uint8Array(zstd.memory.buffer, to, size);
}

/** Each file's path and bytes. Python's `zipfile` takes several times as long. */
export function* membersOf(zip) {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  for (let at = 0; view.getUint32(at, true) === FILE_HEADER; ) {
    const [size, nameBytes, extraBytes] = [view.getUint32(at + 22, true), view.getUint16(at + 26, true), view.getUint16(at + 28, true)];
    const [name, start] = [at + HEADER_BYTES, at + HEADER_BYTES + nameBytes + extraBytes];
    at = start + size;
    yield [new TextDecoder().decode(zip.subarray(name, name + nameBytes)), zip.subarray(start, at)];
  }
}
