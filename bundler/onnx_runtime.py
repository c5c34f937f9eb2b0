"""ONNX Runtime Web, changed to use ordinary memory.

Its npm package has only builds for several threads. They ask for shared memory that can grow to
4 GB. A browser must reserve all of that at once, which iOS may refuse. With one thread, ordinary
memory will do, which starts at 16 MB and grows as the nets need it.
"""

from bundler import MODULES

_BUILD = MODULES / "onnxruntime-web" / "dist" / "ort-wasm-simd-threaded"
_MOST_PAGES = 8192
"""512 MB, in WebAssembly's pages of 64 kB."""

_IN_THE_SCRIPT = {
    b"initial:256,maximum:65536,shared:!0": b"initial:256,maximum:%d" % _MOST_PAGES,
    # This makes a shared memory only to find the class of its buffer.
    b"??(new WebAssembly.Memory({initial:0,maximum:0,shared:!0})).buffer.constructor": b"",
    # This waits for messages from other threads, which only shared memory allows.
    b"!Atomics.waitAsync||": b"true||",
}
_MEMORY_IMPORT = b"\x01a\x01a\x02"
"""The import `a.a`, which is a memory. Its flags follow: 1 for a maximum, and 2 for shared."""


def script() -> bytes:
    return _replaced(_BUILD.with_suffix(".mjs").read_bytes(), _IN_THE_SCRIPT)


def wasm() -> bytes:
    unshared = {_MEMORY_IMPORT + b"\x03": _MEMORY_IMPORT + b"\x01"}
    return _replaced(_BUILD.with_suffix(".wasm").read_bytes(), unshared)


def _replaced(data: bytes, changes: dict[bytes, bytes]) -> bytes:
    for old, new in changes.items():
        if data.count(old) != 1:
            raise ValueError(f"this ONNX Runtime does not have {old!r} exactly once")
        data = data.replace(old, new)
    return data
