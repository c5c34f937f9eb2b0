"""From a photo of one player's cards to the odds of each count of each colour."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from scorecam.core.game import Game
from scorecam.core.results import Mark, RefusalError
from scorecam.core.words import counted, joined, listed, say, term
from scorecam.games.thirteen.hands import Hand
from scorecam.games.thirteen.photos import accidents
from scorecam.vision.adapter import Adapter
from scorecam.vision.cards import assembly, faceless
from scorecam.vision.cards.faceless import Faceless, Surface
from scorecam.vision.cards.features import extract
from scorecam.vision.cards.finder import NO_FACE, SUITS, Kind
from scorecam.vision.cards.search import Search, find_cards
from scorecam.vision.geometry import Floats, as_outline
from scorecam.vision.heatmaps import Area
from scorecam.vision.observations import Detection, Observation
from scorecam.vision.photo import Photo
from scorecam.vision.probability import softmax

_SUITS = {kind: kind.name.lower() for kind in SUITS}
_LEFT_OUT = {Kind.FOREIGN: say("foreign"), Kind.FACE_DOWN: say("face-down")}
_FACELESS = {Surface.BACK: say("face-down"), Surface.PAPER: say("hidden card")}

SURE = 0.93
"""The odds below which a card, and so its colour's count, is a doubt."""

_NEGLIGIBLE = 0.02
_TAUGHT_WIDTH = 60
_PATCH = 0.3
"""The odds that a coloured patch without corners is a card."""
_MAYBE_FACE_DOWN = 0.15
"""The probability from which a card is asked about as face down. Faces seldom come near it."""
_SAME_PLACE = 0.5
"""Two outlines are of one thing if their centres are within this share of a side."""
_MIXED_DECKS = 0.002
"""The odds of a card from another deck. It is not impossible, so a clear one is reported."""
_NO_HAND = say("the photo shows no face-up card of this game; for a player with none, type zeros")


class _Candidate(NamedTuple):
    """`odds` has one for each `Kind`. That of the table says that it is no card."""

    outline: Floats
    odds: Floats


def detect(
    games: Sequence[Game[Hand]], photo: Photo, area: Area, adapter: Adapter | None
) -> list[Detection[str]]:
    search = find_cards(photo, area)
    if not any(card.heat[1] > 0.5 for card in search.likely(SURE)):
        return []
    candidates = _of_one_deck(list(_candidates(photo, adapter, search)))
    if not (faces := [c.outline for c in candidates if c.odds.argmax() in _SUITS]):
        raise RefusalError("no-board", _NO_HAND)
    observations = tuple(_observation(kind, candidates) for kind in _SUITS)
    found = _faceless(candidates, faceless.find(photo, search, taught=adapter is not None))
    unseen = _maybe_the_players(photo, found, faces)
    cards = _without_far_piles(search.likely(_PATCH), faces)
    problems = tuple(accidents.problems(photo, search.regions, cards, unseen))
    marks, notes = tuple(_marks(candidates, unseen)), _notes(candidates)
    return [Detection(games[0], observations, problems, marks, notes)]


def _faceless(candidates: Sequence[_Candidate], found: Sequence[Faceless]) -> list[Faceless]:
    """The backs that the finder knows, and whatever else was found, each thing once."""
    backs = (c.outline for c in candidates if c.odds[Kind.FACE_DOWN] > _MAYBE_FACE_DOWN)
    things: list[Faceless] = []
    for thing in (*(Faceless(Surface.BACK, outline) for outline in backs), *found):
        if not _is_one_of(thing.outline, things):
            things.append(thing)
    return things


def _maybe_the_players(
    photo: Photo, things: Sequence[Faceless], faces: Sequence[Floats]
) -> list[Faceless]:
    """Those that lie among the face-up cards, and are no name tags."""
    outlines = [thing.outline for thing in things]
    is_tag = photo.on_a_tag(np.reshape(outlines, (-1, 4, 2)).mean(1))
    return list(compress(things, ~is_tag & np.array(accidents.within_reach(outlines, faces), bool)))


def _is_one_of(outline: Floats, things: Sequence[Faceless]) -> bool:
    reach = _SAME_PLACE * np.hypot(*(outline[0] - outline[1]))
    return any(np.hypot(*(thing.outline - outline).mean(0)) < reach for thing in things)


def _without_far_piles(
    cards: Sequence[assembly.Card], faces: Sequence[Floats]
) -> list[assembly.Card]:
    """A draw pile is a stack, but hides none of the player's cards."""
    near = accidents.within_reach([card.outline for card in cards], faces)
    return [c for c, is_near in zip(cards, near, strict=True) if is_near or c.kind in SUITS]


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


def _marks(candidates: Sequence[_Candidate], unseen: Sequence[Faceless]) -> Iterator[Mark]:
    """The cards of each colour are numbered from left to right."""
    numbers = Counter[Kind]()
    for outline, odds in sorted(candidates, key=lambda candidate: candidate.outline[:, 0].sum()):
        kind, doubtful = Kind(int(odds.argmax())), bool(odds.max() < SURE)
        if kind in _SUITS:
            numbers[kind] += 1
            label = joined(" ", [term(_SUITS[kind]), numbers[kind]])
            yield Mark(label, as_outline(outline), _SUITS[kind], doubtful)
        elif _is_one_of(outline, unseen):
            continue
        elif kind in _LEFT_OUT:
            yield Mark(_LEFT_OUT[kind], as_outline(outline), None, doubtful)
        elif doubtful and odds[list(_SUITS)].sum() > 1 - SURE:
            yield Mark(say("not counted"), as_outline(outline), None, doubtful=True)
    for surface, outline in unseen:
        yield Mark(_FACELESS[surface], as_outline(outline), None, doubtful=True)


def _notes(candidates: Sequence[_Candidate]) -> tuple[str, ...]:
    kinds = Counter(int(candidate.odds.argmax()) for candidate in candidates)
    foreign, face_down = kinds[Kind.FOREIGN], kinds[Kind.FACE_DOWN]
    left_out = [
        *[counted("{count} foreign card", "{count} foreign cards", foreign)] * bool(foreign),
        *[counted("{count} face-down card", "{count} face-down cards", face_down)]
        * bool(face_down),
    ]
    return (say("left out: {left_out}", left_out=listed(left_out)),) if left_out else ()
