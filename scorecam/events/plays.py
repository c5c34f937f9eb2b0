"""An event's finished plays. A play is one game at one table in one round."""

import contextlib
import uuid
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TypeAlias

from scorecam.core.game import ranks
from scorecam.events.model import Name, Submission
from scorecam.events.plan.model import RankedGame
from scorecam.events.standings.finality.unfinished import NOT_OVER
from scorecam.events.standings.outcome import EventOutcome
from scorecam.events.standings.scoring import Score

PlayKey: TypeAlias = tuple[str, Name, Name]
"""A play's game, round and table."""

_NAMESPACE = uuid.UUID("6f0c5b0e-7d55-4c0b-9a43-2f1d6a8e51c7")
"""Other programs store the identifiers that come from it, so it must never change."""
_UNKNOWN_WINNER = "no-game"


@dataclass(frozen=True)
class Finisher:
    """One player of a play. In a game without points, `score` is None."""

    player: str
    score: int | float | None
    rank: int


@dataclass(frozen=True)
class FinishedPlay:
    """`time` is local, as in `2026-05-02T21:30:00`. `finishers` are in seat order."""

    id: str
    game: str
    title: str
    lowest_wins: bool
    round: str
    table: str
    time: str
    finishers: Sequence[Finisher]

    @property
    def key(self) -> PlayKey:
        return self.game, Name(self.round), Name(self.table)

    @property
    def winners(self) -> list[str]:
        """Nobody wins alone."""
        return [one.player for one in self.finishers if one.rank == 1 and len(self.finishers) > 1]


def identifier(*parts: str) -> str:
    """A name that comes from a file's may hold bytes that are no text."""
    return str(uuid.uuid5(_NAMESPACE, "\n".join(parts).encode(errors="backslashreplace").decode()))


def finished(
    outcome: EventOutcome, folder: Path, known: Mapping[PlayKey, FinishedPlay] = {}
) -> list[FinishedPlay]:
    """The plays that no open question could change, in the order of their rounds.

    `known` has an earlier run's plays, so that a corrected one keeps its identifier and its time.
    """
    plan, scored = outcome.plan, defaultdict[PlayKey, list[Score]](list)
    for score in outcome.scores:
        if score.game in plan.games and score.game and score.player and score.has_played:
            scored[score.game, Name(score.round), Name(score.table)].append(score)
    handed_in = defaultdict[PlayKey, list[Submission]](list)
    for submission in outcome.event.counting:
        handed_in[submission.game or "", *submission.seat[:2]].append(submission)
    still_open, found = defaultdict[Name, list[Score]](list), []
    for score, _ in outcome.queue:
        still_open[Name(score.round)].append(score)
    for key, scores in scored.items():
        name, round_, table = key
        if any(_could_change(item, scores) for at in {round_, Name()} for item in still_open[at]):
            continue
        game, own, before = plan.games[name], handed_in[key], known.get(key)
        settings = (plan.find(round_) or plan.unsorted).settings_at(table)
        play = FinishedPlay(
            id=_identifier(key, settings.date, own, before),
            game=name,
            title=game.title,
            lowest_wins=game.lowest_wins,
            round=round_.text,
            table=table.text,
            time=_time(settings.date, own, folder, before).isoformat(timespec="seconds"),
            finishers=_finishers(scores, game, settings.players),
        )
        found.append(play)
    return found


def _could_change(item: Score, scores: Sequence[Score]) -> bool:
    """Whether an open `item` of the play's round, or of no round, may be about the play."""
    own = scores[0]
    if item.game not in (own.game, None) or Name(item.table) not in (Name(own.table), Name()):
        return False
    if NOT_OVER in item.codes:  # each deal of a longer game is a play of its own
        return Name(item.table) == Name(own.table) and own.turn is not None
    return bool(item.round or item.files or item.player) or _UNKNOWN_WINNER in item.codes


def _finishers(scores: Sequence[Score], game: RankedGame, order: Sequence[str]) -> list[Finisher]:
    players = defaultdict[Name, list[Score]](list)
    seats = {Name(player): n for n, player in enumerate(order) if scores[0].turn is None}
    for score in sorted(scores, key=lambda s: seats.get(Name(s.name), len(seats))):
        players[Name(score.name)].append(score)
    if any(score.won is not None for score in scores):
        return [Finisher(p.text, None, 1 if own[-1].won else 2) for p, own in players.items()]
    totals = [sum(score.total or 0 for score in own) for own in players.values()]
    placed = zip(players, totals, ranks(totals, lowest_wins=game.lowest_wins), strict=True)
    return [Finisher(p.text, t if t % 1 else int(t), rank or 0) for p, t, rank in placed]


def _identifier(
    key: PlayKey, date: str, own: Collection[Submission], before: FinishedPlay | None
) -> str:
    """It comes from the instant at which the page began the round, or else from the play's files.

    Photos are preferred, since a correction leaves them as they are.
    """
    place = (key[0], key[1].key, key[2].key, date)
    if date and datetime.fromisoformat(date).microsecond:
        return identifier(*place)
    files = [
        (submission.seat.player, file.record) for submission in own for file in submission.files
    ]
    photos = {record.sha256 for _, record in files if record.is_photo}
    typed = {f"{player.key} {record.sha256}" for player, record in files}
    return before.id if before else identifier(*place, *sorted(photos or typed))


def _time(
    date: str, own: Collection[Submission], folder: Path, before: FinishedPlay | None
) -> datetime:
    """The settings' `date`, or else when the first photo was taken, or the first file written."""
    if date:
        return datetime.fromisoformat(date)
    if taken := [time for submission in own if (time := submission.parts[0].taken)]:
        return min(taken)
    if before:  # correcting or copying a file changes its date
        with contextlib.suppress(TypeError, ValueError):
            return datetime.fromisoformat(before.time)
    return min(_written(own, folder), default=datetime.now())


def _written(own: Collection[Submission], folder: Path) -> Iterator[datetime]:
    for file in (file for submission in own for file in submission.files):
        with contextlib.suppress(OSError, OverflowError, ValueError):
            yield datetime.fromtimestamp((folder / file.path).stat().st_mtime)
