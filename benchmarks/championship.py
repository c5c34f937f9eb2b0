"""Tournaments: seating rendered photos by their name tags, and how the time grows with players.

Usage: python -m benchmarks.championship seats OUT | cards | looking PHOTO | growth
"""

import copy
import csv
import tempfile
from collections import Counter
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from itertools import islice, product
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import typer
from joblib import Parallel, delayed
from PIL import ExifTags, Image

import scorecam
from benchmarks.batch import finish, ratio, start_batch
from benchmarks.speed import side_by_side
from models.training.hex import boards, photos, scenes
from models.training.hex.editions import random_edition
from models.training.iota import faces as iota_faces
from models.training.iota import photos as iota_photos
from models.training.iota import scenes as iota_scenes
from models.training.render.chance import Dice
from models.training.render.framing import MESSENGER_SIDE, Framing, framed
from models.training.render.stage import Stage
from models.training.render.things import Props
from models.training.thirteen import faces as thirteen_faces
from models.training.thirteen import scenes as thirteen_scenes
from scorecam.core import files
from scorecam.core.reading import Reading
from scorecam.core.tags import Tag
from scorecam.games.hex.board import Board
from scorecam.games.take_it_easy import BOARD, TAKE_IT_EASY
from scorecam.pipeline import recognising, tagging
from scorecam.report import tags
from scorecam.vision.geometry import HEXAGON, SQUARE, Floats, Pixels, pose, project
from scorecam.vision.photo import Photo

app = typer.Typer()

_SIDE = 2400
_FRAMING = Framing(steepest=40, least_share=0.6, least_unit=60, most_share=0.98)
"""Of the board with its tag. A tile keeps 40 pixels in a messenger's copy."""
_FIRST = ("Anna", "Jörg", "Çem", "Zoë", "Łukasz", "Ben", "Mia", "Søren")
_LAST = ("Öz", "Mayer", "O'Neill", "van der Linden", "Nguyễn")
_START = datetime(2026, 5, 2, 10)


def with_a_tag(
    dice: Dice, tag: Tag, corners: Floats, cm: float, gap: tuple[float, float] = (1, 4)
) -> tuple[Floats, Props]:
    """The corners with those of the tag, which lies `gap` cm from them, and what lays it there."""
    span, heading = tags.WIDTH / 10 * cm, pose(degrees=dice.uniform(0, 360))
    along = project(np.linalg.inv(heading), corners)
    x, y = along[along[:, 0].argmax()]
    place = heading @ pose(
        x + 0.6 * span + dice.uniform(*gap) * cm, y, dice.spread(15) + 90 * dice.randrange(4)
    )

    def lay(stage: Stage) -> None:
        scale = min(1.3 * stage.unit * span / len(printed := tags.picture(tag)), 1)
        small = cv2.resize(printed, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        inked = dice.uniform(15, 55) + small * dice.uniform(0.7, 0.78)
        stage.lay(place, cv2.cvtColor(inked.astype(np.uint8), cv2.COLOR_RGB2RGBA), span)

    return np.vstack([corners, project(place, SQUARE * span)]), Props(above=lay)


def _photograph(
    seed: str, round_: int, name: str, minute: float, path: Path, is_copy: bool
) -> None:
    cv2.setNumThreads(1)
    dice = Dice(f"{seed}-{round_}-{name}")
    edition = random_edition(Dice(f"{seed}-{name}"), "exam", limit=False, symbols=False)
    layout = boards.reshuffled(dice, boards.take_it_easy(Dice(f"{seed}-{round_}")))
    corners = (layout.centres()[:, None] + HEXAGON).reshape(-1, 2)
    corners, props = with_a_tag(dice, Tag(name), corners, scenes.CM)
    stage = framed(dice, corners, _SIDE, _FRAMING)
    scene = scenes.render(dice, layout, edition, stage, photos.LEGIBLE, props)
    image, exif = Image.fromarray(scene.exposure.pixels), Image.Exif()
    if is_copy:
        image.thumbnail((MESSENGER_SIDE, MESSENGER_SIDE))
    else:
        taken = f"{_START + timedelta(minutes=minute):%Y:%m:%d %H:%M:%S}"
        exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal] = taken
    image.save(path, quality=70 if is_copy else 92, exif=exif)


@app.command()
def seats(out: Path, players: int = 40, rounds: int = 6, seed: str = "exam") -> None:
    """The names are shuffled. Half the photos are a messenger's copies, without a time."""
    dice, folder = Dice(seed), out / "photos"
    folder.mkdir(parents=True, exist_ok=True)
    names = [f"{first} {last}" for last in _LAST for first in _FIRST][:players]
    seats = dice.sample(
        [(r, name) for r in range(1, rounds + 1) for name in names], players * rounds
    )
    truth, jobs = {}, list[Callable[[], None]]()
    for number, (round_, name) in enumerate(seats):
        is_copy, minute = number % 2 == 1, 30 * round_ + dice.uniform(0, 10)
        path = folder / (f"IMG-20260502-WA{number:04}.jpg" if is_copy else f"IMG_{number:04}.JPG")
        truth[path.name] = (str(round_), name)
        if not path.exists():
            jobs.append(delayed(_photograph)(seed, round_, name, minute, path, is_copy))
    Parallel(n_jobs=-1)(jobs)
    finish(start_batch(folder, out / "results", 2))
    verdicts = Counter[str]()
    with (out / "results/results.csv").open(encoding="utf-8-sig") as file:
        for row in (row for row in csv.DictReader(file) if row["file"]):
            is_right = (row["round"], row["player"]) == truth[row["file"]]
            is_open = row["status"] != "ok" and not (row["round"] and row["player"])
            verdicts[
                "seated right" if is_right else "asked about" if is_open else "seated wrongly"
            ] += 1
            verdicts["ok"] += row["status"] == "ok"
            if not is_right:
                print(row["file"], truth[row["file"]], row["round"], row["player"], row["reason"])
    print(dict(verdicts))


def _cards(seed: str, game: str) -> str:
    """One scene with a tag and without."""
    cv2.setNumThreads(1)
    dice = Dice(seed)
    if game == "iota":
        grid = next(islice(iota_photos.random_game(dice), dice.randint(0, 6), None)).grid
        cards, cm = iota_photos.laid_out(dice, grid), iota_scenes.CM
        corners = np.vstack([project(card.place, SQUARE) for card in cards])
        draw = partial(iota_scenes.render, deck=iota_faces.random_deck(dice, "exam"), cards=cards)
    else:
        deck, cm = thirteen_faces.random_deck(dice, "exam"), thirteen_scenes.CM
        hand = thirteen_scenes.lay_out(
            dice, deck, dice.choices(thirteen_scenes.SUITS, k=6), thirteen_scenes.ARRANGEMENTS, 2.5
        )
        corners = np.vstack([project(card.place, deck.outline[::7]) for card in hand])
        draw = partial(_hand, deck, hand)
    corners, props = with_a_tag(dice, Tag("Anna"), corners, cm, gap=(5, 8))
    stage = framed(dice, corners, MESSENGER_SIDE, _FRAMING)
    stage.needs_colour = True
    tagged, plain = (
        scorecam.read(
            draw(dice=Dice(seed), stage=copy.deepcopy(stage), harshness=0.3, props=own)
        ).entries[0]
        for own in (props, Props())
    )
    if [piece.read for piece in tagged.pieces] != [piece.read for piece in plain.pieces]:
        return f"other pieces, {tagged.status}"
    codes = {problem.code for problem in tagged.problems} - {p.code for p in plain.problems}
    return ", ".join(sorted(codes)) or ("the same" if tagged.name == "Anna" else "tag not read")


def _hand(deck: thirteen_faces.Deck, cards: list[thirteen_scenes.Laid], **rest: Any) -> Pixels:
    return thirteen_scenes.render(deck=deck, cards=cards, **rest).pixels


@app.command()
def cards(count: int = 50, seed: str = "exam") -> None:
    """What a tag 5 to 8 cm from the cards changes in how they are read."""
    for game in ("iota", "thirteen"):
        verdicts = Parallel(n_jobs=-1)(delayed(_cards)(f"{seed}-{n}", game) for n in range(count))
        print(game, dict(Counter(verdicts).most_common()))


@app.command()
def looking(photo: Path, runs: int = 15) -> None:
    """For a tag in a photo without one, after its board has been read."""
    cv2.setNumThreads(1)
    opened = Photo(photo.read_bytes())
    found = recognising.detect(opened, None, None)
    print(side_by_side(lambda: tagging.codes(opened, found), lambda: cv2.imread(str(photo)), runs))


@app.command()
def growth(players: int = 200, rounds: int = 10, times: int = 10) -> None:
    """Typed boards of Take it Easy, with all of a round at one table and every output."""
    seconds = []
    for count in (players, times * players):
        with tempfile.TemporaryDirectory() as scratch:
            for round_, player in product(range(1, rounds + 1), range(count)):
                called = Dice(f"{round_}").sample(TAKE_IT_EASY.tiles.all, len(BOARD.cells()))
                tiles = map(Reading, Dice(f"{round_}-{player}").sample(called, len(called)))
                state = TAKE_IT_EASY.write(Board(dict(zip(BOARD.cells(), tiles, strict=True))))
                files.write(Path(scratch, f"in/{round_}/player {player}.txt"), state.encode())
            seconds.append(
                finish(start_batch(Path(scratch, "in"), Path(scratch, "out"), 2)).seconds
            )
    print(ratio(seconds[1], seconds[0], "s"))


if __name__ == "__main__":
    app()
