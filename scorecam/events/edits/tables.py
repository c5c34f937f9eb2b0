"""Edits that seat players. A board's table is its player's, so it goes wherever they go."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from scorecam.core.results import UsageError
from scorecam.core.words import quoted, say
from scorecam.events import names
from scorecam.events.edits.edit import Edit, place_named, player_named, with_own_settings
from scorecam.events.errors import ConflictError
from scorecam.events.event import Event
from scorecam.events.model import NONE, Name, Submission
from scorecam.events.plan import order
from scorecam.events.plan.model import Round, Seating
from scorecam.events.plan.seating import TableLimits
from scorecam.events.standings import pairing


def seat_players(event: Event, name: str, tables: Mapping[str, Sequence[str]]) -> Edit:
    """Replaces the round's seating. A player who is left out has no table."""
    round_, seating = event.plan.round(name), dict[Name, list[Name]]()
    for table, typed in tables.items():
        at = place_named(names.checked(table), [*round_.tables, *seating])
        seating.setdefault(at, []).extend(player_named(event, player) for player in typed)
    seats = Counter(player for players in seating.values() for player in players)
    for player in (player for player, count in seats.items() if count > 1):
        raise UsageError(say("the seating has {name} more than once", name=player))
    for players in (players for players in seating.values() if len(players) == 1):
        raise UsageError(say("{name} would sit alone", name=players[0]))
    most = TableLimits.of(round_.game_rules).most
    if any(len(players) > most for players in seating.values()):
        raise UsageError(say("a table has {most_players} players at most", most_players=most))
    return Edit(with_seating(event, round_, seating), "seat", round_.name.text)


def with_seating(event: Event, round_: Round, seating: Seating) -> Event:
    """Lists the players in each table's settings, and moves their boards to that table.

    If there is only one table, all boards go to it.
    """
    tree, index = with_own_settings(event, round_), event.in_round(round_.name)
    if len(filled := [table for table, players in seating.items() if players]) == 1:
        handed_in = (player for players in index.seating.values() for player in players)
        seating = {filled[0]: list(dict.fromkeys([*seating[filled[0]], *handed_in]))}
    published = dict(tree.published)
    published.pop(order.matching(round_.name, published) or NONE, None)
    tree = replace(tree, published=published).changed(round_.folder, {})
    for table in dict.fromkeys([*tree.listed_seating(round_.name), *seating]):
        players = tuple(map(str, seating.get(table, ())))
        if names.stem(table.text) == table.text or table in tree.listed_seating(round_.name):
            folder = tree.folder_of(table.text, f"{round_.folder}/") or round_.folder_for(table)
            tree = tree.changed(folder, {"players": players or None}, in_full=True)
        elif not set(seating[table]) <= index.named.keys():
            message = say(
                "name the table with letters and digits, unlike {name}", name=quoted(table.text)
            )
            raise UsageError(message)
    seats = {player: table for table, players in seating.items() for player in players}
    own = (s for s in index.submissions if s.seat.player and not s.is_excuse)
    moving = [s for s in own if seats.get(s.seat.player, NONE) != s.seat.table]
    moved = [_at(board, seats.get(board.seat.player, NONE)) for board in moving]
    return replace(event.replacing(moving, moved), settings=tree)


def _at(board: Submission, table: Name) -> Submission:
    if board.seat.turn is not None:
        message = say("{name} has played turns at another table", name=board.seat.player)
        raise ConflictError("other-table", message)
    return replace(board, seat=board.seat._replace(table=table))


def with_a_seat(event: Event, round_: Round, player: Name, table: Name) -> Event:
    """Moves the player to `table`, or with `NONE` unseats them, if the round has a seating."""
    if not (round_.is_seated and player) or round_.seats.get(player, NONE) == table:
        return event
    if round_.game_rules and round_.game_rules.is_nobody(player.text):
        return event
    seating = {name: [p for p in own if p != player] for name, own in round_.seating.items()}
    if table:
        seating.setdefault(table, []).append(player)
    return with_seating(event, round_, seating)


def without_seats(event: Event, player: Name) -> Event:
    for name in [round_.name for round_ in event.plan.rounds]:
        event = with_a_seat(event, event.plan.round(name.text), player, NONE)
    return event


def table_of(round_: Round, player: Name, asked: Name) -> Name:
    """The table for a player's new board. Raises `ConflictError` if `asked` is another one."""
    seat = round_.seats.get(player, NONE)
    if not round_.is_seated:
        return asked or seat
    if seat and asked and asked != seat:
        message = say(
            "{name} sits at table {table}; change the seating first", name=player, table=seat
        )
        raise ConflictError("other-table", message)
    only = next(iter(round_.seating)) if len(round_.seating) == 1 else NONE
    return seat or asked or only


def with_published_seatings(event: Event) -> Event:
    """Copies the seatings that `batch` published into the settings, where edits can change them."""
    for name in [round_.name for round_ in event.plan.rounds if round_.is_seated]:
        if order.matching(name, event.settings.published):
            round_ = event.plan.round(name.text)
            event = with_seating(event, round_, round_.seating)
    return event


def with_seatings_updated(
    before: Event, after: Event, rounds: Sequence[Round] | None = None
) -> Event:
    """Updates the seatings of `rounds`, or of all, for the players who came or went."""
    for was in before.plan.rounds if rounds is None else rounds:
        if not (was.is_seated and (round_ := after.plan.find(was.name))):
            continue
        earlier, now = pairing.playing(before, was), pairing.playing(after, round_)
        if set(earlier) != set(now):
            joining = [player for player in now if player not in earlier]
            seating = pairing.updated_seating(after, round_, joining, {*earlier} - {*now})
            if seating != round_.seating or round_.away != was.away:
                after = with_seating(after, round_, seating)
    return after
