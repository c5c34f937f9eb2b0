"""Whether a table is legal, and which pieces could lie in a place."""

from collections import defaultdict
from collections.abc import Iterator

from scorecam.core.options import Options
from scorecam.core.reading import P
from scorecam.core.results import Problem
from scorecam.core.squaregrid import Place, SquareLine, names, span
from scorecam.core.touching import islands
from scorecam.core.words import joined, listed, say
from scorecam.games.square.rules import SquareRules
from scorecam.games.square.table import SquareTable

IMPOSSIBLE_WILD = "impossible-wild"


def problems(game: SquareRules[P], table: SquareTable[P], options: Options) -> Iterator[Problem]:
    for line in table.lines:
        if len(line) > game.longest_line:
            message = say(
                "{line}: {count} pieces, but a line holds {most} at most",
                line=span(line),
                count=len(line),
                most=game.longest_line,
            )
            yield Problem("long-line", message, names(line))
        elif not game.fits(pieces := _plain(game, table, line)):
            message = joined(": ", [span(line), game.clash(pieces)])
            yield Problem("illegal-line", message, names(line))
    yield from _copies(game, table)
    yield from game.table_faults(table, options)
    for island in islands(table.readings)[1:]:
        cells = names(sorted(island))
        yield Problem(
            "detached-piece", say("nothing joins {cells} to the grid", cells=listed(cells)), cells
        )


def _plain(game: SquareRules[P], table: SquareTable[P], line: SquareLine) -> list[P]:
    """A line's pieces, without the wild and the unreadable ones."""
    return [piece for place in line if (piece := table.pieces.get(place)) and piece != game.wild]


def _copies(game: SquareRules[P], table: SquareTable[P]) -> Iterator[Problem]:
    holders: dict[P, list[Place]] = defaultdict(list)
    for place, reading in sorted(table.readings.items()):
        if reading.sure:
            holders[reading.sure].append(place)
    for piece, places in holders.items():
        if len(places) > game.box[piece]:
            message = say(
                "{piece} lies in {places}, but the game has only {count}",
                piece=piece,
                places=listed(names(places)),
                count=game.box[piece],
            )
            yield Problem("duplicate-piece", message, names(places))


def fitting(game: SquareRules[P], table: SquareTable[P], place: Place) -> list[P]:
    """The pieces, other than the wild, that would break no line of sure pieces in `place`."""
    sure = {at: r.sure for at, r in table.readings.items() if r.sure and r.sure != game.wild}
    others = sure.keys() - {place}
    beside = ([sure[at] for at in line if at in others] for line in table.through([place]))
    lines = [line for line in beside if game.fits(line)]
    return [p for p in game.box if p != game.wild and all(game.fits([p, *line]) for line in lines)]
