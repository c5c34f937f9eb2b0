"""Edits that set an event up: its regulations, its rounds and their rules."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from scorecam import registry
from scorecam.core.options import choose
from scorecam.core.results import UsageError
from scorecam.core.words import say
from scorecam.events import names
from scorecam.events.edits import pads, players
from scorecam.events.edits.edit import Edit, player_named, stored_settings, with_own_settings
from scorecam.events.event import Event
from scorecam.events.model import Name, Submission
from scorecam.events.plan import regulations, settings
from scorecam.events.plan.model import Round
from scorecam.pipeline import forms


def configure(event: Event, changes: Mapping[str, Any]) -> Edit:
    """`changes` are the event's regulations, its `name`, or its switches `hints` and `best`."""
    if name := changes.get("name", "").strip():
        name = names.checked(name)
    changes = {**changes, "name": name} if "name" in changes else changes
    rules = {key: value for key, value in changes.items() if key in regulations.KEYS}
    switches = {key: value for key, value in changes.items() if key not in rules}
    tree = event.settings.with_regulations(rules).changed("", switches)
    action = "regulate" if rules else "name-night" if "name" in changes else "change-advice"
    return Edit(replace(event, settings=tree), action, name)


def start_round(event: Event, game: str, wins: str) -> Edit:
    """Starts the next round, with the rules of that game's previous one and all players so far.

    `game` may be a form, or any title together with who `wins`.
    """
    name, known, played = event.plan.next_round.name, registry.find(game), _played(event, game)
    if known and wins and (wins == "lowest") != known.lowest_wins:
        message = say(
            "{game} is won the other way round; give your game another name", game=known.title
        )
        raise UsageError(message)
    earlier = (stored_settings(event, r) for r in reversed(event.plan.rounds) if r.game == played)
    like = next(earlier, event.settings.stored(""))
    values: dict[str, Any] = {"game": known.name if known else game}
    if known:
        values |= {s.name: like.values[s.name] for s in known.settings if s.lasting}
        values |= {"rules": tuple(like.rules_of(known.name)), "edition": like.edition or ""}
    elif like.played == played and like.form:
        values = {"game": like.form, "wins": like.wins}
    if wins:
        values["wins"] = wins
    if not any(map(_is_an_unnamed_turn, event.counting)):
        event = players.announcing(event, event.plan.players)
    tree = event.settings.with_round(name, values)
    return Edit(replace(event, settings=tree), "start-round", name.text)


def emptied(event: Event, name: str, game: str) -> Edit:
    """Readies a round to be filled again. Its files remain only in the undo step."""
    chosen = event.plan.round(name)
    event = pads.without(event, [pad for pad in event.pads if pad.round == chosen.name])
    event = event.replacing(event.in_round(chosen.name).submissions, ())
    tree = event.settings.without(chosen.folder).with_round(chosen.name, {"game": game})
    return Edit(replace(event, settings=tree), "start-round", chosen.name.text)


def only_for(event: Event, name: str, given: Sequence[str]) -> Event:
    """Has a round expect just these players. No other round waits for those who are new."""
    chosen, tree = event.plan.round(name), event.settings
    playing = list(dict.fromkeys(player_named(event, player) for player in given))
    new = [player for player in playing if player not in event.plan.players]
    lists = {chosen.folder: playing}
    for other in event.plan.rounds if new else ():
        if other is not chosen and other.game and tree.players_of(other.name.text) is None:
            tree = with_own_settings(replace(event, settings=tree), other)
            lists[other.folder] = [*other.expected[other.game], *sorted(other.away, key=str)]
    for folder, own in lists.items():
        tree = tree.changed(folder, {"players": tuple(map(str, own))}, in_full=True)
    return players.announcing(replace(event, settings=tree), [*tree.announced, *new])


def _played(event: Event, game: str) -> str:
    """The key of `game`. A phone cannot upload a form's file, so the event must have it already."""
    played = forms.key(names.checked(game).removesuffix(".toml"))
    if game.strip().endswith(".toml") and played not in event.settings.forms:
        raise UsageError(say("the event's folder has no form {file}", file=game))
    return played


def _is_an_unnamed_turn(submission: Submission) -> bool:
    """Announcing players would give such a turn a player, whom nobody has chosen."""
    return submission.is_a_players_turn and not submission.seat.player


def configure_round(
    event: Event, name: str, changes: Mapping[str, Any], table: str | None = None
) -> Edit:
    """`changes` are keys of `scorecam.toml`. A mistake in them is refused before it is stored."""
    chosen, values = event.plan.round(name), dict(changes)
    game = (
        registry.find(_played(event, values["game"])) if values.get("game") else chosen.game_rules
    )
    if "game" in values and not game:
        values["rules"] = ()
    elif game and "game" in values:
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
    tree = with_own_settings(event, chosen)
    tree = tree.changed(
        chosen.folder, values, in_full=bool(tree.phone_folder(event.in_round(chosen.name).paths))
    )
    for file in (file for file in tree.below(chosen.folder) if "/" in file.folder):
        tree = tree.changed(file.folder, {k: v for k, v in values.items() if k in file.values})
    return Edit(replace(event, settings=tree), "change-rules", chosen.name.text)


def at_one_table(event: Event, round_: Round, table: Name, values: Mapping[str, Any]) -> Event:
    """Sets `values` at one table. The unnamed table uses the round's file, so others get copies."""
    tree, wanted = with_own_settings(event, round_), {table: values}
    for other in filter(None, () if table else round_.tables):
        wanted[other] = {key: round_.settings_at(other).values[key] for key in values}
    for name, own in wanted.items():
        folder = tree.folder_of(name.text, f"{round_.folder}/") or round_.folder_for(name)
        tree = tree.changed(folder, own, in_full=True)
    return replace(event, settings=tree)


def reopened(event: Event, round_: Round, table: Name) -> Event:
    """Turns off the switches, such as `over`, that marked this table's game of turns as ended."""
    given = round_.settings_at(table).given
    switches = {name: False for name, value in given.items() if value is True}
    if not switches:
        return event
    return configure_round(event, round_.name.text, switches, table.text).event


def delete_round(event: Event, name: str) -> Edit:
    """Sets the round's boards aside. Its pads are removed, and remain only in the undo step."""
    chosen = event.plan.round(name)
    event = pads.without(event, [pad for pad in event.pads if pad.round == chosen.name])
    own = event.in_round(chosen.name).submissions
    after = event.replacing(own, (submission.set_aside() for submission in own))
    rows = tuple(row for row in event.unmatched_roster_rows if Name(row.round) != chosen.name)
    after = replace(
        after, settings=event.settings.without(chosen.folder), unmatched_roster_rows=rows
    )
    return Edit(after, "delete-round", chosen.name.text)
