"""`scorecam.toml`: a folder's game, rules and players. One further down overrides those above."""

import itertools
import posixpath
import tomllib
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar, cast

from scorecam import registry
from scorecam.events import names, regulations
from scorecam.events.model import Name, shared_name
from scorecam.events.plan import order
from scorecam.events.records import Reader
from scorecam.events.regulations import Regulations
from scorecam.forms.form import Form
from scorecam.games.options import Setting, choose
from scorecam.pipeline import forms
from scorecam.results import UsageError
from scorecam.words import joined, listed, name_key, not_allowed, quoted, say, split_at_commas, tidy

T = TypeVar("T")

FILE = "scorecam.toml"
FORMAT = 1

_EMPTY = f"format = {FORMAT}\n"
_REMEMBERED = 4096
_SWITCHES = ("hints", "best")
_SHARED = ("game", "rules", "players", "edition", "wins", *_SWITCHES)
_WINS = ("", "highest", "lowest")


def of_the_games() -> dict[str, Setting]:
    """The settings that some game keeps with a round."""
    return {s.name: s for game in registry.games() for s in game.settings if not s.of_cells}


@dataclass(frozen=True)
class Settings:
    """`given` holds the games' own settings.

    The key `game` gives a `game` whose boards are read, or else the `form` of a round of pads: its
    name, its file, or any title together with who `wins`.

    `hints` allows them on the page. With `best`, each score is set beside the best it could be.
    """

    game: str | None = None
    rules: tuple[str, ...] = ()
    players: tuple[str, ...] = ()
    edition: str | None = None
    given: Mapping[str, str | bool] = field(default_factory=dict)
    hints: bool = True
    best: bool = False
    form: str | None = None
    wins: str = ""

    @cached_property
    def played(self) -> str | None:
        """The name under which its standings are kept."""
        return self.game or (self.form and forms.key(self.form.removesuffix(".toml")))

    @property
    def reader(self) -> Reader:
        return Reader(self.game, self.edition)

    @property
    def values(self) -> dict[str, Any]:
        """As a file would have them all."""
        own = {name: self.given.get(name, s.default) for name, s in of_the_games().items()}
        shared = {key: "" if (v := getattr(self, key)) is None else v for key in _SHARED}
        return shared | {"game": self.game or self.form or ""} | own

    def rules_of(self, game: str | None) -> list[str]:
        """In a folder of several games, each takes its own rules."""
        return known.own_rules(self.rules) if (known := registry.find(game or "")) else []

    def with_values(self, values: Mapping[str, Any]) -> "Settings":
        """Another game's rules are not inherited."""
        shared = {key: values[key] for key in _SHARED if key in values}
        if "game" in shared:
            game = registry.find(name := tidy(shared["game"]))
            shared |= {"game": game and game.name, "form": None if game else name or None}
            shared.setdefault("rules", tuple(self.rules_of(shared["game"])))
        own = {key: value for key, value in values.items() if key not in _SHARED}
        found = replace(self, **shared, given={**self.given, **own})
        return replace(found, edition=found.edition or None)

    def overridden(self, overrides: Mapping[str, Any]) -> "Settings":
        """A rule from the command line joins the folder's, and only replaces its own value."""
        given = tuple(overrides.get("rules", ()))
        known = (rule for game in registry.games() for rule in game.rules)
        replaced = [rule for rule in known if any(map(rule.is_meant_by, given))]
        kept = tuple(t for t in self.rules if not any(rule.is_meant_by(t) for rule in replaced))
        return self.with_values({**overrides, "rules": kept + given})

    def check(self) -> None:
        """Raises `UsageError` for a game or a rule that does not exist."""
        if self.wins not in _WINS:
            raise UsageError(not_allowed("wins", listed(_WINS[1:], "or"), self.wins))
        if self.form and not (self.wins or self.form.endswith(".toml") or forms.find(self.form)):
            raise UsageError(
                say(
                    "unknown game {name}; the games are {known}; for the pads of any other, "
                    'add `wins = "highest"` or `"lowest"`',
                    name=quoted(self.form),
                    known=joined(", ", forms.known()),
                )
            )
        known = [registry.named(self.game)] if self.game else registry.games()
        owner = known[0].name if self.game else say("any game")
        choose(self.rules, [rule for game in known for rule in game.rules], owner)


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

        document = tomlkit.parse(self.text or _EMPTY)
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
    """An event's settings files, by their folders' keys. `overrides` are the command line's.

    `given_out` has the seatings that `batch` has given out, by round, and `forms` the event's own
    form files, by name.
    """

    files: Mapping[str, SettingsFile] = field(default_factory=dict)
    overrides: Mapping[str, Any] = field(default_factory=dict)
    given_out: Mapping[Name, Mapping[Name, Sequence[Name]]] = field(default_factory=dict)
    forms: Mapping[str, Form] = field(default_factory=dict, compare=False)

    @property
    def regulations(self) -> Regulations:
        return self.files[""].regulations if "" in self.files else Regulations()

    @cached_property
    def announced(self) -> list[Name]:
        """The players who are expected in every round, in their order."""
        return list(dict.fromkeys(map(shared_name, self.of("").players)))

    def name_now(self, name: str) -> str:
        """Whom a tag or an old seating means. A new player may have taken an old name."""
        now = self.regulations.name_now(name)
        return name if now == name or Name(name) in self.announced else now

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
        return self._once(("of", folder), lambda: self.stored(folder).overridden(self.overrides))

    def _once(self, key: Hashable, work: Callable[[], T]) -> T:
        """Each edit builds the plan again, and asks the same of the rounds that it leaves."""
        if key not in self._answers:
            if len(self._answers) > _REMEMBERED:
                self._answers.clear()
            self._answers[key] = work()
        return cast(T, self._answers[key])

    @cached_property
    def _answers(self) -> dict[Hashable, Any]:
        return {}

    def folder_of(self, name: str, above: str = "") -> str | None:
        """The folder for a round or table of this name, if it has settings."""
        keys = (name_key(above + spelling) for spelling in (name, names.stem(name)))
        return next((self.files[key].folder for key in keys if name and key in self.files), None)

    def players_of(self, round_: str) -> list[Name] | None:
        """Those whom a round's own settings expect, if they say."""
        own = self.files[name_key(folder)].values if (folder := self.folder_of(round_)) else {}
        return list(map(Name, own["players"])) if "players" in own else None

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
        if self.files.keys() <= {""}:
            return self.of("")
        return self._once(
            (round_, table, *paths),
            lambda: self.at(round_, table, paths).overridden(self.overrides),
        )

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
        usual = inherited.with_values(game).values | {"game": inherited.values["game"]}
        own = {key: None if value == usual[key] else value for key, value in values.items()}
        written = file.with_values(values if in_full else own)
        files = {**self.files, name_key(folder): written}
        if "/" in folder and written.text.strip() == _EMPTY.strip():
            del files[name_key(folder)]
        return replace(self, files=files).checked()

    def below(self, folder: str) -> list[SettingsFile]:
        """Its own file, and those of its tables."""
        top = f"{name_key(folder)}/"
        return [file for key, file in sorted(self.files.items()) if f"{key}/".startswith(top)]

    def seating(self, round_: Name) -> Mapping[Name, Sequence[Name]]:
        """The one that was given out for the round, or else the one that its tables list."""
        given = self.given_out.get(order.meant(round_, self.given_out) or round_)
        return self.listed_at(round_) if given is None else given

    def listed_at(self, round_: Name) -> Mapping[Name, Sequence[Name]]:
        def work() -> dict[Name, Sequence[Name]]:
            own = self.below(self.folder_of(round_.text) or round_.text) if round_ else []
            files = sorted(own, key=lambda file: names.natural(file.folder))
            tables = ((f.folder.partition("/")[2], f.values.get("players")) for f in files)
            return {
                Name(t): tuple(map(shared_name, players)) for t, players in tables if t and players
            }

        return self._once(("listed", round_), work)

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
