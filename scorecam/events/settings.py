"""`scorecam.toml`: a folder's game, rules and players. One further down overrides those above."""

import itertools
import posixpath
import tomllib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from scorecam import registry
from scorecam.events import names, regulations
from scorecam.events.records import Reader
from scorecam.events.regulations import Regulations
from scorecam.games.options import Setting, choose
from scorecam.results import UsageError
from scorecam.words import joined, listed, name_key, not_allowed, quoted, say, split_at_commas

FILE = "scorecam.toml"
FORMAT = 1

_SWITCHES = ("hints", "best")
_SHARED = ("game", "rules", "players", "edition", *_SWITCHES)


def of_the_games() -> dict[str, Setting]:
    """The settings that some game keeps with a round."""
    return {s.name: s for game in registry.games() for s in game.settings if not s.of_cells}


@dataclass(frozen=True)
class Settings:
    """`given` holds the games' own settings.

    `hints` allows them on the page. With `best`, each score is set beside the best it could be.
    """

    game: str | None = None
    rules: tuple[str, ...] = ()
    players: tuple[str, ...] = ()
    edition: str | None = None
    given: Mapping[str, str | bool] = field(default_factory=dict)
    hints: bool = True
    best: bool = False

    @property
    def reader(self) -> Reader:
        return Reader(self.game, self.edition)

    @property
    def values(self) -> dict[str, Any]:
        """As a file would have them all."""
        own = {name: self.given.get(name, s.default) for name, s in of_the_games().items()}
        return {key: "" if (v := getattr(self, key)) is None else v for key in _SHARED} | own

    def rules_of(self, game: str | None) -> list[str]:
        """In a folder of several games, each takes its own rules."""
        own = {rule.name for rule in registry.named(game).rules} if game else set()
        return [rule for rule in self.rules if _rule_name(rule) in own]

    def with_values(self, values: Mapping[str, Any]) -> "Settings":
        """Another game's rules are not inherited."""
        shared = {key: values[key] for key in _SHARED if key in values}
        if "game" in shared:
            shared["game"] = registry.named(shared["game"]).name if shared["game"] else None
            shared.setdefault("rules", tuple(self.rules_of(shared["game"])))
        own = {key: value for key, value in values.items() if key not in _SHARED}
        found = replace(self, **shared, given={**self.given, **own})
        return replace(found, edition=found.edition or None)

    def overridden(self, overrides: Mapping[str, Any]) -> "Settings":
        """A rule from the command line joins the folder's, and only replaces its namesake."""
        given = tuple(overrides.get("rules", ()))
        replaced = set(map(_rule_name, given))
        kept = tuple(rule for rule in self.rules if _rule_name(rule) not in replaced)
        return self.with_values({**overrides, "rules": kept + given})

    def check(self) -> None:
        """Raises `UsageError` for a rule that does not exist."""
        known = [registry.named(self.game)] if self.game else registry.games()
        owner = known[0].name if self.game else say("any game")
        choose(self.rules, [rule for game in known for rule in game.rules], owner)


def _rule_name(rule: str) -> str:
    return rule.partition("=")[0].strip().casefold().replace("_", "-")


@dataclass(frozen=True)
class SettingsFile:
    path: str
    text: str = ""

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]

    @cached_property
    def values(self) -> dict[str, Any]:
        """Those that folders below inherit. Raises `ValueError`."""
        own = ((key, value) for key, value in self._table.items() if key not in regulations.KEYS)
        return {key: _value(key, value) for key, value in own}

    @cached_property
    def regulations(self) -> Regulations:
        """Raises `ValueError`."""
        given = {key: value for key, value in self._table.items() if key in regulations.KEYS}
        if given and self.folder:
            raise ValueError(
                say("{key} belongs into the {file} of the whole event", key=min(given), file=FILE)
            )
        return regulations.parse(given)

    @cached_property
    def _table(self) -> dict[str, Any]:
        table = tomllib.loads(self.text)
        version = table.pop("format", table.pop("version", FORMAT))
        if version != FORMAT:
            raise ValueError(
                say(
                    "format {format} is not known; a newer scorecam may read it",
                    format=repr(version),
                )
            )
        return {key.replace("-", "_"): value for key, value in table.items()}

    def with_values(self, values: Mapping[str, Any]) -> "SettingsFile":
        """None removes a key. Comments stay as they are."""
        import tomlkit

        document = tomlkit.parse(self.text or f"format = {FORMAT}\n")
        spelt = {key.replace("-", "_"): key for key in document}
        for key, value in ((spelt.get(key, key), value) for key, value in values.items()):
            if value is None:
                document.pop(key, None)
            else:
                document[key] = list(value) if isinstance(value, tuple) else value
        return replace(self, text=tomlkit.dumps(document).encode(errors="replace").decode())


def _value(key: str, value: Any) -> bool | str | tuple[str, ...]:
    own = of_the_games()
    if key not in (*_SHARED, *own):
        keys = listed(["format", *_SHARED, *own, *regulations.KEYS])
        raise ValueError(
            say("{key} is no setting; the settings are {keys}", key=quoted(key), keys=keys)
        )
    if key in _SWITCHES or (key in own and own[key].default is False):
        if not isinstance(value, bool):
            raise ValueError(say("{key} takes true or false", key=key))
        return value
    is_list = key in ("rules", "players")
    if is_list and isinstance(value, list) and all(isinstance(part, str) for part in value):
        return tuple(value)
    if not isinstance(value, str):
        raise ValueError(say("{key} takes text in quotes", key=key))
    return split_at_commas(value) if is_list else value


@dataclass(frozen=True)
class Tree:
    """An event's settings files, by their folders' keys. `overrides` are the command line's."""

    files: Mapping[str, SettingsFile] = field(default_factory=dict)
    overrides: Mapping[str, Any] = field(default_factory=dict)

    @property
    def regulations(self) -> Regulations:
        return self.files[""].regulations if "" in self.files else Regulations()

    def regulated(self, values: Mapping[str, Any]) -> "Tree":
        """The file holds only those that differ from the usual."""
        usual, file = Regulations().values, self.files.get("") or SettingsFile(FILE)
        own = {key: None if value == usual[key] else value for key, value in values.items()}
        return replace(self, files={**self.files, "": file.with_values(own)}).checked()

    def checked(self) -> "Tree":
        """Raises `UsageError`, naming the file with a mistake."""
        for key, file in sorted(self.files.items()):
            try:
                self.stored(key).check()
                _check_table_size(file.regulations, self.stored(key).game)
            except ValueError as error:
                raise UsageError(joined(": ", [file.path, error])) from None
        self.of("").check()
        return self

    def stored(self, folder: str | None) -> Settings:
        """With all that the folder inherits, but without the overrides."""
        if folder is None:
            return Settings()
        inherited, own = self.stored(_above(folder)), self.files.get(name_key(folder))
        return inherited.with_values(own.values) if own else inherited

    def of(self, folder: str) -> Settings:
        if folder not in self._in_force:
            self._in_force[folder] = self.stored(folder).overridden(self.overrides)
        return self._in_force[folder]

    @cached_property
    def _in_force(self) -> dict[str, Settings]:
        return {}

    def folder_of(self, name: str, above: str = "") -> str | None:
        """The folder for a round or table of this name, if it has settings."""
        keys = (name_key(above + spelling) for spelling in (name, names.stem(name)))
        return next((self.files[key].folder for key in keys if name and key in self.files), None)

    def at(self, round_: str, table: str | None, paths: Sequence[str]) -> Settings:
        """What is stored for a table with these files, or without a `table` for its round.

        The round's own settings lie over those that come with its files, and a table's over both.
        """
        found = self.stored(self.of_a_phone(paths) or self._renamed(round_, paths))
        folder = self.folder_of(round_) or round_
        below = self._of_a_table(folder, table, paths) if table is not None else None
        steps = (below or folder).split("/") if round_ else []
        for key in itertools.accumulate(map(name_key, steps), "{}/{}".format):
            found = found.with_values(self.files[key].values) if key in self.files else found
        return found

    def in_force(self, round_: str, table: str | None, paths: Sequence[str]) -> Settings:
        return self.at(round_, table, paths).overridden(self.overrides)

    def of_a_phone(self, paths: Iterable[str]) -> str:
        """The first folder with settings and a camera's photo, of those that are no round's."""
        loose = (p for p in paths if "/" in p and not names.is_round(p.split("/")[0]))
        folders = (p.rpartition("/")[0] for p in loose if not names.alone(p).label)
        return next((folder for folder in folders if self.stored(folder) != self.stored("")), "")

    def _renamed(self, round_: str, paths: Sequence[str]) -> str:
        """The one folder that holds all of a round, if the round has no settings of its own."""
        shared = posixpath.commonpath([path.rpartition("/")[0] for path in paths] or [""])
        is_its_own = name_key(shared.split("/")[0]) in map(name_key, (round_, names.stem(round_)))
        return "" if is_its_own or self.folder_of(round_) else shared

    def _of_a_table(self, round_: str, table: str, paths: Sequence[str]) -> str | None:
        """The folder of its name, or else the one in the round where most of its files lie."""
        inside = (p for p in paths if name_key(p).startswith(f"{name_key(round_)}/"))
        usual = Counter(path.rpartition("/")[0] for path in inside).most_common(1)
        return self.folder_of(table, f"{round_}/") or (usual[0][0] if usual else None)

    def changed(self, folder: str, values: Mapping[str, Any], *, in_full: bool = False) -> "Tree":
        """Unless `in_full`, the folder's file holds only those values that it does not inherit."""
        file = self.files.get(name_key(folder)) or SettingsFile(f"{folder}/{FILE}".lstrip("/"))
        game = {"game": values["game"]} if "game" in values else {}
        inherited = self.stored(_above(folder))
        usual = inherited.with_values(game).values | {"game": inherited.game or ""}
        own = {key: None if value == usual[key] else value for key, value in values.items()}
        written = file.with_values(values if in_full else own)
        return replace(self, files={**self.files, name_key(folder): written}).checked()

    def below(self, folder: str) -> list[SettingsFile]:
        """Its own file, and those of its tables."""
        top = f"{name_key(folder)}/"
        return [file for key, file in sorted(self.files.items()) if f"{key}/".startswith(top)]

    def table_of(self, round_: str, player: str) -> str:
        """The table of this round whose settings list the player, if there is one."""
        if round_ not in self._tables:
            tables = self.seating(round_).items()
            self._tables[round_] = {name_key(p): table for table, own in tables for p in own}
        return self._tables[round_].get(name_key(player), "")

    def seating(self, round_: str) -> dict[str, Sequence[str]]:
        """The players that each of this round's tables lists."""
        files = sorted(
            self.below(self.folder_of(round_) or round_), key=lambda f: names.natural(f.folder)
        )
        tables = ((file.folder.partition("/")[2], file.values.get("players")) for file in files)
        return {table: players for table, players in tables if table and players}

    @cached_property
    def _tables(self) -> dict[str, dict[str, str]]:
        return {}

    def without(self, folder: str) -> "Tree":
        gone = self.below(folder)
        return replace(self, files={k: file for k, file in self.files.items() if file not in gone})


def _above(folder: str) -> str | None:
    return folder.rpartition("/")[0] if folder else None


def _check_table_size(rules: Regulations, name: str | None) -> None:
    game = registry.named(name) if name and rules.seating != "none" else None
    if (
        game
        and game.most_players
        and not game.fewest_players <= rules.table_size <= game.most_players
    ):
        allowed = say(
            "whole numbers from {least} to {most}",
            least=game.fewest_players,
            most=game.most_players,
        )
        raise ValueError(not_allowed("table_size", allowed, rules.table_size))
