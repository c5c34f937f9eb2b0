"""Builds the one `Plan` from all that a folder says: its names, roster, tags and settings."""

import itertools
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

from scorecam import registry
from scorecam.core.words import either, listed, name_key, say, tidy
from scorecam.events import names
from scorecam.events.model import NONE, Name, Submission, shared_name
from scorecam.events.names import round_title
from scorecam.events.plan import decisions, order
from scorecam.events.plan.decisions import BoundDecisions
from scorecam.events.plan.model import OpenItem, Plan, PlannedTable, RankedGame, Round, Seating
from scorecam.events.plan.round_index import RoundIndex
from scorecam.events.plan.settings import FILE
from scorecam.events.plan.settings_tree import SettingsTree
from scorecam.pipeline import forms


class _ExpectedPlayers(NamedTuple):
    """Who is expected in a round.

    The `announced` players, from the settings, are expected in every round. `played` has, for each
    game, who has played it in any round. `expected` has both together, for each game.
    """

    announced: Sequence[Name]
    played: Mapping[str, Collection[Name]]
    expected: Mapping[str, Sequence[Name]]


_ROUND_CACHE: WeakKeyDictionary[RoundIndex, tuple[object, Round]] = WeakKeyDictionary()


def plan(
    indexes: Mapping[Name, RoundIndex], submissions: Sequence[Submission], tree: SettingsTree
) -> Plan:
    """`indexes` has the submissions of each round, and under `NONE` those that have no round."""
    rules, begun = tree.regulations, _begun(indexes, submissions, tree)
    rounds = order.planned(begun, rules.rounds)
    following = next(iter(rounds.unplayed), None) or _next_name(rounds.begun, submissions, tree)
    people = _expected_players(indexes, tree)
    players = _players(indexes, tree, rounds.begun, people.announced)
    positions = {name: n for n, name in enumerate(dict.fromkeys([*rounds.every, following]))}
    decided = decisions.bound(rules, players, list(positions), len(rounds.every))
    *found, next_one = (
        _cached_round(name, indexes.get(name, RoundIndex()), tree, people, decided, positions[name])
        for name in [*rounds.begun, following]
    )
    if found and not next_one.game:  # assume that the latest game is played again
        next_one = replace(next_one, expected=dict.fromkeys(found[-1].expected, ()))
    unsorted = _unsorted(indexes.get(NONE, RoundIndex()), found, tree, people)
    is_guessed = not rules.round_names and any(p.is_undated_guess for r, p in indexes.items() if r)
    games, clashes = _games([*found, unsorted, next_one], tree)
    return Plan(
        players=players,
        games=games,
        rounds=found,
        unplayed=rounds.unplayed,
        next_round=next_one,
        unsorted=unsorted,
        has_an_order=len(found) < 2 or (rounds.is_known and not is_guessed),
        regulations=rules,
        adjustments=decided.adjustments,
        remarks=decided.remarks,
        unplaced=[
            *map(_unplanned, rounds.unplanned),
            *decided.unplaced,
            *clashes,
            *_misplaced(found),
        ],
        loose_settings=partial(tree.in_force, "", None),
    )


def _begun(
    indexes: Mapping[Name, RoundIndex], submissions: Sequence[Submission], tree: SettingsTree
) -> list[Name]:
    """The rounds that have a submission or a settings file."""
    found = [name for name in indexes if name]
    taken = {name_key(tree.folder_of(name.text) or name.text) for name in found}
    planned = {name_key(names.stem(name)): name for name in tree.regulations.round_names}
    for top in sorted({file.folder.split("/")[0] for file in tree.files.values()}):
        if not top or (key := name_key(top)) in (names.ASIDE, *taken):
            continue
        # A folder that fits neither test below is no round: it holds a phone's photos.
        paths = (submission.address[0] for submission in submissions)
        if own := key in tree.files and tree.files[key].round_name:
            found.append(Name(own))
        elif key in planned or names.is_round(top) or all(p.split("/")[0] != top for p in paths):
            found.append(Name(planned.get(key) or tidy(top)))
    return list(dict.fromkeys(found))


def _next_name(
    begun: Sequence[Name], submissions: Sequence[Submission], tree: SettingsTree
) -> Name:
    """Skips the names of folders in use: a deleted round's may still hold files set aside."""
    in_use = {submission.top_folder for submission in submissions} | tree.files.keys()
    return next(name for name in order.free_names(begun) if name.key not in in_use)


def _expected_players(indexes: Mapping[Name, RoundIndex], tree: SettingsTree) -> _ExpectedPlayers:
    late = (Name(decision.player) for decision in tree.regulations.late)
    announced = dict.fromkeys([*tree.announced, *late])
    played: dict[str, dict[Name, None]] = {}
    for index in indexes.values():
        for game, players in index.players.items():
            played.setdefault(game, {}).update(players)
    expected = {game: list(announced | players) for game, players in played.items()}
    return _ExpectedPlayers(list(announced), played, expected)


def _players(
    indexes: Mapping[Name, RoundIndex],
    tree: SettingsTree,
    rounds: Sequence[Name],
    announced: Sequence[Name],
) -> list[Name]:
    """The announced players in their order, and then everyone else who is named anywhere."""
    others: dict[Name, None] = {}
    for index in indexes.values():
        others.update(index.named)
    for name in rounds:
        others.update(dict.fromkeys(tree.players_of(name.text) or ()))
        others.update(dict.fromkeys(itertools.chain(*tree.seating(name).values())))
    return list(dict.fromkeys([*announced, *sorted(others, key=lambda name: name.natural)]))


def _cached_round(
    name: Name,
    index: RoundIndex,
    tree: SettingsTree,
    people: _ExpectedPlayers,
    decided: BoundDecisions,
    position: int,
) -> Round:
    """Builds a round only if an edit has changed something that it depends on."""
    players = people if len(index.games) > 1 else people.expected
    basis = (name.text, tree, players, decided.away(position), decided.byes[position])
    if (kept := _ROUND_CACHE.get(index)) is None or kept[0] != basis:
        kept = _ROUND_CACHE[index] = basis, _round(name, index, tree, people, decided, position)
    return kept[1]


def _round(
    name: Name,
    index: RoundIndex,
    tree: SettingsTree,
    people: _ExpectedPlayers,
    decided: BoundDecisions,
    position: int,
) -> Round:
    settings, away = tree.in_force(name.text, None, index.paths), decided.away(position)
    listed_seating = tree.seating(name)
    seated = [player for players in listed_seating.values() for player in players]
    own = tree.players_of(name.text)

    def expected(game: str) -> list[Name]:
        everyone = own if own is not None else people.expected.get(game, people.announced)
        # A player of another game in this round is expected only if they ever play this one.
        elsewhere = (
            index.named.keys() - people.played.get(game, ()) if len(index.games) > 1 else set()
        )
        excused = away | elsewhere if elsewhere else away
        return [p for p in dict.fromkeys([*everyone, *seated]) if not (excused and p in excused)]

    tables = {
        table: _table(name, table, players, index, tree, away)
        for table, players in _seating(listed_seating, index, away).items()
    }
    games = dict.fromkeys(filter(None, [settings.played, *index.games]))
    return Round(
        name=name,
        folder=tree.folder_of(name.text) or index.folder_of(name) or names.stem(name.text),
        settings=settings,
        tables=tables,
        expected={game: expected(game) for game in games},
        away=away,
        byes=decided.byes[position],
        is_seated=bool(listed_seating),
    )


def _seating(listed_seating: Seating, index: RoundIndex, away: frozenset[Name]) -> Seating:
    """The listed seating. A player whom it leaves out sits at the table where their board is."""
    if not listed_seating:
        return index.seating
    found = {
        table: [p for p in players if p not in away or p in index.named]
        for table, players in listed_seating.items()
    }
    seated = {player for players in found.values() for player in players}
    for table, players in index.seating.items():
        found.setdefault(table, []).extend(p for p in players if p not in seated)
    return {table: players for table, players in found.items() if players or table in index.seating}


def _table(
    round_: Name,
    name: Name,
    players: Sequence[Name],
    index: RoundIndex,
    tree: SettingsTree,
    away: frozenset[Name],
) -> PlannedTable:
    """A table without its own list of players takes its order of play from the round or event."""
    settings = tree.in_force(round_.text, name.text, index.paths_at(name) or index.paths)
    if own := tree.seating(round_).get(name):
        guests = frozenset(players).difference(own)
        return PlannedTable(
            name, players, replace(settings, players=tuple(map(str, players))), guests
        )
    known = (*settings.players, *(late.player for late in tree.regulations.late))
    guests = (
        frozenset(players).difference(map(shared_name, known)) if settings.players else frozenset()
    )
    if away or len(index.seating) > 1 or index.excused:
        others = (p for table, own in index.seating.items() if table != name for p in own)
        gone = {*away, *index.excused, *others} - set(players)
        settings = replace(
            settings, players=tuple(p for p in settings.players if Name(p) not in gone)
        )
    return PlannedTable(name, players, settings, guests)


def _unsorted(
    index: RoundIndex, rounds: Sequence[Round], tree: SettingsTree, people: _ExpectedPlayers
) -> Round:
    """A stand-in round for boards in no round. They count only if their game has no round."""
    rules, in_rounds = tree.regulations, {game for round_ in rounds for game in round_.expected}
    needs_rounds = rules.rounds or rules.seating != "none"
    games = [game for game in index.games if game not in in_rounds and not needs_rounds]
    return Round(NONE, "", tree.of(""), expected=dict.fromkeys(games, people.announced))


def _games(
    rounds: Sequence[Round], tree: SettingsTree
) -> tuple[dict[str, RankedGame], list[OpenItem]]:
    """All games by name, and an open item for each whose rounds disagree on who `wins`."""
    found = {g.name: RankedGame(g.name, g.title, g.lowest_wins) for g in registry.games()}
    for name, form in (forms.known() | dict(tree.forms)).items():
        found.setdefault(name, RankedGame(name, form.title, form.wins == "lowest"))
    played: dict[str, RankedGame] = {}
    clashes = {}
    for round_ in rounds:
        for own in (round_.settings, *(table.settings for table in round_.tables.values())):
            if own.form and own.played:
                game = found.get(own.played) or RankedGame(own.played, own.form, False)
                if own.wins:
                    game = game._replace(lowest_wins=own.wins == "lowest")
                if played.setdefault(game.name, game).lowest_wins != game.lowest_wins:
                    message = say("its rounds disagree on whether the highest total wins")
                    clashes[game.name] = OpenItem("no-game", game.title, message, game=game.name)
    return found | played, list(clashes.values())


def _unplanned(name: Name) -> OpenItem:
    message = either(
        say("`rounds` in {file} does not plan this round", file=FILE),
        say("the tournament's rules do not plan this round"),
    )
    return OpenItem("unplanned-round", "", message, name)


def _misplaced(rounds: Sequence[Round]) -> Iterator[OpenItem]:
    """Finds whole events that were copied into a round, and players seated at two tables."""
    for round_ in rounds:
        if inner := [table for table in round_.tables if names.is_called_a_round(table.text)]:
            finding = say(
                "this looks like an event of its own, with {rounds} in it",
                rounds=listed(map(round_title, map(str, inner))),
            )
            message = either(
                say("{finding}; name its folder", finding=finding),
                say("{finding}; open its folder by itself, or delete it here", finding=finding),
            )
            yield OpenItem("event-within", "", message, round_.name)
        places = sum(len(table.players) for table in round_.tables.values())
        if round_.is_seated and places > len(round_.seats):
            seats = Counter(p for table in round_.tables.values() for p in table.players)
            for player in (player for player, count in seats.items() if count > 1):
                message = say("the seating has {name} more than once", name=player)
                yield OpenItem("two-tables", player.text, message, round_.name)
