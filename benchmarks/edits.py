"""What a hand-in costs in a large event against a small one, and what a kill leaves of an edit.

Usage: python -m benchmarks.edits samples/take-it-easy.jpg [--runs 9] [--kills 50]

Each round is one table, or else has a seating with tables of five, as the page stores one. The
other players' boards are typed, and hold the photo's tiles in other places.
"""

import itertools
import multiprocessing
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import typer
from fastapi.testclient import TestClient

import scorecam
from scorecam.app.night import BoardAddress, Phone, RoundStart
from scorecam.app.state import State
from scorecam.events.night import Night
from scorecam.web.app import create

_TABLE = 5
_SETTLING = 3.5
"""Seconds after which files no longer count as just written."""


def boards(photo: Path) -> Iterator[str]:
    tiles, chance = [p.read for p in scorecam.read(photo).entries[0].pieces], random.Random(0)
    while True:
        placed = iter(chance.sample(tiles, len(tiles)))
        yield "".join(f"{' '.join(itertools.islice(placed, n))}\n" for n in (3, 4, 5, 4, 3))


def event(
    folder: Path, players: int, rounds: int, typed: Iterator[str], seated: bool = False
) -> TestClient:
    """The player `new` has handed in nothing."""
    names, texts = ["new", *(f"player {n}" for n in range(1, players))], dict[str, str]()
    for round_, n in itertools.product(range(1, rounds + 1), range(players)):
        table = f"{round_}/{n // _TABLE + 1}" if seated else str(round_)
        texts |= {f"{table}/{names[n]}.txt": next(typed)} if n else {}
        if seated and n % _TABLE == 0:
            texts[f"{table}/scorecam.toml"] = f"players = {names[n : n + _TABLE]}"
            texts[f"{round_}/scorecam.toml"] = 'game = "take-it-easy"'
            texts["scorecam.toml"] = f"players = {names}"
    for path, text in texts.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
    time.sleep(_SETTLING)
    phone = TestClient(create(Night(folder)), "http://127.0.0.1")
    phone.get("/api/night").raise_for_status()
    return phone


def hand_in(phone: TestClient, data: bytes) -> float:
    """It is removed again, so that the event keeps its size."""
    began = time.perf_counter()
    answer = phone.post(
        "/api/night/boards", data={"round": "2", "player": "new"}, files={"input": data}
    )
    seconds = time.perf_counter() - began
    phone.delete("/api/night/boards", params={"file": answer.json()["file"]}).raise_for_status()
    return seconds


def growth(root: Path, photo: Path, runs: int, *, seated: bool) -> None:
    typed = boards(photo)
    sizes = [
        event(root / "large", 100, 10, typed, seated),
        event(root / "small", 10, 2, typed, seated),
    ]
    # Bytes after a photo's end make it a new one to the server.
    photos = (photo.read_bytes() + str(n).encode() for n in itertools.count())
    for name, uploads in (("a photo", photos), ("a typed board", map(str.encode, typed))):
        pairs = [[hand_in(phone, next(uploads)) for phone in sizes] for _ in range(runs)]
        large, small = map(statistics.median, zip(*pairs, strict=True))
        print(
            f"{name:<14} {1000 * large:.0f} ms against {1000 * small:.0f} ms: {large / small:.1f} x"
        )


def _edits(phone: Phone, photo: Path) -> list[Callable[[], object]]:
    """Each changes several files. The last ones undo them all."""
    first, data = BoardAddress("1/A_1.jpg"), photo.read_bytes()

    def undo() -> None:
        phone.reverse("undo", phone.look()["undo"]["number"])

    edits: list[Callable[[], object]] = [
        partial(phone.hand_in, "1", "A_1", [data], state=next(boards(photo)), claimed=5),
        partial(phone.change, first, {"player": "Ben", "round": "2"}),
        partial(phone.add_photo, first, data + b"again", further=False),
        partial(phone.remove, first.file, None, None),
    ]
    return [*edits, *[undo] * len(edits)]


def _contents(folder: Path) -> dict[Path, bytes]:
    paths = (p for p in folder.rglob("[!.]*") if p.is_file() and ".scorecam" not in p.parts)
    return {path.relative_to(folder): path.read_bytes() for path in paths}


def _begun(folder: Path) -> Phone:
    phone = Phone(State(Night(folder)))
    phone.start_round(RoundStart("take-it-easy", {}))
    return phone


def _edit_for_ever(folder: Path, photo: Path) -> None:
    for edit in itertools.cycle(_edits(_begun(folder), photo)):
        edit()


def recovery(root: Path, photo: Path, kills: int) -> None:
    """Each kill waits until files are being changed, since most of an edit's time is reading."""
    states, chance, whole, cut_short = [], random.Random(0), 0, 0
    for edit in _edits(_begun(root / "unbroken"), photo):
        edit()
        states.append(_contents(root / "unbroken"))
    for number in range(kills):
        night = Night(root / f"killed {number}")
        process = multiprocessing.Process(target=_edit_for_ever, args=(night.folder, photo))
        process.start()
        while not night.journal.next("undo"):
            time.sleep(0.01)
        time.sleep(chance.uniform(0, 0.6))
        while not night.journal.pending.exists():
            pass
        time.sleep(chance.uniform(0, 0.002))
        process.kill()
        process.join()
        cut_short += night.journal.pending.exists()
        night.outcome()
        whole += _contents(night.folder) in states
    print(
        f"killed {kills} times, {cut_short} of them amid an edit's files: {whole} whole or absent"
    )


def main(photo: Path, runs: int = 9, kills: int = 50) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        if runs:
            for name, seated in (("one table", False), ("seated", True)):
                print(name)
                growth(Path(scratch, name), photo, runs, seated=seated)
        recovery(Path(scratch), photo, kills)


if __name__ == "__main__":
    typer.run(main)
