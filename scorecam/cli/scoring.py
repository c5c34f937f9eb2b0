"""`scorecam score` and `scorecam read`."""

import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from scorecam import registry
from scorecam.cli import flags, output, settings, targets
from scorecam.cli.flags import argument, option
from scorecam.cli.settings import SavedSetting, SettingFlags
from scorecam.core import files, text
from scorecam.core.game import Game, round_kind_of
from scorecam.core.options import Options
from scorecam.core.results import Result, Status
from scorecam.core.textform import ABOUT, PASS
from scorecam.core.words import joined, say, split_at_commas, term
from scorecam.pads.claims import ClaimedScores
from scorecam.pipeline.claim_flags import CLAIMED_TOTAL, parse_claims
from scorecam.pipeline.rounds import Request, score_sources

_Source = tuple[str | None, Path | str]

_Input = Annotated[Path, argument("INPUT", say("A photo or a typed state."))]
_Inputs = Annotated[list[str], argument("[NAME=]INPUT", say("Photos or typed states."))]
_Players = Annotated[
    str,
    option("--players", "A,B", say("Names for the boards in a photo, or the order of play.")),
]
_Claimed = Annotated[
    list[str] | None,
    option("--claimed", "[NAME=]POINTS", say("Check a score, and explain any gap.")),
]
_ClaimedTotal = Annotated[
    list[str] | None,
    option(CLAIMED_TOTAL, "NAME=POINTS", say("Check a player's sum over a game of turns.")),
]
_Pad = Annotated[
    Path | None, option("--pad", "PHOTO", say("Check the scores on this pad, a photo or CSV."))
]


@settings.with_flags
def score(
    inputs: _Inputs,
    game: flags.Game = None,
    as_json: flags.Json = False,
    rules: flags.Rules = None,
    fixes: flags.Fixes = None,
    overlay: flags.Overlay = None,
    report: flags.Report = None,
    players: _Players = "",
    claimed: _Claimed = None,
    claimed_total: _ClaimedTotal = None,
    best: flags.Best = False,
    edition: flags.Edition = None,
    pad: _Pad = None,
    **of_the_games: Any,
) -> None:
    sources, typed = [_named(given) for given in inputs], SettingFlags.of(of_the_games)
    paths = [*(Path(path) for _, path in sources), *filter(None, [pad])]
    in_use = [*paths, *typed.files(), *typed.saved.values()]
    if overlay:
        targets.check_picture(overlay, in_use)
    if report:
        targets.check_page(report, [*in_use, *filter(None, [overlay])])
    for setting, path in typed.saved.items():
        targets.check(path, settings.save_flag(setting), [*paths, *typed.files(but=[setting])])
    saved = [SavedSetting.open(setting, path) for setting, path in typed.saved.items()]
    options = Options(given=typed.given(), players=split_at_commas(players))
    claims, on_the_pad = parse_claims(claimed or []), _claims_on(pad, options) if pad else None
    request = Request(_game(game), rules or (), options, fixes or (), claims, pad=on_the_pad)
    sums = parse_claims(claimed_total or [], CLAIMED_TOTAL)
    request = replace(request, claimed_total=sums, best=best)
    is_dispute = bool(claimed or report) and not (pad or claimed_total)
    result = (is_dispute and _in_its_event(sources, request, edition)) or _alone(
        sources, request, edition
    )
    _print(result, as_json)
    if overlay:
        output.write_overlay(result, overlay)
    if report:
        output.write_report(result, report, on_the_pad.pad if on_the_pad else None)
    for one in saved:
        one.add(result, options.text(one.setting))
    raise typer.Exit(result.status.exit_status)


def _claims_on(pad: Path, options: Options) -> ClaimedScores:
    from scorecam.pipeline import pads

    return pads.claimed_scores(pad, options)


def _game(name: str | None) -> Game[Any] | None:
    return None if name is None else registry.named(name)


def _in_its_event(
    sources: Sequence[_Source], request: Request, edition: str | None
) -> Result | None:
    """If the one input belongs to an event, its result in that event. Otherwise None, also where
    the call has options that an event cannot apply.
    """
    from scorecam.events import disputes, workers

    (name, path), *others = sources
    says_more = (
        request.fixes or request.options != Options() or isinstance(request.claimed, Mapping)
    )
    if name or others or says_more or not isinstance(path, Path):
        return None
    given = {
        "game": request.game and request.game.name,
        "rules": tuple(request.rules),
        "edition": edition,
        "best": request.best,
    }
    overrides = {key: value for key, value in given.items() if value}
    pool = workers.Pool(workers.ALL_CORES, output.progress)
    claimed = request.claimed if isinstance(request.claimed, int) else None
    return disputes.result(path, claimed, overrides, pool)


def _alone(sources: Sequence[_Source], request: Request, edition: str | None) -> Result:
    from scorecam.events.folder import sidecars

    result = score_sources(
        [(name, path) if name else path for name, path in sources], request, edition
    )
    files = {str(path): path for _, path in sources if isinstance(path, Path)}

    for entry in result.entries:
        for file in (files[source] for source in dict.fromkeys(entry.sources) if source in files):
            if remark := sidecars.remark(file, entry.state, files.values()):
                output.complain(remark)
    return result


def _print(result: Result, as_json: bool) -> None:
    if as_json:
        print(result.to_json())
    else:
        from rich.console import Console

        from scorecam.report import terminal

        terminal.show(result, Console(highlight=False), round_kind_of(_game(result.game)))
    output.report_refusals(result)


def _named(given: str) -> _Source:
    """Splits `anna=photo.jpg` into a name and a file, unless a file really has that name."""
    name, equals, path = given.partition("=")
    if not equals or not path or os.path.lexists(given):
        name, path = "", given
    return name or None, PASS if path.lower() == PASS else Path(os.path.expanduser(path))  # noqa: PTH111


def read(
    source: _Input,
    game: flags.Game = None,
    rules: flags.Rules = None,
    edition: flags.Edition = None,
) -> None:
    result = score_sources([source], Request(_game(game), rules or (), scoring=False), edition)
    is_photo = any(piece.source is not None for entry in result.entries for piece in entry.pieces)
    needs_a_person = result.status is not Status.OK
    about = f"{ABOUT}{files.checksum(source)}\n" if is_photo and needs_a_person else ""
    sys.stdout.buffer.write((about + result.state).encode(errors="replace"))
    sys.stdout.flush()
    output.report_refusals(result)
    for entry in result.entries:
        text.warn_of_guess(source, entry.notes)
        if entry.status is Status.CHECK:
            doubts = [say("{cell} is in doubt", cell=term(doubt.cell)) for doubt in entry.doubts]
            reasons = [*(problem.message for problem in entry.problems), *doubts]
            output.complain(
                say(
                    "{name}: please check: {reasons}",
                    name=entry.name,
                    reasons=joined("; ", reasons),
                )
            )
    raise typer.Exit(result.status.exit_status)
