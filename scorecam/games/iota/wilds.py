"""What the wilds on a table can stand for."""

import itertools
from collections.abc import Iterator, Mapping, Sequence

from scorecam.core.options import Options, Rule
from scorecam.core.results import Problem
from scorecam.core.squaregrid import Place, SquareLine, span
from scorecam.core.words import listed, say
from scorecam.games.iota import cards
from scorecam.games.iota.cards import ATTRIBUTES, DECK, LOT, WILD, WILDS, Card, CardTable
from scorecam.games.square.legality import IMPOSSIBLE_WILD

RULE = Rule(
    "wilds",
    say("a wild stands for"),
    {"any": say("any card"), "unplayed": say("a card that is not on the table")},
)


def problems(table: CardTable, options: Options) -> Iterator[Problem]:
    unplayed = options.value(RULE) == "unplayed"
    for place, meanings in wild_meanings(table, unplayed=unplayed).items():
        if not meanings:
            message = say(
                "{card} can stand for the wild in {place}, in {lines}",
                card=say("no unplayed card") if unplayed else say("no card"),
                place=place.name,
                lines=listed(map(span, table.through([place]))),
            )
            yield Problem(IMPOSSIBLE_WILD, message, (place.name,))


def remarks(table: CardTable, options: Options) -> dict[Place, str]:
    found = wild_meanings(table, unplayed=options.value(RULE) == "unplayed")
    return {
        place: say(
            "the wild in {place} can stand for {described}",
            place=place.name,
            described=cards.described(meanings),
        )
        for place, meanings in found.items()
        if meanings
    }


def _plain(table: CardTable, line: SquareLine) -> list[Card]:
    return [card for place in line if (card := table.pieces.get(place, WILD)) != WILD]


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
