"""The variants, readings and other options that a round is scored under."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, NamedTuple

from scorecam.core.results import Result, UsageError
from scorecam.core.words import either, joined, listed, quoted, say

_SWITCH = {"off": "", "on": ""}


@dataclass(frozen=True)
class Rule:
    """A variant that `--rule` chooses. `meanings` describes each value, with the default first."""

    name: str
    label: str
    meanings: Mapping[str, str] = field(default_factory=_SWITCH.copy, hash=False)

    @property
    def values(self) -> tuple[str, ...]:
        return tuple(self.meanings)

    @property
    def is_switch(self) -> bool:
        return self.meanings == _SWITCH

    def spelled(self, value: str) -> str:
        return self.name if self.is_switch and value == "on" else f"{self.name}={value}"

    def is_meant_by(self, text: str) -> bool:
        name, value = _name_and_value(text)
        return name == self.name and value in self.values

    def asked_for(self, value: str = "on") -> str:
        """How to choose this value, in words for the command line or for the page."""
        meaning = self.meanings[value] or (say("on") if value == "on" else say("off"))
        on_page = say('the rule "{label}: {meaning}"', label=self.label, meaning=meaning)
        return either(f"--rule {self.spelled(value)}", on_page)

    def __str__(self) -> str:
        return self.name if self.is_switch else f"{self.name}={'|'.join(self.values)}"


class Saving(NamedTuple):
    """Gives a setting the flag `--save-NAME FILE`, which adds what a round has shown to a file.

    Both functions take the file's text and its path. `check` raises `UsageError` for a file that
    holds something else. `added` also takes the round's result and the setting's given text, and
    returns the lines to add and remarks for the user.
    """

    help: str
    check: Callable[[str, Path], None]
    added: Callable[[str, Path, Result, str], tuple[str, list[str]]]


@dataclass(frozen=True)
class Setting:
    """Something that is said about one round: a flag, a key of `scorecam.toml` and a control.

    With an `example` it is text, which `check` may refuse with `UsageError`. Otherwise it is a
    switch. One `of_cells` marks cells of a single input, and is never stored. A `lasting` one
    carries over to the game's next round.

    The other fields are for the command line: the flag's `help` and `metavar`, and whether what
    follows the flag names a `file` that holds the text.
    """

    name: str
    label: str
    example: str | None = None
    check: Callable[[str], object] = str
    of_cells: bool = False
    lasting: bool = False
    help: str = ""
    metavar: str = "TEXT"
    file: Literal["never", "maybe", "always"] = "never"
    saving: Saving | None = None

    @property
    def default(self) -> str | bool:
        return False if self.example is None else ""

    @property
    def title(self) -> str:
        return either(f"--{self.name}", say('"{label}"', label=self.label))


@dataclass(frozen=True)
class Options:
    """The `chosen` rules, the settings as they were `given` by name, and the order of `players`."""

    chosen: Mapping[Rule, str] = field(default_factory=dict)
    given: Mapping[str, str | bool] = field(default_factory=dict)
    players: tuple[str, ...] = ()

    def value(self, rule: Rule) -> str:
        return self.chosen.get(rule, rule.values[0])

    def on(self, switch: Rule | Setting) -> bool:
        if isinstance(switch, Setting):
            return bool(self.given.get(switch.name))
        return self.value(switch) == "on"

    def text(self, setting: Setting) -> str:
        return str(self.given.get(setting.name, ""))

    def but(self, rule: Rule, value: str) -> "Options":
        return replace(self, chosen={**self.chosen, rule: value})


def choose(typed: Iterable[str], allowed: Sequence[Rule], owner: str) -> dict[Rule, str]:
    """The rules among `allowed` that `NAME` or `NAME=VALUE` texts select.

    Rules of several games may share a name, and are then told apart by their values.
    """
    chosen: dict[Rule, str] = {}
    for text in typed:
        name, value = _name_and_value(text)
        if not (namesakes := [rule for rule in allowed if rule.name == name]):
            raise _no_rule(text, owner, say("the rules are {rules}", rules=joined(", ", allowed)))
        if not (rule := next((rule for rule in namesakes if value in rule.values), None)):
            values = dict.fromkeys(value for rule in namesakes for value in rule.values)
            spellings = listed((f"{name}={value}" for value in values), "or")
            raise _no_rule(text, owner, say("write {spellings}", spellings=spellings))
        if (other := chosen.setdefault(rule, value)) != value:
            both = listed([other, value])
            raise UsageError(
                say("the rule {name} is given as both {values}", name=name, values=both)
            )
    return chosen


def _name_and_value(text: str) -> tuple[str, str]:
    name, _, value = (part.strip() for part in text.casefold().replace("_", "-").partition("="))
    return name, value or "on"


def _no_rule(text: str, owner: str, advice: str) -> UsageError:
    return UsageError(
        say(
            "{text} is not a rule of {game}; {advice}", text=quoted(text), game=owner, advice=advice
        )
    )
