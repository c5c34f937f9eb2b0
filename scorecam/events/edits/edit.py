"""What every edit gives, and the checks that several share."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath

from scorecam.events import names
from scorecam.events.model import Event, Name, Submission
from scorecam.results import UsageError
from scorecam.words import name_key, quoted, say


@dataclass(frozen=True)
class Edit:
    """`action` and `subject` say what an undo would take back. `board` is the one it leaves."""

    event: Event
    action: str
    subject: str
    board: Submission | None = None


def player_named(event: Event, name: str) -> Name:
    """As the event spells it, if it knows that player."""
    player = Name(names.checked(name))
    return next((known for known in event.announced if known == player), player)


def round_named(event: Event, name: str) -> Name:
    if name_key(name) == names.ASIDE:
        raise UsageError(say("{name} cannot name a round", name=quoted(name)))
    return place_named(names.checked(name), (known.name for known in event.rounds))


def place_named(name: str, known: Iterable[Name]) -> Name:
    """A round or table, as a roster would read it: there, `01` and `1.0` are `1`."""
    place = Name(name and names.of_a_place(names.checked(name)))
    alike = [other for other in known if names.natural(other.key) == names.natural(place.key)]
    return alike[0] if alike and place not in alike else place


def free_stem(event: Event, stem: str) -> str:
    """A file that has gone to another seat keeps its name, and so does one that is promised."""
    taken = {file.key for file in event.files}
    promised = {name_key(PurePosixPath(row.file.replace("\\", "/")).stem) for row in event.promises}
    candidates = itertools.chain([stem], (f"{stem}_{n}" for n in itertools.count(2)))
    free = (candidate for candidate in candidates if name_key(candidate) not in taken)
    return next(c for c in free if name_key(c.rpartition("/")[2]) not in promised)


def check_is_a_board(submission: Submission) -> None:
    if submission.stray:
        raise UsageError(say("{file} is no board; set it aside", file=submission.address[0]))
