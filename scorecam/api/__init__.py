"""`read` and `score`: the one way from inputs to a result."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from scorecam import games
from scorecam.api import entries, exhibits
from scorecam.api import players as seating
from scorecam.api.sources import Input, Source, Sources, as_inputs, text_file
from scorecam.games.game import Game, Sheet
from scorecam.games.options import Options, Rule, choose
from scorecam.results import FORMAT, Result, Status


def read(source: Source, *, game: str | None = None, rules: Iterable[str] = ()) -> Result:
    """What a photo or a typed state shows. `Result.state` is its text form.

    Like `score`, but what only a score needs, such as a Scrapyard, is not asked for.
    """
    table = _seated(as_inputs([source]), game, _texts(rules), Options(), players=[])
    return _result(table, [replace(sheet, obstacles=()) for sheet in table.sheets()])


def score(
    sources: Sources,
    *,
    game: str | None = None,
    rules: Iterable[str] = (),
    fixes: Iterable[str] = (),
    players: Iterable[str] = (),
    called: Iterable[str] = (),
    symbols: str | os.PathLike[str] | None = None,
) -> Result:
    """Scores one round at one table. Safe to call from several threads at once.

    Args:
        sources: One source, several, `(name, source)` pairs, or a mapping from names to sources.
            A source is a path, a file's bytes, an RGB array, or several lines in the text form.
            Sources with one name are one player's.
        game: The game, which is otherwise recognised.
        rules: Variants and readings, such as `"sun-rays"` or `"ray=row"`.
        fixes: Corrections, such as `"B2=568"` or `"anna:B2=568"`.
        players: Names for the boards, in order, where one photo shows several.
        called: Take it Easy's tiles in the order they were called.
        symbols: A file that says which of Take it Easy's tiles are suns, and which moons.

    Returns:
        An entry for each player. An input that cannot be scored gets a refused entry.

    Raises:
        UsageError: For an unknown game or rule, or a correction that fits no cell.
    """
    symbols_text = "" if symbols is None else text_file(symbols, "--symbols")
    options = Options(called="\n".join(_texts(called)), symbols=symbols_text)
    table = _seated(as_inputs(sources), game, _texts(rules), options, _texts(players))
    if table.game:
        table.game.check_options(table.options)
    for fix in _texts(fixes):
        seating.apply_fix(fix, table.seats, table.game)
    return _result(table, table.sheets())


def _texts(given: Iterable[str]) -> list[str]:
    return [given] if isinstance(given, str) else [str(text) for text in given]


@dataclass(frozen=True)
class _Table:
    """`game` is None if no input showed one."""

    game: Game[Any] | None
    options: Options
    seats: list[seating.Seat]

    def sheets(self) -> list[Sheet]:
        if self.game is None:
            return [Sheet()] * len(self.seats)
        return self.game.score([seat.player for seat in self.seats], self.options)


def _seated(
    inputs: list[Input],
    game_name: str | None,
    rules: list[str],
    options: Options,
    players: list[str],
) -> _Table:
    game = None if game_name is None else games.named(game_name)
    found = [exhibit for given in inputs for exhibit in exhibits.examine(given, game)]
    game = game or exhibits.commonest_game(found)
    options = replace(options, chosen=_chosen(rules, game))
    names = seating.names_for(found, players)
    if game:
        found = [exhibits.of_game(exhibit, game) for exhibit in found]
        keys = map(seating.name_key, names)
        found = exhibits.resolved(list(zip(keys, found, strict=True)), game, options)
    return _Table(game, options, seating.seats(list(zip(names, found, strict=True)), game))


def _result(table: _Table, sheets: list[Sheet]) -> Result:
    scored = zip(table.seats, sheets, strict=True)
    ranked = entries.ranked([entries.entry(seat, sheet, table.game) for seat, sheet in scored])
    status = max((entry.status for entry in ranked), key=list(Status).index)
    rules = tuple(rule.spelled(value) for rule, value in table.options.chosen.items())
    return Result(FORMAT, table.game.name if table.game else None, rules, status, ranked)


def _chosen(rules: list[str], game: Game[Any] | None) -> dict[Rule, str]:
    if game:
        return choose(rules, game.rules, game.name)
    return choose(rules, [rule for known in games.GAMES for rule in known.rules], "any game")
