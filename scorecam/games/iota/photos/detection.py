"""From a photo to the one grid of IOTA cards in it, with whatever lies beside it left out."""

from collections.abc import Iterator, Sequence

import numpy as np

from scorecam.core.game import Game
from scorecam.core.reading import Flaw
from scorecam.core.results import Mark, Problem
from scorecam.core.squaregrid import Place, names, top_left
from scorecam.core.words import counted, say
from scorecam.games.iota.cards import LOT, CardTable
from scorecam.vision.adapter import Adapter
from scorecam.vision.calibration import Calibration, shipped
from scorecam.vision.geometry import SQUARE, Floats, as_outline, origin, project, unit_length
from scorecam.vision.grid import accidents, layout
from scorecam.vision.grid.crops import CardContent
from scorecam.vision.grid.layout import Grid
from scorecam.vision.grid.reader import CardPrediction, CardReader
from scorecam.vision.grid.search import FoundCard, find_grid
from scorecam.vision.grid.surroundings import Sight
from scorecam.vision.heatmaps import Area
from scorecam.vision.observations import Detection, Observation, stray_piece
from scorecam.vision.photo import Photo
from scorecam.vision.probability import log_softmax

_NEAR = 1.75
"""A card this many widths from the grid, or nearer, may have been meant to be in it."""
_TOO_SMALL, _SMALL = 30, 55
"""Card widths in pixels. Under the first no number is trusted. Under the second, many doubts bring
a request for a closer photo."""
_HIDDEN_WEIGHT = 0.3
_MOST_LEAD = 7.5
"""Caps the log probabilities of middle and corners, so that a clear disagreement is a doubt."""

_CLOSER = Problem("too-small", say("the number marks are too small to read; take a closer photo"))
_MISALIGNED = Problem(
    "unclear-board", say("the cards do not line up in rows and columns; straighten them")
)
_CROWDED = Problem(
    "unclear-board", say("other cards lie close to the grid; move them away, or into their places")
)


def detect(
    games: Sequence[Game[CardTable]], photo: Photo, area: Area, adapter: Adapter | None
) -> list[Detection[Place]]:
    reader = CardReader(photo, adapter)
    if (search := find_grid(reader, area, LOT)) is None:
        return []
    main = search.groups[0]
    corner, beneath = top_left(list(main.members)), accidents.under_strays(photo, search)
    cards = [
        _card(reader, at.minus(corner), main.frames[at], search.cards[n], buried=at in beneath)
        for at, n in sorted(main.members.items())
    ]
    unseen = [_unseen(at.minus(corner), sight) for at, sight in search.unseen.items()]
    beside = [card for n, card in enumerate(search.cards) if n not in main.members.values()]
    marks = tuple(Mark(say("left out"), as_outline(project(card.frame, SQUARE))) for card in beside)
    note = counted(
        "left out: {count} card beside the grid",
        "left out: {count} cards beside the grid",
        len(beside),
    )
    notes = (note,) if beside else ()
    problems = [*_layout_problems(search.groups, beside), *_size_problems(main, cards)]
    if beneath:
        problems.append(stray_piece(names(at.minus(corner) for at in sorted(beneath))))
    return [Detection(games[0], (*cards, *unseen), tuple(problems), marks, notes)]


def loose(
    game: Game[CardTable], photo: Photo, area: Area, adapter: Adapter | None
) -> Detection[Place] | None:
    """Every card, from left to right. Their places do not touch, so that they form no line."""
    reader = CardReader(photo, adapter)
    if (search := find_grid(reader, area, LOT)) is None:
        return None
    found = sorted(search.cards, key=lambda card: origin(card.frame)[0])
    cards = [_card(reader, Place(2 * n, 0), c.frame, c, buried=False) for n, c in enumerate(found)]
    return Detection(game, tuple(cards), tuple(_size_problems(search.groups[0], cards)))


def kinds(seen: CardPrediction) -> Floats:
    """`(3, 4, kinds)`: the evidence on each attribute that a `Calibration` weighs."""
    return np.stack([seen.middle, seen.corners], axis=-1).clip(-_MOST_LEAD)


def likelihoods(seen: CardPrediction, calibration: Calibration, number_weight: float = 1) -> Floats:
    """A log likelihood for each card in the deck's order, and last for a wild."""
    weighed = kinds(seen) @ calibration.weights * [[1], [1], [number_weight]]
    colour, shape, number = log_softmax(weighed)
    plain, wild = log_softmax(seen.content[[CardContent.CARD, CardContent.WILD]])
    return np.append(plain + (colour[:, None, None] + shape[:, None] + number).ravel(), wild)


def _card(
    reader: CardReader, place: Place, frame: Floats, found: FoundCard, *, buried: bool
) -> Observation[Place]:
    seen = reader.augmented(frame, found.prediction)
    flaw: Flaw | None = None
    if not reader.photo.holds(project(frame, SQUARE * 0.5)):
        flaw = "cut-off"
    elif buried or seen.probability(CardContent.CARD, CardContent.WILD) < 0.5:
        flaw = "covered"
    trust = _HIDDEN_WEIGHT if unit_length(frame) < _TOO_SMALL else 1
    evidence = likelihoods(seen, shipped("iota"), trust)
    weight = _HIDDEN_WEIGHT if flaw else 1
    return Observation(
        place, place.name, project(frame, SQUARE), log_softmax(weight * evidence), flaw=flaw
    )


def _unseen(place: Place, sight: Sight) -> Observation[Place]:
    """An observation of a place that could not be seen. It counts as empty, with a flaw."""
    flaw: Flaw = "cut-off" if sight is Sight.OUTSIDE else "covered"
    return Observation(place, "", np.empty((0, 2)), np.empty(0), empty=True, flaw=flaw)


def _layout_problems(groups: Sequence[Grid], beside: Sequence[FoundCard]) -> Iterator[Problem]:
    main, *others = groups
    if main.inconsistent:
        yield _MISALIGNED
    frames = np.array([*main.frames.values(), *(card.frame for card in beside)])
    apart = np.abs(layout.offsets(frames))[: len(main.frames), len(main.frames) :]
    rival = others and len(others[0].members) >= min(len(main.members), 5)
    if rival or (apart < _NEAR).any():
        yield _CROWDED


def _size_problems(main: Grid, cards: Sequence[Observation[Place]]) -> Iterator[Problem]:
    smallest = min(map(unit_length, main.frames.values()))
    unsure = sum(seen.evidence.max() < np.log(0.9) for seen in cards)
    if smallest < _TOO_SMALL or (smallest < _SMALL and unsure > len(cards) / 3):
        yield _CLOSER
