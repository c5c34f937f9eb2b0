"""Scores one play from its sheets: finds the game, names the players, and ranks them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from scorecam.core.game import ranks
from scorecam.core.results import FORMAT, Answer, Problem, RefusalError, Status
from scorecam.core.words import listed, say
from scorecam.forms.form import Form, Wins
from scorecam.pads import ambiguity, csv_questions, interpreting, joining, naming, typed
from scorecam.pads.cells import exact
from scorecam.pads.columns import Interpretation
from scorecam.pads.grid import PadGrid, Word
from scorecam.pads.request import PadRequest
from scorecam.pads.results import Pad, PadColumn, PadItem, PadQuestion
from scorecam.pads.tally import tally

MOST_SHEETS = 12

_MISFIT = 30
"""The evidence that is subtracted for a sheet that has no interpretation as a given form."""


class PadSheet(NamedTuple):
    source: str
    grid: PadGrid


def scored(sheets: Sequence[PadSheet], request: PadRequest) -> Pad:
    """Scores the sheets of one play.

    Raises `RefusalError` if a sheet has no number left, and `UsageError` if the names do not fit.
    """
    are_games = request.columns == "games"
    count = len(request.players) if len(sheets) == 1 and not are_games else 0
    found = [_interpretations(sheet.grid, request, count) for sheet in sheets]
    form = request.form or _likeliest_form(found)
    told = replace(request, form=form, is_plain=form is None)
    found = [
        own if any(one.form == form for one in own) else _interpretations(sheet.grid, told, count)
        for sheet, own in zip(sheets, found, strict=True)
    ]
    chosen = [next(one for one in own if one.form == form) for own in found]
    players = len(sheets) if are_games else sum(len(one.totals) for one in chosen)
    ask = partial(ambiguity.about_the_form, winner_matters=players > 1 and not request.wins)
    general = list(filter(None, map(ask, chosen, found)))[:1]
    wins = request.wins or (form.wins if form and not general else None)
    pads = []
    for n, names in enumerate(naming.names_of(chosen, request)):
        games = [say("game {number}", number=k + 1) for k in range(len(chosen[n].totals))]
        titles = games if are_games else names
        pad = tally(chosen[n], found[n], sheets[n].source, titles, request, wins)
        pads.append(_as_one_player(pad, names[0]) if are_games else pad)
    general += [*_about_the_columns(chosen, request), *naming.same_names(pads)]
    pad = _ranked(pads, wins, general)
    notes = (*pad.notes, *_equivalent_forms(chosen, found))
    return replace(pad, recognised=bool(form and not request.form), notes=notes, lost_in=_lost_in)


def _lost_in(pad: Pad, csv: str) -> list[Problem]:
    """The pad's open questions that this CSV of it would not raise, found by reading it back."""
    try:
        again = scored([PadSheet("", typed.parse(csv))], PadRequest())
    except RefusalError:
        again = Pad(FORMAT, "", None, Status.REFUSED)
    return csv_questions.lost(pad, again)


def _interpretations(grid: PadGrid, request: PadRequest, names: int) -> list[Interpretation]:
    if not (found := interpreting.interpretations(grid, request, names)):
        raise RefusalError("no-numbers", say("no number is left on the pad"))
    return found


def _likeliest_form(found: Sequence[Sequence[Interpretation]]) -> Form | None:
    """The one form, or None for a plain pad, that fits all the sheets best together."""

    def evidence(form: Form | None) -> float:
        bests = (
            next((o.evidence for o in own if o.form == form), own[0].evidence - _MISFIT)
            for own in found
        )
        return round(sum(bests), 6)

    return max(dict.fromkeys(one.form for own in found for one in own), key=evidence)


def _equivalent_forms(
    chosen: Sequence[Interpretation], found: Sequence[Sequence[Interpretation]]
) -> Iterator[str]:
    """Notes other forms that fit as well and give the same totals, as Yahtzee does for Kniffel."""
    twins = [
        {
            one.form.title
            for one in ambiguity.close_to(best, own)
            if one.form and best.form and one.form != best.form and one.totals == best.totals
        }
        for best, own in zip(chosen, found, strict=True)
    ]
    if titles := sorted(set.intersection(*twins)):
        yield say("it could also be {games}, with the same result", games=listed(titles, "or"))


def _about_the_columns(
    chosen: Sequence[Interpretation], request: PadRequest
) -> Iterator[PadQuestion]:
    counts = [len(one.totals) for one in chosen]
    is_typed_out = all(
        one.table.players.words.get(head, Word()).text for one in chosen for head in one.table.heads
    )
    if request.columns == "games" and len(set(counts)) > 1:
        message = say("the sheets have different numbers of games: {counts}", counts=listed(counts))
        yield PadQuestion(Problem("unequal-games", message))
    elif (
        len(chosen) > 1
        and max(counts) > 1
        and not (request.columns or request.players or is_typed_out)
    ):
        answers = (
            Answer(say("Each sheet is one player's games"), option=("columns", "games")),
            Answer(
                say("All are players"),
                option=("columns", "rounds" if chosen[0].table.across else "players"),
            ),
        )
        message = say("it is unclear whether a sheet has several players, or one player's games")
        yield PadQuestion(Problem("unclear-players", message), answers)


def _as_one_player(pad: Pad, name: str) -> Pad:
    """Joins a sheet's columns, which are one player's games."""
    totals, verdicts = (
        tuple(getattr(game, key) for game in pad.columns) for key in ("total", "holds")
    )
    player = PadColumn(
        name=name,
        status=pad.status,
        total=None if None in totals else exact(sum(totals)),
        written=None,
        holds=False if False in verdicts else None if None in verdicts else True,
        rank=None,
        scores=totals,
        line=pad.columns[0].line,
        items=tuple(PadItem(game.name, game.total) for game in pad.columns),
        games=pad.columns,
    )
    cells = (cell if cell.column is None else replace(cell, column=0) for cell in pad.cells)
    return replace(pad, columns=(player,), cells=tuple(cells))


def _ranked(pads: Sequence[Pad], wins: Wins | None, general: Sequence[PadQuestion]) -> Pad:
    """Ranks the players and joins the sheets. `general` are questions about the whole play."""
    totals = [column.total for pad in pads for column in pad.columns]
    places = iter(ranks(totals, lowest_wins=wins == "lowest") if wins else [None] * len(totals))

    def player(column: PadColumn, sheet: int) -> PadColumn:
        status = Status.CHECK if general else column.status
        return replace(column, rank=next(places), sheet=sheet, status=status)

    pads = [
        replace(pad, columns=tuple(player(c, n) for c in pad.columns), wins=wins)
        for n, pad in enumerate(pads)
    ]
    play = pads[0] if len(pads) == 1 else joining.together(pads)
    return replace(
        play,
        status=Status.worst(column.status for column in play.columns),
        problems=(*(one.problem for one in general), *play.problems),
        questions=(*general, *play.questions),
    )
