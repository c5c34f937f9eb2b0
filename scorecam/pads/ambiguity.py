"""Asks a person when a rival interpretation is nearly as likely, and gives another result."""

import math
from collections.abc import Iterator, Sequence

from scorecam.core.results import Answer, Problem
from scorecam.core.words import listed, say, some
from scorecam.forms.form import Wins
from scorecam.pads import plain_pads, sheet_checks
from scorecam.pads.cells import GridLine, GridPlace
from scorecam.pads.columns import Interpretation
from scorecam.pads.grid import Use
from scorecam.pads.request import NO_GAME
from scorecam.pads.results import PadQuestion

_RIVAL, _RIVAL_OF_A_FORM = math.log(0.1), math.log(0.05)
"""The log likelihood ratio above which a rival is asked about. It is lower if the best
interpretation is a form, because a form also decides the winner."""
_USES = {"count": say("scores"), "sum": say("a sum"), "skip": say("left out")}


def close_to(best: Interpretation, found: Sequence[Interpretation]) -> list[Interpretation]:
    least = best.evidence + (_RIVAL_OF_A_FORM if best.form else _RIVAL)
    return [one for one in found if one.evidence > least and one is not best]


def wins_of(one: Interpretation) -> Wins | None:
    return one.form.wins if one.form else None


def about_the_form(
    best: Interpretation, found: Sequence[Interpretation], *, winner_matters: bool
) -> PadQuestion | None:
    """Asks which game it is. `winner_matters` if there are several players and no `wins`."""
    rivals = [
        one
        for one in close_to(best, found)
        if one.form != best.form
        and (one.totals != best.totals or (winner_matters and wins_of(one) != wins_of(best)))
    ]
    if not rivals:
        return None
    forms = {one.form.name: one.form.title for one in (best, *rivals) if one.form}
    answers = [Answer(title, option=("game", name)) for name, title in forms.items()]
    message = say(
        "this may be a sheet of {games}, which changes the result",
        games=listed(forms.values(), "or"),
    )
    return PadQuestion(
        Problem("unclear-form", message),
        (*answers, Answer(say("Another game"), option=("game", NO_GAME))),
    )


def about_the_layout(
    best: Interpretation, found: Sequence[Interpretation]
) -> Iterator[PadQuestion]:
    """Asks whether the players have rows or columns, or which rows are sums."""
    rivals = (one for one in close_to(best, found) if one.form == best.form)
    rival = next(
        (
            one
            for one in rivals
            if (one.totals != best.totals and _counted(one) != _counted(best))
            or one.table.across != best.table.across
        ),
        None,
    )
    if rival is None:
        return
    if rival.table.across != best.table.across:
        answers = (
            Answer(say("Each player has a column"), option=("columns", "players")),
            Answer(say("Each player has a row"), option=("columns", "rounds")),
        )
        message = say("it is unclear whether each player has a column or a row")
        yield PadQuestion(
            Problem("unclear-players", message), answers[:: -1 if best.table.across else 1]
        )
        return
    places = sorted({place for _, place in _counted(best) ^ _counted(rival)})
    cells = tuple(place.name for place in places)
    message = say("it is unclear what is a score and what a sum in {cells}", cells=some(cells))
    answers = _answer(best, rival, places), _answer(rival, best, places)
    is_new = not _is_running(best) and any(map(_is_running, close_to(best, found)))
    running = [plain_pads.RUNNING] * is_new
    yield PadQuestion(
        Problem("unclear-sums", message, cells), tuple(dict.fromkeys([*answers, *running]))
    )


def _is_running(one: Interpretation) -> bool:
    return "score" not in one.roles


def _counted(one: Interpretation) -> set[tuple[bool, GridPlace]]:
    """Each place that counts towards a total, with whether it does so as a running total."""
    running = _is_running(one)
    steps = [n for n, role in enumerate(one.roles) if running or role == "score"]
    return {(running, at) for n in steps for at in one.table.step(n) if one.table.is_filled(at)}


def _answer(one: Interpretation, other: Interpretation, places: Sequence[GridPlace]) -> Answer:
    """The answer that selects interpretation `one` rather than `other`."""
    table, axis = one.table, one.table.player_line(0).axis
    counted = {place for _, place in _counted(one)}
    own, others = ({place[axis] for _, place in _counted(way)} for way in (one, other))
    uses: dict[GridLine, Use]
    if own != others:
        uses = {GridLine(axis, n): "count" if n in own else "skip" for n in sorted(own ^ others)}
    elif _is_running(one):
        return plain_pads.RUNNING
    elif _is_running(other):
        first = table.step_line(one.roles.index("score"))
        return (
            plain_pads.SCORES
            if set(one.roles) == {"score"}
            else Answer(plain_pads.SCORES.label, (f"count={first.name}",))
        )
    else:
        steps = [n for n, role in enumerate(one.roles) if role != "other"]
        held = {place for n in steps for place in table.step(n)}
        uses = {
            GridLine(1 - axis, at[1 - axis]): "count"
            if at in counted
            else "sum"
            if at in held
            else "skip"
            for at in places
        }
    label = some(
        say("{line}: {use}", line=sheet_checks.line_name(line), use=_USES[use])
        for line, use in uses.items()
    )
    return Answer(label, tuple(f"{use}={line.name}" for line, use in uses.items()))
