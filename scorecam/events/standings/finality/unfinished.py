"""Finds games that are not over, since turns or deals are still to come."""

from collections import Counter
from collections.abc import Iterator, Sequence

from scorecam import registry
from scorecam.core.words import counted, either, listed, say
from scorecam.events.model import Name
from scorecam.events.plan import settings
from scorecam.events.plan.model import OpenItem, Plan
from scorecam.events.standings.finality.tables import ScoresByTable
from scorecam.events.standings.lineups import Lineup
from scorecam.events.standings.scoring import Score

NOT_OVER, NO_ORDER = "not-over", "no-order"


def unfinished_turns(plan: Plan, lineup: Lineup, scores: Sequence[Score]) -> Iterator[OpenItem]:
    game, options = lineup.request.game, lineup.request.options
    if game and not (game.is_over(options) or any(score.ends_game for score in scores)):
        reason = either(
            say(
                "the game is not over; if it was broken off, put `over = true` into {file}",
                file=_settings_file(plan, lineup.round, lineup.table),
            ),
            say("the game is not over yet"),
        )
        yield OpenItem(NOT_OVER, game.title, reason, lineup.round, lineup.table, game.name)


def unfinished_deals(
    plan: Plan, tables: ScoresByTable, any_order: bool = False
) -> Iterator[OpenItem]:
    """In a game of several deals, finds players' last tables that have not played all of them.

    Every table plays as many deals as the largest, since sums compare only over equally many. With
    `any_order`, every table is treated as its players' last.
    """
    dealt: Counter[tuple[str, Name]] = Counter()
    largest: Counter[tuple[Name, str]] = Counter()
    for (round_, _, name), players in tables.items():
        dealt.update({(name, p): max(s.deals for s in own) for p, own in players.items()})
        largest[round_, name] = max(largest[round_, name], len(players))
    dealt.update((game, p) for one in plan.rounds for game in one.expected for p in one.byes)
    later: set[tuple[str, Name]] = set()
    for key in sorted(tables, key=lambda key: -plan.position(key[0])):
        (round_, table, name), game = key, registry.find(key[2])
        seats = {(name, player) for player in tables[key]}
        is_their_last, later = any_order or later.isdisjoint(seats), later | seats
        given = (plan.find(round_) or plan.unsorted).settings_at(table).given
        if not (game and is_their_last) or plan.regulations.rounds or given.get("over"):
            continue
        played, whole = max(dealt[seat] for seat in seats), game.deals(largest[round_, name])
        if left := -played % whole:
            lack = counted(
                "{count} deal of {whole} is still to come",
                "{count} deals of {whole} are still to come",
                left,
                whole=whole,
            )
            advice = say(
                "{lack}; if the game ended early, put `over = true` into {file}",
                lack=lack,
                file=_settings_file(plan, round_, table),
            )
            yield OpenItem(NOT_OVER, game.title, either(advice, lack), round_, table, name)


def _settings_file(plan: Plan, name: Name, table: Name) -> str:
    """The path of this table's own settings, since other tables' games may not be over."""
    round_ = plan.find(name)
    return f"{round_.folder_for(table)}/{settings.FILE}" if round_ else settings.FILE


def no_order(plan: Plan) -> OpenItem:
    """The open item that asks for the order of the rounds."""
    rounds = [round_.name.text for round_ in plan.rounds]
    lack = say(
        "the order of the rounds matters, and the names {rounds} do not show it",
        rounds=listed(rounds),
    )
    line = "rounds = [{}]".format(", ".join(f'"{name}"' for name in rounds))
    advice = say(
        "{lack}; put {line} into {file}, in the right order",
        lack=lack,
        line=line,
        file=settings.FILE,
    )
    return OpenItem(NO_ORDER, say("Rounds"), either(advice, lack))
