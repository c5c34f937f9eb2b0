"""`read`, `score`, `hint` and `pad`."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace

from scorecam import registry
from scorecam.core.options import Options
from scorecam.core.results import Hint, Result
from scorecam.core.words import reworded
from scorecam.pads.results import Pad
from scorecam.pipeline import hinting, pads
from scorecam.pipeline.hinting import Held
from scorecam.pipeline.inputs import Source, Sources, as_inputs, text_file
from scorecam.pipeline.rounds import Request, parse_sources, score_sources


def read(
    source: Source,
    *,
    game: str | None = None,
    rules: Iterable[str] = (),
    edition: str | None = None,
) -> Result:
    """What a photo or a typed state shows. `Result.state` is its text form.

    Like `score`, but what only a score needs, such as a Scrapyard, is not asked for.
    """
    named = None if game is None else registry.named(game)
    return _scored([source], Request(named, _texts(rules), scoring=False), edition)


def score(
    sources: Sources,
    *,
    game: str | None = None,
    rules: Iterable[str] = (),
    fixes: Iterable[str] = (),
    players: Iterable[str] = (),
    claimed: int | Mapping[str, int] | None = None,
    called: Iterable[str] = (),
    symbols: str | os.PathLike[str] | None = None,
    played: Iterable[str] = (),
    last: bool = False,
    edition: str | None = None,
    pad: "Source | None" = None,
    claimed_total: int | Mapping[str, int] | None = None,
    best: bool = False,
) -> Result:
    """Scores one round at one table. Safe to call from several threads at once.

    Args:
        sources: One source, several, `(name, source)` pairs, or a mapping from names to sources.
            A source is a path, a file's bytes, an RGB array, or several lines in the text form.
            Sources with one name are one player's. IOTA's are the table at the start and after
            each turn, in order, and the word `"pass"`.
        game: The game, which is otherwise recognised.
        rules: Variants and readings, such as `"sun-rays"` or `"ray=row"`.
        fixes: Corrections, such as `"B2=568"` or `"anna:B2=568"`.
        players: Names for the boards in one photo, or IOTA's order of play.
        claimed: A score to check, or a mapping from names to such scores.
        called: Take it Easy's tiles in the order they were called.
        symbols: A file that says which of Take it Easy's tiles are suns, and which moons.
        played: The cards of the one IOTA turn to score, where there is a single source.
        last: Whether IOTA's final turn ended the game, where the cards' counts leave that open.
        edition: The name of an edition that `scorecam teach` has learnt.
        pad: A score pad, whose numbers are checked as claims.
        claimed_total: A mapping from IOTA's players to the sums that they claim.
        best: Whether each entry gets the best that its tiles or cards allowed.

    Returns:
        An entry for each player, or each turn. An input that cannot be scored gets a refused one.

    Raises:
        UsageError: For an unknown game, rule or edition, or a correction that fits no cell.
    """
    given: dict[str, str | bool] = {
        "called": "\n".join(_texts(called)),
        "symbols": "" if symbols is None else text_file(symbols, "--symbols").string,
        "played": " ".join(_texts(played)),
        "last": last,
    }
    options = Options(given=given, players=tuple(_texts(players)))
    named = None if game is None else registry.named(game)
    witness = None if pad is None else pads.witness(pad, options)
    request = Request(named, _texts(rules), options, _texts(fixes), claimed, pad=witness)
    return _scored(sources, replace(request, claimed_total=claimed_total, best=best), edition)


def hint(
    source: Source,
    *,
    hand: "Held | None" = None,
    tile: str | int | None = None,
    game: str | None = None,
    rules: Iterable[str] = (),
    fixes: Iterable[str] = (),
    last: bool = False,
    edition: str | None = None,
) -> Hint:
    """The best moves on one table or unfinished board. Safe to call from several threads.

    Args:
        source: A photo or a typed state, as for `score`. So are the other arguments, but for:
        hand: IOTA's cards, such as `"Gt2,Ys3,W"` or a list of them, or else their photo.
        tile: Take it Easy's called tile, such as `"568"`.
        last: Whether IOTA's pile is empty, so that playing the whole hand ends the game.

    Returns:
        The moves, best first. An unusable input or an illegal table gives a refused hint.

    Raises:
        UsageError: For a hand or tile that nobody can hold, and as for `score`.
    """
    held, named = hinting.holding(hand, tile), None if game is None else registry.named(game)
    request = Request(named, _texts(rules), Options(given={"last": last}), _texts(fixes))
    found = parse_sources([source], named, edition)
    return reworded(hinting.hint(found, held, request, edition), str)


def pad(
    source: "Source | Iterable[Source]",
    *,
    players: Iterable[str] = (),
    game: str | os.PathLike[str] | None = None,
    fixes: Iterable[str] = (),
    sums: str | None = None,
    wins: str | None = None,
    columns: str | None = None,
) -> Pad:
    """Reads a score pad, adds it up, and checks its sums. Safe to call from several threads.

    Args:
        source: A photo of a handwritten pad, or CSV, in any of the forms that `score` takes.
            Several are the sheets of one play.
        players: Their names, in the order of their columns.
        game: A game's name, a form's TOML file, or `"none"` for a plain pad. It gives the rules,
            and who wins. The dice forms and golf are otherwise recognised.
        fixes: Corrections, such as `"B2=17"`, or `"2:B2=17"` for the second sheet.
        sums: `"last"`, `"none"` or `"running"`, where the numbers leave open which are sums.
        wins: `"highest"` or `"lowest"`. Without this or a game, nobody has a rank.
        columns: What a sheet's columns are: `"players"`, `"rounds"`, or one player's `"games"`.

    Raises:
        UsageError: For an unknown game, a faulty form, or names or corrections that do not fit.
    """
    request = pads.request(_texts(players), game, sums, wins, columns)
    return reworded(pads.read(as_inputs(source), request, _texts(fixes)), str)


def _texts(given: Iterable[str]) -> list[str]:
    return [given] if isinstance(given, str) else [str(text) for text in given]


def _scored(sources: Sources, request: Request, edition: str | None) -> Result:
    """With plain strings, which any serialiser takes."""
    return reworded(score_sources(sources, request, edition), str)
