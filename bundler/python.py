"""The site's Python: the standard library, the packages and scorecam, as ZIP files of bytecode.

Compiling them on the phone would add many seconds to every start.
"""

import io
import re
import subprocess
import sys
import tomllib
import zipfile
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from bundler import CACHE, HERE, MODULES, ROOT, Files
from bundler.caching import digest, node
from scorecam.registry import GROUP

_VERSION = "3.14"
_PLATFORMS = ("pyemscripten_2026_0_wasm32", "any")
_NO_BROWSER_WHEEL = "markupsafe"
"""Its Linux wheel is used without the compiled part, which is optional."""

_UNUSED_IN_STDLIB = re.compile(
    r"""(_pyrepl | curses | dbm | multiprocessing | pydoc_data | unittest | wsgiref | xmlrpc
       | xml/etree | xml/sax | concurrent/interpreters | email/mime)/
    | (_pydatetime | _pydecimal | _pyio | argparse | bdb | cmd | compileall | configparser
       | doctest | ftplib | imaplib | mailbox | modulefinder | optparse | pdb | pickletools
       | plistlib | poplib | profile | pstats | pydoc | smtplib | socketserver | tarfile | trace
       | wave | http/server | http/cookiejar | logging/handlers | logging/config)\.py""",
    re.VERBOSE,
)
_UNUSED_IN_PACKAGES = re.compile(
    r""".*\.(pyi|pxd|pyx|h|a|c|typed|md|ini|pc)$ | .*/(tests|_examples|\.agents|cli)/
    | (?!opentelemetry)[^/]*\.dist-info/ | .*_tests\..*so$ | markupsafe/.*so$ | idna/uts46data
    | numpy/(_core/_simd|linalg/lapack_lite)
    | numpy/(f2py|testing|_pyinstaller|polynomial|random|core|ctypeslib)/ | starlette/testclient
    | pydantic/(v1/|mypy|experimental) | anyio/(_backends/_trio|pytest_plugin)""",
    re.VERBOSE,
)
_TO_COMPILE = re.compile(r"(?!anyio/(\w+/)?__init__).*\.py")
"""All sources but AnyIO's `__init__.py` files, which it parses for its lazy imports."""
_UNUSED_IN_SCORECAM = re.compile(r"cli/|evaluation/|.*(static|__pycache__)/")


def standard_library() -> bytes:
    files = _members(MODULES / "pyodide" / "python_stdlib.zip")
    return _zipped(_compiled(_without(_UNUSED_IN_STDLIB, files)))


def packages() -> bytes:
    return _zipped(_compiled(_without(_UNUSED_IN_PACKAGES, _wheels())))


def scorecam(downloads: Mapping[str, str], games: Sequence[Path]) -> bytes:
    """scorecam and the plug-in wheels in `games`. Each net is replaced by its download's path."""
    own = _without(_UNUSED_IN_SCORECAM, files_in(ROOT / "scorecam"))
    for path in (*(ROOT / "models").glob("*.json"), ROOT / "models" / "__init__.py"):
        own[f"models/{path.name}"] = path.read_bytes()
    own |= {f"models/{name}": path.encode() for name, path in downloads.items()}
    every = {f"scorecam/{path}": data for path, data in own.items()} | _entry_points()
    for wheel in games:
        every |= _members(wheel)
    # An event's cache is keyed by the source files, so this one stands in for them all.
    sources = f"# {digest(*(every[path] for path in sorted(every)))}".encode()
    return _zipped(_compiled(every) | {"scorecam/sources.py": sources})


def _entry_points() -> Files:
    """Our `entry_points.txt` as pip would write it, from which the registry finds the games."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    lines = [f"{name} = {value}" for name, value in project["entry-points"][GROUP].items()]
    folder = f"scorecam-{project['version']}.dist-info"
    return {f"{folder}/entry_points.txt": "\n".join([f"[{GROUP}]", *lines]).encode()}


def licences() -> Files:
    """The licence files of the Python packages."""
    is_one = re.compile(r"[^/]*\.dist-info/(licenses/|LICEN[CS]E|COPYING)").match
    return {path: data for path, data in _wheels().items() if is_one(path)}


def files_in(folder: Path) -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    named = {path.relative_to(folder).as_posix(): path for path in paths}
    return {name: path.read_bytes() for name, path in named.items() if path.name[0] != "."}


@cache
def _wheels() -> Files:
    pinned = (HERE / "requirements.txt").read_bytes()
    folder, lines = CACHE / f"wheels-{digest(pinned)}", pinned.decode().splitlines()
    needs = [line for line in lines if not line.startswith("#")]
    if len(list(folder.glob("*.whl"))) < len(needs):
        binary = [need for need in needs if need.startswith(_NO_BROWSER_WHEEL)]
        _download([need for need in needs if need not in binary], _PLATFORMS, folder)
        _download(binary, ("manylinux2014_x86_64",), folder)
    return {
        p: data for wheel in sorted(folder.glob("*.whl")) for p, data in _members(wheel).items()
    }


def _download(needs: list[str], platforms: tuple[str, ...], folder: Path) -> None:
    pip = [sys.executable, "-m", "pip", "download", "-q", "--disable-pip-version-check"]
    flags = ["--no-deps", "--only-binary=:all:", f"--python-version={_VERSION}", f"--dest={folder}"]
    subprocess.run([*pip, *flags, *(f"--platform={p}" for p in platforms), *needs], check=True)


def _compiled(files: Files) -> Files:
    """Each source is replaced by its bytecode, which only Pyodide's own Python can make."""
    chosen = {path: data for path, data in files.items() if _TO_COMPILE.fullmatch(path)}
    made = node("compile.js", given=_zipped(chosen))
    return {p: d for p, d in files.items() if p not in chosen} | _members(io.BytesIO(made))


def _without(unused: re.Pattern[str], files: Files) -> Files:
    return {path: data for path, data in files.items() if not unused.match(path)}


def _members(file: Path | io.BytesIO) -> Files:
    with zipfile.ZipFile(file) as archive:
        return {m.filename: archive.read(m) for m in archive.infolist() if not m.is_dir()}


def _zipped(files: Files) -> bytes:
    """An uncompressed ZIP file without dates, so that the same files give the same bytes."""
    with zipfile.ZipFile(zipped := io.BytesIO(), "w") as archive:
        for path, data in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(path), data)
    return zipped.getvalue()
