"""IOTA: each turn scores the lines that it makes, so a game is a series of tables."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from scorecam.core.adviser import Adviser
from scorecam.core.game import Game, Player, Sheet
from scorecam.core.options import Options
from scorecam.core.reading import Reading, parse_reading
from scorecam.core.results import Piece, Problem, RefusalError, UsageError
from scorecam.core.round_kinds import TURNS
from scorecam.core.squaregrid import Place, names
from scorecam.core.textform import Line, plain
from scorecam.core.words import either, joined, listed, quoted, say
from scorecam.games.iota import counts, ending, history, notation, turns
from scorecam.games.iota.cards import FACES, Card, card_named, parse_card
from scorecam.games.iota.looks import LOOKS, WORDING
from scorecam.games.iota.sheets import LAST, OVER, PLAYED, SCORING, WILDS, Turn, unseen_problems
from scorecam.games.iota.table import Table

if TYPE_CHECKING:
    from scorecam.vision.recogniser import Recogniser

_NO_TOTAL = say(
    "points belong to turns, so one table has no total; {advice}",
    advice=either(
        say("name a turn's cards with --played, or give a photo after each turn"),
        say("tap a turn's cards and mark them as played, or add the next turn"),
    ),
)
_OUTWARDS = {"<": Place(-1, 0), "^": Place(0, -1)}
"""Before a cell's name: the place to its left or above it, which has no name of its own."""


class Iota(Game[Table]):
    name = "iota"
    aliases = ("kwatro",)
    title = "IOTA"
    position = 3
    rules = (WILDS, SCORING, counts.DECK)
    settings = (PLAYED, LAST, OVER)
    blank = "?\n"
    faces = FACES
    looks, wording = LOOKS, WORDING
    fewest_players, most_players = counts.FEWEST_PLAYERS, counts.MOST_PLAYERS
    has_top = False
    round_kind = TURNS

    def recogniser(self) -> "Recogniser":
        from scorecam.games.iota.photos.recogniser import RECOGNISER

        return RECOGNISER

    def adviser(self) -> Adviser:
        from scorecam.games.iota.advice import ADVISER

        return ADVISER

    def familiarity(self, lines: Sequence[Line]) -> float:
        return notation.familiarity(lines)

    def parse(self, lines: Sequence[Line]) -> Table:
        return notation.parse(lines)

    def write(self, state: Table) -> str:
        return notation.write(state)

    def unwritten(self, state: Table) -> list[Problem]:
        return list(unseen_problems(state))

    def pieces(self, state: Table) -> list[Piece]:
        by_row = sorted(state.readings, key=lambda place: (place.y, place.x))
        return [
            state.readings[at].shown(at.name, (at.x, at.y), "card", str, FACES) for at in by_row
        ]

    def vacancies(self, state: Table, options: Options) -> list[Piece]:
        beside = {at for place in state.readings for at in place.neighbours()} - set(state.readings)
        empty = Reading[Card]()
        return [empty.shown(_name(at), (at.x, at.y), "card", str, FACES) for at in sorted(beside)]

    def cell(self, state: Table, typed: str) -> str:
        return _name(_place(state, typed))

    def holds(self, state: Table, typed: str) -> bool:
        return card_named(typed) in state.cards.values()

    def corrected(self, state: Table, cell: str, piece: str) -> Table:
        reading = parse_reading("".join(notation.tokens(plain(piece))), parse_card)
        if not (table := state.but(_place(state, cell), reading)).readings:
            raise ValueError(say("that would leave no card on the table"))
        return table

    def merged(self, first: Table, second: Table) -> Table:
        raise RefusalError("conflict", say("each of IOTA's tables is a turn of its own"))

    def can_score(self, points: int) -> bool:
        return points >= 0

    def is_over(self, options: Options) -> bool:
        return options.on(LAST) or options.on(OVER)

    def check_options(self, options: Options) -> None:
        super().check_options(options)
        typed = notation.tokens(plain(options.text(PLAYED)))
        if options.text(PLAYED) and not typed:
            raise _about_played(say("name the turn's cards, as in Rc3,Yc1"))
        for text in typed:
            if not card_named(text) and not Place.named(text):
                raise _about_played(
                    say("{text} is no card such as Rc3, and no cell", text=quoted(text))
                )

    def score(self, players: Sequence[Player[Table]], options: Options) -> list[Sheet]:
        if len(players) > 1:
            if options.text(PLAYED):
                raise UsageError(
                    say("{setting} scores one turn from a single input", setting=PLAYED.title)
                )
            return history.sheets(players, options)
        (player,) = players
        if not player.state or not player.state.readings:
            return history.sheets(players, options)
        if options.text(PLAYED):
            name = options.players[0] if options.players and not player.named else player.name
            return [replace(_named_turn(player.state, options), player=name)]
        sheet = Turn(player.state, options).sheet()
        legal = () if sheet.problems or sheet.doubts else (say("the grid is legal"),)
        return [replace(sheet, notes=(*legal, *sheet.notes, _NO_TOTAL))]


def _about_played(message: str) -> UsageError:
    return UsageError(joined(": ", [PLAYED.title, message]))


def _name(place: Place) -> str:
    for mark, step in _OUTWARDS.items():
        if min(place) < 0 <= min(place.minus(step)):
            return mark + place.minus(step).name
    return place.name


def _place(table: Table, typed: str) -> Place:
    """A cell's name, or that of the card in it. Raises `ValueError`."""
    if card := card_named(typed):
        holders = sorted(place for place in table.cards if table.cards[place] == card)
        if len(holders) == 1:
            return holders[0]
        if holders:
            raise ValueError(
                say(
                    "{card} lies in {holders}; name the cell",
                    card=card,
                    holders=listed(names(holders)),
                )
            )
        raise ValueError(say("{card} is not there", card=card))
    place = Place.named(typed.lstrip("".join(_OUTWARDS)))
    place = place and place.plus(_OUTWARDS.get(typed[0], Place(0, 0)))
    if place is None or not {place, *place.neighbours()} & set(table.readings):
        raise ValueError(say("there is no cell {typed} in or beside the grid", typed=typed.upper()))
    return place


def _named_turn(table: Table, options: Options) -> Sheet:
    typed = notation.tokens(plain(options.text(PLAYED)))
    whole = Turn(table, options)
    try:
        played = sorted({at for text in typed for at in _played(table, text, typed)})
    except ValueError as error:
        return whole.sheet().also(Problem("unknown-turn", joined(": ", [PLAYED.title, error])))
    turn = Turn(table, options, played)
    sheet = turn.sheet().also(*whole.faults)
    if sheet.total is None or turns.is_whole_without(table.readings, played):
        return ending.of_one_turn(turn, sheet)
    message = say("without the played cards the grid falls apart, so they were not the last")
    return whole.sheet().also(Problem("illegal-move", message, names(played)))


def _played(table: Table, text: str, typed: Sequence[str]) -> list[Place]:
    """`W,W` needs no cells, where there are just two wilds."""
    card = card_named(text)
    holders = [place for place in table.cards if table.cards[place] == card]
    if card and len(holders) == [card_named(other) for other in typed].count(card):
        return holders
    if (place := _place(table, text)) not in table.readings:
        raise ValueError(say("{place} is empty", place=place.name))
    return [place]


IOTA = Iota()
