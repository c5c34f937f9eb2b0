"""The site in Chromium, beside the command line. Run `make site` first.

Usage: python -m benchmarks.site photos FOLDER... | speed PHOTO | download | memory PHOTO
                                 | start PHOTO OTHER_SITE
"""

import contextlib
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import psutil
import typer
from PIL import Image
from playwright.sync_api import Page, Playwright, sync_playwright

import scorecam
from benchmarks.visiting import (
    OFFLINE,
    Host,
    installed_chromium,
    launched,
    post,
    until_cached,
    until_ready,
)
from bundler import self_test
from scorecam.core.formats import PHOTO_SUFFIXES
from scorecam.core.results import as_json
from scorecam.vision import imaging

SITE = Path("site")
_TWELVE_MP = 12_000_000
_ONE_OF_EACH = ("take-it-easy", "nexus", "iota/04-ben", "thirteen/anna", "pad")
_SHOW_THE_BOARD = """async (board) => {
    location.hash = (await site.module("router.js")).boardLink(board);
}"""

app = typer.Typer(add_completion=False)


class Outcome(NamedTuple):
    """`shown` has each board's total, and how many it has of each piece."""

    status: str
    shown: list[tuple[int | None, Counter[str]]]


class Comparison(NamedTuple):
    site: Outcome
    command_line: Outcome
    truth: Outcome | None

    @property
    def is_wrong_yet_ok(self) -> bool:
        return (
            self.site.status == "ok" and self.site.shown != (self.truth or self.command_line).shown
        )


Scoring: TypeAlias = Callable[[Path, str | None], Any]
"""Has a browser score a photo, after a typed state if there is one."""


def in_chromium(page: Page) -> Scoring:
    return lambda photo, before: post(page, "score", photo, input=before)[0]


def compared(score: Scoring, photo: Path) -> Comparison:
    """A table of IOTA follows that of `x.before.txt`, so that it has a total."""
    before = [path for path in [photo.with_suffix(".before.txt")] if path.exists()]
    answer = score(photo, before[0].read_text("utf-8") if before else None)

    def outcome(result: Mapping[str, Any]) -> Outcome:
        entries = result["entries"][len(before) :]
        shown = [(e["total"], Counter(_read(piece) for piece in e["pieces"])) for e in entries]
        return Outcome(result["status"], shown)

    own, truth = (
        outcome(as_json(scorecam.score([*before, given]))) if given.exists() else None
        for given in (photo, photo.with_suffix(".txt"))
    )
    assert own
    return Comparison(outcome(answer), own, truth)


def _read(piece: Mapping[str, Any]) -> str:
    """Without its rivals, marks and symbol."""
    return str(piece["piece"]).split("|")[0].rstrip("?!sm")


@contextlib.contextmanager
def _opened(playwright: Playwright, profile: str, density: int = 1) -> Iterator[Page]:
    """With a profile on disk, since a private window keeps all its storage in memory."""
    # Playwright's own screens are emulated, and are drawn at a density of 1 whatever they claim.
    screen = ["--window-size=1280,720", f"--force-device-scale-factor={density}"]
    browser = playwright.chromium.launch_persistent_context(
        profile, executable_path=installed_chromium(), args=[*OFFLINE, *screen], no_viewport=True
    )
    with contextlib.closing(browser):
        yield browser.pages[0]


def _install(playwright: Playwright, profile: str, host: Host) -> float:
    """Makes a first visit, and returns the seconds until the site could score."""
    with _opened(playwright, profile) as page:
        seconds = _timed(_start, page, host)
        until_cached(page)
    return seconds


def _start(page: Page, host: Host) -> None:
    page.goto(host.address)
    until_ready(page)


@contextlib.contextmanager
def _visit(host: Host, density: int = 1) -> Iterator[Page]:
    """A second visit, in a browser that has been started again."""
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as profile:
        _install(playwright, profile, host)
        with _opened(playwright, profile, density) as page:
            _start(page, host)
            yield page


def _at_twelve_mp(photo: Path, folder: str, count: int) -> Iterator[Path]:
    """Each is a little smaller than the last, so that nothing is known from before."""
    with Image.open(photo) as image:
        scale = (_TWELVE_MP / image.width / image.height) ** 0.5
        width, height = round(scale * image.width) + count, round(scale * image.height)
        large = image.convert("RGB").resize((width, height), Image.Resampling.BICUBIC)
    for n in range(count):
        large.crop((n, 0, width, height)).save(path := Path(folder, f"{n}.jpg"), quality=92)
        yield path


@app.command()
def photos(folders: list[Path]) -> None:
    """Whether each photo gives what the command line gives."""
    with _visit(Host(SITE)) as page:
        compare_all(in_chromium(page), folders)


def compare_all(score: Scoring, folders: list[Path]) -> None:
    paths = (path for folder in folders for path in sorted(folder.rglob("*")))
    counts = Counter[str]()
    for photo in (path for path in paths if path.suffix in PHOTO_SUFFIXES):
        one = compared(score, photo)
        counts["photos"] += 1
        counts["with the same totals and pieces"] += one.site.shown == one.command_line.shown
        counts["with the same status"] += one.site.status == one.command_line.status
        counts["wrong, yet ok"] += one.is_wrong_yet_ok
        if one.site != one.command_line or one.is_wrong_yet_ok:
            print(photo, one)
    print(", ".join(f"{count} {what}" for what, count in counts.items()))


@app.command()
def speed(photo: Path, runs: int = 9) -> None:
    """Medians, at 12 MP. The page also has the picture made that it shows."""
    imaging.use_one_thread()
    times: dict[str, list[float]] = {}
    with _visit(Host(SITE)) as page, tempfile.TemporaryDirectory() as folder:
        for large in _at_twelve_mp(photo, folder, runs + 2):
            whole = [sys.executable, "-m", "scorecam", "score", str(large), "--json"]
            for name, seconds in {
                "a warm score in Python": _timed(scorecam.score, large),
                "the whole command": _timed(subprocess.run, whole, capture_output=True),
                "a warm score in the browser": post(page, "score", large)[1],
                "the same with its picture": post(page, "photos", large, "photo")[1],
            }.items():
                times.setdefault(name, []).append(seconds)
    medians = {name: statistics.median(seconds[2:]) for name, seconds in times.items()}
    warm, command, *_ = medians.values()
    for name, median in medians.items():
        print(
            f"{name}: {median:.2f} s, {median / warm:.1f} x warm, {median / command:.1f} x command"
        )


@app.command()
def start(photo: Path, other: Path, runs: int = 7) -> None:
    """Medians from opening the site in a new browser, in turns with the site in folder `other`."""
    hosts = {"this": Host(SITE), "other": Host(other)}
    times: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as profiles:
        for name, host in hosts.items():
            first = _install(playwright, f"{profiles}/{name}", host)
            times["the first visit, once, until it can score"][name].append(first)
        for name, host in [*hosts.items()] * runs:
            with _opened(playwright, f"{profiles}/{name}") as page:
                opened = time.perf_counter()
                _start(page, host)
                times["until it can score"][name].append(time.perf_counter() - opened)
                assert post(page, "score", photo)[0]["status"] != "refused"
                times["until the first score"][name].append(time.perf_counter() - opened)
    for measure, seconds in times.items():
        this, others = (statistics.median(seconds[name]) for name in hosts)
        print(f"{measure}: {this:.1f} s against {others:.1f} s, ratio {this / others:.2f}")


def _timed(work: Any, *arguments: Any, **options: Any) -> float:
    start = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - start


@app.command()
def download() -> None:
    """What a first score needs. The host withholds each net until a photo has asked for it."""
    nets = [path.stem for path in Path("models").glob("*.onnx")]
    with sync_playwright() as playwright:
        browser = launched(playwright)
        for name in _ONE_OF_EACH:
            host, page = Host(SITE), browser.new_page()
            host.withheld = [net for net in nets if Path(self_test.MODEL).stem not in net]
            page.goto(host.address)
            until_ready(page)
            route = "pad" if name == "pad" else "score"
            while "error" in post(page, route, Path("samples", f"{name}.jpg"))[0]:
                last = next(n for n in host.asked[::-1] if n.startswith("downloads/"))
                host.withheld.remove(next(net for net in nets if net in last))
            sent = {n or "index.html" for n in host.asked if not any(w in n for w in host.withheld)}
            size = sum((SITE / name).stat().st_size for name in sent if (SITE / name).exists())
            print(f"{name}: {size / 1e6:.1f} MB")
            page.close()
    print(f"all: {sum(path.stat().st_size for path in SITE.rglob('*.*')) / 1e6:.1f} MB")


@app.command()
def memory(photo: Path, count: int = 30, density: int = 3) -> None:
    """Each photo is handed in to a game night, and the page shows its board.

    The screen has `density` pixels to a CSS pixel.
    """
    with _visit(Host(SITE), density) as page, tempfile.TemporaryDirectory() as folder:
        game = scorecam.score(photo).game
        page.evaluate("(game) => site.call('POST', 'night/rounds', { body: { game } })", game)
        for n, large in enumerate(_at_twelve_mp(photo, folder, count), 1):
            board, _ = post(page, "night/boards", large, round="1", player=f"P{n}")
            page.evaluate(_SHOW_THE_BOARD, {"file": board["file"], "part": 0})
            shown = f"canvas[data-picture='{board['pictures'][0]['url']}']:not([width='1'])"
            page.locator(shown).wait_for()
            if n % 10 == 0 or n == 1:
                page.wait_for_timeout(3000)
                print(f"after {n}: {_megabytes()}")
        protocol = page.context.new_cdp_session(page)
        protocol.send("Memory.simulatePressureNotification", {"level": "critical"})
        page.wait_for_timeout(3000)
        print(f"once the system asks for memory: {_megabytes()}")


def _megabytes() -> str:
    """The footprint is what Chromium's task manager shows, and leaves out what it can drop.

    Chromium's own program is not counted, since every open browser shares it.
    """
    processes = [p for p in psutil.Process().children(recursive=True) if "chrom" in p.name()]
    written = {p: sum(part.private_dirty for part in p.memory_maps()) for p in processes}
    tab = max(processes, key=written.__getitem__)
    held = tab.memory_info()
    sizes = (held.rss - held.shared, written[tab], sum(written.values()))
    words = "the tab's footprint {:.0f} MB, with its caches {:.0f} MB, the whole browser {:.0f} MB"
    return words.format(*(size / 1e6 for size in sizes))


if __name__ == "__main__":
    app()
