"""What a season needs of one event. `batch` stores it with its results, as `evening.json`."""

import contextlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from scorecam.core.results import ScorecamError
from scorecam.core.words import say
from scorecam.events import plays
from scorecam.events.batch import BatchRun
from scorecam.events.cache import STORE, digest
from scorecam.events.event import Event
from scorecam.events.folder.listing import is_the_same_evening
from scorecam.events.model import Name
from scorecam.events.plays import FinishedPlay, PlayKey

FILE = f"{STORE}/evening.json"
FORMAT = 1

_FEWEST_IDENTIFYING_SCORES = 3
"""A round with fewer scores may be the same in another week by chance."""


class EveningResult(NamedTuple):
    """One player's ranked `total`, as an exact fraction such as `7/2`, and their rounds' scores."""

    total: str
    rounds: Sequence[int | float]


@dataclass(frozen=True)
class GameResult:
    """With `by_place`, its totals are placement points, of which more are always better."""

    title: str
    lowest_wins: bool
    by_place: bool
    players: Mapping[str, EveningResult]

    @property
    def totals(self) -> dict[Name, float]:
        return {Name(p): round(float(Fraction(own.total)), 2) for p, own in self.players.items()}


@dataclass(frozen=True)
class Evening:
    """One event's results, and what is needed to notice that a season counts it twice.

    `time` is that of its last photo. `files` are its folder's fingerprints, and `photos` its
    photos' SHA-256. `rounds` has a digest of each pad that gives scores, and of each large enough
    round. `plays` is None in results that were written before plays were kept.
    """

    games: Mapping[str, GameResult]
    final: bool
    time: str = ""
    files: Sequence[str] = ()
    photos: Sequence[str] = ()
    rounds: Sequence[str] = ()
    plays: Sequence[FinishedPlay] | None = None

    @classmethod
    def of(cls, run: BatchRun, *earlier: Path) -> "Evening":
        """Its plays keep their identifiers and times from the first `earlier` results."""
        outcome, fingerprints = run.outcome, run.fingerprints
        known = {k: v for out in earlier[::-1] for k, v in _plays_in(out, fingerprints).items()}
        plan, seated = outcome.plan, outcome.event.counting
        games = {
            table.game: GameResult(
                str(table.title),
                plan.games[table.game].lowest_wins,
                plan.regulations.ranking == "placement",
                {
                    p.player: EveningResult(str(p.exact), [*p.totals.values()])
                    for p in table.places
                    if p.worth
                },
            )
            for table in outcome.standings
            if table.game in plan.games
        }
        time = max(filter(None, (submission.parts[0].taken for submission in seated)), default="")
        photos = {f.record.sha256 for s in seated for f in s.files if f.record.is_photo}
        return cls(
            games,
            not outcome.queue,
            str(time),
            fingerprints,
            sorted(photos),
            sorted(_digests(outcome.event)),
            plays.finished(outcome, run.library.folder, known),
        )

    @property
    def players(self) -> set[Name]:
        return {Name(player) for game in self.games.values() for player in game.players}

    @property
    def totals(self) -> dict[str, dict[Name, float]]:
        return {name: game.totals for name, game in self.games.items() if game.players}

    def as_file(self) -> bytes:
        return json.dumps({"format": FORMAT, **asdict(self)}).encode()


def _plays_in(out: Path, fingerprints: Sequence[str]) -> dict[PlayKey, FinishedPlay]:
    """The plays in the results in `out`, unless they are another evening's."""
    with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
        values = json.loads((out / FILE).read_bytes())
        if is_the_same_evening(values["files"], fingerprints):
            return {play.key: play for play in (FinishedPlay(**own) for own in values["plays"])}
    return {}


def _digests(event: Event) -> set[str]:
    sheets = (file for one in event.pads if one.gives_scores for file in one.files)
    found = {file.record.sha256 for file in sheets if not file.is_text}
    for index in event.by_round.values():
        if len(index.submissions) >= _FEWEST_IDENTIFYING_SCORES:
            files = ((f.path, f.record.sha256) for s in index.submissions for f in s.files)
            found.add(digest(sorted(files)))
    return found


def of_values(values: Mapping[str, Any]) -> Evening:
    """Raises `ValueError` unless these are what `evening.json` holds."""
    from pydantic import TypeAdapter  # slow to import, and `batch` does without it

    return TypeAdapter(Evening).validate_python(values)


def stored(out: Path) -> Evening | None:
    """The evening in `out`, if any. Raises `ScorecamError` if it is damaged or too new."""
    if not (path := out / FILE).exists():
        return None
    with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
        if (values := json.loads(path.read_bytes()))["format"] == FORMAT:
            return of_values(values)
    raise ScorecamError(say("{file} is damaged, or was written by a newer scorecam", file=path))
