"""Joins the results of several sheets into that of one play."""

from collections.abc import Sequence
from dataclasses import replace

from scorecam.core.results import Problem
from scorecam.core.words import say
from scorecam.pads.results import Pad, PadQuestion, on_sheet


def together(pads: Sequence[Pad]) -> Pad:
    """One result for all sheets. Cells and corrections get their sheet's number, as in `2:B3`."""

    def problem(n: int, one: Problem) -> Problem:
        message = say("sheet {number}: {message}", number=n + 1, message=one.message)
        return Problem(one.code, message, tuple(on_sheet(n, cell) for cell in one.cells))

    def question(n: int, one: PadQuestion) -> PadQuestion:
        answers = (
            replace(a, fixes=tuple(on_sheet(n, fix) for fix in a.fixes)) for a in one.answers
        )
        return PadQuestion(
            problem(n, one.problem), tuple(answers), one.typed and on_sheet(n, one.typed)
        )

    each = list(enumerate(pads))
    return replace(
        pads[0],
        source=", ".join(pad.source for pad in pads),
        columns=tuple(column for pad in pads for column in pad.columns),
        cells=(),
        doubts=tuple(replace(d, cell=on_sheet(n, d.cell)) for n, pad in each for d in pad.doubts),
        problems=tuple(problem(n, one) for n, pad in each for one in pad.problems),
        notes=tuple(
            say("sheet {number}: {message}", number=n + 1, message=note)
            for n, pad in each
            for note in pad.notes
        ),
        questions=tuple(question(n, one) for n, pad in each for one in pad.questions),
        sheets=tuple(pads),
        idle=tuple(name for pad in pads for name in pad.idle),
    )
