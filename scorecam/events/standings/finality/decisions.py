"""Finds the organiser's decisions that the scores contradict, such as a bye beside a score."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from scorecam.core.words import listed, say
from scorecam.events.model import Name
from scorecam.events.names import round_title
from scorecam.events.plan.decisions import unclear
from scorecam.events.plan.model import OpenItem, Plan
from scorecam.events.standings.scoring import Score


def contradicted_decisions(plan: Plan, scores: Sequence[Score]) -> Iterator[OpenItem]:
    games, rounds = defaultdict(set), defaultdict(set)
    for score in (score for score in scores if score.has_played):
        games[Name(score.name)].add(score.game or "")
        rounds[Name(score.name)].add(Name(score.round))
    for round_ in plan.rounds:
        title = round_title(round_.name.text)
        for player in sorted(round_.away, key=lambda player: player.natural):
            kind = "byes" if player in round_.byes else "late or withdrawn"
            if round_.name in rounds[player] and player in round_.byes:
                fault = say(
                    "{name} has both a bye and a score in {round}", name=player, round=title
                )
            elif round_.name in rounds[player]:
                fault = say(
                    "{name} has a score in {round}, but had withdrawn or not entered yet",
                    name=player,
                    round=title,
                )
            elif round_.byes.get(player, 0) is None and games[player].isdisjoint(round_.expected):
                fault = say(
                    "{name} has no other score of this game; say what the bye in {round} is worth",
                    name=player,
                    round=title,
                )
            else:
                continue
            yield unclear(kind, player.text, fault)
    for change in plan.adjustments:
        name, own = change.player, sorted(games[Name(change.player)])
        if not change.game and len(own) > 1:
            fault = say(
                "say which game of {name} is meant: {games}", name=name, games=listed(own, "or")
            )
            yield unclear("adjustments", name, fault)
        elif not (change.game in own if change.game else own):
            yield unclear("adjustments", name, say("{name} has no score to adjust yet", name=name))
