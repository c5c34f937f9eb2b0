"""Names the players: as the user said, or else as typed on the sheets, or else by number."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence

from scorecam.core.results import Problem, UsageError
from scorecam.core.words import counted, either, joined, name_key, quoted, say
from scorecam.pads.columns import Interpretation
from scorecam.pads.grid import Word
from scorecam.pads.request import PadRequest
from scorecam.pads.results import Pad, PadQuestion


def names_of(chosen: Sequence[Interpretation], request: PadRequest) -> list[list[str]]:
    """The players' names on each sheet. Raises `UsageError` if the given names do not fit."""
    sheets = [
        [
            one.table.players.names.get(head) or one.table.players.words.get(head, Word()).text
            for head in one.table.heads
        ]
        for one in chosen
    ]
    if request.columns == "games":
        sheets = [[next(filter(None, one.table.players.names.values()), "")] for one in chosen]
    own = [name for names in sheets for name in names]
    given = [name.strip() for name in request.players] or [""] * len(own)
    if len(given) != len(own):
        message = counted(
            "the pad shows {count} player, and the names are for {names}",
            "the pad shows {count} players, and the names are for {names}",
            len(own),
            names=len(given),
        )
        raise UsageError(either(joined(": ", ["--players", message]), message))
    if sorted(map(name_key, given)) == sorted(map(name_key, own)):
        given = own  # the same names in another order: the sheet says which column is whose
    names = [a or b or str(n) for n, (a, b) in enumerate(zip(given, own, strict=True), 1)]
    said = {*given, *(name for one in chosen for name in one.table.players.names.values())}
    for name in (name for name in _repeated(names) if name_key(name) in map(name_key, said)):
        raise UsageError(say("two players cannot both be called {name}", name=quoted(name)))
    rest = iter(names)
    return [list(itertools.islice(rest, len(own))) for own in sheets]


def _repeated(names: Sequence[str]) -> list[str]:
    counts = Counter(map(name_key, names))
    return list({name_key(name): name for name in names if counts[name_key(name)] > 1}.values())


def same_names(pads: Sequence[Pad]) -> Iterator[PadQuestion]:
    """Asks about each name that more than one player has."""
    for name in _repeated([column.name for pad in pads for column in pad.columns]):
        message = say("two players cannot both be called {name}", name=quoted(name))
        asked = either(
            say("{message}; give each a name of their own with --players", message=message), message
        )
        yield PadQuestion(Problem("same-name", asked))
