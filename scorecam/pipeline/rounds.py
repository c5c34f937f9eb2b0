"""From a round's inputs to its result. `score`, `batch` and `serve` all come this way."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from scorecam import games
from scorecam.games.game import Game, Sheet
from scorecam.games.options import Options, Rule, choose
from scorecam.games.words import name_key
from scorecam.pipeline import corrections, entries, parsing, players, resolving, standings
from scorecam.pipeline.parsing import ParsedInput
from scorecam.results import FORMAT, Result, Status


@dataclass(frozen=True)
class Request:
    """All that is said about a round besides its inputs. Unless `scoring`, it is only read."""

    game: Game[Any] | None = None
    rules: Sequence[str] = ()
    options: Options = field(default_factory=Options)
    fixes: Sequence[str] = ()
    claimed: int | Mapping[str, int] | None = None
    scoring: bool = True


def score_round(found: Sequence[ParsedInput], request: Request) -> Result:
    game = request.game or parsing.commonest_game(found)
    options = replace(request.options, chosen=chosen_rules(request.rules, game))
    table = _seated(found, game, options)
    if game and request.scoring:
        game.check_options(options)
    for fix in request.fixes:
        corrections.apply_fix(fix, table, game, options)
    if request.claimed is not None:
        corrections.note_claims(request.claimed, table, game, options)
    sheets = (
        game.score([seat.player for seat in table], options) if game else [Sheet()] * len(table)
    )
    if not request.scoring:
        sheets = [replace(sheet, obstacles=()) for sheet in sheets]
    unranked = [entries.entry(seat, sheet, game) for seat, sheet in zip(table, sheets, strict=True)]
    ranking = standings.standings(unranked, sheets, game)
    return Result(
        format=FORMAT,
        game=game.name if game else None,
        rules=tuple(rule.spelled(value) for rule, value in options.chosen.items()),
        status=Status.worst(entry.status for entry in unranked),
        entries=standings.with_ranks(unranked, ranking),
        standings=tuple(ranking),
    )


def _seated(
    found: Sequence[ParsedInput], game: Game[Any] | None, options: Options
) -> list[players.Seat]:
    in_turns = game is not None and game.in_turns
    names = players.names_for(found, () if in_turns else options.players)
    if game:
        found = [parsing.of_game(parsed, game) for parsed in found]
        found = resolving.resolved(found, list(map(name_key, names)), game, options)
    named = list(zip(names, found, strict=True))
    table = players.turns(named) if in_turns else players.seats(named)
    if game:
        for seat in table:
            seat.settle(game)
    return table


def chosen_rules(rules: Sequence[str], game: Game[Any] | None) -> dict[Rule, str]:
    if game:
        return choose(rules, game.rules, game.name)
    return choose(rules, [rule for known in games.GAMES for rule in known.rules], "any game")
