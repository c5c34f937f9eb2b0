"""Whether a grid is legal, and what its wilds can stand for."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from scorecam.core.results import Problem
from scorecam.core.squaregrid import Place, SquareLine, islands, names, span
from scorecam.core.words import joined, listed, say
from scorecam.games.iota import cards
from scorecam.games.iota.cards import ATTRIBUTES, DECK, LOT, WILD, WILDS, Card, CardTable


def _plain(table: CardTable, line: SquareLine) -> list[Card]:
    return [card for place in line if (card := table.pieces.get(place, WILD)) != WILD]


def problems(table: CardTable, *, unplayed: bool) -> Iterator[Problem]:
    """`unplayed` forbids a wild to stand for a card that is on the table."""
    for line in table.lines:
        if len(line) > LOT:
            message = say(
                "{line}: {count} cards, but a line holds {lot} at most",
                line=span(line),
                count=len(line),
                lot=LOT,
            )
            yield Problem("long-line", message, names(line))
        elif not cards.fit(plain := _plain(table, line)):
            clashes = cards.clashes(plain)
            yield Problem(
                "illegal-line", joined(": ", [span(line), joined("; ", clashes)]), names(line)
            )
    yield from _copies(table)
    for place, meanings in wild_meanings(table, unplayed=unplayed).items():
        if not meanings:
            lines = listed(map(span, table.through([place])))
            card = say("no unplayed card") if unplayed else say("no card")
            message = say(
                "{card} can stand for the wild in {place}, in {lines}",
                card=card,
                place=place.name,
                lines=lines,
            )
            yield Problem("impossible-wild", message, (place.name,))
    for island in islands(table.readings)[1:]:
        cells = names(sorted(island))
        yield Problem(
            "detached-piece", say("nothing joins {cells} to the grid", cells=listed(cells)), cells
        )


def _copies(table: CardTable) -> Iterator[Problem]:
    holders: dict[Card, list[Place]] = defaultdict(list)
    for place, reading in sorted(table.readings.items()):
        if reading.sure:
            holders[reading.sure].append(place)
    for card, places in holders.items():
        if len(places) > (WILDS if card == WILD else 1):
            often = say("twice") if card == WILD else say("once")
            message = say(
                "{card} lies in {places}, but the deck has it {often}",
                card=card,
                places=listed(names(places)),
                often=often,
            )
            yield Problem("duplicate-piece", message, names(places))


def wild_meanings(table: CardTable, *, unplayed: bool) -> dict[Place, list[Card]]:
    """The cards that each wild can stand for. A line that is illegal anyway does not count."""
    wilds = sorted(place for place, card in table.pieces.items() if card == WILD)
    if not 0 < len(wilds) <= WILDS:
        return {}
    lines = [n for n in table.through(wilds) if len(n) <= LOT and cards.fit(_plain(table, n))]
    taken = set(table.pieces.values()) if unplayed else set()
    together = any(set(wilds) <= set(line) for line in lines)
    meanings = {}
    for group in [wilds] if together else [[wild] for wild in wilds]:
        options = [
            chosen
            for chosen in _stand_ins(table, group, lines)
            if not unplayed or len(set(chosen) - taken) == len(chosen)
        ]
        for n, wild in enumerate(group):
            possible = {chosen[n] for chosen in options}
            meanings[wild] = [card for card in DECK if card in possible]
    return meanings


def _stand_ins(
    table: CardTable, wilds: Sequence[Place], lines: Sequence[SquareLine]
) -> Iterator[tuple[Card, ...]]:
    """A card for each wild. The three attributes can be solved one by one."""
    in_lines = {at: table.pieces.get(at, WILD) for line in lines for at in line}
    solutions = []
    for n, values in enumerate(ATTRIBUTES):
        known = {place: card[n] for place, card in in_lines.items() if card != WILD}
        trials = itertools.product(values, repeat=len(wilds))
        filled = {trial: known | dict(zip(wilds, trial, strict=True)) for trial in trials}
        solutions.append([trial for trial in filled if _all_agree(filled[trial], lines)])
    for colours, shapes, numbers in itertools.product(*solutions):
        yield tuple(map(Card, colours, shapes, numbers))


def _all_agree(values: Mapping[Place, str], lines: Sequence[SquareLine]) -> bool:
    return all(cards.agree([values[at] for at in line if at in values]) for line in lines)


def fitting(table: CardTable, place: Place) -> list[Card]:
    """The cards that would break no line in `place`, among cards that are sure."""
    sure = {at: r.sure for at, r in table.readings.items() if r.sure and r.sure != WILD}
    others = sure.keys() - {place}
    beside = ([sure[at] for at in line if at in others] for line in table.through([place]))
    lines = [line for line in beside if cards.fit(line)]
    return [card for card in DECK if all(cards.fit([card, *line]) for line in lines)]
