"""The library's four functions: `read`, `score`, `hint` and `pad`."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace

from scorecam import display, registry
from scorecam.core.options import Options
from scorecam.core.results import Hint, Result, UsageError
from scorecam.core.words import say
from scorecam.pads.claims import ClaimedScores
from scorecam.pads.results import Pad
from scorecam.pipeline import hinting, python_values
from scorecam.pipeline.hinting import Held
from scorecam.pipeline.inputs import Source, Sources, as_inputs, text_file
from scorecam.pipeline.python_values import Fixes, Rows
from scorecam.pipeline.rounds import Request, parse_sources, score_sources


def read(
    source: Source,
    *,
    game: str | None = None,
    rules: Iterable[str] = (),
    edition: str | None = None,
) -> Result:
    """Reads the pieces in a photo or a typed state. `Result.state` has them as text.

    The arguments are those of `score`. Unlike `score`, it does not report missing things that
    only the total needs, such as a Nexus's Scrapyard.
    """
    named = None if game is None else registry.named(game)
    return _scored([source], Request(named, _texts(rules), scoring=False), edition)


def score(
    sources: Sources,
    *,
    game: str | None = None,
    rules: Iterable[str] = (),
    fixes: Fixes = (),
    players: Iterable[str] = (),
    claimed: int | Mapping[str, int] | None = None,
    called: Iterable[str] = (),
    symbols: str | os.PathLike[str] | None = None,
    played: Iterable[str] = (),
    last: bool = False,
    edition: str | None = None,
    pad: "Source | Rows | None" = None,
    claimed_total: int | Mapping[str, int] | None = None,
    best: bool = False,
    settings: Mapping[str, str | bool] | None = None,
) -> Result:
    """Scores one round at one table. Safe to call from several threads at once.

    Args:
        sources: One source, several, `(name, source)` pairs, or a mapping from names to sources.
            A source is a path, a file's bytes, an open file, a PIL image, an RGB array of shape
            (height, width, 3), or a string of several lines in the text form. Sources with the
            same name belong to one player. For a game of turns, give the table with its starter,
            if it has one, and then after each turn. Give the word `"pass"` for a pass.
        game: The game's name, such as `"iota"`. By default the game is recognised.
        rules: Rule variants, such as `"sun-rays"` or `"ray=row"`.
        fixes: Corrections, such as `{"B2": 568}` or `{"anna": {"B2": 568}}`, or as strings such
            as `"B2=568"` and `"anna:B2=568"`.
        players: Names for the boards in one photo, or the order of play.
        claimed: A score to check, or a mapping from names to such scores.
        called: Take it Easy's tiles in the order they were called.
        symbols: A file that says which of Take it Easy's tiles are suns, and which moons.
        played: The pieces just played, to score that turn from a single source.
        last: Whether the last turn given ended the game, if counting the pieces cannot tell.
        edition: The name of an edition that `scorecam teach` has learnt.
        pad: A score pad, as a source or a list of rows. Its numbers are checked as claimed scores.
        claimed_total: A mapping from players to the sums that they claim in a game of turns.
        best: Whether to add to each entry the best board or turn possible with the same pieces.
        settings: A game's own settings by their names, such as `{"over": True}`.

    Returns:
        A result with an entry for each player, or for each turn. An input that cannot be scored
        raises nothing: its entry has the status `refused`, and `problems` says why.

    Raises:
        UsageError: For an unknown game, rule or edition, or a correction that fits no cell.
    """
    given: dict[str, str | bool] = {
        "called": "\n".join(_texts(called)),
        "symbols": "" if symbols is None else text_file(symbols, "--symbols").string,
        "played": " ".join(_texts(played)),
        "last": last,
        **(settings or {}),
    }
    options = Options(given=given, players=tuple(_texts(players)))
    named = None if game is None else registry.named(game)
    on_the_pad = None if pad is None else _claims_on(pad, options)
    request = Request(
        named, _texts(rules), options, python_values.corrections(fixes), claimed, pad=on_the_pad
    )
    return _scored(sources, replace(request, claimed_total=claimed_total, best=best), edition)


def hint(
    source: Source,
    *,
    hand: "Held | None" = None,
    tile: str | int | None = None,
    game: str | None = None,
    rules: Iterable[str] = (),
    fixes: Fixes = (),
    last: bool = False,
    edition: str | None = None,
) -> Hint:
    """Finds the best moves on a table of turns or an unfinished board.

    Safe to call from several threads. Arguments that are not listed are those of `score`.

    Args:
        source: A photo or a typed state.
        hand: The pieces held, such as `"Gt2,Ys3,W"` or a list of them, or else their photo.
        tile: Take it Easy's called tile, such as `"568"`.
        last: Whether nothing is left to draw, so that playing the whole hand ends the game.

    Returns:
        The moves, best first. An unusable input or an illegal table gives a refused hint.

    Raises:
        UsageError: For an impossible hand or tile, and for the same causes as in `score`.
    """
    held, named = hinting.holding(hand, tile), None if game is None else registry.named(game)
    request = Request(
        named, _texts(rules), Options(given={"last": last}), python_values.corrections(fixes)
    )
    inputs = as_inputs([source])
    found = parse_sources(inputs, named, edition)
    return display.for_the_caller(hinting.hint(found, held, request, edition), inputs)


def pad(
    source: "Source | Rows | Iterable[Source | Rows]",
    *,
    players: Iterable[str] = (),
    game: str | os.PathLike[str] | None = None,
    fixes: Fixes = (),
    sums: str | None = None,
    wins: str | None = None,
    columns: str | None = None,
) -> Pad:
    """Reads a score pad, adds it up, and checks its sums. Safe to call from several threads.

    Args:
        source: A photo of a handwritten pad or a CSV file, in any form that `score` takes, or a
            list of rows such as `[["anna", "ben"], [12, 7], [30, None]]`, where None is an empty
            box. A list of several such sources gives the sheets of one play.
        players: The players' names, in the order of their columns.
        game: A game's name, a form's TOML file, or `"none"` for a plain pad. It gives the rules,
            and who wins. Without it, dice and golf score sheets are recognised.
        fixes: Corrections, such as `{"B2": 17}` or `"B2=17"`. For the second sheet, write
            `{2: {"B2": 17}}` or `"2:B2=17"`.
        sums: Which rows are sums, if the numbers cannot tell: `"last"`, `"none"` or `"running"`.
        wins: `"highest"` or `"lowest"`. Without this or a game, nobody has a rank.
        columns: What a sheet's columns are: `"players"`, `"rounds"`, or one player's `"games"`.

    Raises:
        UsageError: For an unknown game, a faulty form, or names or corrections that do not fit.
    """
    from scorecam.pipeline import pads  # slow to import

    request = pads.request(_texts(players), game, sums, wins, columns)
    inputs = python_values.sheets(source)
    return display.for_the_caller(
        pads.read(inputs, request, python_values.corrections(fixes)), inputs
    )


def _texts(given: Iterable[str]) -> list[str]:
    return [given] if isinstance(given, str) else [str(text) for text in given]


def _scored(sources: Sources, request: Request, edition: str | None) -> Result:
    inputs = as_inputs(sources)
    return display.for_the_caller(score_sources(inputs, request, edition), inputs)


def _claims_on(pad: "Source | Rows", options: Options) -> ClaimedScores:
    from scorecam.pipeline import pads

    sheet, *others = python_values.sheets(pad)
    if others:
        raise UsageError(say("a pad that is checked against boards is one sheet"))
    return pads.claimed_scores(sheet, options)
