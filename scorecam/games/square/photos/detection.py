"""From a photo to the one grid of pieces in it, with whatever lies beside it left out."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from scorecam.core.reading import Flaw
from scorecam.core.results import Mark, Problem
from scorecam.core.squaregrid import Place, names, top_left
from scorecam.core.words import counted, say
from scorecam.games.square.photos.description import Description, Rules, labels
from scorecam.vision import calibration
from scorecam.vision.adapter import Adapter
from scorecam.vision.geometry import SQUARE, Floats, as_outline, origin, project, unit_length
from scorecam.vision.grid import accidents, layout, surroundings
from scorecam.vision.grid.layout import Grid
from scorecam.vision.grid.reader import Content, Prediction
from scorecam.vision.grid.search import FoundPiece, GridSearch, find_grid
from scorecam.vision.grid.surroundings import Sight
from scorecam.vision.heatmaps import Area
from scorecam.vision.observations import Detection, Observation, stray_piece
from scorecam.vision.photo import Photo
from scorecam.vision.probability import log_softmax

MOST_LEAD = 7.5
"""Caps the log probabilities of both opinions, so that a clear disagreement is a doubt."""

_NEAR = 1.75
"""A piece this many widths from the grid, or nearer, may have been meant to be in it."""
_HIDDEN_WEIGHT = 0.3

_MISALIGNED = Problem(
    "unclear-board", say("the pieces do not line up in rows and columns; straighten them")
)
_CROWDED = Problem(
    "unclear-board", say("other pieces lie close to the grid; move them away, or into their places")
)
_ON_A_BOARD = Problem(
    "unfamiliar-game", say("the pieces lie on a printed board, so this may be another game")
)


class _Looked(NamedTuple):
    """A piece after its second reading."""

    place: Place
    frame: Floats
    seen: Prediction


def detect(
    photos: Description, games: Sequence[Rules], photo: Photo, area: Area, adapter: Adapter | None
) -> list[Detection[Place]]:
    reader, game = photos.piece_reader(adapter), games[0]
    if (search := find_grid(reader, photo, area, game.longest_line)) is None:
        return []
    main = search.groups[0]
    corner = top_left(list(main.members))
    mishaps = accidents.weighed(photo, search)
    beneath = [at.minus(corner) for at in sorted(mishaps.stacked)]
    found = {
        at.minus(corner): search.pieces[n]._replace(frame=main.frames[at])
        for at, n in sorted(main.members.items())
    }
    pieces = [_observed(photos, game, photo, one, beneath) for one in _looked(search, photo, found)]
    unseen = [_unseen(at.minus(corner), sight) for at, sight in mishaps.unseen.items()]
    beside = [piece for n, piece in enumerate(search.pieces) if n not in main.members.values()]
    marks = tuple(Mark(say("left out"), as_outline(project(p.frame, SQUARE))) for p in beside)
    note = counted(
        "left out: {count} piece beside the grid",
        "left out: {count} pieces beside the grid",
        len(beside),
    )
    problems = [*_layout_problems(search, beside), *_size_problems(photos, main, pieces)]
    if beneath:
        problems.append(stray_piece(names(beneath)))
    observations, notes = (*pieces, *unseen), (note,) if beside else ()
    return [
        Detection(game, observations, tuple(problems), marks, notes, mishaps.risk, mishaps.signs)
    ]


def loose(
    photos: Description, game: Rules, photo: Photo, area: Area, adapter: Adapter | None
) -> Detection[Place] | None:
    """Every piece, from left to right. Their places do not touch, so that they form no line."""
    if (search := find_grid(photos.piece_reader(adapter), photo, area, game.longest_line)) is None:
        return None
    in_order = sorted(search.pieces, key=lambda piece: origin(piece.frame)[0])
    found = {Place(2 * n, 0): piece for n, piece in enumerate(in_order)}
    pieces = [_observed(photos, game, photo, one, ()) for one in _looked(search, photo, found)]
    return Detection(game, tuple(pieces), tuple(_size_problems(photos, search.groups[0], pieces)))


def _looked(search: GridSearch, photo: Photo, found: Mapping[Place, FoundPiece]) -> list[_Looked]:
    again = [search.reader.augmented(photo, one.frame, one.prediction) for one in found.values()]
    frames = (one.frame for one in found.values())
    return list(map(_Looked, found, frames, search.reader.compared(again)))


def likelihoods(
    seen: Prediction, pieces: Floats, weights: Sequence[float], trust: Sequence[float]
) -> Floats:
    """A log likelihood for each of `pieces`, which are rows of `labels`.

    `weights` are those of the two opinions, and `trust` has a further one for each attribute.
    """
    weighed = [
        log_softmax(np.asarray(weights) @ opinions.clip(-MOST_LEAD) * share)[indices]
        for opinions, share, indices in zip(seen.attributes, trust, pieces.T[1:], strict=True)
    ]
    is_wild = pieces[:, 0] == Content.WILD
    plain, wild = log_softmax(seen.content[[Content.PIECE, Content.WILD]])
    return np.asarray(np.where(is_wild, wild, plain + sum(weighed)))


def _observed(
    photos: Description, game: Rules, photo: Photo, piece: _Looked, buried: Sequence[Place]
) -> Observation[Place]:
    place, frame, seen = piece
    flaw: Flaw | None = None
    if not photo.holds(project(frame, SQUARE * 0.5)):
        flaw = "cut-off"
    elif place in buried or seen.is_a_piece < 0.5:
        flaw = "covered"
    illegible = photos.fine_print if unit_length(frame) < photos.least_pixels[0] else None
    trust = [_HIDDEN_WEIGHT if name == illegible else 1 for name in photos.attributes]
    weights = calibration.load(photos.calibration).weights
    evidence = likelihoods(seen, labels(photos, game), weights, trust)
    weight = _HIDDEN_WEIGHT if flaw else 1
    return Observation(
        place, place.name, project(frame, SQUARE), log_softmax(weight * evidence), flaw=flaw
    )


def _unseen(place: Place, sight: Sight) -> Observation[Place]:
    """An observation of a place that could not be seen. It counts as empty, with a flaw."""
    flaw: Flaw = "cut-off" if sight is Sight.OUTSIDE else "covered"
    return Observation(place, "", np.empty((0, 2)), np.empty(0), empty=True, flaw=flaw)


def _layout_problems(search: GridSearch, beside: Sequence[FoundPiece]) -> Iterator[Problem]:
    main, *others = search.groups
    if surroundings.is_on_a_board(search.regions, main):
        yield _ON_A_BOARD
    if main.inconsistent:
        yield _MISALIGNED
    frames = np.array([*main.frames.values(), *(piece.frame for piece in beside)])
    apart = np.abs(layout.offsets(frames))[: len(main.frames), len(main.frames) :]
    rival = others and len(others[0].members) >= min(len(main.members), 5)
    if rival or (apart < _NEAR).any():
        yield _CROWDED


def _size_problems(
    photos: Description, main: Grid, pieces: Sequence[Observation[Place]]
) -> Iterator[Problem]:
    smallest, (too_small, small) = min(map(unit_length, main.frames.values())), photos.least_pixels
    unsure = sum(seen.evidence.max() < np.log(0.9) for seen in pieces)
    if smallest < too_small or (smallest < small and unsure > len(pieces) / 3):
        yield Problem("too-small", photos.too_small)
