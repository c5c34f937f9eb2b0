"""`scorecam.toml`: a folder's game, rules and players. One further down overrides those above."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from scorecam import registry
from scorecam.events import names
from scorecam.events.records import Reader
from scorecam.games.options import Setting, choose
from scorecam.results import UsageError
from scorecam.words import joined, listed, name_key, quoted, say, split_at_commas

FILE = "scorecam.toml"
FORMAT = 1

_SHARED = ("game", "rules", "players", "edition")


def of_the_games() -> dict[str, Setting]:
    """The settings that some game keeps with a round."""
    return {s.name: s for game in registry.games() for s in game.settings if not s.of_cells}


@dataclass(frozen=True)
class Settings:
    """`given` holds the games' own settings."""

    game: str | None = None
    rules: tuple[str, ...] = ()
    players: tuple[str, ...] = ()
    edition: str | None = None
    given: Mapping[str, str | bool] = field(default_factory=dict)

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
        """Raises `ValueError`."""
        table = tomllib.loads(self.text)
        version = table.pop("format", table.pop("version", FORMAT))
        if version != FORMAT:
            raise ValueError(
                say(
                    "format {format} is not known; a newer scorecam may read it",
                    format=repr(version),
                )
            )
        return {key: _value(key, value) for key, value in table.items()}

    def with_values(self, values: Mapping[str, Any]) -> "SettingsFile":
        """None removes a key. Comments stay as they are."""
        import tomlkit

        document = tomlkit.parse(self.text or f"format = {FORMAT}\n")
        for key, value in values.items():
            if value is None:
                document.pop(key, None)
            else:
                document[key] = list(value) if isinstance(value, tuple) else value
        return replace(self, text=tomlkit.dumps(document).encode(errors="replace").decode())


def _value(key: str, value: Any) -> bool | str | tuple[str, ...]:
    own = of_the_games()
    if key not in (*_SHARED, *own):
        keys = listed(["format", *_SHARED, *own])
        raise ValueError(
            say("{key} is no setting; the settings are {keys}", key=quoted(key), keys=keys)
        )
    if key in own and own[key].default is False:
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

    def checked(self) -> "Tree":
        """Raises `UsageError`, naming the file with a mistake."""
        for key, file in sorted(self.files.items()):
            try:
                self.stored(key).check()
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

    def home(self, round_: str, table: str, folders: Iterable[str]) -> str:
        """Whose settings a table has: its round's, or else those of its files' `folders`."""
        if home := self.folder_of(round_):
            return self.folder_of(table, f"{home}/") or home
        return next((folder for folder in folders if self.of(folder) != self.of("")), "")

    def changed(self, folder: str, values: Mapping[str, Any]) -> "Tree":
        """The folder's file holds those of the values that it does not inherit."""
        file = self.files.get(name_key(folder)) or SettingsFile(f"{folder}/{FILE}".lstrip("/"))
        game = {"game": values["game"]} if "game" in values else {}
        inherited = self.stored(_above(folder))
        usual = inherited.with_values(game).values | {"game": inherited.game or ""}
        own = {key: None if value == usual[key] else value for key, value in values.items()}
        return replace(
            self, files={**self.files, name_key(folder): file.with_values(own)}
        ).checked()

    def below(self, folder: str) -> list[SettingsFile]:
        """Its own file, and those of its tables."""
        top = f"{name_key(folder)}/"
        return [file for key, file in sorted(self.files.items()) if f"{key}/".startswith(top)]

    def without(self, folder: str) -> "Tree":
        gone = self.below(folder)
        return replace(self, files={k: file for k, file in self.files.items() if file not in gone})


def _above(folder: str) -> str | None:
    return folder.rpartition("/")[0] if folder else None
