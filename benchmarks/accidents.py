"""Rendered exams with one accident each, for `scorecam evaluate`.

Usage: python -m benchmarks.accidents OUT [--count N] [--seed S] [--only GAME-ACCIDENT]
       python -m benchmarks.accidents FOLDER --read-back boards|pads

The kind of accident fixes beforehand whether a person could still read the photo. Those go into
OUT/readable, and the ones that hide a piece, or add one, into OUT/unreadable.

`--read-back` renders nothing. It counts how many of the photos or pads in FOLDER that are `check`
still are as the text that `read` or `pad --csv` prints.
"""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import typer
from joblib import Parallel, delayed

from benchmarks import reading_back
from models.training.hex import boards
from models.training.hex import photos as hexes
from models.training.hex import scenes as hex_scenes
from models.training.hex.editions import random_edition
from models.training.hex.tiles import NUMERAL_DEGREES
from models.training.iota import faces as iota_faces
from models.training.iota import photos as iota
from models.training.iota import scenes as iota_scenes
from models.training.render import strangers, things
from models.training.render.chance import Dice
from models.training.render.framing import Shot
from models.training.render.stage import Stage
from models.training.render.things import NO_PROPS, Props
from models.training.thirteen import faces as thirteen_faces
from models.training.thirteen import photos as thirteen
from models.training.thirteen import scenes as thirteen_scenes
from scorecam.vision.geometry import Floats, origin, pose, project


class _Game(NamedTuple):
    """A game as it lies on the table. Lengths are in pieces.

    A thing of this `radius` hides one, and `prints` are where their numbers are.
    """

    centres: Floats
    prints: Floats
    radius: float
    cm: float
    shoot: Callable[[Props], Shot]


def _hex(dice: Dice, accident: str) -> _Game:
    kind = dice.choice(["easy", "easy", "nexus", "orchid"])
    layout = hexes.LAYOUTS[kind](dice)
    edition = random_edition(dice, "exam", limit=layout.limit, symbols=layout.limit)
    if accident == "stray":
        layout = boards.with_a_stray(dice, layout)
    main = layout.boards[0]
    centres = np.array([cell.centre for cell, piece in main.cells.items() if piece])
    numerals = [origin(pose(degrees=d) @ pose(edition.lettering.radius)) for d in NUMERAL_DEGREES]
    side = 2000 if layout.limit else 1400
    return _Game(
        centres,
        (centres[:, None] + numerals).reshape(-1, 2),
        0.6,
        hex_scenes.CM,
        lambda props: hexes.shoot(dice, layout, edition, side, props=props),
    )


def _iota(dice: Dice, accident: str) -> _Game:
    deck, size = iota_faces.random_deck(dice, "exam"), dice.randint(3, 25)
    grid = next(move.grid for move in iota.random_game(dice) if len(move.grid) >= size)
    cards = iota.laid_out(dice, grid)
    centres = np.array([origin(card.place) for card in cards])
    if accident == "stray":
        cards.append(iota_scenes.stray(dice, cards, dice.choice(iota_scenes.CARDS)))
    return _Game(
        centres,
        centres + dice.arrays.uniform(-0.07, 0.07, centres.shape),
        0.65,
        iota_scenes.CM,
        lambda props: iota.shoot(dice, deck, grid, 2000, cards=cards, props=props),
    )


def _thirteen(dice: Dice, accident: str) -> _Game:
    deck = thirteen_faces.random_deck(dice, "exam")
    kinds = dice.choices(thirteen_scenes.SUITS, k=dice.randint(4, 12))
    ways = ["hand"] if accident == "fan" else dice.sample(["apart", "apart", "block", "row"], 2)
    cards, _, _ = thirteen.photographed(dice, deck, kinds, ways, 800, thirteen.LEGIBLE)
    others = []
    if accident == "stack":
        cards = [*thirteen_scenes.stacked_under(dice, dice.choice(cards)), *cards]
    elif accident == "neighbour":
        others = thirteen_scenes.neighbours(dice, deck, cards)
    centres = np.array([origin(card.place) for card in cards])

    def shoot(props: Props) -> Shot:
        _, scene = thirteen.shoot(dice, deck, cards + others, 1400, thirteen.LEGIBLE, props)
        return thirteen.as_shot(cards, scene)

    return _Game(centres, centres, 0.95, thirteen_scenes.CM, shoot)


def _outermost(dice: Dice, points: Floats) -> Floats:
    """One of the points, as seen from some side, with the way out as its x axis."""
    degrees = dice.uniform(0, 360)
    x, y = points[project(pose(degrees=-degrees), points)[:, 0].argmax()]
    return pose(x, y, degrees)


def _cover(dice: Dice, game: _Game) -> Shot:
    place, radius = _outermost(dice, game.centres), game.radius * dice.uniform(1, 1.4)
    return game.shoot(Props(above=lambda s: things.blanket(dice, s, place, radius, game.cm)))


def _cut(dice: Dice, game: _Game) -> Shot:
    """The frame takes from just over half of a piece to all of it."""
    stages: list[Stage] = []
    shot, quarters = game.shoot(Props(above=stages.append)), dice.randrange(4)
    x, y = project(stages[0].view, game.centres).T
    rows = (y, stages[0].width - x, stages[0].height - y, x)[quarters]
    top = rows.min() + dice.uniform(0.05, 0.55) * stages[0].unit
    return shot._replace(pixels=np.rot90(np.rot90(shot.pixels, quarters)[round(top) :], -quarters))


def _fingertip(dice: Dice, game: _Game) -> Shot:
    place = _outermost(dice, game.prints)
    return game.shoot(Props(above=lambda stage: things.finger(dice, stage, place, game.cm)))


def _speck(thing: Callable[[Dice, Stage, Floats, float], None]) -> Callable[[Dice, _Game], Shot]:
    def accident(dice: Dice, game: _Game) -> Shot:
        place, radius = pose(*dice.choice(list(game.prints))), dice.uniform(0.06, 0.17)
        return game.shoot(Props(above=lambda stage: thing(dice, stage, place, radius)))

    return accident


def _blot(dice: Dice, game: _Game) -> Shot:
    """A flash's reflection or a coin leaves at most the rim of an outer piece."""
    thing, most = dice.choice([(things.glint, 0.6), (things.crumb, 0.45)])
    place, radius = _outermost(dice, game.centres), dice.uniform(0.3, most)
    return game.shoot(Props(above=lambda stage: thing(dice, stage, place, radius)))


def _lamp(dice: Dice, game: _Game) -> Shot:
    return game.shoot(Props(above=lambda stage: things.tint(dice, stage)))


def _beside(dice: Dice, game: _Game) -> Shot:
    """An arm, a thing or another game, too far off to hide a piece."""
    place = _outermost(dice, game.centres)
    if dice.chance(0.5):
        return game.shoot(Props(lambda s: things.blanket(dice, s, place @ pose(4), 1, game.cm)))
    other = dice.choice(strangers.GAMES)
    return game.shoot(Props(lambda stage: other(dice, stage, place @ pose(7))))


def _as_laid(dice: Dice, game: _Game) -> Shot:
    return game.shoot(NO_PROPS)


_READABLE = {
    "fingertip": _fingertip,
    "crumb": _speck(things.crumb),
    "glint": _speck(things.glint),
    "lamp": _lamp,
    "beside": _beside,
    "fan": _as_laid,
}
_UNREADABLE = {
    "cover": _cover,
    "blot": _blot,
    "cut": _cut,
    "stray": _as_laid,
    "stack": _as_laid,
    "neighbour": _as_laid,
}
_ANYWHERE = ("fingertip", "cover", "crumb", "cut", "glint", "lamp", "cover", "beside")
_GAMES = {
    "hex": (_hex, (*_ANYWHERE, "stray", "stray")),
    "iota": (_iota, (*_ANYWHERE, "stray", "cut")),
    "thirteen": (_thirteen, (*_ANYWHERE, "fan", "stack", "neighbour")),
}


def _in_turn(number: int) -> tuple[str, str]:
    turn, which = divmod(number, len(_GAMES))
    name, (_, accidents) = list(_GAMES.items())[which]
    return name, accidents[turn % len(accidents)]


def _write(number: int, seed: str, out: Path, only: str) -> None:
    cv2.setNumThreads(1)
    name, accident = only.split("-") if only else _in_turn(number)
    (game, _), dice = _GAMES[name], Dice(f"{seed}-accident-{number}")
    shot = (_READABLE | _UNREADABLE)[accident](dice, game(dice, accident))
    folder = out / ("readable" if accident in _READABLE else "unreadable")
    shot.save(folder / f"{name}-{accident}-{number:04}.jpg")


def _read_back(folder: Path, kind: str) -> None:
    photos = sorted(folder.rglob("*.jpg"))
    typed = [path for path in folder.rglob("*.csv") if path.with_suffix(".jpg") not in photos]
    measure = {"boards": reading_back.boards, "pads": reading_back.pads}[kind]
    for way, count in measure([*photos, *typed] if kind == "pads" else photos).items():
        print(f"{way}: {count}")


def main(
    out: Path, count: int = 600, seed: str = "exam", only: str = "", read_back: str = ""
) -> None:
    if read_back:
        _read_back(out, read_back)
    else:
        Parallel(n_jobs=-1)(delayed(_write)(number, seed, out, only) for number in range(count))


if __name__ == "__main__":
    typer.run(main)
