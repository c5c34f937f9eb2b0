"""The variants and readings that a round is scored under."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from scorecam.results import UsageError


@dataclass(frozen=True)
class Rule:
    """A `--rule`. The first value is the default; a variant is a switch between off and on."""

    name: str
    values: tuple[str, ...] = ("off", "on")

    @property
    def is_switch(self) -> bool:
        return self.values == ("off", "on")

    def spelled(self, value: str) -> str:
        return self.name if self.is_switch and value == "on" else f"{self.name}={value}"

    def __str__(self) -> str:
        return self.name if self.is_switch else f"{self.name}={'|'.join(self.values)}"


@dataclass(frozen=True)
class Options:
    """`called`, `symbols` and `played` are as the user typed them; the game reads them."""

    chosen: Mapping[Rule, str] = field(default_factory=dict)
    called: str = ""
    symbols: str = ""
    played: str = ""
    last: bool = False
    players: tuple[str, ...] = ()

    def value(self, rule: Rule) -> str:
        return self.chosen.get(rule, rule.values[0])

    def on(self, rule: Rule) -> bool:
        return self.value(rule) == "on"

    def but(self, rule: Rule, value: str) -> "Options":
        return replace(self, chosen={**self.chosen, rule: value})


def choose(typed: Iterable[str], allowed: Sequence[Rule], owner: str) -> dict[Rule, str]:
    """The rules among `allowed` that `NAME` or `NAME=VALUE` texts select."""
    by_name = {rule.name: rule for rule in allowed}
    chosen: dict[Rule, str] = {}
    for text in typed:
        name, _, value = (part.strip() for part in text.casefold().replace("_", "-").partition("="))
        if name not in by_name:
            listed = ", ".join(map(str, allowed))
            raise UsageError(f"{text!r} is not a rule of {owner}; the rules are {listed}")
        rule, value = by_name[name], value or "on"
        if value not in rule.values:
            listed = " or ".join(f"{name}={value}" for value in rule.values)
            raise UsageError(f"{text!r} is not a rule of {owner}; write {listed}")
        if chosen.setdefault(rule, value) != value:
            raise UsageError(f"the rule {name} is given as both {chosen[rule]} and {value}")
    return chosen
