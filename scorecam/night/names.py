"""Players' names as text, and the file names that stand for them."""

import re

from scorecam.games.words import name_key, quoted
from scorecam.results import UsageError
from scorecam.tournament.folder import tidy
from scorecam.tournament.store import digest

LONGEST = 60
_LONGEST_STEM = 32
_SPECIAL = re.compile(r"con|prn|aux|nul|(com|lpt)\d|__macosx|system volume information", re.I)


def checked(name: str) -> str:
    name = tidy(name)
    if not 0 < len(name) <= LONGEST or re.search(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", name):
        raise UsageError(f"a name has 1 to {LONGEST} printable characters, unlike {quoted(name)}")
    return name


def stem(name: str) -> str:
    """The name, if every system takes it for a file's. Otherwise the roster holds the true one."""
    plain = tidy(re.sub(r"[^\w -]", "", name)[:_LONGEST_STEM])
    if plain == name and not _SPECIAL.fullmatch(name):
        return name
    return f"{plain}_{digest(name_key(name))[:6]}"
