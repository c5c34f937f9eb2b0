"""`read` and `score`: the one way from inputs to a result."""

import os
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from scorecam import games
from scorecam.api import entries, exhibits
from scorecam.api import players as seating
from scorecam.api.sources import Input, Source, Sources, as_inputs, text_file
from scorecam.games.game import Game, Player, Sheet
from scorecam.games.options import Options, Rule, choose
from scorecam.results import FORMAT, Result, Status


def read(source: Source, *, game: str | None = None, rules: Iterable[str] = ()) -> Result:
    """What a photo or a typed state shows. `Result.state` is its text form.

    Like `score`, but what only a score needs, such as a Scrapyard, is not asked for.
    """
    return _judge(as_inputs([source]), game, _texts(rules), Options(), scoring=False)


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
    options = Options(called=" ".join(_texts(called)), symbols=_symbols_text(symbols))
    return _judge(as_inputs(sources), game, _texts(rules), options, _texts(fixes), _texts(players))


def _symbols_text(path: str | os.PathLike[str] | None) -> str:
    return "" if path is None else text_file(path, "--symbols")


def _texts(given: Iterable[str]) -> list[str]:
    return [given] if isinstance(given, str) else [str(text) for text in given]


def _judge(
    inputs: list[Input],
    game_name: str | None,
    rules: list[str],
    options: Options,
    fixes: Iterable[str] = (),
    players: list[str] | None = None,
    *,
    scoring: bool = True,
) -> Result:
    game = None if game_name is None else games.named(game_name)
    found = [exhibit for given in inputs for exhibit in exhibits.examine(given, game)]
    game = game or exhibits.commonest_game(found)
    options = replace(options, chosen=_chosen(rules, game))
    names = seating.names_for(found, players or [])
    if game:
        found = [exhibits.of_game(exhibit, game) for exhibit in found]
        keys = map(seating.name_key, names)
        found = exhibits.resolved(list(zip(keys, found, strict=True)), game, options)
    table = seating.seats(list(zip(names, found, strict=True)), game)
    for fix in fixes:
        seating.apply_fix(fix, table, game)
    sheets = [Sheet()] * len(table)
    if game:
        sheets = game.score([_player(seat) for seat in table], options)
    results = entries.ranked(
        [
            entries.entry(
                seat,
                sheet if scoring else replace(sheet, obstacles=()),
                game,
                with_name=any(e.number or e.name for e in seat.exhibits),
            )
            for seat, sheet in zip(table, sheets, strict=True)
        ]
    )
    status = max((entry.status for entry in results), key=list(Status).index)
    spelled = tuple(rule.spelled(value) for rule, value in options.chosen.items())
    return Result(FORMAT, game.name if game else None, spelled, status, results)


def _chosen(rules: list[str], game: Game[Any] | None) -> dict[Rule, str]:
    if game:
        return choose(rules, game.rules, game.name)
    return choose(rules, [rule for known in games.GAMES for rule in known.rules], "any game")


def _player(seat: seating.Seat) -> Player[Any]:
    absent = seat.ruling is not None and seat.ruling.kind == "absent"
    return Player(seat.name, None if absent else seat.state, final=seat.ruling is not None)
