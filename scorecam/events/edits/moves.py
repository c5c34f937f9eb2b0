"""Edits that move a board to a seat, set it aside, or remove it. A seat holds one board."""

from dataclasses import replace

from scorecam.core.results import UsageError
from scorecam.core.words import say
from scorecam.events import names
from scorecam.events.edits import planning, tables
from scorecam.events.edits.edit import (
    Edit,
    IfTaken,
    check_is_a_board,
    place_named,
    player_named,
    round_named,
    stored_settings,
    with_own_settings,
)
from scorecam.events.errors import ConflictError
from scorecam.events.event import Event
from scorecam.events.model import NONE, Name, Seat, Submission, at_one_seat
from scorecam.events.plan.model import Round
from scorecam.events.plan.round_index import RoundIndex


def move(
    event: Event,
    board: Submission,
    *,
    player: str | None = None,
    round: str | None = None,
    table: str | None = None,
    turn: int | None = None,
    taken: IfTaken = "refuse",
) -> Edit:
    """None leaves the player or the round as it is. No file is moved; the roster says the seat.

    The board goes to its player's table. Given another `table`, its player goes there with it.
    """
    check_is_a_board(board)
    name = board.seat.round if round is None else round_named(event, round)
    who = board.seat.player if player is None else player_named(event, player)
    if board.aside and not name:
        raise UsageError(say("say which round this belongs to"))
    if board.column and name != board.seat.round and not board.aside:
        raise UsageError(say("a pad's scores stay in its round; remove the pad, and add it there"))
    target, index = event.plan.find(name), event.in_round(name)
    known = (*(target.tables if target else ()), *(s.seat.table for s in event.counting))
    at = _table_for(board, name, target, who, None if table is None else place_named(table, known))
    if target is None and name:
        event = _with_a_round_like(event, name, board)
    elif target and name != board.seat.round:
        event = replace(event, settings=with_own_settings(event, target))
    stays = (name, at) == board.seat[:2]
    if not stays:
        event = _without_its_ending(event, board)
    game = board.game if name == board.seat.round else game_at(event, target, at, board)
    moved = replace(
        board, seat=Seat(target.name if target else name, at, who), game=game, aside=False
    )
    if moved.is_a_turn:
        number = board.seat.turn if stays else _turn_for(board, index, at)
        moved = replace(moved, seat=moved.seat._replace(turn=number if turn is None else turn))
    after, moved = with_board(event.replacing([board], ()), moved, taken, board)
    if target and at and not moved.is_excuse:
        after = tables.with_a_seat(after, target, who, at)
    return Edit(after, "assign", moved.title, moved)


def _table_for(
    board: Submission, name: Name, target: Round | None, who: Name, asked: Name | None
) -> Name:
    """The board's new table. Asking for its old one, as an unchanged form does, moves no player."""
    was = board.seat
    if target is None or not target.tables:
        is_left_behind = was.round and was.round != name and was.turn is None
        return (NONE if is_left_behind else was.table) if asked is None else asked
    stays_theirs = (target.name, who) == (was.round, was.player)
    if asked is not None and asked != was.table:
        takes_its_player = stays_theirs and was.turn is None and asked
        if takes_its_player or not target.is_seated:
            return asked
        return tables.table_of(target, who, asked)
    if who in target.seats and (target.is_seated or not stays_theirs):
        return target.seats[who]
    if target.name == was.round and not (target.is_seated and was.player and not stays_theirs):
        return was.table
    return tables.table_of(target, who, NONE if target.is_seated else asked or NONE)


def _with_a_round_like(event: Event, name: Name, board: Submission) -> Event:
    """Adds a round with the settings of the round that its first board comes from."""
    source = event.plan.find(board.seat.round)
    if source is None or event.settings.files.keys() <= {""}:
        return event
    stored = stored_settings(event, source)
    values = stored.values | {name: False for name, value in stored.given.items() if value is True}
    return replace(event, settings=event.settings.with_round(name, values))


def _without_its_ending(event: Event, leaving: Submission) -> Event:
    """If a game's last turn leaves, reopens the game, so that the turn before is not made last."""
    round_, table, _, turn = leaving.seat
    if turn is None or not round_:
        return event
    chosen = event.plan.round(round_.text)
    is_last = turn + 1 == next_turn(event.in_round(round_), table, leaving)
    return planning.reopened(event, chosen, table) if is_last else event


def _turn_for(board: Submission, index: RoundIndex, table: Name) -> int:
    """A turn that was set aside returns to the place that its file names, if that is free."""
    own = names.turn(names.parse(board.address[0]).label)[0] if board.aside else None
    taken = {submission.seat.turn for submission in index.at(table)}
    return next_turn(index, table, board) if own is None or own in taken else own


def game_at(event: Event, round_: Round | None, table: Name, board: Submission) -> str | None:
    """The game played at that table, or else the round's, or else the board's own."""
    others = event.in_round(round_.name).at(table) if round_ else ()
    played = {submission.game for submission in others if submission.game}
    if board.parts[0].own_game is None and board.parts[0].game and len(played) == 1:
        return played.pop()
    if board.parts[0].game in played or not (round_ and round_.game):
        return board.parts[0].game or board.game
    return played.pop() if len(played) == 1 else round_.game


def next_turn(index: RoundIndex, table: Name, board: Submission) -> int:
    first = board.game_rules.first_turn if board.game_rules else 0
    turns = (submission.seat.turn for submission in index.at(table))
    return max((turn for turn in turns if turn is not None), default=first - 1) + 1


def with_board(
    event: Event, board: Submission, taken: IfTaken, was: Submission | None = None
) -> tuple[Event, Submission]:
    """Adds the board, in place of any excuse or ruled-out board at its seat."""
    round_, _, player, _ = board.seat
    near = [s for s in event.in_round(round_).submissions if s.game == board.game]
    if was is None and board.game_rules and not board.is_excuse:
        # A pad's column does not block the seat: it becomes a claim about this board.
        near = [submission for submission in near if not submission.column]
    excuses = [s for s in near if s.is_excuse and s.seat.turn is None and s.seat.player == player]
    if board.seat.turn is None:
        holders = [s for s in near if s.slot == board.slot and s not in excuses]
    else:
        holders = [s for s in near if s.slot == board.slot and s.address[0] != board.address[0]]
    if not holders:
        return event.replacing(excuses, [board]), board
    may_join = taken == "refuse" and was and all(_complements(board, s) for s in holders)
    if may_join and len(joint := at_one_seat([*holders, board])) == 1:
        return event.replacing([*excuses, *holders], joint), joint[0]
    if taken == "refuse" and (board.is_excuse or not all(s.is_ruled_out for s in holders)):
        raise _taken(board, "seat-taken" if was else "handed-in")
    displaced = [_swapped(s, was) if taken == "swap" else s.set_aside() for s in holders]
    return event.replacing([*excuses, *holders], [*displaced, board]), board


def _complements(board: Submission, other: Submission) -> bool:
    """Whether it is the other's Scrapyard, or a second view. Equal hands may be two players'."""
    is_layout = any(part.calls for part in board.parts)
    is_apart = board.cells.keys().isdisjoint(other.cells)
    return bool(board.cells and other.cells) and (is_layout or is_apart)


def _swapped(holder: Submission, was: Submission | None) -> Submission:
    """Moves `holder` to the seat that `was` leaves. If there is none, it waits for a player."""
    if was and was.aside:
        return holder.set_aside()
    if was and was.seat.round and was.game == holder.game:
        return replace(holder, seat=was.seat)
    return replace(holder, seat=holder.seat._replace(player=NONE))


def _taken(board: Submission, code: str) -> ConflictError:
    if board.seat.turn is not None:
        return ConflictError(code, say("there is a turn {turn} already", turn=board.seat.turn))
    return ConflictError(
        code, say("{player} has handed in for this round already", player=board.seat.player)
    )


def set_aside(event: Event, board: Submission) -> Edit:
    aside = board.set_aside()
    after = _without_its_ending(event, board).replacing([board], [aside])
    return Edit(after, "set-aside", board.title, aside)


def remove(event: Event, board: Submission) -> Edit:
    return Edit(without(_without_its_ending(event, board), board), "remove-board", board.title)


def remove_file(event: Event, board: Submission) -> Edit:
    """Removes the board, and all other boards that its files show."""
    files = {own.files for own in board.parts}
    boards = [s for s in event.submissions if any(p.files in files for p in s.parts)]
    after = _without_its_ending(event, board).replacing(boards, ())
    return Edit(after, "remove-board", board.title)


def without(event: Event, board: Submission) -> Event:
    """Removes the board's files, which the undo step keeps. A file with other boards stays."""
    shared = tuple(part for part in board.parts if part.count > 1)
    return event.replacing([board], [replace(board, parts=shared).set_aside()] if shared else [])


def claim(event: Event, board: Submission, points: int | None) -> Edit:
    check_is_a_board(board)
    claimed = replace(board, claimed=None if board.aside else points)
    return Edit(event.replacing([board], [claimed]), "claim", board.title, claimed)
