"""What every edit gives, and the checks that several share."""

import itertools
from dataclasses import dataclass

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


def round_named(name: str) -> Name:
    if name_key(name) == names.ASIDE:
        raise UsageError(say("{name} cannot name a round", name=quoted(name)))
    return Name(names.checked(name))


def free_stem(event: Event, stem: str) -> str:
    """A file that has gone to another seat keeps its name."""
    taken = {part.files[0].key for s in event.submissions for part in s.parts}
    candidates = itertools.chain([stem], (f"{stem}_{n}" for n in itertools.count(2)))
    return next(candidate for candidate in candidates if name_key(candidate) not in taken)


def check_is_a_board(submission: Submission) -> None:
    if submission.stray:
        raise UsageError(say("{file} is no board; set it aside", file=submission.address[0]))
