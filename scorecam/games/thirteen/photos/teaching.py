"""Teaching 13's colours. A state gives only counts, so the cards are sorted to match them."""

import itertools
from typing import Any

import numpy as np

from scorecam.core.game import Game
from scorecam.core.results import RefusalError
from scorecam.core.words import counted, say, term
from scorecam.games.thirteen.hands import DECKS, Hand
from scorecam.vision.cards import finder
from scorecam.vision.cards.features import extract
from scorecam.vision.cards.finder import Kind
from scorecam.vision.cards.search import find_cards
from scorecam.vision.geometry import Floats, pose
from scorecam.vision.heatmaps import Area
from scorecam.vision.photo import Photo
from scorecam.vision.teaching import subjects
from scorecam.vision.teaching.subjects import CROP_FRAME, Examples, Subject


def _examples(photo: Photo, area: Area, game: Game[Hand], hand: Hand) -> Examples:
    counts = {Kind[colour.upper()]: n for colour, count in hand.counts.items() if (n := count.sure)}
    if not (found := find_cards(photo, area).likely(0.5)):
        raise subjects.not_found()
    if len(found) != sum(counts.values()):
        cards, typed = counted("{count} card", "{count} cards", len(found)), sum(counts.values())
        numbers = say("{cards} can be found, but the state has {typed}", cards=cards, typed=typed)
        raise RefusalError(
            "no-board", say("{numbers}; lay them apart, and put all others away", numbers=numbers)
        )
    owners = np.array([n for n, card in enumerate(found) for _ in card.corners])
    crops = subjects.cut(photo, [corner for card in found for corner in card.corners])
    (seen,) = extract(list(crops), [CROP_FRAME] * len(crops))
    vectors = (seen.vectors - seen.vectors.mean(0)) / (seen.vectors.std(0) + 0.1)
    appearances, probabilities = (
        np.array([part[owners == n].mean(0) for n in range(len(found))])
        for part in (vectors, np.exp(seen.log_probabilities))
    )
    return Examples(crops, _sorted(appearances, probabilities, counts)[owners, None], owners)


def _sorted(appearances: Floats, probabilities: Floats, counts: dict[Kind, int]) -> Floats:
    """Each card's kind. Similar cards are clustered, and the clusters matched to `counts` by size.

    The net decides between clusters of equal size.
    """
    from sklearn.cluster import AgglomerativeClustering

    groups = np.zeros(len(appearances), int)
    if len(counts) > 1:
        groups = AgglomerativeClustering(len(counts)).fit_predict(appearances)
    sizes = np.bincount(groups).tolist()
    namings = [
        np.array(kinds)[groups]
        for kinds in itertools.permutations(counts)
        if [counts[k] for k in kinds] == sizes
    ]
    votes = sorted(
        (
            (probabilities[np.arange(len(probabilities)), n].sum(), at)
            for at, n in enumerate(namings)
        ),
        reverse=True,
    )
    if not votes:
        raise RefusalError(
            "conflict", say("the cards do not sort into groups of the state's sizes")
        )
    if len(votes) > 1 and votes[0][0] - votes[1][0] < 1:
        advice = say("use a different number of cards of each colour")
        raise RefusalError(
            "conflict", say("the counts do not tell which colour is which; {advice}", advice=advice)
        )
    return np.asarray(namings[votes[0][1]])


def _values(game: Game[Any], labels: Floats) -> dict[tuple[int, int], str]:
    deck = DECKS["poison" if Kind.PURPLE in labels else "thirteen"]
    return {(0, Kind[colour.upper()]): term(colour) for colour in deck.colours}


SUBJECT = Subject(finder.MODEL, _examples, extract, lambda _: pose(), None, _values)
