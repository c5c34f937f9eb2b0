// Reads a ZIP file of Python sources from standard input, and prints a ZIP file of their bytecode, without docstrings and column numbers.
import { buffer } from "node:stream/consumers";
import { loadPyodide } from "pyodide";

const [python, sources] = await Promise.all([loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } }), buffer(process.stdin)]);
python.FS.writeFile("/sources.zip", sources);
python.runPython(`
import py_compile, zipfile
from pathlib import Path

with zipfile.ZipFile("/sources.zip") as sources, zipfile.ZipFile("/compiled.zip", "w") as compiled:
    for name in sources.namelist():
        Path("/one.py").write_bytes(sources.read(name))
        unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
        py_compile.compile("/one.py", "/one.pyc", name, doraise=True, optimize=2, invalidation_mode=unchecked)
        compiled.writestr(zipfile.ZipInfo(name + "c"), Path("/one.pyc").read_bytes())
`);
process.stdout.write(python.FS.readFile("/compiled.zip"));
