import contextlib
import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from scorecam import cli

# The same examples on every run, and no verdict that depends on how busy the machine is.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
# Else it draws constants from whichever of our modules are loaded. No setting turns that off.
providers.is_local_module_file = lambda path: False


@pytest.fixture(scope="session")
def shared():
    """The folder of real photos and other programs' scores, which the repository may not hold."""
    beside_the_checkout = Path(__file__).resolve().parents[2] / "shared"
    folder = Path(os.environ.get("SCORECAM_SHARED") or beside_the_checkout)
    if not (folder / "scores").is_dir():
        reason = f"the outside photos and scores are not in {folder}; set SCORECAM_SHARED"
        if os.environ.get("SCORECAM_REQUIRE_SHARED") == "1":
            pytest.fail(reason, pytrace=False)
        pytest.skip(reason)
    return folder


@pytest.fixture(scope="session")
def easy():
    """A Take it Easy board worth 176. B2 carries 40 of them, and D2 another 46."""
    return (
        "game: take-it-easy\n"
        "A: 928 164 963\n"
        "B: 124 528 568 123\n"
        "C: 923 924 968 978 973\n"
        "D: 573 964 128 173\n"
        "E: 563 524 178\n"
    )


@pytest.fixture(scope="session")
def samples():
    return Path(__file__).resolve().parents[1] / "samples"


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test sees or changes the editions of whoever runs it, or speaks their language."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("SCORECAM_HOME", str(folder))
    monkeypatch.setenv("LANGUAGE", "en")
    return folder


@pytest.fixture(scope="session")
def chromium():
    """Starts one with further flags."""
    from playwright.sync_api import Error, expect, sync_playwright

    from benchmarks.visiting import launched

    def launch(*flags):
        try:
            return launched(playwright, *flags)
        except Error:
            if os.environ.get("SCORECAM_REQUIRE_BROWSER") == "1":
                raise
            pytest.skip("there is no Chromium; install it, or run `playwright install chromium`")

    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield launch


@pytest.fixture(scope="session")
def browser(chromium):
    with contextlib.closing(chromium()) as browser:
        yield browser


class Ending(NamedTuple):
    status: int
    out: str
    err: str


def pip(*arguments):
    flags = ["-q", "--disable-pip-version-check", "--no-deps", "--no-index"]
    subprocess.run([sys.executable, "-m", "pip", *arguments, *flags], check=True)


@pytest.fixture(scope="session")
def example_wheel(tmp_path_factory):
    """Of the game in `examples`, built from a copy so that nothing is left in the checkout."""
    folder = tmp_path_factory.mktemp("example")
    shutil.copytree(Path(__file__).parents[1] / "examples/ship-captain-crew", folder / "source")
    pip("wheel", "--no-build-isolation", "--wheel-dir", folder, folder / "source")
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="session")
def example_folder(example_wheel):
    pip("install", "--target", folder := example_wheel.parent / "installed", example_wheel)
    return folder


@pytest.fixture
def with_example(example_folder, monkeypatch):
    """The example game is installed for each process that the test starts."""
    root = Path(__file__).parents[1]
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, [root, example_folder])))


@pytest.fixture
def command(tmp_path, monkeypatch, capfd):
    """Runs the command line in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["scorecam", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            cli.main()
        return Ending(ending.value.code, *capfd.readouterr())

    return run


@pytest.fixture
def open_in_excel(monkeypatch):
    """As on Windows: a file of this name can be read, but not replaced or deleted."""

    @contextlib.contextmanager
    def holding(name):
        def refusing(real):
            def call(*paths, **options):
                if any(Path(path).name == name and Path(path).exists() for path in paths):
                    raise PermissionError(errno.EACCES, "Access is denied")
                return real(*paths, **options)

            return call

        with monkeypatch.context() as windows:
            for function in ("replace", "rename", "unlink"):
                windows.setattr(os, function, refusing(getattr(os, function)))
            yield

    return holding


@pytest.fixture(scope="session")
def exam_fonts():
    from models.training.render import glyphs

    try:
        return glyphs.families("exam")
    except FileNotFoundError:
        if os.environ.get("SCORECAM_REQUIRE_FONTS") == "1":
            raise
        pytest.skip("the exam's fonts are not installed; run `make exam-fonts`")
