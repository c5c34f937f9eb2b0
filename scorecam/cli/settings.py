"""A flag for each setting that a game declares, such as `--called`."""

import inspect
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, TypeVar

from scorecam import registry
from scorecam.cli import flags, output
from scorecam.core import files
from scorecam.core.options import Setting
from scorecam.core.results import Result
from scorecam.core.text import Text
from scorecam.pipeline.inputs import text_file

_Command = TypeVar("_Command", bound=Callable[..., None])


def with_flags(command: _Command) -> _Command:
    """Tells Typer of the flags, whose values the command gets as its `**` arguments."""
    signature = inspect.signature(command)
    own = [p for p in signature.parameters.values() if p.kind is not p.VAR_KEYWORD]
    added = [p for n, one in enumerate(registry.settings().values()) for p in _parameters(n, one)]
    command.__signature__ = signature.replace(parameters=[*own, *added])  # type: ignore[attr-defined]
    command.__annotations__ |= {p.name: p.annotation for p in added}
    return command


def _parameters(number: int, setting: Setting) -> Iterator[inspect.Parameter]:
    flag, purpose = f"--{setting.name}", setting.help or setting.label
    kind: Any
    if setting.example is None:
        kind = Annotated[bool, flags.switch(flag, purpose)]
    else:
        kind = Annotated[str, flags.option(flag, setting.metavar, purpose)]
    keyword = inspect.Parameter.KEYWORD_ONLY
    yield inspect.Parameter(f"given_{number}", keyword, default=setting.default, annotation=kind)
    if setting.saving:
        kind = Annotated[Path | None, flags.option(save_flag(setting), "FILE", setting.saving.help)]
        yield inspect.Parameter(f"saved_{number}", keyword, default=None, annotation=kind)


def save_flag(setting: Setting) -> str:
    return f"--save-{setting.name}"


@dataclass(frozen=True)
class SettingFlags:
    """The `values` that were typed, and the files that settings are `saved` into."""

    values: Mapping[Setting, Any]
    saved: Mapping[Setting, Path]

    @classmethod
    def of(cls, arguments: Mapping[str, Any]) -> "SettingFlags":
        def typed(prefix: str) -> dict[Setting, Any]:
            numbered = enumerate(registry.settings().values())
            return {s: value for n, s in numbered if (value := arguments.get(f"{prefix}_{n}"))}

        return cls(typed("given"), typed("saved"))

    def files(self, *, but: Sequence[Setting] = ()) -> list[Path]:
        """The files that may be read for a setting's value."""
        return [Path(v) for s, v in self.values.items() if s.file != "never" and s not in but]

    def given(self) -> dict[str, str | bool]:
        """The settings by name, with each file's text in place of its path."""
        found = {}
        for setting, value in self.values.items():
            is_a_file = setting.file == "always" or (
                setting.file == "maybe" and os.path.isfile(value)  # noqa: PTH113
            )
            found[setting.name] = (
                text_file(value, f"--{setting.name}").string if is_a_file else value
            )
        return {name: value for name, value in found.items() if value}


@dataclass(frozen=True)
class SavedSetting:
    """A file that only ever grows: the `text` that it held before stays as its owner wrote it."""

    setting: Setting
    path: Path
    text: Text

    @classmethod
    def open(cls, setting: Setting, path: Path) -> "SavedSetting":
        """A mistake in the file is reported before any result is printed."""
        has_text = path.exists() and path.stat().st_size
        text = text_file(path, save_flag(setting)) if has_text else Text("")
        if setting.saving:
            setting.saving.check(text.string, path)
        return cls(setting, path, text)

    def add(self, result: Result, given: str) -> None:
        if not self.setting.saving:
            return
        added, remarks = self.setting.saving.added(self.text.string, self.path, result, given)
        if added:
            # Saving a wrong guess as UTF-8 would garble its owner's comments for good.
            encoding = self.text.encoding if self.text.is_guessed else "utf_8"
            files.write(
                self.path, "\n".join([*self.text.string.splitlines(), added]).encode(encoding)
            )
        for remark in remarks:
            output.complain(remark)
