"""All the settings files of an event, and which of them hold for a round or a table."""

import itertools
import posixpath
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar, cast

from scorecam import registry
from scorecam.core.results import UsageError
from scorecam.core.words import either, joined, name_key, not_allowed, say
from scorecam.events import names
from scorecam.events.model import Name, shared_name
from scorecam.events.plan import order
from scorecam.events.plan.regulations import Regulations
from scorecam.events.plan.settings import EMPTY, FILE, ROUND, Settings, SettingsFile
from scorecam.forms.form import Form

T = TypeVar("T")

_REMEMBERED = 4096


@dataclass(frozen=True)
class SettingsTree:
    """An event's settings files, by their folders' keys. `overrides` come from the command line.

    `published` has the seatings that `batch` has written to `seating.csv`, by round. `forms` has
    the event's own form files, by name.
    """

    files: Mapping[str, SettingsFile] = field(default_factory=dict)
    overrides: Mapping[str, Any] = field(default_factory=dict)
    published: Mapping[Name, Mapping[Name, Sequence[Name]]] = field(default_factory=dict)
    forms: Mapping[str, Form] = field(default_factory=dict, compare=False)

    @property
    def regulations(self) -> Regulations:
        return self.files[""].regulations if "" in self.files else Regulations()

    @cached_property
    def announced(self) -> list[Name]:
        """The players who are expected in every round, in their order."""
        return list(dict.fromkeys(map(shared_name, self.of("").players)))

    def name_now(self, name: str) -> str:
        """The current name of a renamed player, unless another player has taken the old one."""
        now = self.regulations.name_now(name)
        return name if now == name or Name(name) in self.announced else now

    def with_regulations(self, values: Mapping[str, Any]) -> "SettingsTree":
        """Sets regulations in the event's own file. Default values are left out of it."""
        usual, file = Regulations().values, self.files.get("") or SettingsFile(FILE)
        own = {key: None if value == usual[key] else value for key, value in values.items()}
        return replace(self, files={**self.files, "": file.with_values(own)}).checked(edited=FILE)

    def checked(self, edited: str | None = None) -> "SettingsTree":
        """Raises `UsageError` for a mistake, naming the file unless the page `edited` it."""
        for key, file in sorted(self.files.items()):
            try:
                self.stored(key).check()
                _check_table_size(file.regulations, self.stored(key).game)
            except ValueError as error:
                named, bare = joined(": ", [file.path, error]), joined("", [error])
                raise UsageError(either(named, bare) if file.path == edited else named) from None
        self.of("").check()
        return self

    def stored(self, folder: str | None) -> Settings:
        """A folder's settings, with all that it inherits, but without the command line's."""
        if folder is None:
            return Settings()
        inherited, own = self.stored(_above(folder)), self.files.get(name_key(folder))
        return inherited.with_values(own.values) if own else inherited

    def of(self, folder: str) -> Settings:
        return self._cached(("of", folder), lambda: self.stored(folder).overridden(self.overrides))

    def _cached(self, key: Hashable, work: Callable[[], T]) -> T:
        """Remembers an answer, since each edit builds the plan again and asks the same things."""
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
        """The players that a round's own settings list, or None if they have no list."""
        own = self.files[name_key(folder)].values if (folder := self.folder_of(round_)) else {}
        return list(map(Name, own["players"])) if "players" in own else None

    def at(self, round_: str, table: str | None, paths: Sequence[str]) -> Settings:
        """The stored settings of a table whose files are `paths`, or with None of its round.

        A table's settings override its round's, which override those of the folder that the photos
        lie in.
        """
        found = self.stored(self.phone_folder(paths) or self._common_folder(round_, paths))
        folder = self.folder_of(round_) or round_
        below = self._of_a_table(folder, table, paths) if table is not None else None
        steps = (below or folder).split("/") if round_ else []
        for key in itertools.accumulate(map(name_key, steps), "{}/{}".format):
            found = found.with_values(self.files[key].values) if key in self.files else found
        return found

    def in_force(self, round_: str, table: str | None, paths: Sequence[str]) -> Settings:
        """Like `at`, with the command line's overrides applied."""
        if self.files.keys() <= {""}:
            return self.of("")
        return self._cached(
            (round_, table, *paths),
            lambda: self.at(round_, table, paths).overridden(self.overrides),
        )

    def phone_folder(self, paths: Iterable[str]) -> str:
        """The first folder that is no round's, and has a camera's photo and its own settings."""
        loose = (p for p in paths if "/" in p and not names.is_round(p.split("/")[0]))
        folders = (p.rpartition("/")[0] for p in loose if not names.parse(p).label)
        return next((folder for folder in folders if self.stored(folder) != self.stored("")), "")

    def _common_folder(self, round_: str, paths: Sequence[str]) -> str:
        """The folder that holds all of a round's files, if the roster calls the round otherwise."""
        shared = posixpath.commonpath([path.rpartition("/")[0] for path in paths] or [""])
        is_its_own = name_key(shared.split("/")[0]) in map(name_key, (round_, names.stem(round_)))
        return "" if is_its_own or self.folder_of(round_) else shared

    def _of_a_table(self, round_: str, table: str, paths: Sequence[str]) -> str | None:
        """The table's folder: the one of its name, or else the one with most of its files."""
        inside = (p for p in paths if name_key(p).startswith(f"{name_key(round_)}/"))
        usual = Counter(path.rpartition("/")[0] for path in inside).most_common(1)
        return self.folder_of(table, f"{round_}/") or (usual[0][0] if usual else None)

    def changed(
        self, folder: str, values: Mapping[str, Any], *, in_full: bool = False
    ) -> "SettingsTree":
        """Sets values in a folder's file. Unless `in_full`, inherited values are left out of it."""
        file = self.files.get(name_key(folder)) or SettingsFile(f"{folder}/{FILE}".lstrip("/"))
        game = {"game": values["game"]} if "game" in values else {}
        inherited = self.stored(_above(folder))
        usual = inherited.with_values(game).values | {"game": inherited.values["game"]}
        own = {key: None if value == usual[key] else value for key, value in values.items()}
        written = file.with_values(values if in_full else own)
        files = {**self.files, name_key(folder): written}
        if "/" in folder and written.text.strip() == EMPTY.strip():
            del files[name_key(folder)]
        return replace(self, files=files).checked(edited=written.path)

    def with_round(self, name: Name, values: Mapping[str, Any]) -> "SettingsTree":
        """Adds the settings file of a round that has no folder yet."""
        tree = self.changed(folder := names.stem(name.text), values)
        if folder == name.text:
            return tree
        named = tree.files[name_key(folder)].with_values({ROUND: name.text})
        return replace(tree, files={**tree.files, name_key(folder): named})

    def below(self, folder: str) -> list[SettingsFile]:
        """The settings files of this folder and of its subfolders."""
        top = f"{name_key(folder)}/"
        return [file for key, file in sorted(self.files.items()) if f"{key}/".startswith(top)]

    def seating(self, round_: Name) -> Mapping[Name, Sequence[Name]]:
        """The seating that `batch` published for the round, or else `listed_seating`."""
        given = self.published.get(order.matching(round_, self.published) or round_)
        return self.listed_seating(round_) if given is None else given

    def listed_seating(self, round_: Name) -> Mapping[Name, Sequence[Name]]:
        """The `players` that the settings file of each of the round's tables lists."""

        def work() -> dict[Name, Sequence[Name]]:
            own = self.below(self.folder_of(round_.text) or round_.text) if round_ else []
            files = sorted(own, key=lambda file: names.natural(file.folder))
            tables = ((f.folder.partition("/")[2], f.values.get("players")) for f in files)
            return {
                Name(t): tuple(map(shared_name, players)) for t, players in tables if t and players
            }

        return self._cached(("listed", round_), work)

    def without(self, folder: str) -> "SettingsTree":
        gone = self.below(folder)
        return replace(self, files={k: file for k, file in self.files.items() if file not in gone})


def _above(folder: str) -> str | None:
    return folder.rpartition("/")[0] if folder else None


def _check_table_size(rules: Regulations, name: str | None) -> None:
    game = registry.named(name) if name and rules.seating != "none" else None
    if game and game.most_players:
        least, most = game.fewest_players, game.most_players
        if not least <= rules.table_size <= most:
            allowed = say("whole numbers from {least} to {most}", least=least, most=most)
            raise ValueError(not_allowed("table_size", allowed, rules.table_size))
