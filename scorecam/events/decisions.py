"""Finds the organiser's decisions that fit nothing, and would otherwise be lost in silence."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from scorecam.events import settings
from scorecam.events.model import Event, Name
from scorecam.events.regulations import DECISIONS, Decision
from scorecam.events.scoring import Score
from scorecam.results import Status
from scorecam.words import either, joined, listed, say

UNCLEAR = "unclear-decision"


def unclear(event: Event, scores: Sequence[Score]) -> Iterator[Score]:
    """Each is open, and of no game, so that nothing is final beside it."""
    own: dict[Name, list[Score]] = defaultdict(list, {player: [] for player in event.players})
    for score in (score for score in scores if score.player):
        own[Name(score.name)].append(score)
    rounds = {Name(score.round) for score in scores}
    for key in DECISIONS:
        for decision in getattr(event.settings.regulations, key):
            if fault := _fault(key, decision, own.get(Name(decision.player)), rounds):
                reason = either(joined(": ", [settings.FILE, key, fault]), fault)
                where = ("", "", None, decision.player, None, ())
                yield Score(*where, Status.CHECK, reasons=[reason], codes=[UNCLEAR])


def _fault(key: str, decision: Decision, own: Sequence[Score] | None, rounds: set[Name]) -> str:
    name, round_ = decision.player, Name(decision.round)
    if own is None:
        is_awaited = key == "late" and round_ not in rounds
        return "" if is_awaited else say("there is no player {name}", name=name)
    games = sorted({score.game for score in own if score.game and score.counted})
    if key == "byes" and any(s.counted and Name(s.round) == round_ for s in own):
        return say("{name} has both a bye and a score in round {round}", name=name, round=round_)
    if key == "byes" and round_ in rounds and not any(score.game for score in own):
        return say("{name} has a bye, but no score yet", name=name)
    if key == "adjustments" and not decision.game and len(games) > 1:
        return say(
            "say which game of {name} is meant: {games}", name=name, games=listed(games, "or")
        )
    if key == "adjustments" and not (decision.game in games if decision.game else games):
        return say("{name} has no score to adjust yet", name=name)
    return ""
