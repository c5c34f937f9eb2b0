"""IOTA: each turn scores the lines that it makes, so a game is a series of tables."""

from collections.abc import Sequence
from dataclasses import replace

from scorecam.games.game import Game, Player, Sheet
from scorecam.games.iota import history, notation, turns
from scorecam.games.iota.cards import card_named, parse_card
from scorecam.games.iota.sheets import SCORING, WILDS, Turn
from scorecam.games.iota.table import Place, Table, names
from scorecam.games.options import Options
from scorecam.games.reading import parse_reading
from scorecam.games.textform import Line, plain
from scorecam.games.words import listed, quoted
from scorecam.results import Piece, Problem, RefusalError, UsageError

_NO_TOTAL = (
    "points belong to turns, so one table has no total; "
    "name a turn's cards with --played, or give a photo after each turn"
)


class Iota(Game[Table]):
    name = "iota"
    aliases = ("kwatro",)
    title = "IOTA"
    rules = (WILDS, SCORING)
    flags = ("played", "last")
    has_top = False
    in_turns = True

    def familiarity(self, lines: Sequence[Line]) -> float:
        return notation.familiarity(lines)

    def parse(self, lines: Sequence[Line]) -> Table:
        return notation.parse(lines)

    def write(self, state: Table) -> str:
        return notation.write(state)

    def pieces(self, state: Table) -> list[Piece]:
        by_row = sorted(state.readings, key=lambda place: (place.y, place.x))
        return [Piece(at.name, state.readings[at].written(str), (at.x, at.y)) for at in by_row]

    def cell(self, state: Table, typed: str) -> str:
        return _place(state, typed).name

    def holds(self, state: Table, typed: str) -> bool:
        return card_named(typed) in state.cards.values()

    def corrected(self, state: Table, cell: str, piece: str) -> Table:
        reading = parse_reading("".join(notation.tokens(plain(piece))), parse_card)
        if not (table := state.but(_place(state, cell), reading)).readings:
            raise ValueError("that would leave no card on the table")
        return table

    def merged(self, first: Table, second: Table) -> Table:
        raise RefusalError("conflict", "each of IOTA's tables is a turn of its own")

    def check_options(self, options: Options) -> None:
        super().check_options(options)
        typed = notation.tokens(plain(options.played))
        if options.played and not typed:
            raise UsageError("--played: name the turn's cards, as in Rc3,Yc1")
        for text in typed:
            if not card_named(text) and not Place.named(text):
                raise UsageError(f"--played: {quoted(text)} is no card such as Rc3, and no cell")

    def score(self, players: Sequence[Player[Table]], options: Options) -> list[Sheet]:
        if len(players) > 1:
            if options.played:
                raise UsageError("--played scores one turn from a single input")
            return history.sheets(players, options)
        (player,) = players
        if not player.state or not player.state.readings:
            return history.sheets(players, options)
        if options.played:
            name = options.players[0] if options.players and not player.named else player.name
            return [replace(_named_turn(player.state, options), player=name)]
        sheet = Turn(player.state, options).sheet()
        legal = () if sheet.problems or sheet.doubts else ("the grid is legal",)
        return [replace(sheet, notes=(*legal, *sheet.notes, _NO_TOTAL))]


def _place(table: Table, typed: str) -> Place:
    """A cell's name, or that of the card in it. Raises `ValueError`."""
    if card := card_named(typed):
        holders = sorted(place for place in table.cards if table.cards[place] == card)
        if len(holders) == 1:
            return holders[0]
        where = f"lies in {listed(names(holders))}; name the cell" if holders else "is not there"
        raise ValueError(f"{card} {where}")
    place = Place.named(typed)
    if place is None or not {place, *place.neighbours()} & set(table.readings):
        raise ValueError(f"there is no cell {typed.upper()} in or beside the grid")
    return place


def _named_turn(table: Table, options: Options) -> Sheet:
    typed = notation.tokens(plain(options.played))
    whole = Turn(table, options)
    try:
        played = sorted({at for text in typed for at in _played(table, text, typed)})
    except ValueError as error:
        return whole.sheet().also(Problem("unknown-turn", f"--played: {error}"))
    sheet = Turn(table, options, played, last=options.last).sheet().also(*whole.faults)
    if sheet.total is None or turns.is_whole_without(table.readings, played):
        return sheet
    message = "without the played cards the grid falls apart, so they were not the last"
    return whole.sheet().also(Problem("illegal-move", message, names(played)))


def _played(table: Table, text: str, typed: Sequence[str]) -> list[Place]:
    """`W,W` needs no cells, where there are just two wilds."""
    card = card_named(text)
    holders = [place for place in table.cards if table.cards[place] == card]
    if card and len(holders) == [card_named(other) for other in typed].count(card):
        return holders
    if (place := _place(table, text)) not in table.readings:
        raise ValueError(f"{place.name} is empty")
    return [place]
