"""From a photo of one player's cards to the probability of each count of each colour."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from scorecam.core.game import Game
from scorecam.core.results import Mark, RefusalError
from scorecam.core.words import counted, joined, listed, say, term
from scorecam.games.thirteen.hands import Hand
from scorecam.games.thirteen.photos import accidents, groups, spacing
from scorecam.games.thirteen.photos.counting import (
    COLOURS,
    NEGLIGIBLE,
    Candidate,
    counts,
    observations,
)
from scorecam.vision.adapter import Adapter
from scorecam.vision.cards import assembly
from scorecam.vision.cards.faceless import is_one_of
from scorecam.vision.cards.features import extract
from scorecam.vision.cards.finder import NO_FACE, SUITS, Kind
from scorecam.vision.cards.search import CardSearch, find_cards
from scorecam.vision.geometry import Floats, as_outline
from scorecam.vision.heatmaps import Area
from scorecam.vision.observations import Detection, Observation
from scorecam.vision.photo import Photo
from scorecam.vision.probability import softmax

_LEFT_OUT = {Kind.FOREIGN: say("foreign"), Kind.FACE_DOWN: say("face-down")}

_TAUGHT_WIDTH = 60
_CLEAR_CARD = 0.93
"""A photo shows this game only if some card has this probability."""
_PATCH = 0.3
"""The probability that a coloured patch without corners is a card."""
_MIXED_DECKS = 0.002
"""The prior of a card from another deck. It is above 0, so that a clear one is reported."""
_NO_HAND = say("the photo shows no face-up card of this game; for a player with none, type zeros")


def detect(
    games: Sequence[Game[Hand]], photo: Photo, area: Area, adapter: Adapter | None
) -> list[Detection[str]]:
    search = find_cards(photo, area)
    if not any(card.heat[1] > 0.5 for card in search.likely(_CLEAR_CARD)):
        return []
    candidates = _of_one_deck(list(_candidates(photo, adapter, search)))
    if not (faces := [c.outline for c in candidates if c.probabilities.argmax() in COLOURS]):
        raise RefusalError("no-board", _NO_HAND)
    cards = _without_far_piles(search.likely(_PATCH), faces)
    mishaps = accidents.weighed(photo, search.regions, cards, candidates, taught=bool(adapter))
    group_of = groups.of_each(candidates, cards, spacing.set_apart(photo, cards))
    problems = (*mishaps.problems, *groups.questions(candidates, group_of, mishaps.risk))
    seen = observations(candidates)
    marks, notes = tuple(_marks(candidates, seen, group_of, mishaps)), _notes(candidates)
    return [Detection(games[0], seen, problems, marks, notes, mishaps.risk, mishaps.signs)]


def _without_far_piles(
    cards: Sequence[assembly.LooseCard], faces: Sequence[Floats]
) -> list[assembly.LooseCard]:
    """A draw pile is a stack, but hides none of the player's cards."""
    near = spacing.within_reach([card.outline for card in cards], faces)
    return [c for c, is_near in zip(cards, near, strict=True) if is_near or c.kind in SUITS]


def _candidates(photo: Photo, adapter: Adapter | None, search: CardSearch) -> Iterator[Candidate]:
    certain = np.eye(len(Kind))
    for card, probability in zip(search.cards, search.probabilities, strict=True):
        if probability > NEGLIGIBLE:
            probabilities = (
                probability * _kinds(photo, adapter, card) + (1 - probability) * certain[Kind.TABLE]
            )
            yield Candidate(card.outline, probabilities)
    for kind, outline in assembly.unexplained(search.regions, search.likely(_PATCH)):
        yield Candidate(outline, _PATCH * certain[kind] + (1 - _PATCH) * certain[Kind.TABLE])


def _of_one_deck(candidates: Sequence[Candidate]) -> list[Candidate]:
    """No deck has both yellow and purple, so cards of one colour make the other less likely."""
    rivals = [Kind.YELLOW, Kind.PURPLE]
    probabilities = np.array([candidate.probabilities for candidate in candidates])
    without = np.log(1 - probabilities[:, rivals] + 1e-6)
    # Each card is judged by the others alone.
    lacking = softmax(without.sum(0) - without)
    probabilities[:, rivals] *= np.clip(2 * (1 - lacking), _MIXED_DECKS, 1)
    probabilities /= probabilities.sum(1, keepdims=True)
    return [c._replace(probabilities=row) for c, row in zip(candidates, probabilities, strict=True)]


def _kinds(photo: Photo, adapter: Adapter | None, card: assembly.LooseCard) -> Floats:
    if adapter is None:
        return card.kinds
    pixels, to_view = photo.view(_TAUGHT_WIDTH / card.width)
    frames = [to_view @ corner for corner in card.corners]
    (logits,) = adapter.revised(extract([pixels] * len(frames), frames))
    logits[:, NO_FACE] = -99
    return softmax(logits.sum(0) / np.sqrt(len(logits)))


def _marks(
    candidates: Sequence[Candidate],
    seen: Sequence[Observation[str]],
    group_of: Sequence[int],
    mishaps: accidents.Accidents,
) -> Iterator[Mark]:
    """The cards of each colour are numbered from left to right. Those apart are in doubt."""
    numbers, read = Counter[Kind](), counts(seen, mishaps.risk)
    in_doubt = [kind for kind, colour in COLOURS.items() if read[colour].doubtful]
    pairs = zip(candidates, group_of, strict=True)
    for (outline, probabilities), group in sorted(pairs, key=lambda p: p[0].outline[:, 0].sum()):
        kind = Kind(int(probabilities.argmax()))
        doubtful = any(NEGLIGIBLE < share < 1 - NEGLIGIBLE for share in probabilities[in_doubt])
        if kind in COLOURS:
            numbers[kind] += 1
            label = joined(" ", [term(COLOURS[kind]), numbers[kind]])
            yield Mark(label, as_outline(outline), COLOURS[kind], doubtful or group > 0)
        elif is_one_of(outline, [*mishaps.backs, *mishaps.covers]):
            continue
        elif kind in _LEFT_OUT:
            yield Mark(_LEFT_OUT[kind], as_outline(outline), None, doubtful)
        elif doubtful:
            yield Mark(say("not counted"), as_outline(outline), None, doubtful=True)
    unseen = {say("face-down"): mishaps.backs, say("hidden card"): mishaps.covers}
    for label, outlines in unseen.items():
        yield from (Mark(label, as_outline(outline), None, doubtful=True) for outline in outlines)


def _notes(candidates: Sequence[Candidate]) -> tuple[str, ...]:
    kinds = Counter(int(candidate.probabilities.argmax()) for candidate in candidates)
    foreign, face_down = kinds[Kind.FOREIGN], kinds[Kind.FACE_DOWN]
    left_out = [
        *[counted("{count} foreign card", "{count} foreign cards", foreign)] * bool(foreign),
        *[counted("{count} face-down card", "{count} face-down cards", face_down)]
        * bool(face_down),
    ]
    return (say("left out: {left_out}", left_out=listed(left_out)),) if left_out else ()
