"""Takes the site's JavaScript and WebAssembly libraries from their npm packages."""

import json
import re
from typing import Any

from bundler import MODULES, Files, onnx_runtime
from bundler.caching import node

_COPIED_UNCHANGED = {
    "pyodide": "pyodide/pyodide.mjs",
    "python": "pyodide/pyodide.asm.mjs",
    "pythonWasm": "pyodide/pyodide.asm.wasm",
    "zxingWasm": "zxing-wasm/dist/reader/zxing_reader.wasm",
}
_SHIPPED = ("@techstark/opencv-js", "onnxruntime-web", "pyodide", "zstddec", "zxing-wasm")


def downloads() -> Files:
    """Each library's file, under the name by which `static/libraries.js` asks for it."""
    zxing = (MODULES / "zxing-wasm/dist/iife/reader/index.js").read_bytes()
    modules = {
        "zxing": zxing + b"\nexport default ZXingWASM;\n",
        "nets": onnx_runtime.script(),
        "netsWasm": onnx_runtime.wasm(),
        "opencv": node("opencv.js", "script"),
        "opencvWasm": node("opencv.js", "wasm"),
    }
    return modules | {
        name: (MODULES / path).read_bytes() for name, path in _COPIED_UNCHANGED.items()
    }


def decompressor() -> bytes:
    """Only zstddec's WebAssembly, since its script would hold on to 30 MB for good."""
    script = (MODULES / "zstddec" / "dist" / "zstddec.mjs").read_bytes()
    (in_base64,) = re.findall(rb'const wasm = ("[^"]+");', script)
    return b"export default %b;\n" % in_base64


def pyodide_lock() -> dict[str, Any]:
    """Pyodide's lock file without its packages, so that it asks no other host."""
    lock = json.loads((MODULES / "pyodide" / "pyodide-lock.json").read_bytes())
    return {"info": lock["info"], "packages": {}}


def licences() -> Files:
    """For each package: its licence's name, its repository, and the licence's text if any."""
    found = {}
    for name in _SHIPPED:
        about = json.loads((MODULES / name / "package.json").read_bytes())
        source = about["repository"]
        line = f"{about['license']}; {source if isinstance(source, str) else source['url']}\n"
        texts = (path.read_bytes() for path in (MODULES / name).glob("LICENSE*"))
        found[f"{name} {about['version']}"] = b"\n".join([line.encode(), *texts])
    return found
