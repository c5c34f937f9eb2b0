"""From a game's observations to its tables.

Each card exists once, lines are mostly legal, and a card stays where it was played, so every
photo of it is evidence. These may settle a doubtful card, but never overrule a clearly seen one.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from scorecam.core.options import Options
from scorecam.core.squaregrid import Place
from scorecam.games.iota import IOTA, Iota
from scorecam.games.iota.cards import DECK, WILD, CardTable
from scorecam.games.square import legality
from scorecam.games.square.alignment import overlaps
from scorecam.vision.assignment import posteriors
from scorecam.vision.calibration import shipped
from scorecam.vision.decisions import decide
from scorecam.vision.geometry import Floats
from scorecam.vision.observations import Detection
from scorecam.vision.probability import log_softmax

PIECES = (*DECK, WILD)

_ILLEGAL = np.log(0.02)
"""The log prior of a card that breaks a line, relative to one that fits."""
_MOST_PRIOR = 9.0
"""The most log probability by which the other photos may favour one card over another."""
_OTHER_PHOTO_WEIGHT = 0.6
"""Below 1, since another photo may repeat the same mistake."""
_VOTES = 2
"""The number of later tables that must lack a card before it is taken for a false detection."""

_Priors: TypeAlias = Mapping[Place, Floats]


def resolve(
    game: Iota, inputs: Sequence[tuple[str, Detection[Place] | CardTable]], options: Options
) -> list[CardTable]:
    """A table for each input. Typed ones come back unchanged, but help the others."""
    shown = [given for _, given in inputs]
    tables = [settle(given, {}) if isinstance(given, Detection) else given for given in shown]
    if not any(r.doubtful for table in tables for r in table.readings.values()):
        return tables
    for number, given in enumerate(shown):
        if isinstance(given, Detection) and (gone := _false_cards(tables[number:])):
            kept = tuple(seen for seen in given.observations if seen.cell not in gone)
            shown[number] = given = replace(given, observations=kept)
            tables[number] = settle(given, {})
    priors = _cross_photo_priors(shown, tables)
    return [
        settle(given, prior) if isinstance(given, Detection) else given
        for given, prior in zip(shown, priors, strict=True)
    ]


def _false_cards(tables: Sequence[CardTable]) -> set[Place]:
    """The first table's unreadable cards that the next tables lack. Real cards never leave."""
    first, *later = tables
    unread = {place for place, reading in first.readings.items() if reading.piece is None}
    votes = [table for table in later if table.readings][:_VOTES]
    if not unread or not first.pieces or len(votes) < _VOTES:
        return set()
    ways = [way for table in votes for way in overlaps(first, table, WILD)]
    gone = {at for at in unread if all(way.moved(at) not in way.after.readings for way in ways)}
    return gone if all(len(way.disturbed) == len(gone) for way in ways) else set()


def settle(detection: Detection[Place], priors: _Priors) -> CardTable:
    table = _decided(detection, priors)
    doubtful = [place for place, reading in table.readings.items() if reading.doubtful]
    fitting = {place: {WILD, *legality.fitting(IOTA, table, place)} for place in doubtful}
    if not fitting:
        return table
    legal = {
        at: _ILLEGAL * np.array([c not in fits for c in PIECES]) for at, fits in fitting.items()
    }
    return _decided(detection, {**priors, **{at: priors.get(at, 0) + legal[at] for at in legal}})


def card_posteriors(evidence: Floats) -> Floats:
    """`(cells, PIECES)` probabilities. The two wilds are assigned separately, and then summed."""
    both = np.column_stack([evidence, evidence[:, -1]])
    both[:, -2:] -= np.log(2)
    shares = posteriors(both, np.zeros(len(PIECES) + 1))
    return np.column_stack([shares[:, :-2], shares[:, -2:].sum(1)])


def _decided(detection: Detection[Place], priors: _Priors) -> CardTable:
    seen = [one for one in detection.observations if not one.empty]
    unseen = {one.cell: one.flaw for one in detection.observations if one.empty and one.flaw}
    shares = card_posteriors(np.array([one.evidence + priors.get(one.cell, 0) for one in seen]))
    calibration = shipped("iota")
    readings = {
        o.cell: decide(o, p, PIECES, calibration) for o, p in zip(seen, shares, strict=True)
    }
    return CardTable(readings, unseen)


def _evidence(given: Detection[Place] | CardTable) -> dict[Place, Floats]:
    if isinstance(given, Detection):
        return {seen.cell: _OTHER_PHOTO_WEIGHT * seen.evidence for seen in given.observations}
    return {
        place: -_MOST_PRIOR * np.array([bool(r.sure) and card != r.sure for card in PIECES])
        for place, r in given.readings.items()
    }


def _cross_photo_priors(
    shown: Sequence[Detection[Place] | CardTable], tables: Sequence[CardTable]
) -> list[_Priors]:
    """For each place of each table, a log prior from the other tables' views of the same card."""
    evidence = list(map(_evidence, shown))
    tracks: list[dict[Place, list[Floats]]] = []
    latest = None
    for number, table in enumerate(tables):
        here: dict[Place, list[Floats]] = {place: [] for place in table.readings}
        if table.readings and latest is not None:
            here |= {
                to: tracks[latest][at] for at, to in _same_cards(tables[latest], table).items()
            }
        for place, track in here.items():
            track.append(evidence[number][place])
        tracks.append(here)
        latest = number if table.readings else latest
    return [
        {place: _bounded(np.sum(track, axis=0) - own[place]) for place, track in here.items()}
        for here, own in zip(tracks, evidence, strict=True)
    ]


def _same_cards(before: CardTable, after: CardTable) -> dict[Place, Place]:
    """Maps each place to its place in `after`, if all best alignments agree and it was no swap."""
    ways = overlaps(before, after, WILD)
    if len(ways[0].disturbed) > len(before.readings) / 2:
        return {}
    same = {}
    for place, was in before.readings.items():
        to, *others = {way.moved(place) for way in ways}
        now = after.readings.get(to)
        swappable = WILD in was.named and (now is None or now.piece != WILD)
        if (
            now
            and not others
            and not swappable
            and not (was.sure and now.sure not in (was.sure, None))
        ):
            same[place] = to
    return same


def _bounded(evidence: Floats) -> Floats:
    return np.asarray(np.maximum(log_softmax(evidence), -_MOST_PRIOR))
