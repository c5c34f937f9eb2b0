"""How much one file and one round may hold, so that more is refused quickly."""

from scorecam.core.results import Problem, RefusalError
from scorecam.core.words import say

MOST_ENTRIES = 2500
"""The most players or turns that are scored together. The largest halls seat 2,000."""
MOST_STATES = 2 * MOST_ENTRIES
"""The most in one file or round. A player may have two, such as a board and a side board."""
MOST_OF_A_PLAYER = 100
"""The most states in one entry. Each is compared with all the others. Two whole scans fit."""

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
