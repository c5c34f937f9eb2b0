"""IOTA's advice: the best turns for a hand, and what the cards of a turn could have scored."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

from scorecam.core import textform
from scorecam.core.adviser import Advice, Adviser, Hints
from scorecam.core.game import Sheet
from scorecam.core.options import Options
from scorecam.core.reading import Reading, one_of
from scorecam.core.results import Best, Move, Problem, RefusalError, UsageError
from scorecam.core.squaregrid import Place, names
from scorecam.core.words import either, joined, listed, reason, say
from scorecam.games.iota import IOTA, cards, counts, legality
from scorecam.games.iota.advice import moves
from scorecam.games.iota.cards import WILD, Card, CardTable
from scorecam.games.iota.sheets import LAST, SCORING, Turn
from scorecam.games.iota.turns import HAND
from scorecam.games.square import notation

_LISTED = 5
_EMPTY = say("by the cards' counts the pile is empty, so playing the whole hand counts double")
_PERHAPS_EMPTY = either(
    say("if the pile is empty, playing the whole hand counts double: say so with --last"),
    say("if the pile is empty, playing the whole hand counts double"),
)


def _advise(table: CardTable, typed: str, options: Options) -> Advice:
    hand = _hand(typed)
    _check_hand(table, hand)
    table = _without(table, hand)
    _check_table(table, options)
    is_empty, notes, problems = _pile(len(table.readings), options)
    found = moves.turns(table, hand, options.but(SCORING, "on"), last=is_empty)
    best = tuple(map(_move, itertools.islice(found, _LISTED)))
    if unread := names(sorted(table.readings.keys() - table.pieces.keys())):
        notes.append(say("the lines through {cells} are left out", cells=listed(unread)))
    if not best:
        notes.append(say("there is no legal turn with {cards}: pass", cards=listed(hand)))
    return Advice(tuple(map(str, hand)), best, tuple(notes), tuple(problems))


def _pile(count: int, options: Options) -> tuple[bool, list[str], list[Problem]]:
    """Whether it is empty with `count` cards on the table, and what there is to say about that."""
    must_be_empty = counts.pile(count, counts.FEWEST_PLAYERS, options) <= 0
    may_be_empty = counts.pile(count, counts.MOST_PLAYERS, options) <= 0
    if not options.on(LAST):
        return must_be_empty, [_EMPTY if must_be_empty else _PERHAPS_EMPTY] * may_be_empty, []
    message = say(
        "the pile is not empty with {count} of {deck} cards on the table; take back {last}",
        count=count,
        deck=counts.deck_size(options),
        last=LAST.title,
    )
    return True, [], [] if may_be_empty else [Problem("wrong-end", message)]


def _hand(typed: str) -> list[Card]:
    try:
        hand = list(map(cards.parse_card, notation.tokens(textform.plain(textform.visible(typed)))))
    except ValueError as error:
        raise UsageError(reason(error)) from None
    if not hand:
        raise UsageError(say("name the hand's cards, as in Gt2,Ys3,W"))
    if len(hand) > HAND:
        raise UsageError(
            say(
                "a hand has {most} cards at most, so {card} is one too many",
                most=HAND,
                card=hand[HAND],
            )
        )
    return hand


def _check_hand(table: CardTable, hand: Sequence[Card]) -> None:
    for card in hand:
        cells = names(at for at, reading in sorted(table.readings.items()) if reading.sure == card)
        if card == WILD:
            if (count := len(cells) + hand.count(card)) > cards.WILDS:
                raise UsageError(
                    say("W: hand and table have {count} wilds, but the deck has two", count=count)
                )
        elif cells:
            raise UsageError(say("{piece} already lies in {cell}", piece=card, cell=listed(cells)))
        elif hand.count(card) > 1:
            raise UsageError(
                say("{card} is in the hand twice, but the deck has it once", card=card)
            )


def _without(table: CardTable, hand: Sequence[Card]) -> CardTable:
    """The table without the hand's cards among the candidates for its doubtful cells."""
    readings, held = dict(table.readings), set(hand) - {WILD}
    for place, reading in table.readings.items():
        if held.intersection(reading.named):
            rest = [card for card in reading.named if card not in held]
            readings[place] = one_of(rest, doubtful=True) if rest else Reading(doubtful=True)
    return CardTable(readings)


def _check_table(table: CardTable, options: Options) -> None:
    if not table.readings:
        raise RefusalError("bad-state", say("a hint needs the table, with at least its starter"))
    for problem in legality.problems(table, unplayed=Turn(table, options).unplayed):
        held = {at.name: table.pieces.get(at, "?") for at in table.readings}
        culprits = joined(" ", (held[cell] for cell in problem.cells))
        message = say(
            "the table is illegal at {cards}: {problem}", cards=culprits, problem=problem.message
        )
        raise RefusalError(problem.code, message)


def _move(turn: Turn) -> Move:
    sheet, table = turn.sheet(), turn.table
    assert turn.total is not None
    return Move(
        label=listed(map(turn.told, turn.played or ())),
        total=turn.total,
        state=textform.compose(IOTA.name, None, IOTA.write(table), None),
        played=sheet.played,
        items=sheet.items,
        notes=(*turn.swap_notes(), *turn.wild_notes()),
        pieces=tuple(IOTA.pieces(table)),
    )


def _best(seat: int, sheets: Sequence[Sheet], options: Options) -> Best | None:
    """The best turn with the cards that were played. A wild swapped before it stays swapped."""
    sheet = sheets[seat]
    after: CardTable = sheet.state
    played: list[Place] = [at for at in sorted(after.readings) if at.name in sheet.played]
    before = CardTable({at: reading for at, reading in after.readings.items() if at not in played})
    hand = [after.pieces[at] for at in played if at in after.pieces]
    if not hand or any(legality.problems(before, unplayed=Turn(before, options).unplayed)):
        return None
    last = sheet.ends_game
    turn = next(moves.turns(before, hand, options, last=last), None)
    if turn is None or (turn.total or 0) <= (sheet.total or 0):
        turn = Turn(after, options, played, last=last)
    move, total = _move(turn), turn.total or 0
    notes = (say("played {cards}", cards=move.label), *move.notes)
    move = replace(move, label=say("The best turn with the same cards"), notes=notes)
    return Best(**vars(move), proved=True, bound=total)


ADVISER = Adviser(_best, Hints("hand", say("your cards"), "Gt2,Ys3,W", HAND, _advise))
