"""A game as a series of tables: what happened between each and the next, and who did it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from scorecam.games.game import Player, Sheet
from scorecam.games.iota import turns
from scorecam.games.iota.alignment import Overlap, overlaps
from scorecam.games.iota.sheets import Turn
from scorecam.games.iota.table import Table, names
from scorecam.games.options import Options
from scorecam.games.words import listed, name_key
from scorecam.results import Problem

_NEAR_THE_END = 54
"""With three other hands of four cards, the pile can be empty once this many are on the table."""
_PERHAPS_LAST = "if this turn ended the game, it counts double: say so with --last"
_MISSED_PHOTO = "missed-photo"
_OTHER_TABLE = Problem("other-table", "this table does not continue the one before it")
_AFTER_A_GAP = Problem(
    "unknown-turn", "the table before this one is missing, so this turn's cards are not known"
)


def sheets(inputs: Sequence[Player[Table]], options: Options) -> list[Sheet]:
    found, before, gap = [], None, False
    for number, player in enumerate(inputs):
        table, last = player.state, options.last and number == len(inputs) - 1
        if table is None:
            sheet, gap = Sheet(), True
        elif not table.readings:
            sheet = Turn(table, options, played=()).sheet()
        elif before is None or gap:
            before, sheet = table, Turn(table, options).sheet()
            sheet, gap = sheet.also(_AFTER_A_GAP) if gap else sheet, False
        else:
            before, sheet = _between(before, table, options, last)
        found.append(sheet)
    if before and len(before.readings) >= _NEAR_THE_END and found[-1].total and not options.last:
        found[-1] = replace(found[-1], notes=(*found[-1].notes, _PERHAPS_LAST))
    return list(_attributed(inputs, found, options.players))


def _between(before: Table, after: Table, options: Options, last: bool) -> tuple[Table, Sheet]:
    """`after` with the doubts closed that `before` answers, and the turn that led to it."""
    ways = [
        (overlap, Turn(overlap.settled(), options, overlap.added, overlap.swapped, last))
        for overlap in overlaps(before, after)
    ]
    overlap, turn = min(ways, key=lambda way: _strangeness(*way))
    if len(overlap.disturbed) > max(len(before.readings) / 2, 1):
        return after, Turn(after, options).sheet().also(_OTHER_TABLE)
    sheet = turn.sheet().also(*_disturbances(overlap))
    totals = {other.total() for _, other in ways if len(other.swapped) <= len(turn.swapped)}
    if len(scores := sorted(total for total in totals if total is not None)) > 1:
        message = f"a wild may have been swapped, so this turn scores {listed(scores, 'or')}"
        sheet = replace(sheet.also(Problem("unclear-turn", message)), range=(scores[0], scores[-1]))
    problems = (_blamed_on_a_photo(problem, overlap) for problem in sheet.problems)
    return turn.table, replace(sheet, problems=tuple(problems))


def _strangeness(overlap: Overlap, turn: Turn) -> tuple[bool, bool, int]:
    return bool(turn.faults()), overlap.quarters > 0, len(overlap.swapped)


def _blamed_on_a_photo(problem: Problem, overlap: Overlap) -> Problem:
    added, places = overlap.added, overlap.after.readings
    if problem.code != "illegal-move":
        return problem
    if len(added) <= turns.HAND and not turns.is_two_turns(places, added):
        return problem
    message = f"{problem.message}: a photo is missing, or the move is illegal"
    return Problem(_MISSED_PHOTO, message, problem.cells)


def _disturbances(overlap: Overlap) -> Iterator[Problem]:
    now = overlap.after.cards
    for place in overlap.disturbed:
        card = overlap.earlier[place].piece
        found = [at for at in now if now[at] == card and at not in overlap.earlier]
        if place in now:
            message = f"{place.name} held {card} before, and now holds {now[place]}"
            yield Problem("changed-piece", message, (place.name,))
        elif found:
            yield Problem("moved-piece", f"{card} has moved to {found[0].name}", names(found[:1]))
        else:
            yield Problem("missing-piece", f"{card or 'a card'} is no longer on the table")


def _attributed(
    inputs: Sequence[Player[Table]], found: Sequence[Sheet], order: Sequence[str]
) -> Iterator[Sheet]:
    """Turns go round in `order`, and carry on from any player whom the caller named."""
    keys, due = list(map(name_key, order)), 0
    for number, (player, sheet) in enumerate(zip(inputs, found, strict=True)):
        if number == 0 and (player.state is None or player.state.readings):
            yield sheet  # the starter is nobody's turn
            continue
        missed = any(problem.code == _MISSED_PHOTO for problem in sheet.problems)
        if player.named and name_key(player.name) in keys:
            due = keys.index(name_key(player.name))
        elif missed and order:
            note = f"taken for two turns, the first of them {order[due % len(order)]}'s"
            sheet, due = replace(sheet, notes=(*sheet.notes, note)), due + 1
        name = player.name if player.named or not order else order[due % len(order)]
        yield replace(sheet, player=name)
        due += 1
