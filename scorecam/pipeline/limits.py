"""How much one file and one round may hold, so that too much is refused and not worked through."""

from scorecam.core.results import Problem, RefusalError
from scorecam.core.words import say

MOST_ENTRIES = 2500
"""Players or turns that are scored together. The largest halls seat 2,000."""
MOST_STATES = 2 * MOST_ENTRIES
"""In one file, and in one round. A player may have two, such as a Nexus and its Scrapyard."""
MOST_OF_A_PLAYER = 100
"""States in one entry, each of which is compared with all the others. Two whole scans fit."""

TOO_MANY_ENTRIES = Problem(
    "too-large",
    say(
        "a round is over the limit of {entries} players or turns, or {states} states, at one table",
        entries=MOST_ENTRIES,
        states=MOST_STATES,
    ),
)


def is_exceeded(entries: int, states: int) -> bool:
    return entries > MOST_ENTRIES or states > MOST_STATES


def check_file(states: int) -> None:
    """Raises `RefusalError`."""
    if states > MOST_STATES:
        message = say("the file is over the limit of {most} states", most=MOST_STATES)
        raise RefusalError("too-large", message)


def check_player(states: int) -> None:
    """Raises `RefusalError`."""
    if states > MOST_OF_A_PLAYER:
        message = say("one name is over the limit of {most} states", most=MOST_OF_A_PLAYER)
        raise RefusalError("too-large", message)
