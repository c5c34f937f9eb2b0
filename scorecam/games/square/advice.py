"""The best turns for a hand, and what the pieces of a turn could have scored."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from scorecam.core import textform
from scorecam.core.adviser import Advice, Adviser, Hints
from scorecam.core.game import Sheet
from scorecam.core.options import Options
from scorecam.core.reading import P, Reading, one_of
from scorecam.core.results import Best, Move, Problem, RefusalError, UsageError
from scorecam.core.squaregrid import names
from scorecam.core.words import either, joined, listed, reason, say
from scorecam.games.square import counts, legality, moves, notation
from scorecam.games.square.rules import SquareRules
from scorecam.games.square.settings import LAST
from scorecam.games.square.table import SquareTable
from scorecam.games.square.turns import Turn

_LISTED = 5
_EMPTY = say("nothing is left to draw, so playing the whole hand ends the game and scores more")
_PERHAPS_EMPTY = either(
    say("if nothing is left to draw, playing the whole hand scores more: say so with --last"),
    say("if nothing is left to draw, playing the whole hand scores more"),
)


def adviser(
    variant: Callable[[Options], SquareRules[P]],
    parse_piece: Callable[[str], P],
    example: str,
    most: int,
) -> Adviser:
    def advise(table: SquareTable[P], typed: str, options: Options) -> Advice:
        try:
            hand = list(map(parse_piece, notation.tokens(textform.plain(textform.visible(typed)))))
        except ValueError as error:
            raise UsageError(reason(error)) from None
        if not hand:
            raise UsageError(say("name the hand's pieces, as in {example}", example=example))
        return _advice(variant(options), table, hand, options)

    def best(seat: int, sheets: Sequence[Sheet], options: Options) -> Best | None:
        return _best(variant(options), sheets[seat], options)

    return Adviser(best, Hints("hand", say("your hand"), example, most, advise))


def _advice(
    game: SquareRules[P], table: SquareTable[P], hand: Sequence[P], options: Options
) -> Advice:
    _check_hand(game, table, hand)
    before = Turn(game, _without(game, table, hand), _with_points(game, options))
    _check_table(before)
    is_empty, notes, problems = _pile(game, len(table.readings), options)
    best = tuple(map(_move, itertools.islice(moves.turns(before, hand, last=is_empty), _LISTED)))
    if unread := names(sorted(table.readings.keys() - before.table.pieces.keys())):
        notes.append(say("the lines through {cells} are left out", cells=listed(unread)))
    if not best:
        notes.append(say("there is no legal turn with {cards}: pass", cards=listed(hand)))
    return Advice(tuple(map(str, hand)), best, tuple(notes), tuple(problems))


def _with_points(game: SquareRules[Any], options: Options) -> Options:
    """A hint ranks its moves by their points, even under a rule that does not count them."""
    rules = options.chosen.items()
    kept = {rule: value for rule, value in rules if game.has_points(Options({rule: value}))}
    return replace(options, chosen=kept)


def _pile(
    game: SquareRules[Any], count: int, options: Options
) -> tuple[bool, list[str], list[Problem]]:
    """Whether it is empty with `count` pieces on the table, and what there is to say about that."""
    must_be_empty = counts.pile(game, count, game.fewest_players, options) <= 0
    may_be_empty = counts.pile(game, count, game.most_players, options) <= 0
    if not options.on(LAST):
        return must_be_empty, [_EMPTY if must_be_empty else _PERHAPS_EMPTY] * may_be_empty, []
    message = say(
        "with {count} of {size} pieces on the table, some are left to draw; take back {last}",
        count=count,
        size=game.box_size(options),
        last=LAST.title,
    )
    return True, [], [] if may_be_empty else [Problem("wrong-end", message)]


def _check_hand(game: SquareRules[P], table: SquareTable[P], hand: Sequence[P]) -> None:
    if len(hand) > game.hand:
        message = say(
            "a hand has {most} pieces at most, so {piece} is one too many",
            most=game.hand,
            piece=hand[game.hand],
        )
        raise UsageError(message)
    for piece in hand:
        cells = names(at for at, reading in sorted(table.readings.items()) if reading.sure == piece)
        if len(cells) >= game.box[piece]:
            raise UsageError(say("{piece} already lies in {cell}", piece=piece, cell=listed(cells)))
        if (count := len(cells) + hand.count(piece)) > game.box[piece]:
            message = say(
                "hand and table have {count} of {piece}, but the game has only {most}",
                piece=piece,
                count=count,
                most=game.box[piece],
            )
            raise UsageError(message)


def _without(game: SquareRules[P], table: SquareTable[P], hand: Sequence[P]) -> SquareTable[P]:
    """The table without those candidates for its doubtful cells of which the hand has all."""
    readings = dict(table.readings)
    held = {piece for piece in hand if hand.count(piece) == game.box[piece]}
    for place, reading in table.readings.items():
        if held.intersection(reading.named):
            rest = [piece for piece in reading.named if piece not in held]
            readings[place] = one_of(rest, doubtful=True) if rest else Reading(doubtful=True)
    return SquareTable(readings)


def _check_table(before: Turn[Any]) -> None:
    table = before.table
    if not table.readings:
        raise RefusalError("bad-state", say("a hint needs a table with at least one piece"))
    for problem in before.faults:
        held = {at.name: table.pieces.get(at, "?") for at in table.readings}
        culprits = joined(" ", (held[cell] for cell in problem.cells))
        message = say(
            "the table is illegal at {cards}: {problem}", cards=culprits, problem=problem.message
        )
        raise RefusalError(problem.code, message)


def _move(turn: Turn[Any]) -> Move:
    game, sheet = turn.game, turn.sheet()
    assert turn.total is not None
    return Move(
        label=listed(map(turn.told, turn.played or ())),
        total=turn.total,
        state=textform.compose(game.name, None, game.write(turn.table), None),
        played=sheet.played,
        items=sheet.items,
        notes=(*turn.swap_notes(), *turn.remarks()),
        pieces=tuple(game.pieces(turn.table)),
    )


def _best(game: SquareRules[P], sheet: Sheet, options: Options) -> Best | None:
    """The best turn with the pieces that were played. A wild swapped before it stays swapped."""
    after: SquareTable[P] = sheet.state
    played = [at for at in sorted(after.readings) if at.name in sheet.played]
    before = SquareTable({at: r for at, r in after.readings.items() if at not in played})
    hand = [after.pieces[at] for at in played if at in after.pieces]
    if not hand or any(legality.problems(game, before, options)):
        return None
    turn = next(moves.turns(Turn(game, before, options), hand, last=sheet.ends_game), None)
    if turn is None or (turn.total or 0) <= (sheet.total or 0):
        turn = Turn(game, after, options, played, last=sheet.ends_game)
    move, total = _move(turn), turn.total or 0
    notes = (say("played {cards}", cards=move.label), *move.notes)
    move = replace(move, label=say("The best turn with the same pieces"), notes=notes)
    return Best(**vars(move), proved=True, bound=total)
