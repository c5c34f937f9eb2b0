"""From a photo of one player's cards to the odds of each count of each colour."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from scorecam.games.thirteen import THIRTEEN
from scorecam.results import Mark, RefusalError
from scorecam.vision.adapter import Adapter
from scorecam.vision.cards import accidents, assembly
from scorecam.vision.cards.features import extract
from scorecam.vision.cards.finder import NO_FACE, SUITS, Kind
from scorecam.vision.cards.search import Search, find_cards
from scorecam.vision.geometry import Floats, as_outline
from scorecam.vision.heatmaps import Area
from scorecam.vision.observations import Detection, Observation
from scorecam.vision.photo import Photo
from scorecam.vision.probability import softmax
from scorecam.words import counted, joined, listed, say, term

_SUITS = {kind: kind.name.lower() for kind in SUITS}
_LEFT_OUT = {Kind.FOREIGN: say("foreign"), Kind.FACE_DOWN: say("face-down")}

SURE = 0.93
"""The odds below which a card, and so its colour's count, is a doubt."""

_NEGLIGIBLE = 0.02
_TAUGHT_WIDTH = 60
_PATCH = 0.3
"""The odds that a coloured patch without corners is a card."""
_MIXED_DECKS = 0.002
"""The odds of a card from another deck. It is not impossible, so a clear one is reported."""
_NO_HAND = say("the photo shows no face-up card of this game; for a player with none, type zeros")


class _Candidate(NamedTuple):
    """`odds` has one for each `Kind`. That of the table says that it is no card."""

    outline: Floats
    odds: Floats


def detect(photo: Photo, area: Area, adapter: Adapter | None) -> list[Detection[str]]:
    search = find_cards(photo, area)
    if not any(card.heat[1] > 0.5 for card in search.likely(SURE)):
        return []
    candidates = _of_one_deck(list(_candidates(photo, adapter, search)))
    if not any(candidate.odds.argmax() in _SUITS for candidate in candidates):
        raise RefusalError("no-board", _NO_HAND)
    observations = tuple(_observation(kind, candidates) for kind in _SUITS)
    problems = tuple(accidents.problems(photo, search.regions, search.likely(_PATCH)))
    marks, notes = tuple(_marks(candidates)), _notes(candidates)
    return [Detection(THIRTEEN, observations, problems, marks, notes)]


def _candidates(photo: Photo, adapter: Adapter | None, search: Search) -> Iterator[_Candidate]:
    certain = np.eye(len(Kind))
    for card, chance in zip(search.cards, search.chances, strict=True):
        if chance > _NEGLIGIBLE:
            odds = chance * _kinds(photo, adapter, card) + (1 - chance) * certain[Kind.TABLE]
            yield _Candidate(card.outline, odds)
    for kind, outline in assembly.unexplained(search.regions, search.likely(_PATCH)):
        yield _Candidate(outline, _PATCH * certain[kind] + (1 - _PATCH) * certain[Kind.TABLE])


def _of_one_deck(candidates: Sequence[_Candidate]) -> list[_Candidate]:
    """No deck has both yellow and purple, so the cards of one speak against the other."""
    rivals = [Kind.YELLOW, Kind.PURPLE]
    odds = np.array([candidate.odds for candidate in candidates])
    without = np.log(1 - odds[:, rivals] + 1e-6)
    # Each card is judged by the others alone.
    lacking = softmax(without.sum(0) - without)
    odds[:, rivals] *= np.clip(2 * (1 - lacking), _MIXED_DECKS, 1)
    odds /= odds.sum(1, keepdims=True)
    return [c._replace(odds=row) for c, row in zip(candidates, odds, strict=True)]


def _kinds(photo: Photo, adapter: Adapter | None, card: assembly.Card) -> Floats:
    if adapter is None:
        return card.kinds
    pixels, to_view = photo.view(_TAUGHT_WIDTH / card.width)
    frames = [to_view @ corner for corner in card.corners]
    (odds,) = adapter.revised(extract([pixels] * len(frames), frames))
    odds[:, NO_FACE] = -99
    return softmax(odds.sum(0) / np.sqrt(len(odds)))


def _observation(kind: Kind, candidates: Sequence[_Candidate]) -> Observation[str]:
    """Its evidence is for a count of 0, 1, 2 and so on."""
    counts = np.ones(1)
    for candidate in candidates:
        share = candidate.odds[kind]
        if share > _NEGLIGIBLE:
            counts = np.convolve(counts, (0, 1) if share > 1 - _NEGLIGIBLE else (1 - share, share))
    return Observation(_SUITS[kind], _SUITS[kind], np.empty((0, 2)), np.log(counts + 1e-12))


def _marks(candidates: Sequence[_Candidate]) -> Iterator[Mark]:
    """The cards of each colour are numbered from left to right."""
    numbers = Counter[Kind]()
    for outline, odds in sorted(candidates, key=lambda candidate: candidate.outline[:, 0].sum()):
        kind, doubtful = Kind(int(odds.argmax())), bool(odds.max() < SURE)
        if kind in _SUITS:
            numbers[kind] += 1
            label = joined(" ", [term(_SUITS[kind]), numbers[kind]])
            yield Mark(label, as_outline(outline), _SUITS[kind], doubtful)
        elif kind in _LEFT_OUT:
            yield Mark(_LEFT_OUT[kind], as_outline(outline), None, doubtful)
        elif doubtful and odds[list(_SUITS)].sum() > 1 - SURE:
            yield Mark(say("not counted"), as_outline(outline), None, doubtful=True)


def _notes(candidates: Sequence[_Candidate]) -> tuple[str, ...]:
    kinds = Counter(int(candidate.odds.argmax()) for candidate in candidates)
    foreign, face_down = kinds[Kind.FOREIGN], kinds[Kind.FACE_DOWN]
    left_out = [
        *[counted("{count} foreign card", "{count} foreign cards", foreign)] * bool(foreign),
        *[counted("{count} face-down card", "{count} face-down cards", face_down)]
        * bool(face_down),
    ]
    return (say("left out: {left_out}", left_out=listed(left_out)),) if left_out else ()
