"""From a photo to the one grid of IOTA cards in it, with whatever lies beside it left out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from scorecam.games import IOTA
from scorecam.games.iota.table import Place, top_left
from scorecam.games.reading import Flaw
from scorecam.games.words import counted
from scorecam.results import Mark, Problem
from scorecam.vision.adapter import Adapter
from scorecam.vision.calibration import Calibration, shipped
from scorecam.vision.geometry import SQUARE, Floats, as_outline, origin, project, unit_length
from scorecam.vision.grid import layout, reader
from scorecam.vision.grid.crops import Content
from scorecam.vision.grid.layout import Grid
from scorecam.vision.grid.reader import Prediction
from scorecam.vision.grid.search import Found, find_grid
from scorecam.vision.observations import Detection, Observation
from scorecam.vision.photo import Photo
from scorecam.vision.probability import log_softmax

_SURE_STRAY = 0.5
_NEAR = 1.75
"""A card this many widths from the grid, or nearer, may have been meant to be in it."""
_TOO_SMALL, _SMALL = 30, 55
"""Card widths in pixels. Under the first no number is trusted; under the second, ask for more."""
_THROUGH_A_COVER = 0.3

_CLOSER = Problem("too-small", "the number marks are too small to read; take a closer photo")
_TORN = Problem("unclear-board", "the cards do not line up in rows and columns; straighten them")
_CROWDED = Problem(
    "unclear-board", "other cards lie close to the grid; move them away, or into their places"
)
_AT_THE_EDGE = Problem("cut-off", "the grid may go on beyond the photo's edge; step back a little")


def detect(
    photo: Photo, adapter: Adapter | None = None, *, thorough: bool = False
) -> list[Detection[Place]]:
    found = find_grid(photo, adapter, thorough=thorough)
    return [detection(photo, adapter, *found, shipped("iota"))] if found else []


def likelihoods(prediction: Prediction, calibration: Calibration) -> Floats:
    """For each card of the deck in its order, and last for a wild."""
    colour, shape, number = log_softmax(calibration.weights[0] * prediction.attributes)
    plain, wild = log_softmax(prediction.content[[Content.CARD, Content.WILD]])
    return np.append(plain + (colour[:, None, None] + shape[:, None] + number).ravel(), wild)


def detection(
    photo: Photo,
    adapter: Adapter | None,
    cards: Sequence[Found],
    groups: Sequence[Grid],
    calibration: Calibration,
) -> Detection[Place]:
    main = groups[0]
    corner = top_left(list(main.members))
    observations = [
        _observation(
            photo,
            adapter,
            place.minus(corner),
            main.frames[place],
            cards[n].prediction,
            calibration,
        )
        for place, n in sorted(main.members.items())
    ]
    others = (card for n, card in enumerate(cards) if n not in main.members.values())
    strays = [card for card in others if card.certainty > _SURE_STRAY]
    marks = tuple(Mark("left out", as_outline(project(card.frame, SQUARE))) for card in strays)
    notes = (f"left out: {counted(len(strays), 'card')} beside the grid",) if strays else ()
    problems = [*_layout_problems(photo, main, strays, groups), *_size_problems(main, observations)]
    return Detection(IOTA, tuple(observations), tuple(problems), marks, notes)


def _observation(
    photo: Photo,
    adapter: Adapter | None,
    place: Place,
    frame: Floats,
    first: Prediction,
    calibration: Calibration,
) -> Observation[Place]:
    prediction = reader.augmented(photo, adapter, frame, first)
    flaw: Flaw | None = None
    if not photo.holds(project(frame, SQUARE * 0.5)):
        flaw = "cut-off"
    elif prediction.chance(Content.CARD, Content.WILD) < 0.5:
        flaw = "covered"
    if unit_length(frame) < _TOO_SMALL:
        prediction = replace(
            prediction, attributes=prediction.attributes * [[1], [1], [_THROUGH_A_COVER]]
        )
    evidence = log_softmax((_THROUGH_A_COVER if flaw else 1) * likelihoods(prediction, calibration))
    return Observation(place, place.name, project(frame, SQUARE), evidence, flaw=flaw)


def _layout_problems(
    photo: Photo, main: Grid, strays: Sequence[Found], groups: Sequence[Grid]
) -> Iterator[Problem]:
    if main.torn:
        yield _TORN
    frames = np.array([*main.frames.values(), *(card.frame for card in strays)])
    apart = np.abs(layout.offsets(frames))[: len(main.frames), len(main.frames) :]
    rival = len(groups) > 1 and len(groups[1].members) >= min(len(main.members), 5)
    if rival or (apart < _NEAR).any():
        yield _CROWDED
    for place in main.rim():
        inner = next(main.frames[at] for at in place.neighbours() if at in main.frames)
        # Were a card there, this much of it would be enough to be noticed.
        if not photo.holds(np.array([0.35 * origin(inner) + 0.65 * origin(main.expected(place))])):
            yield _AT_THE_EDGE
            return


def _size_problems(main: Grid, observations: Sequence[Observation[Place]]) -> Iterator[Problem]:
    smallest = min(map(unit_length, main.frames.values()))
    unsure = sum(seen.evidence.max() < np.log(0.9) for seen in observations)
    if smallest < _TOO_SMALL or (smallest < _SMALL and unsure > len(observations) / 3):
        yield _CLOSER
