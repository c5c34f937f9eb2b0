"""From a game's observations to its tables.

A box has only so many of each piece, lines are mostly legal, and a piece stays where it was played,
so every photo of it is evidence. These may settle a doubtful piece, but never overrule a clearly
seen one.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from scorecam.core.options import Options
from scorecam.core.squaregrid import Place
from scorecam.games.square import legality
from scorecam.games.square.alignment import overlaps
from scorecam.games.square.photos.description import Description, Rules
from scorecam.games.square.table import SquareTable
from scorecam.vision import calibration
from scorecam.vision.assignment import posteriors
from scorecam.vision.calibration import Calibration
from scorecam.vision.decisions import decide
from scorecam.vision.geometry import Floats
from scorecam.vision.observations import Detection
from scorecam.vision.probability import log_softmax

_ILLEGAL = np.log(0.02)
"""The log prior of a piece that breaks a line, relative to one that fits."""
_MOST_PRIOR = 9.0
"""The most log probability by which the other photos may favour one piece over another."""
_OTHER_PHOTO_WEIGHT = 0.6
"""Below 1, since another photo may repeat the same mistake."""
_VOTES = 2
"""The number of later tables that must lack a piece before it is taken for a false detection."""

Table: TypeAlias = SquareTable[Any]
_Priors: TypeAlias = Mapping[Place, Floats]


def resolve(
    photos: Description,
    game: Rules,
    inputs: Sequence[tuple[str, Detection[Place] | Table]],
    options: Options,
) -> list[Table]:
    """A table for each input. Typed ones come back unchanged, but help the others."""
    settle = partial(_settled, game, calibration.load(photos.calibration))
    shown = [given for _, given in inputs]
    tables = [settle(given, {}) if isinstance(given, Detection) else given for given in shown]
    if not any(r.doubtful for table in tables for r in table.readings.values()):
        return tables
    for number, given in enumerate(shown):
        if isinstance(given, Detection) and (gone := _false_pieces(game, tables[number:])):
            kept = tuple(seen for seen in given.observations if seen.cell not in gone)
            shown[number] = given = replace(given, observations=kept)
            tables[number] = settle(given, {})
    priors = _cross_photo_priors(game, shown, tables)
    return [
        settle(given, prior) if isinstance(given, Detection) else given
        for given, prior in zip(shown, priors, strict=True)
    ]


def _false_pieces(game: Rules, tables: Sequence[Table]) -> set[Place]:
    """The first table's unreadable pieces that the next tables lack. Real pieces never leave."""
    first, *later = tables
    unread = {place for place, reading in first.readings.items() if reading.piece is None}
    votes = [table for table in later if table.readings][:_VOTES]
    if not unread or not first.pieces or len(votes) < _VOTES:
        return set()
    ways = [way for table in votes for way in overlaps(first, table, game.wild)]
    gone = {at for at in unread if all(way.moved(at) not in way.after.readings for way in ways)}
    return gone if all(len(way.disturbed) == len(gone) for way in ways) else set()


def _settled(
    game: Rules, fitted: Calibration, detection: Detection[Place], priors: _Priors
) -> Table:
    table = _decided(game, fitted, detection, priors)
    doubtful = [place for place, reading in table.readings.items() if reading.doubtful]
    fitting = {place: {game.wild, *legality.fitting(game, table, place)} for place in doubtful}
    if not fitting:
        return table
    legal = {
        at: _ILLEGAL * np.array([c not in fits for c in game.box]) for at, fits in fitting.items()
    }
    return _decided(
        game, fitted, detection, {**priors, **{at: priors.get(at, 0) + legal[at] for at in legal}}
    )


def piece_posteriors(game: Rules, evidence: Floats) -> Floats:
    """`(cells, box)` probabilities. Each wild is assigned separately, and they are then summed."""
    stock = np.array([*game.box.values()])
    columns = np.where([piece == game.wild for piece in game.box], stock, 1)
    apart = (evidence - np.log(columns)).repeat(columns, axis=1)
    shares = posteriors(apart, np.zeros(columns.sum()), (stock // columns).repeat(columns))
    return np.add.reduceat(shares, columns.cumsum() - columns, axis=1)


def _decided(
    game: Rules, fitted: Calibration, detection: Detection[Place], priors: _Priors
) -> Table:
    seen = [one for one in detection.observations if not one.empty]
    unseen = {one.cell: one.flaw for one in detection.observations if one.empty and one.flaw}
    evidence = np.array([one.evidence + priors.get(one.cell, 0) for one in seen])
    readings = decide(seen, piece_posteriors(game, evidence), [*game.box], fitted, detection.risk)
    return SquareTable(dict(zip((one.cell for one in seen), readings, strict=True)), unseen)


def _evidence(game: Rules, given: Detection[Place] | Table) -> dict[Place, Floats]:
    if isinstance(given, Detection):
        return {seen.cell: _OTHER_PHOTO_WEIGHT * seen.evidence for seen in given.observations}
    return {
        place: -_MOST_PRIOR * np.array([bool(r.sure) and piece != r.sure for piece in game.box])
        for place, r in given.readings.items()
    }


def _cross_photo_priors(
    game: Rules, shown: Sequence[Detection[Place] | Table], tables: Sequence[Table]
) -> list[_Priors]:
    """For each place of each table, a log prior from the other tables' views of the same piece."""
    evidence = [_evidence(game, given) for given in shown]
    tracks: list[dict[Place, list[Floats]]] = []
    latest = None
    for number, table in enumerate(tables):
        here: dict[Place, list[Floats]] = {place: [] for place in table.readings}
        if table.readings and latest is not None:
            here |= {
                to: tracks[latest][at]
                for at, to in _same_pieces(game, tables[latest], table).items()
            }
        for place, track in here.items():
            track.append(evidence[number][place])
        tracks.append(here)
        latest = number if table.readings else latest
    return [
        {place: _bounded(np.sum(track, axis=0) - own[place]) for place, track in here.items()}
        for here, own in zip(tracks, evidence, strict=True)
    ]


def _same_pieces(game: Rules, before: Table, after: Table) -> dict[Place, Place]:
    """Maps each place to its place in `after`, if all best alignments agree and it was no swap."""
    ways = overlaps(before, after, game.wild)
    if len(ways[0].disturbed) > len(before.readings) / 2:
        return {}
    same = {}
    for place, was in before.readings.items():
        to, *others = {way.moved(place) for way in ways}
        now = after.readings.get(to)
        swappable = game.wild in was.named and (now is None or now.piece != game.wild)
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
