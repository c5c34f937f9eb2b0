"""`scorecam.toml`: a folder's game, rules and players. A subfolder's overrides its parent's."""

import contextlib
import datetime
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from scorecam import registry
from scorecam.core.options import Options, Setting, choose
from scorecam.core.results import UsageError
from scorecam.core.words import joined, listed, not_allowed, quoted, say, split_at_commas, tidy
from scorecam.events import names
from scorecam.events.contents.records import Reader
from scorecam.events.plan import regulations
from scorecam.events.plan.regulations import Regulations
from scorecam.pipeline import forms

FILE = "scorecam.toml"
FORMAT = 1

EMPTY = f"format = {FORMAT}\n"
_SWITCHES = ("hints", "best")
_SHARED = ("game", "rules", "players", "edition", "wins", *_SWITCHES, "name", "date")
ROUND = "round"
_WINS = ("", "highest", "lowest")


def of_the_games() -> dict[str, Setting]:
    """The games' own settings that a `scorecam.toml` may hold, such as `called`, by name."""
    return {name: s for name, s in registry.settings().items() if not s.of_cells}


def _is_a_form(name: str) -> bool:
    return name.endswith(".toml") or forms.find(name) is not None


@dataclass(frozen=True)
class Settings:
    """The settings that hold in one folder. `given` has the games' own.

    The file's key `game` fills `game` if scorecam knows that game's rules. Otherwise it fills
    `form`, for a round of pads: a form's name, a form's file, or any title together with who
    `wins`. `hints` allows hints on the page. `best` shows the best possible score beside each one.
    `name` is the event's. `date` is when it was played, in ISO 8601, with or without a time.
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
    name: str = ""
    date: str = ""

    @cached_property
    def played(self) -> str | None:
        """The name under which its standings are kept."""
        return self.game or (self.form and forms.key(self.form.removesuffix(".toml")))

    @property
    def reader(self) -> Reader:
        return Reader(self.game, self.edition)

    @property
    def values(self) -> dict[str, Any]:
        """All settings, as keys and values of `scorecam.toml`."""
        own = {name: self.given.get(name, s.default) for name, s in of_the_games().items()}
        shared = {key: "" if (v := getattr(self, key)) is None else v for key in _SHARED}
        return shared | {"game": self.game or self.form or ""} | own

    def rules_of(self, game: str | None) -> list[str]:
        """Those of the `rules` that belong to `game`, since a folder may hold several games."""
        return known.own_rules(self.rules) if (known := registry.find(game or "")) else []

    def is_contested(self, name: str | None) -> bool:
        """Whether, under these rules, a total in this game depends on who else is at the table."""
        game = registry.find(name or "")
        return game is not None and game.contested(
            Options(choose(self.rules_of(name), game.rules, game.name))
        )

    def with_values(self, values: Mapping[str, Any]) -> "Settings":
        """Overrides these settings. A new `game` drops other games' rules, and resets `wins`."""
        shared = {key: values[key] for key in _SHARED if key in values}
        if "game" in shared:
            game = registry.find(name := tidy(shared["game"]))
            shared |= {"game": game and game.name, "form": None if game else name or None}
            shared.setdefault("rules", tuple(self.rules_of(shared["game"])))
            if game or _is_a_form(name):
                shared.setdefault("wins", "")
        own = {key: value for key, value in values.items() if key not in _SHARED}
        found = replace(self, **shared, given={**self.given, **own})
        return replace(found, edition=found.edition or None)

    def overridden(self, overrides: Mapping[str, Any]) -> "Settings":
        """Applies the command line. Its rules add to the folder's, or replace the same rule."""
        given = tuple(overrides.get("rules", ()))
        known = (rule for game in registry.games() for rule in game.rules)
        replaced = [rule for rule in known if any(map(rule.is_meant_by, given))]
        kept = tuple(t for t in self.rules if not any(rule.is_meant_by(t) for rule in replaced))
        return self.with_values({**overrides, "rules": kept + given})

    def check(self) -> None:
        """Raises `UsageError` for a game or a rule that does not exist."""
        if self.wins not in _WINS:
            raise UsageError(not_allowed("wins", listed(_WINS[1:], "or"), self.wins))
        if self.form and not (self.wins or _is_a_form(self.form)):
            raise UsageError(
                say(
                    "unknown game {name}; the games are {known}; for the pads of any other, "
                    'add `wins = "highest"` or `"lowest"`',
                    name=quoted(self.form),
                    known=joined(", ", forms.known()),
                )
            )
        known = [registry.named(self.game)] if self.game else registry.games()
        if self.game and self.wins and (self.wins == "lowest") != known[0].lowest_wins:
            raise UsageError(say("`wins` cannot change who wins {game}", game=known[0].title))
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
        """The settings that subfolders inherit, so no regulations. Raises `ValueError`."""
        own = {key: value for key, value in self._table.items() if key not in regulations.KEYS}
        if self.round_name:
            del own[ROUND]
        return {key: _value(key, value) for key, value in own.items()}

    @property
    def round_name(self) -> str | None:
        """The round's true name, if a folder cannot be called so, as with `Heat 1/2`."""
        name = self._table.get(ROUND)
        return name if isinstance(name, str) and names.stem(name) == self.folder != name else None

    @cached_property
    def regulations(self) -> Regulations:
        """Raises `ValueError`."""
        given = {key: value for key, value in self._table.items() if key in regulations.KEYS}
        if given and self.folder:
            raise ValueError(
                say("{key} belongs in the {file} of the whole event", key=min(given), file=FILE)
            )
        return regulations.parse(given)

    @cached_property
    def _table(self) -> dict[str, Any]:
        table = tomllib.loads(self.text)
        version = table.pop("format", FORMAT)
        if version != FORMAT:
            raise ValueError(
                say(
                    "format {format} is not known; a newer scorecam may read it",
                    format=repr(version),
                )
            )
        return {key.replace("-", "_"): value for key, value in table.items()}

    def with_values(self, values: Mapping[str, Any]) -> "SettingsFile":
        """The file with these keys set, or removed by None. Its comments are kept."""
        import tomlkit

        document = tomlkit.parse(self.text or EMPTY)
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
    if key == "date":
        return _date(value)
    is_list = key in ("rules", "players")
    if is_list and isinstance(value, list) and all(isinstance(part, str) for part in value):
        return tuple(value)
    if not isinstance(value, str):
        raise ValueError(say("{key} takes text in quotes", key=key))
    return split_at_commas(value) if is_list else value


def _date(value: Any) -> str:
    """It may be written with or without quotes. An offset from UTC is dropped."""
    with contextlib.suppress(ValueError):
        return datetime.date.fromisoformat(str(value)).isoformat() if value != "" else ""
    with contextlib.suppress(ValueError):
        return datetime.datetime.fromisoformat(str(value)).replace(tzinfo=None).isoformat()
    raise ValueError(say("date is written as 2026-05-02, or as 2026-05-02 19:30:00"))
