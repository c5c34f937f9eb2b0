"""Edits about players: who takes part, what they are called, and what is decided about them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from scorecam.core.words import quoted, say
from scorecam.events import names
from scorecam.events.edits import tables
from scorecam.events.edits.edit import Edit
from scorecam.events.errors import ConflictError, NotFoundError
from scorecam.events.event import Event
from scorecam.events.model import NONE, Name
from scorecam.events.plan import regulations
from scorecam.events.plan.settings_tree import SettingsTree


def add_player(event: Event, name: str) -> Edit:
    """A player who arrives while a seated round is being played gets a seat in it."""
    player = Name(names.checked(name))
    after = announcing(event, [*event.settings.announced, player])
    in_play = [r for r in event.plan.rounds[-1:] if r.seats.keys() - event.in_round(r.name).named]
    return Edit(tables.with_seatings_updated(event, after, in_play), "add-player", player.text)


def announcing(event: Event, players: Sequence[Name]) -> Event:
    if (in_order := list(dict.fromkeys(players))) == event.settings.announced:
        return event
    values = {"players": tuple(player.text for player in in_order)}
    return replace(event, settings=event.settings.changed("", values))


def order_players(event: Event, order: Sequence[str]) -> Edit:
    players, known = list(map(Name, order)), event.plan.players
    if sorted(p.key for p in players) != sorted(p.key for p in known):
        raise ConflictError("changed-since", say("the players have changed meanwhile; look again"))
    return Edit(announcing(event, sorted(known, key=players.index)), "order-players", "")


def rename_player(event: Event, name: str, to: str) -> Edit:
    """Renaming to another player's name merges the two, unless both handed in for one round."""
    old, new = _known(event, name), Name(names.checked(to))
    event = tables.with_published_seatings(event)
    own = [s for s in event.submissions if s.seat.player == old]
    renamed = [replace(s, seat=s.seat._replace(player=new)) for s in own]
    theirs = {s.seat.round for s in event.submissions if s.seat.player == new != old}
    if clash := next((s.seat.round for s in own if s.seat.round in theirs), None):
        message = say(
            "both {first} and {second} have handed in for round {round}",
            first=old,
            second=new,
            round=clash,
        )
        raise ConflictError("seat-taken", message)
    rows = (
        row._replace(player=new.text) if Name(row.player) == old else row
        for row in event.unmatched_roster_rows
    )
    after = _with_one_seat(event, old, new)
    after = replace(after.replacing(own, renamed), unmatched_roster_rows=tuple(rows))
    tree = _with_players(after.settings, lambda player: new if player == old else player)
    after = replace(after, settings=_with_tags(tree, old, new))
    if old != new and new in event.plan.players:
        after = tables.with_seatings_updated(event, after)
    return Edit(after, "rename-player", new.text)


def _with_one_seat(event: Event, old: Name, new: Name) -> Event:
    """If two players who are merged both have a seat in a round, keeps the one with a board."""
    for name in [r.name for r in event.plan.rounds if old != new and {old, new} <= r.seats.keys()]:
        round_ = event.plan.round(name.text)
        spare = new if old in event.in_round(name).named else old
        event = tables.with_a_seat(event, round_, spare, NONE)
    return event


def _with_tags(tree: SettingsTree, old: Name, new: Name) -> SettingsTree:
    """Makes all the player's earlier names, as on name tags, mean `new`, or with `NONE` nobody."""
    was = tree.regulations.renamed
    now = {tag: new.text if Name(name) == old else name for tag, name in was.items()}
    now = {tag: name for tag, name in now.items() if Name(tag) not in (old, new)}
    now = {
        tag: name
        for tag, name in (now | {old.text: new.text}).items()
        if name and Name(tag) != Name(name)
    }
    return tree if now == was else tree.with_regulations({"renamed": now})


def remove_player(event: Event, name: str, *, with_scores: bool = False) -> Edit:
    """Sets their boards aside. Their turns stay in their games, and wait for a player."""
    player, event = Name(name), tables.with_published_seatings(event)
    own = [s for s in event.submissions if s.seat.player == player and player]
    if own and not with_scores:
        raise ConflictError(
            "has-scores", say("{name} has scores; remove or rename those first", name=name)
        )
    left = [
        s.set_aside() if s.seat.turn is None else replace(s, seat=s.seat._replace(player=NONE))
        for s in own
    ]
    rows = tuple(row for row in event.unmatched_roster_rows if Name(row.player) != player)
    tree = _with_players(event.settings, lambda other: NONE if other == player else other)
    after = replace(
        event.replacing(own, left),
        settings=_with_tags(tree, player, NONE),
        unmatched_roster_rows=rows,
    )
    return Edit(tables.with_seatings_updated(event, after), "remove-player", name)


def _known(event: Event, name: str) -> Name:
    for player in (*event.plan.players, *(Name(row.player) for row in event.unmatched_roster_rows)):
        if player == Name(name):
            return player
    raise NotFoundError("no-such-player", say("there is no player {name}", name=quoted(name)))


def _with_players(tree: SettingsTree, change: Callable[[Name], Name]) -> SettingsTree:
    """Applies `change` to the names in every list of players, and in every decision."""
    files = dict(tree.files)
    for key, file in tree.files.items():
        listed = file.values.get("players", ())
        changed = tuple(name.text for name in dict.fromkeys(map(change, map(Name, listed))) if name)
        if changed != listed:
            files[key] = file.with_values({"players": changed})
    tree = replace(tree, files=files)
    for kind, own in tree.regulations.values.items():
        if kind in regulations.DECISIONS:
            moved = [one | {"player": change(Name(one["player"])).text} for one in own]
            if moved != own:
                tree = tree.with_regulations({kind: [d for d in moved if d["player"]]})
    return tree


def decide(event: Event, kind: str, decision: Mapping[str, Any], *, undone: bool = False) -> Edit:
    """Adds one of the `regulations.DECISIONS`, or takes it back, and updates the seatings."""
    own = event.settings.regulations.values[kind]
    if not undone:
        own.append(dict(decision))
    elif decision in own:
        own.remove(decision)
    after = replace(event, settings=event.settings.with_regulations({kind: own}))
    player = Name(str(decision.get("player", "")))
    if undone and kind == "late" and not _takes_part(after, player):
        after = tables.without_seats(after, player)
    return Edit(tables.with_seatings_updated(event, after), "decide", player.text)


def _takes_part(event: Event, player: Name) -> bool:
    """Whether they are announced, late or have a board. A seat may be left from a late entry."""
    late = (Name(decision.player) for decision in event.settings.regulations.late)
    return player in {*event.settings.announced, *late, *(s.seat.player for s in event.counting)}
