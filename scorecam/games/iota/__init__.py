"""IOTA: each turn scores the lines that it makes, so a game is a series of tables."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from scorecam.core.adviser import Adviser
from scorecam.core.game import Player, Sheet
from scorecam.core.options import Options
from scorecam.core.results import Problem, RefusalError, UsageError
from scorecam.core.squaregrid import Place, names
from scorecam.core.textform import plain
from scorecam.core.words import either, joined, quoted, say
from scorecam.games.iota import counts, ending, history
from scorecam.games.iota.cards import FACES, NOTATION, Card, CardTable, card_named
from scorecam.games.iota.looks import LOOKS, WORDING
from scorecam.games.iota.sheets import LAST, OVER, PLAYED, SCORING, WILDS, Turn
from scorecam.games.square import placing
from scorecam.games.square.game import SquareGame
from scorecam.games.square.notation import tokens

if TYPE_CHECKING:
    from scorecam.vision.recogniser import Recogniser

_NO_TOTAL = say(
    "points belong to turns, so one table has no total; {advice}",
    advice=either(
        say("name a turn's cards with --played, or give a photo after each turn"),
        say("tap a turn's cards and mark them as played, or add the next turn"),
    ),
)


class Iota(SquareGame[Card]):
    name = "iota"
    aliases = ("kwatro",)
    title = "IOTA"
    position = 3
    rules = (WILDS, SCORING, counts.DECK)
    settings = (PLAYED, LAST, OVER)
    notation = NOTATION
    faces = FACES
    looks, wording = LOOKS, WORDING
    fewest_players, most_players = counts.FEWEST_PLAYERS, counts.MOST_PLAYERS

    def recogniser(self) -> "Recogniser":
        from scorecam.games.iota.photos.recogniser import RECOGNISER

        return RECOGNISER

    def adviser(self) -> Adviser:
        from scorecam.games.iota.advice import ADVISER

        return ADVISER

    def merged(self, first: CardTable, second: CardTable) -> CardTable:
        raise RefusalError("conflict", say("each of IOTA's tables is a turn of its own"))

    def can_score(self, points: int) -> bool:
        return points >= 0

    def is_over(self, options: Options) -> bool:
        return options.on(LAST) or options.on(OVER)

    def check_options(self, options: Options) -> None:
        super().check_options(options)
        typed = tokens(plain(options.text(PLAYED)))
        if options.text(PLAYED) and not typed:
            raise _about_played(say("name the turn's cards, as in Rc3,Yc1"))
        for text in typed:
            if not card_named(text) and not Place.named(text):
                raise _about_played(
                    say("{text} is no card such as Rc3, and no cell", text=quoted(text))
                )

    def score(self, players: Sequence[Player[CardTable]], options: Options) -> list[Sheet]:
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


def _named_turn(table: CardTable, options: Options) -> Sheet:
    typed = tokens(plain(options.text(PLAYED)))
    whole = Turn(table, options)
    try:
        played = sorted({at for text in typed for at in _played(table, text, typed)})
    except ValueError as error:
        return whole.sheet().also(Problem("unknown-turn", joined(": ", [PLAYED.title, error])))
    turn = Turn(table, options, played)
    sheet = turn.sheet().also(*whole.faults)
    if sheet.total is None or placing.is_whole_without(table.readings, played):
        return ending.of_one_turn(turn, sheet)
    message = say("without the played cards the grid falls apart, so they were not the last")
    return whole.sheet().also(Problem("illegal-move", message, names(played)))


def _played(table: CardTable, text: str, typed: Sequence[str]) -> list[Place]:
    """`W,W` needs no cells, where there are just two wilds."""
    card = card_named(text)
    holders = [place for place in table.pieces if table.pieces[place] == card]
    if card and len(holders) == [card_named(other) for other in typed].count(card):
        return holders
    if (place := IOTA.place(table, text)) not in table.readings:
        raise ValueError(say("{place} is empty", place=place.name))
    return [place]


IOTA = Iota()
