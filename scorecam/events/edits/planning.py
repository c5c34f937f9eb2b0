"""Edits that set an event up: its players, its rounds and their rules."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from scorecam import registry
from scorecam.events import names, pairing, regulations, settings
from scorecam.events.edits.edit import Edit
from scorecam.events.errors import ConflictError, NotFoundError
from scorecam.events.model import NONE, Event, Name, Round, Submission, paths_of
from scorecam.events.settings import Tree
from scorecam.games.options import choose
from scorecam.words import quoted, say


def add_player(event: Event, name: str) -> Edit:
    player = Name(names.checked(name))
    return Edit(_announcing(event, [*event.announced, player]), "add-player", player.text)


def _announcing(event: Event, players: Sequence[Name]) -> Event:
    if (in_order := list(dict.fromkeys(players))) == event.announced:
        return event
    values = {"players": tuple(player.text for player in in_order)}
    return replace(event, settings=event.settings.changed("", values))


def order_players(event: Event, order: Sequence[str]) -> Edit:
    players = list(map(Name, order))
    if sorted(p.key for p in players) != sorted(p.key for p in event.players):
        raise ConflictError("changed-since", say("the players have changed meanwhile; look again"))
    return Edit(_announcing(event, sorted(event.players, key=players.index)), "order-players", "")


def rename_player(event: Event, name: str, to: str) -> Edit:
    """Given another player's name, the two become one, unless they have met in a round."""
    old, new = _known(event, name), Name(names.checked(to))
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
        row._replace(player=new.text) if Name(row.player) == old else row for row in event.promises
    )
    after = replace(event.replacing(own, renamed), promises=tuple(rows))
    tree = _with_players(event.settings, lambda player: new if player == old else player)
    return Edit(replace(after, settings=tree), "rename-player", new.text)


def remove_player(event: Event, name: str, *, with_scores: bool = False) -> Edit:
    """Their boards are set aside. Their turns stay in their games, and wait for a player."""
    player = Name(name)
    own = [s for s in event.submissions if s.seat.player == player and player]
    if own and not with_scores:
        raise ConflictError(
            "has-scores", say("{name} has scores; remove or rename those first", name=name)
        )
    left = [
        s.set_aside() if s.seat.turn is None else replace(s, seat=s.seat._replace(player=NONE))
        for s in own
    ]
    rows = tuple(row for row in event.promises if Name(row.player) != player)
    tree = _with_players(event.settings, lambda other: NONE if other == player else other)
    return Edit(
        replace(event.replacing(own, left), settings=tree, promises=rows), "remove-player", name
    )


def _known(event: Event, name: str) -> Name:
    if Name(name) not in (*event.players, *(Name(row.player) for row in event.promises)):
        raise NotFoundError("no-such-player", say("there is no player {name}", name=quoted(name)))
    return Name(name)


def _with_players(tree: Tree, change: Callable[[Name], Name]) -> Tree:
    """In every list of players, of the event, a round or a table, and in every decision."""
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
            tree = (
                tree.regulated({kind: [d for d in moved if d["player"]]}) if moved != own else tree
            )
    return tree


def configure(event: Event, changes: Mapping[str, Any]) -> Edit:
    """`changes` are switches and regulations of the whole event."""
    rules = {key: value for key, value in changes.items() if key in regulations.KEYS}
    switches = {key: value for key, value in changes.items() if key not in rules}
    tree = event.settings.regulated(rules).changed("", switches)
    return Edit(replace(event, settings=tree), "regulate" if rules else "change-advice", "")


def decide(event: Event, kind: str, decision: Mapping[str, Any], *, undone: bool = False) -> Edit:
    """Adds one of the `regulations.DECISIONS`, or takes it back."""
    own = event.settings.regulations.values[kind]
    if not undone:
        own.append(dict(decision))
    elif decision in own:
        own.remove(decision)
    tree = event.settings.regulated({kind: own})
    return Edit(replace(event, settings=tree), "decide", str(decision.get("player", "")))


def start_round(event: Event, game: str, tables: Mapping[str, Sequence[str]] = {}) -> Edit:
    """It keeps the rules of that game's previous round. Everyone so far is expected in it.

    `tables` has the players of each, where they are seated beforehand.
    """
    chosen, name = registry.named(game), pairing.next_name(event)
    earlier = (known.stored for known in reversed(event.rounds) if known.game is chosen)
    like = next(earlier, event.settings.stored(""))
    values = {s.name: like.values[s.name] for s in chosen.settings if s.lasting}
    values |= {"rules": tuple(like.rules_of(chosen.name)), "edition": like.edition or ""}
    if not any(map(_goes_by_order, event.seated)):
        event = _announcing(event, event.players)
    tree = event.settings.changed(name, {"game": chosen.name, **values})
    for table, players in tables.items():
        tree = tree.changed(f"{name}/{table}", {"players": tuple(players)}, in_full=True)
    return Edit(replace(event, settings=tree), "start-round", name)


def _goes_by_order(submission: Submission) -> bool:
    """A list of players would say whose turn this was, which nobody has decided."""
    return bool(submission.seat.turn) and not submission.seat.player


def configure_round(
    event: Event, name: str, changes: Mapping[str, Any], table: str | None = None
) -> Edit:
    """`changes` are keys of `scorecam.toml`. A mistake in them is refused before it is stored."""
    chosen, values = event.round(name), dict(changes)
    game = registry.named(values["game"]) if values.get("game") else chosen.game
    if game and "game" in values:
        values = (
            {"rules": tuple(chosen.settings.rules_of(game.name))} | values | {"game": game.name}
        )
    if game:
        choose(values.get("rules", ()), game.rules, game.name)
    for key, setting in settings.of_the_games().items():
        if isinstance(text := values.get(key), str):
            setting.check(text)
    if values.get("edition"):
        from scorecam.vision.teaching import storage

        storage.existing(values["edition"])
    if table is not None and {*chosen.tables} - {Name(table)}:
        after = at_one_table(event, chosen, Name(table and names.checked(table)), values)
        return Edit(after, "change-rules", chosen.name.text)
    tree = with_own_settings(event.settings, chosen)
    tree = tree.changed(
        chosen.folder, values, in_full=bool(tree.of_a_phone(paths_of(chosen.submissions)))
    )
    for file in (file for file in tree.below(chosen.folder) if "/" in file.folder):
        tree = tree.changed(file.folder, {k: v for k, v in values.items() if k in file.values})
    return Edit(replace(event, settings=tree), "change-rules", chosen.name.text)


def at_one_table(event: Event, round_: Round, table: Name, values: Mapping[str, Any]) -> Event:
    """The table without a name has the round's own file, so the others then write theirs down."""
    tree, wanted = with_own_settings(event.settings, round_), {table: values}
    for other in filter(None, () if table else round_.tables):
        wanted[other] = {key: event.settings_at(round_, other).values[key] for key in values}
    for name, own in wanted.items():
        folder = tree.folder_of(name.text, f"{round_.folder}/") or round_.folder_for(name)
        tree = tree.changed(folder, own, in_full=True)
    return replace(event, settings=tree)


def reopened(event: Event, round_: Round, table: Name) -> Event:
    """Its game of turns is not over any more."""
    given = event.settings_at(round_, table).given
    switches = {name: False for name, value in given.items() if value is True}
    if not switches:
        return event
    return configure_round(event, round_.name.text, switches, table.text).event


def with_own_settings(tree: Tree, round_: Round) -> Tree:
    """Before a file from elsewhere joins a round, whose folder must not decide its settings."""
    if tree.folder_of(round_.name.text) or tree.files.keys() <= {""}:
        return tree
    is_layered = tree.of_a_phone(paths_of(round_.submissions))
    return tree.changed(round_.folder, {} if is_layered else round_.stored.values)


def delete_round(event: Event, name: str) -> Edit:
    """Whatever was handed in for it is set aside. Its pads go, and only an undo has them."""
    chosen = event.round(name)
    after = event.replacing(chosen.submissions, (s.set_aside() for s in chosen.submissions))
    rows = tuple(row for row in event.promises if Name(row.round) != chosen.name)
    pads = tuple(pad for pad in event.pads if pad.round != chosen.name)
    after = replace(after, settings=event.settings.without(chosen.folder), promises=rows, pads=pads)
    return Edit(after, "delete-round", chosen.name.text)
