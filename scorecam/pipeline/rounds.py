"""Scores a round's inputs. `score`, `batch` and `serve` all use this module."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from scorecam import registry
from scorecam.core.game import Game, Sheet
from scorecam.core.options import Options, Rule, choose
from scorecam.core.results import FORMAT, Entry, Result, Status, UsageError
from scorecam.core.words import name_key, say
from scorecam.pads.claims import ClaimedScores, ComputedScore
from scorecam.pipeline import (
    advising,
    claims,
    copies,
    corrections,
    entrants,
    entries,
    limits,
    parsing,
    resolving,
    retakes,
    round_kinds,
    standings,
)
from scorecam.pipeline.entrants import Entrant
from scorecam.pipeline.inputs import Sources, as_inputs
from scorecam.pipeline.parsing import ParsedInput, parse_input
from scorecam.pipeline.sheets import checked_sheets


@dataclass(frozen=True)
class Request:
    """Everything about a round besides its inputs. If `scoring` is false, they are only read.

    An event turns `finds_copies` off, since it looks for them across all its rounds.
    """

    game: Game[Any] | None = None
    rules: Sequence[str] = ()
    options: Options = field(default_factory=Options)
    fixes: Sequence[str] = ()
    claimed: int | Mapping[str, int] | None = None
    scoring: bool = True
    pad: ClaimedScores | None = None
    claimed_total: int | Mapping[str, int] | None = None
    best: bool = False
    finds_copies: bool = True


def score_sources(sources: Sources, request: Request, edition: str | None = None) -> Result:
    return score_round(parse_sources(sources, request.game, edition), request)


def parse_sources(
    sources: Sources, game: Game[Any] | None, edition: str | None
) -> list[ParsedInput]:
    if edition is not None:
        from scorecam.vision.teaching import storage

        storage.existing(edition)
    return gathered(parse_input(given, game, edition) for given in as_inputs(sources))


def gathered(inputs: Iterable[Iterable[ParsedInput]]) -> list[ParsedInput]:
    """Collects the inputs of one round. Raises `UsageError` as soon as there are too many."""
    found: list[ParsedInput] = []
    for parsed in inputs:
        found += parsed
        if len(found) > limits.MOST_STATES:
            raise UsageError(limits.TOO_MANY_ENTRIES.message)
    return found


def score_round(found: Sequence[ParsedInput], request: Request) -> Result:
    """Scores inputs whose names say which player each belongs to."""
    game = request.game or parsing.commonest_game(found)
    kind = round_kinds.of(game)
    given = kind.input_names(request.options)
    names = entrants.names_for(found, given)
    found = [parsing.of_game(parsed, game) for parsed in found] if game else found
    table = kind.entrants(list(zip(names, found, strict=True)))
    if limits.is_exceeded(len(table), len(found)):
        raise UsageError(limits.TOO_MANY_ENTRIES.message)
    known = set(map(name_key, names))
    for entrant in table:
        entrant.tag_problems = entrants.tag_problems(entrant, given, known)
    return score_entrants(table, replace(request, game=game))


def score_entrants(table: Sequence[Entrant], request: Request) -> Result:
    """Scores inputs that are already grouped. There is an entry for each entrant, in order."""
    everything = [parsed for entrant in table for parsed in entrant.parsed_inputs]
    game = request.game or parsing.commonest_game(everything)
    if limits.is_exceeded(len(table), len(everything)):
        return _too_large(table, game)
    options = replace(request.options, chosen=chosen_rules(request.rules, game))
    if game:
        table = resolving.settled(table, game, options)
    if game and request.scoring:
        game.check_options(options)
    for fix in request.fixes:
        corrections.apply_fix(fix, table, game, options)
    kind = round_kinds.of(game)
    for claimed in kind.claims_of_entries(request.claimed, request.claimed_total):
        if claimed is not None:
            corrections.note_claims(claimed, table, game, options)
    sheets = _sheets(table, game, options, request) if game else [Sheet()] * len(table)
    unranked = _entries(table, sheets, game, options, best=request.best)
    ranking = standings.standings(unranked, sheets, game)
    unranked, ranking = kind.with_claimed_totals(request.claimed_total, unranked, sheets, ranking)
    return Result(
        format=FORMAT,
        game=game.name if game else None,
        rules=tuple(rule.spelled(value) for rule, value in options.chosen.items()),
        status=Status.worst(entry.status for entry in unranked),
        entries=standings.with_ranks(unranked, ranking),
        standings=tuple(ranking),
    )


def _too_large(table: Sequence[Entrant], game: Game[Any] | None) -> Result:
    """Refuses each entry of a table that is over the limit, so that the event can go on."""
    refused = (
        Entry(
            entrant.name,
            tuple(parsed.input.label for parsed in entrant.parsed_inputs),
            Status.REFUSED,
            pages=tuple(parsed.page for parsed in entrant.parsed_inputs),
            problems=(limits.TOO_MANY_ENTRIES,),
        )
        for entrant in table
    )
    return Result(
        format=FORMAT,
        game=game.name if game else None,
        rules=(),
        status=Status.REFUSED,
        entries=tuple(refused),
        standings=(),
    )


def _sheets(
    table: Sequence[Entrant], game: Game[Any], options: Options, request: Request
) -> list[Sheet]:
    players = [entrant.player for entrant in table]
    sheets = checked_sheets(game, table, options)
    for seat, entrant in enumerate(table):
        if entrant.rival or not players[seat].state:
            continue
        moved = retakes.moved_pieces(seat, entrant.states, players, game, options)
        sheets[seat] = sheets[seat].also(*(p for p in moved if set(p.cells) - entrant.corrected))
    if request.scoring and request.finds_copies:
        sheets = copies.asked_about(game, table, sheets)
    if not request.scoring:
        sheets = [replace(sheet, obstacles=()) for sheet in sheets]
    return _with_a_pad(request.pad, table, sheets, game) if request.pad else sheets


def _entries(
    table: Sequence[Entrant],
    sheets: Sequence[Sheet],
    game: Game[Any] | None,
    options: Options,
    *,
    best: bool,
) -> list[Entry]:
    found = [entries.entry(one, sheet, game) for one, sheet in zip(table, sheets, strict=True)]
    for seat, entrant in enumerate(table):
        if game and best and not entrant.rival:
            found[seat] = advising.with_best(seat, found[seat], sheets, game, options)
        if (claimed := entrant.claimed) is not None:
            mix_ups = round_kinds.of(game).mix_ups(seat, found)
            found[seat] = claims.of_an_entry(found[seat], claimed, sheets[seat], mix_ups)
    return found


def _with_a_pad(
    on_the_pad: ClaimedScores, table: Sequence[Entrant], sheets: Sequence[Sheet], game: Game[Any]
) -> list[Sheet]:
    """Takes the pad's scores as claims, unless one was typed. Absent players are not on the pad."""
    from scorecam.pipeline import pads  # slow to import

    playing = [
        n
        for n, one in enumerate(table)
        if not (one.player.ruled("absent") or game.is_nobody(one.name))
    ]

    def scored(entrant: Entrant, sheet: Sheet) -> ComputedScore:
        total = (
            entrant.ruling.total
            if entrant.ruling and entrant.player.ruled("total")
            else sheet.total
        )
        return ComputedScore(game.round_kind.player_of(entrant.name, sheet.player), total)

    found = list(sheets)
    own = [scored(table[n], sheets[n]) for n in playing]
    remarks = pads.claim_checks(on_the_pad, own, round_kinds.of(game).pad_remarks) if own else []
    for n, remark in zip(playing, remarks, strict=True):
        if table[n].claimed is None:
            table[n].claimed = remark.claimed
        found[n] = replace(
            sheets[n].also(*remark.problems), notes=(*sheets[n].notes, *remark.notes)
        )
    return found


def chosen_rules(rules: Sequence[str], game: Game[Any] | None) -> dict[Rule, str]:
    if game:
        return choose(rules, game.rules, game.name)
    return choose(
        rules, [rule for known in registry.games() for rule in known.rules], say("any game")
    )
