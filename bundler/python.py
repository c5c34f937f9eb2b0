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

from bundler import HERE, KEPT, MODULES, ROOT, Files
from bundler.keeping import digest, node
from scorecam.registry import GROUP

_VERSION = "3.14"
_PLATFORMS = ("pyemscripten_2026_0_wasm32", "any")
_WITHOUT_ITS_BINARY = "markupsafe"
"""It has no wheel for a browser, and works without its compiled part."""

_UNUSED_OF_PYTHON = re.compile(
    r"""(_pyrepl | curses | dbm | multiprocessing | pydoc_data | unittest | wsgiref | xmlrpc
       | xml/etree | xml/sax | concurrent/interpreters | email/mime)/
    | (_pydatetime | _pydecimal | _pyio | argparse | bdb | cmd | compileall | configparser
       | doctest | ftplib | imaplib | mailbox | modulefinder | optparse | pdb | pickletools
       | plistlib | poplib | profile | pstats | pydoc | smtplib | socketserver | tarfile | trace
       | wave | http/server | http/cookiejar | logging/handlers | logging/config)\.py""",
    re.VERBOSE,
)
_UNUSED_OF_PACKAGES = re.compile(
    r""".*\.(pyi|pxd|pyx|h|a|c|typed|md|ini|pc)$ | .*/(tests|_examples|\.agents|cli)/
    | (?!opentelemetry)[^/]*\.dist-info/ | .*_tests\..*so$ | markupsafe/.*so$ | idna/uts46data
    | numpy/(f2py|testing|_pyinstaller|polynomial|core|ctypeslib)/ | starlette/testclient
    | pydantic/(v1/|mypy|experimental) | anyio/(_backends/_trio|pytest_plugin)""",
    re.VERBOSE,
)
_TO_COMPILE = re.compile(r"(?!anyio/(\w+/)?__init__).*\.py")
"""AnyIO reads these sources, to import only what is asked for."""
_UNUSED_OF_OURS = re.compile(r"cli/|evaluation/|.*(static|__pycache__)/")


def standard_library() -> bytes:
    files = _members(MODULES / "pyodide" / "python_stdlib.zip")
    return _zipped(_compiled(_without(_UNUSED_OF_PYTHON, files)))


def packages() -> bytes:
    return _zipped(_compiled(_without(_UNUSED_OF_PACKAGES, _wheels())))


def scorecam(downloads: Mapping[str, str], games: Sequence[Path]) -> bytes:
    """With the wheels of further `games`. A net's file holds only the path of its download."""
    own = _without(_UNUSED_OF_OURS, files_in(ROOT / "scorecam"))
    for path in (*(ROOT / "models").glob("*.json"), ROOT / "models" / "__init__.py"):
        own[f"models/{path.name}"] = path.read_bytes()
    own |= {f"models/{name}": path.encode() for name, path in downloads.items()}
    every = {f"scorecam/{path}": data for path, data in own.items()} | _entry_points()
    for wheel in games:
        every |= _members(wheel)
    # An event's cache tells from the sources whether it still holds.
    sources = f"# {digest(*(every[path] for path in sorted(every)))}".encode()
    return _zipped(_compiled(every) | {"scorecam/sources.py": sources})


def _entry_points() -> Files:
    """As pip would install them, so that the site finds its games in the same way."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    lines = [f"{name} = {value}" for name, value in project["entry-points"][GROUP].items()]
    folder = f"scorecam-{project['version']}.dist-info"
    return {f"{folder}/entry_points.txt": "\n".join([f"[{GROUP}]", *lines]).encode()}


def licences() -> Files:
    """By package."""
    is_one = re.compile(r"[^/]*\.dist-info/(licenses/|LICEN[CS]E|COPYING)").match
    return {path: data for path, data in _wheels().items() if is_one(path)}


def files_in(folder: Path) -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    named = {path.relative_to(folder).as_posix(): path for path in paths}
    return {name: path.read_bytes() for name, path in named.items() if path.name[0] != "."}


@cache
def _wheels() -> Files:
    pinned = (HERE / "requirements.txt").read_bytes()
    folder, lines = KEPT / f"wheels-{digest(pinned)}", pinned.decode().splitlines()
    needs = [line for line in lines if not line.startswith("#")]
    if len(list(folder.glob("*.whl"))) < len(needs):
        binary = [need for need in needs if need.startswith(_WITHOUT_ITS_BINARY)]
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
    """Without dates, so that the same files give the same bytes. It is compressed as a whole."""
    with zipfile.ZipFile(zipped := io.BytesIO(), "w") as archive:
        for path, data in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(path), data)
    return zipped.getvalue()
