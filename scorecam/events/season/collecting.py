"""Finds a season's evenings among the folders and results that are given.

A folder counts as it stands. Results count as they were made, since their folder may hold another
evening by now.
"""

import contextlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from scorecam.core.results import ScorecamError
from scorecam.core.words import distinguishing_suffix
from scorecam.events import migrations, reopening
from scorecam.events.folder import listing
from scorecam.events.reopening import EventLocation
from scorecam.events.season import evening
from scorecam.events.season.evening import Evening


class SeasonEvening(NamedTuple):
    """`has_changed` if the folder still holds this evening, but now gives other totals."""

    name: str
    folder: Path
    evening: Evening
    has_changed: bool = False


def origins(paths: Sequence[Path]) -> tuple[list[EventLocation], list[EventLocation]]:
    """Sorts `paths` into folders of results and events' folders, in that order."""
    noted = {
        path: reopening.saved_location(path) for path in dict.fromkeys(p.resolve() for p in paths)
    }
    results = [origin for origin in noted.values() if origin]
    return results, [reopening.find(path) for path, origin in noted.items() if not origin]


def collected(
    results: Sequence[EventLocation],
    folders: Sequence[EventLocation],
    now: Callable[[EventLocation], Evening],
) -> list[SeasonEvening]:
    """One for each distinct evening. `now` scores an event's folder as it stands."""
    found: list[tuple[EventLocation, Evening, bool]] = []
    for origin in results:
        is_alone = sum(other.folder == origin.folder for other in results) == 1
        found.append((origin, *_evening_of_results(origin, now, is_alone=is_alone)))
    for origin in folders:
        files = reopening.fingerprints(origin)
        own = [made for other, made, _ in found if other.folder == origin.folder]
        if not any(not files or listing.is_the_same_evening(made.files, files) for made in own):
            found.append((origin._replace(out=origin.folder), now(origin), False))
    shared = [origin.folder for origin, *_ in found]
    paths = [
        o.folder if shared.count(o.folder) == 1 and o.folder.is_dir() else o.out for o, *_ in found
    ]
    names = [distinguishing_suffix(path, paths).as_posix() for path in paths]
    return [
        SeasonEvening(name, one[0].folder, *one[1:]) for name, one in zip(names, found, strict=True)
    ]


def _evening_of_results(
    origin: EventLocation, now: Callable[[EventLocation], Evening], *, is_alone: bool
) -> tuple[Evening, bool]:
    """The evening, and whether it has changed. Provisional results yield to their folder's.

    That holds only if they are the folder's only results (`is_alone`).
    """
    made, current = evening.stored(origin.out), None
    if made is None or listing.is_the_same_evening(made.files, reopening.fingerprints(origin)):
        with contextlib.suppress(ScorecamError):  # an unreadable folder leaves only the results
            current = now(origin)
    if made is None:
        by_place = current is not None and any(game.by_place for game in current.games.values())
        made = evening.of_values(migrations.evening(origin.out, by_place=by_place))
        return current if current and current.totals == made.totals else made, False
    if current is None or not is_alone:
        return made, False
    if not made.final or current.totals == made.totals:
        return current, False
    return made, True
