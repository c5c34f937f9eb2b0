"""`scorecam.toml`: a folder's game, rules and players. One further down overrides those above."""

import json
import tomllib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path, PurePosixPath
from typing import Any

from scorecam import files, games
from scorecam.games.options import choose
from scorecam.games.words import listed, split_at_commas
from scorecam.pipeline.inputs import text_file
from scorecam.results import UsageError

FILE = "scorecam.toml"
FORMAT = 1


@dataclass(frozen=True)
class Settings:
    """`last`, `called` and `symbols` are those of `score`, for the games that take them."""

    game: str | None = None
    rules: tuple[str, ...] = ()
    players: tuple[str, ...] = ()
    last: bool = False
    edition: str | None = None
    called: str = ""
    symbols: str = ""

    def checked(self) -> "Settings":
        """Raises `UsageError` for a game or rule that does not exist."""
        known = [games.named(self.game)] if self.game else games.GAMES
        owner = known[0].name if self.game else "any game"
        choose(self.rules, [rule for game in known for rule in game.rules], owner)
        return replace(self, game=self.game and known[0].name)

    def rules_of(self, game: str | None) -> list[str]:
        """In a folder of several games, each takes its own rules."""
        own = {rule.name for rule in games.named(game).rules} if game else set()
        return [rule for rule in self.rules if _rule_name(rule) in own]

    def overridden(self, overrides: Mapping[str, Any]) -> "Settings":
        """A rule from the command line joins the folder's, and only replaces its namesake."""
        given = tuple(overrides.get("rules", ()))
        replaced = set(map(_rule_name, given))
        kept = tuple(rule for rule in self.rules if _rule_name(rule) not in replaced)
        merged = replace(self, **{**overrides, "rules": kept + given})
        return replace(merged, game=merged.game and games.named(merged.game).name)


def _rule_name(rule: str) -> str:
    return rule.partition("=")[0].strip().casefold().replace("_", "-")


def load(folder: Path, inherited: Settings) -> Settings:
    path = files.find(folder, FILE)
    if path is None or not path.stat().st_size:
        return inherited
    try:
        values = _values(tomllib.loads(text_file(path, "settings").string))
        if "game" in values:  # another game's rules are not inherited
            inherited = replace(inherited, rules=tuple(inherited.rules_of(values["game"])))
        return replace(inherited, **values).checked()
    except ValueError as error:
        raise UsageError(f"{path}: {error}") from None


def _values(table: dict[str, Any]) -> dict[str, Any]:
    version = table.pop("format", table.pop("version", FORMAT))
    if version != FORMAT:
        raise ValueError(f"format {version!r} is not known; a newer scorecam may read it")
    keys = [field.name for field in fields(Settings)]
    if unknown := [key for key in table if key not in keys]:
        settings = listed(["format", *keys])
        raise ValueError(f"{unknown[0]!r} is no setting; the settings are {settings}")
    return {key: _value(key, value) for key, value in table.items()}


def _value(key: str, value: Any) -> bool | str | tuple[str, ...]:
    if key == "last":
        if not isinstance(value, bool):
            raise ValueError(f"{key} takes true or false")
        return value
    is_list = key in ("rules", "players")
    if is_list and isinstance(value, list) and all(isinstance(part, str) for part in value):
        return tuple(value)
    if not isinstance(value, str):
        raise ValueError(f"{key} takes text in quotes")
    return split_at_commas(value) if is_list else value


def in_force(folder: Path, below: PurePosixPath) -> Settings:
    """Those of a folder below the tournament's, with all that it inherits."""
    return load(folder / below, in_force(folder, below.parent) if below.parts else Settings())


def written(settings: Settings, inherited: Settings) -> bytes:
    """A file that holds what differs. JSON spells these values as TOML does."""
    own = {key: v for key, v in asdict(settings).items() if v != getattr(inherited, key)}
    values = {"format": FORMAT, **own}
    lines = (
        f"{key} = {json.dumps('' if v is None else v, ensure_ascii=False)}\n"
        for key, v in values.items()
    )
    return "".join(lines).encode()
