"""Matches each of the organiser's decisions to a player and a round, or reports why not."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from scorecam.core.words import either, joined, quoted, say
from scorecam.events.model import Name
from scorecam.events.names import round_title
from scorecam.events.plan import order, settings
from scorecam.events.plan.model import OpenItem
from scorecam.events.plan.regulations import DECISIONS, Decision, Regulations

UNCLEAR = "unclear-decision"


def unclear(kind: str, player: str, fault: str) -> OpenItem:
    return OpenItem(UNCLEAR, player, either(joined(": ", [settings.FILE, kind, fault]), fault))


@dataclass
class BoundDecisions:
    """The decisions, with rounds given by their positions, from 0.

    `entered` has each late player's first round, and `left` the first round that a withdrawn player
    misses. `unplaced` has an open item for each decision that fits nobody or no round.
    """

    entered: dict[Name, int] = field(default_factory=dict)
    left: dict[Name, int] = field(default_factory=dict)
    byes: dict[int, dict[Name, int | None]] = field(default_factory=lambda: defaultdict(dict))
    adjustments: list[Decision] = field(default_factory=list)
    remarks: dict[Name, list[str]] = field(default_factory=lambda: defaultdict(list))
    unplaced: list[OpenItem] = field(default_factory=list)

    def away(self, position: int) -> frozenset[Name]:
        return frozenset([*self._not_entered(position), *self.byes[position]])

    def _not_entered(self, position: int) -> list[Name]:
        return [
            *(player for player, first in self.entered.items() if position < first),
            *(player for player, first in self.left.items() if position >= first),
        ]

    def add(self, kind: str, decision: Decision, position: int, round_: Name) -> str | None:
        """Returns a message if it contradicts an earlier decision. Add late entries first."""
        player, title = Name(decision.player), round_title(round_.text)
        if kind == "byes":
            is_a_clash = self.byes[position].setdefault(player, decision.points) != decision.points
            is_a_clash |= player in self._not_entered(position)
            remark = say("a bye in {round}", round=title)
        elif kind == "late":
            is_a_clash = self.entered.setdefault(player, position) != position
            remark = say("entered in {round}", round=title)
        else:
            is_a_clash = self.left.setdefault(player, position) != position
            is_a_clash |= position < self.entered.get(player, 0)
            remark = say("withdrew before {round}", round=title)
        self.remarks[player].append(remark)
        if is_a_clash:
            return say("this contradicts another decision about {name}", name=player)
        return None


def bound(
    rules: Regulations, players: Collection[Name], rounds: Sequence[Name], planned: int
) -> BoundDecisions:
    """The first `planned` of the `rounds` have begun or are sure to come; the others may not."""
    found = BoundDecisions()
    for kind in DECISIONS:
        given = getattr(rules, kind)
        # Two equal adjustments both count, but a bye that is given twice counts once.
        for decision in given if kind == "adjustments" else dict.fromkeys(given):
            if Name(decision.player) not in players:
                fault: str | None = say("there is no player {name}", name=decision.player)
            elif kind == "adjustments":
                fault = None
                found.adjustments.append(decision)
            else:
                fault = _in_its_round(found, kind, decision, rounds, planned)
            if fault:
                found.unplaced.append(unclear(kind, decision.player, fault))
    return found


def _in_its_round(
    found: BoundDecisions, kind: str, decision: Decision, rounds: Sequence[Name], planned: int
) -> str | None:
    """Adds the decision, and returns why it stays open, if so: its round may not have begun."""
    wanted = Name(decision.round)
    if round_ := order.matching(wanted, rounds[:planned]) or order.matching(wanted, rounds):
        position = rounds.index(round_)
    elif order.is_beyond(wanted, rounds):
        position, round_ = len(rounds), wanted
    else:
        return say("there is no round {name}", name=quoted(decision.round))
    clash = found.add(kind, decision, position, round_)
    if position < planned:
        return clash
    return say(
        "the decision about {name} is for {round}, which has not begun",
        name=decision.player,
        round=round_title(round_.text),
    )
