"""How an event is ranked and seated, and what its organiser has decided about single players.

These are keys of the `scorecam.toml` in the event's own folder.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from scorecam.core.words import (
    is_a_name,
    joined,
    listed,
    name_key,
    not_allowed,
    say,
    split_at_commas,
    tidy,
)
from scorecam.pipeline import forms

RANKINGS = {
    "sum": say("the sum of all rounds"),
    "best-rounds": say("the sum of the best rounds"),
    "placement": say("points for the place at each table"),
}
TIEBREAKS = {
    "best-round": say("best round"),
    "wins": say("wins"),
    "last-round": say("last round"),
    "head-to-head": say("head to head"),
}
SEATINGS = {
    "none": say("not at all"),
    "standings": say("by the standings"),
    "mixed": say("so that players meet seldom"),
}
DECISIONS = {
    "late": (("player", "round"), ()),
    "withdrawn": (("player", "round"), ()),
    "byes": (("player", "round"), ("points",)),
    "adjustments": (("player", "points", "reason"), ("game",)),
}
"""For each kind of decision, its required keys and its optional ones."""

MOST_ROUNDS = 200
_MOST = 10**6
_RENAMED = '{Ana = "Anna"}'


@dataclass(frozen=True)
class Decision:
    """For a `late` player, `round` is their first; for a `withdrawn` one, the first they miss."""

    player: str
    round: str = ""
    points: int | None = None
    reason: str = ""
    game: str = ""


@dataclass(frozen=True)
class Regulations:
    """`rounds` is how many are planned, or their names in order.

    `renamed` maps a player's old name, which a printed name tag may still show, to the new one.
    """

    rounds: int | tuple[str, ...] = 0
    ranking: str = "sum"
    best_rounds: int = 0
    points: tuple[int, ...] = ()
    tiebreaks: tuple[str, ...] = ()
    combined: bool = False
    seating: str = "none"
    table_size: int = 4
    late: tuple[Decision, ...] = ()
    withdrawn: tuple[Decision, ...] = ()
    byes: tuple[Decision, ...] = ()
    adjustments: tuple[Decision, ...] = ()
    renamed: Mapping[str, str] = field(default_factory=dict)

    @property
    def round_names(self) -> tuple[str, ...]:
        return () if isinstance(self.rounds, int) else self.rounds

    @property
    def counts_places(self) -> bool:
        """Whether it matters to the ranking who sat with whom."""
        return self.ranking == "placement" or bool({"wins", "head-to-head"} & {*self.tiebreaks})

    def name_now(self, name: str) -> str:
        renamed = (now for was, now in self.renamed.items() if name_key(was) == name_key(name))
        return next(renamed, name)

    @property
    def values(self) -> dict[str, Any]:
        """The regulations as keys and values of `scorecam.toml`."""
        found = asdict(self)
        for key in DECISIONS:
            found[key] = [{k: v for k, v in d.items() if v not in ("", None)} for d in found[key]]
        return {key: list(v) if isinstance(v, tuple) else v for key, v in found.items()}

    @property
    def words(self) -> str:
        """A sentence for players that says how the standings are ranked."""
        parts: list[str] = [say("Ranked by {ranking}", ranking=RANKINGS[self.ranking])]
        if self.ranking == "best-rounds":
            parts.append(say("{count} of them count", count=self.best_rounds))
        if self.ranking == "placement" or self.combined:
            parts.append(say("the places are worth {points}", points=listed(self.points)))
        if self.tiebreaks:
            order = joined(", ", (TIEBREAKS[name] for name in self.tiebreaks))
            parts.append(say("ties go by {order}", order=order))
        return joined("; ", parts)


KEYS = tuple(vars(Regulations()))


def parse(values: Mapping[str, Any]) -> Regulations:
    """Raises `ValueError`, which names the key and what it takes."""
    found = Regulations(**{key: _value(key, value) for key, value in values.items()})
    by_best, by_place = found.ranking == "best-rounds", found.ranking == "placement"
    points = "points = [5, 3, 2, 1]"
    for setting, wanted, is_lacking in [
        ('ranking = "best-rounds"', "best_rounds = 4", by_best and not found.best_rounds),
        ('ranking = "placement"', points, by_place and not found.points),
        ("combined = true", points, found.combined and not found.points),
        ("best_rounds", 'ranking = "best-rounds"', found.best_rounds and not by_best),
    ]:
        if is_lacking:
            message = say("{setting} needs a line such as {wanted}", setting=setting, wanted=wanted)
            raise ValueError(message)
    return found


def _value(key: str, value: Any) -> Any:
    match key:
        case "rounds":
            return _rounds(value)
        case "renamed":
            return _renamed(value)
        case "ranking":
            return _one_of(key, value, RANKINGS)
        case "seating":
            return _one_of(key, value, SEATINGS)
        case "tiebreaks":
            return tuple(dict.fromkeys(_one_of(key, name, TIEBREAKS) for name in _several(value)))
        case "best_rounds" | "table_size":
            return _number(key, value, least=1 if key == "best_rounds" else 2)
        case "points":
            return tuple(_number(key, points, least=0) for points in _several(value))
        case "combined" if not isinstance(value, bool):
            raise ValueError(say("{key} takes true or false", key=key))
        case "combined":
            return value
    return tuple(_decision(key, given) for given in _several(value))


def _rounds(value: Any) -> int | tuple[str, ...]:
    if isinstance(value, int | float) or (isinstance(value, str) and value.strip().isdecimal()):
        return _number("rounds", value, least=0, most=MOST_ROUNDS)
    given = list(_several(value))
    found = tuple(tidy(str(name)) for name in given if isinstance(name, str | int))
    are_distinct = len(set(map(name_key, found))) == len(given) <= MOST_ROUNDS
    if not (are_distinct and all(map(is_a_name, found))):
        raise _wrong("rounds", say("a number, or different names in their order"), value)
    return found or 0


def _renamed(value: Any) -> dict[str, str]:
    if not isinstance(value, dict) or not all(isinstance(now, str) for now in value.values()):
        raise _wrong("renamed", say("old and new names, as in {example}", example=_RENAMED), value)
    return {tidy(was): tidy(now) for was, now in value.items()}


def _several(value: Any) -> Iterable[Any]:
    if isinstance(value, str):
        return split_at_commas(value)
    return value if isinstance(value, list | tuple) else [value]


def _wrong(key: str, allowed: str, value: Any) -> ValueError:
    return ValueError(not_allowed(key, allowed, value))


def _one_of(key: str, value: Any, allowed: Collection[str]) -> str:
    if (name := "-".join(str(value).casefold().replace("_", " ").split())) not in allowed:
        raise _wrong(key, listed(allowed, "or"), value)
    return name


def _number(key: str, value: Any, least: int = -_MOST, most: int = _MOST) -> int:
    text = str(value).strip()
    if not (text.removeprefix("-").removeprefix("+").isdecimal() and least <= int(text) <= most):
        raise _wrong(
            key, say("whole numbers from {least} to {most}", least=least, most=most), value
        )
    return int(text)


def _decision(key: str, given: Any) -> Decision:
    needed, optional = DECISIONS[key]
    if not isinstance(given, dict) or not {*needed} <= given.keys() <= {*needed, *optional}:
        allowed = say("entries with {keys}", keys=listed(needed))
        if optional:
            allowed = say("{allowed}, and perhaps {key}", allowed=allowed, key=listed(optional))
        raise _wrong(key, allowed, given)
    texts = {name: tidy(str(value)) for name, value in given.items() if name != "points"}
    if blank := [name for name, text in texts.items() if not text]:
        raise _wrong(f"{key}.{blank[0]}", say("some text"), "")
    if "game" in texts:
        texts["game"] = forms.key(texts["game"])
    points = _number(f"{key}.points", given["points"]) if "points" in given else None
    return Decision(**texts, points=points)
