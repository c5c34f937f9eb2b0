"""Name tags. A tag's QR code holds `scorecam:NAME`, and optionally a second line `table:TABLE`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from scorecam.core.results import Problem
from scorecam.core.words import is_a_name, listed, name_key, say, tidy

_CODE = re.compile(r"\s*scorecam:(.*)(?:\s*^table:(.*))?\s*", re.IGNORECASE | re.MULTILINE)
_PREFIX = "scorecam:"


class Tag(NamedTuple):
    """A name tag in a photo. `name` is empty if it is unreadable, or may be another board's."""

    name: str = ""
    table: str = ""

    @property
    def code(self) -> str:
        return _PREFIX + self.name + (f"\ntable:{self.table}" if self.table else "")


UNCLEAR = Tag()


def parse(code: str) -> Tag | None:
    """The tag in a QR code's text, `UNCLEAR` if it is malformed, or None if it is not ours."""
    code = code.removeprefix("\ufeff")
    if not (parts := _CODE.fullmatch(code)):
        return UNCLEAR if code.lower().startswith(_PREFIX) else None
    name, table = tidy(parts[1]), tidy(parts[2] or "")
    return Tag(name, table) if is_a_name(name) and (not table or is_a_name(table)) else UNCLEAR


def only(tags: Sequence[Tag]) -> Tag | None:
    """The board's tag if it has exactly one and that is readable, or else None."""
    return tags[0] if len(tags) == 1 and tags[0].name else None


def problems(tags: Sequence[Tag], player: str | None, *, is_chosen: bool) -> list[Problem]:
    """The problems with the tags beside a board that is counted for `player`.

    `is_chosen` says that a person named the player. An unclear tag is then no longer a problem, but
    a tag with another name still is.
    """
    names = [tag.name for tag in tags if tag.name]
    if player and names and UNCLEAR not in tags and name_key(player) not in map(name_key, names):
        message = say(
            "the name tag says {names}, and not {player}", names=listed(names), player=player
        )
        return [Problem("other-tag", message)]
    if not tags or only(tags) or (player and is_chosen):
        return []
    if UNCLEAR in tags:
        message = say("a name tag cannot be read, or lies between two boards")
    else:
        message = say("several name tags lie by this board: {names}", names=listed(names))
    return [Problem("unclear-tag", message)]
