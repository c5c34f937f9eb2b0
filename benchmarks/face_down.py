"""Rendered hands of 13 with a card that is face down or under paper, and harmless ones like them.

Usage: python -m benchmarks.face_down OUT [--count N] [--seed S]

There are N photos of each case, and three times as many clean ones. Those in OUT are used again.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import typer
from joblib import Parallel, delayed

import scorecam
from benchmarks.championship import with_a_tag
from models.training.render import clutter, scenery, things
from models.training.render.chance import Colour, Dice
from models.training.render.framing import Framing, Shot, framed
from models.training.render.printing import Card, rounded_box
from models.training.render.stage import Stage
from models.training.render.things import NO_PROPS, Props
from models.training.thirteen import photos, scenes
from models.training.thirteen.faces import Deck, random_deck
from models.training.thirteen.scenes import Laid
from scorecam.core.tags import Tag
from scorecam.vision.cards.finder import Kind
from scorecam.vision.geometry import Floats, pose, project

_SIDE = 1200
_FRAMING = Framing(steepest=35, least_share=0.7, least_unit=30, most_share=0.97)
_AMONG = {"row": ("row", "block"), "fan": ("fan", "hand"), "heap": ("heap",)}
_WAYS = ("apart", "apart", "block", "row", "fan", "heap")
_NEAR, _FAR = (0.1, 1.0), (3.0, 4.0)
"""Gaps to the player's cards, in card widths."""


def _ground(dice: Dice, deck: Deck, card: Card, colour: Colour) -> None:
    border = dice.choice([0, deck.border])
    card.fill(pose(), rounded_box(1 - 2 * border, deck.height - 2 * border, 0.05), colour)


def _plain(dice: Dice, deck: Deck, card: Card) -> None:
    _ground(dice, deck, card, dice.colour())


def _logo(dice: Dice, deck: Deck, card: Card) -> None:
    _ground(dice, deck, card, dice.choice([dice.colour((0.4, 1), (0.3, 1)), dice.pale()]))
    ink, title = dice.choice([dice.dark(), dice.colour()]), dice.choice(["13", "POISON", "AMIGO"])
    for turn in (0, 180):
        place = pose(degrees=turn) @ pose(0, -0.3, 0, 0.8 / len(title))
        card.letter(place, deck.font, title, ink, deck.paper)


def _stripes(dice: Dice, deck: Deck, card: Card) -> None:
    _ground(dice, deck, card, dice.colour())
    ink, step = dice.colour(), dice.uniform(0.06, 0.25)
    for y in np.arange(0.15 - deck.height / 2, deck.height / 2 - 0.12, step):
        card.fill(pose(0, y), clutter.box(1 - 2 * deck.border, step / 2), ink)


def _rays(dice: Dice, deck: Deck, card: Card) -> None:
    _ground(dice, deck, card, dice.colour((0.3, 1)))
    for size in (1, 0.7, 0.35):
        star = clutter.star(dice.randint(8, 20), 0.5) * (0.42, 0.42 * deck.height)
        card.fill(pose(scale=size), star, dice.colour())


def _picture(dice: Dice, deck: Deck, card: Card) -> None:
    edge = round(dice.choice([0, 0.03 + deck.border]) * card.unit)
    inner = card.pixels[edge : card.height - edge, edge : card.width - edge]
    inner[:] = cv2.resize(scenery.picture(dice, 128, 192), inner.shape[1::-1])


_BACKS: dict[str, Callable[[Dice, Deck, Card], None] | None] = {
    "trained": None,
    "plain": _plain,
    "logo": _logo,
    "stripes": _stripes,
    "rays": _rays,
    "picture": _picture,
}


def _off(dice: Dice, deck: Deck, cards: Sequence[Laid], gap: tuple[float, float]) -> Laid:
    """A face-down card, this far from the nearest of the cards."""
    place, least = dice.choice(cards).place @ pose(degrees=dice.uniform(0, 360)), dice.uniform(*gap)
    turn = pose(degrees=dice.uniform(0, 360))
    while True:
        place = place @ pose(0.05)
        back = Laid(Kind.FACE_DOWN, place @ turn)
        clear = min(np.hypot(*(c.place - place)[:2, 2]) for c in cards) > 1.1
        if clear and scenes.gaps(deck, [back], cards).min() > least:
            return back


def _props(dice: Dice, case: str, place: Floats, height: float) -> Props:
    def paper(stage: Stage) -> None:
        sheet = clutter.box(1, height) * dice.uniform(1.1, 1.5)
        things.mould(dice, stage, place @ pose(degrees=dice.spread(4)), [sheet], dice.pale())

    def box(stage: Stage) -> None:
        things.mould(dice, stage, place, [clutter.box(1.3, 1.2 * height)], dice.colour())
        clutter.write(dice, stage, place, 1.1)

    return {"paper": Props(above=paper), "far box": Props(beneath=box)}.get(case, NO_PROPS)


def _shot(dice: Dice, case: str, back: str) -> Shot:
    deck = replace(random_deck(dice, "exam"), back=_BACKS[back])
    kinds = dice.choices(scenes.SUITS, k=dice.randint(4, 11))
    ways = _AMONG.get(case) or dice.sample(_WAYS, 2)
    cards, _, _ = photos.photographed(dice, deck, kinds, ways, 600, photos.LEGIBLE)
    other = _off(dice, deck, cards, _FAR if case.startswith("far") else _NEAR)
    extra = [other] if case in ("beside", "paper", "far pile", "far box") else []
    corners = np.vstack([project(card.place, deck.outline[::7]) for card in cards + extra])
    props = _props(dice, case, other.place, deck.height)
    if case in _AMONG:
        n = dice.randrange(len(cards))
        cards[n] = replace(cards[n], kind=Kind.FACE_DOWN)
    elif case == "tag":
        corners, props = with_a_tag(dice, Tag("Anna"), corners, scenes.CM, gap=(2, 8))
    elif case == "far pile":
        extra = [Laid(other.kind, card.place) for card in scenes.stacked_under(dice, other)] + extra
    stage = framed(dice, corners, _SIDE, _FRAMING)
    stage.needs_colour = True
    laid = cards if case == "far box" else cards + extra
    return photos.as_shot(cards, scenes.render(dice, deck, laid, stage, photos.LEGIBLE, props))


def _verdicts(out: Path, seed: str, case: str, number: int) -> list[tuple[str, str]]:
    """The rows and columns of the table in which this photo counts."""
    cv2.setNumThreads(1)
    back = list(_BACKS)[number % len(_BACKS)]
    if not (photo := out / f"{seed}-{case}-{number:03}.jpg").exists():
        _shot(Dice(photo.stem), case, back).save(photo)
    (entry,) = scorecam.read(photo, game="thirteen").entries
    codes = {problem.code for problem in entry.problems} & {"face-down", "hidden-place"}
    rows = [case, f"back: {back}"] if case in (*_AMONG, "beside") else [case]
    return [(row, column) for row in rows for column in ("photos", entry.status.value, *codes)]


def main(out: Path, count: int = 48, seed: str = "exam") -> None:
    sizes = dict.fromkeys((*_AMONG, "beside", "paper", "far pile", "far box", "tag"), count)
    jobs = [(case, n) for case, size in {**sizes, "clean": 3 * count}.items() for n in range(size)]
    verdicts = Parallel(n_jobs=-1)(delayed(_verdicts)(out, seed, *job) for job in jobs)
    counts = Counter(cell for some in verdicts for cell in some)
    for row in (*sizes, "clean", *(f"back: {back}" for back in _BACKS)):
        columns = ("photos", "ok", "face-down", "hidden-place")
        print(f"{row:14}", ", ".join(f"{column} {counts[row, column]}" for column in columns))


if __name__ == "__main__":
    typer.run(main)
