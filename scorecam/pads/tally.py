"""From one sheet's numbers to each player's total, with what is wrong or in doubt."""

from collections.abc import Iterator, Mapping, Sequence

from scorecam.core.results import FORMAT, Doubt, Problem, Status
from scorecam.core.words import either, joined, quoted, say, some
from scorecam.forms.form import Wins
from scorecam.pads import ambiguity, csv_questions, doubts, score_checks, sheet_checks
from scorecam.pads.cells import UNKNOWN, GridPlace, value_of
from scorecam.pads.columns import SURE, Interpretation, PlayerColumn
from scorecam.pads.grid import Word
from scorecam.pads.labels import Meaning
from scorecam.pads.request import PadRequest
from scorecam.pads.results import Pad, PadCell, PadColumn, PadQuestion, called
from scorecam.pads.sheet_checks import SheetReading, line_name
from scorecam.pads.tables import PlayerTable


def tally(
    sheet: Interpretation,
    others: Sequence[Interpretation],
    source: str,
    names: Sequence[str],
    request: PadRequest,
    wins: Wins | None,
) -> Pad:
    """One sheet's result, without ranks. `others` are all its interpretations."""
    table, spoken = sheet.table, list(map(called, names))
    reading = SheetReading(sheet, sheet.columns(spoken), spoken)
    asked = doubts.asked(table, reading.columns)
    general = list(sheet_checks.questions(reading, request))
    if not any(one.problem.code in ("stray-number", "unclear-sums") for one in general):
        general += ambiguity.about_the_layout(sheet, others)
    blanks_matter = sheet.form.empty != "zero" if sheet.form else wins == "lowest"
    own = [_of_a_player(reading, n, asked, blanks_matter) for n in range(len(names))]
    general += csv_questions.still_open(table.grid, [*general, *(q for ones in own for q in ones)])

    def player(n: int, column: PlayerColumn) -> PadColumn:
        is_open = general or own[n] or any(place in asked for place in column.places)
        return PadColumn(
            name=names[n],
            status=Status.CHECK if is_open else Status.OK,
            total=column.total,
            written=None if column.final is None else value_of(column.best.texts[column.final]),
            holds=column.holds,
            rank=None,
            scores=column.scores,
            heading=table.players.words.get(table.heads[n], Word()).outline,
            line=table.player_line(n).name,
            items=column.items,
        )

    players = tuple(player(n, column) for n, column in enumerate(reading.columns))
    questions = (*general, *(question for ones in own for question in ones))
    cells = sorted(_cells(table, reading.columns, asked, questions), key=lambda cell: cell.at)
    return Pad(
        format=FORMAT,
        source=source,
        game=sheet.form.name if sheet.form else None,
        status=Status.worst(one.status for one in players),
        across=table.across,
        columns=players,
        cells=tuple(cells),
        doubts=tuple(asked[place] for place in sorted(asked)),
        problems=(*(question.problem for question in questions), *_hidden(table, asked)),
        idle=table.grid.idle,
        notes=(*table.grid.notes, *_left_out(table), *_taken_as_running(sheet, request)),
        title=sheet.form.title if sheet.form else None,
        questions=questions,
        unseen=table.grid.unseen if any(q.problem.code == "cut-off" for q in general) else (),
        needs_labels=_needs_labels(reading),
    )


def _of_a_player(
    reading: SheetReading, player: int, asked: Mapping[GridPlace, Doubt], blanks_matter: bool
) -> list[PadQuestion]:
    """One player's questions. A cell that is already a doubt is not asked about again."""
    doubted = {doubt.cell for doubt in asked.values()}
    odd = [
        *score_checks.unusual_numbers(reading, player),
        *(score_checks.empty_boxes(reading, player) if blanks_matter else ()),
    ]
    return [
        *reading.columns[player].questions,
        *(q for q in odd if not doubted >= set(q.problem.cells)),
    ]


def _hidden(table: PlayerTable, asked: Mapping[GridPlace, Doubt]) -> Iterator[Problem]:
    """Says which doubts come from hidden cells. Answering those doubts closes this problem."""
    if cells := tuple(place.name for place in sorted(asked) if table.number(place).hidden):
        message = say(
            "an object or the photo's edge hides {cells}; take a new photo, or type what is there",
            cells=some(cells),
        )
        yield Problem("hidden-place", message, cells)


def _left_out(table: PlayerTable) -> Iterator[str]:
    lines = sheet_checks.labelled_as_no_score(table)
    margins = (table.grid.rows, table.grid.columns)
    words = [margins[line.axis].words.get(line.number, Word()).text for line in lines]
    parts = [
        joined(" ", [line_name(line), f"({quoted(word)})"]) if word else line_name(line)
        for line, word in zip(lines, words, strict=True)
    ]
    parts += [line_name(line) for e in table.exclusions if e.kind != "form" for line in e.lines]
    if parts:
        yield say("not counted: {lines}", lines=some(parts))


def _taken_as_running(sheet: Interpretation, request: PadRequest) -> Iterator[str]:
    if (
        "score" not in sheet.roles
        and not request.sums
        and not (sheet.form and sheet.form.rounds.running)
    ):
        note = say("the numbers rise, so they are taken for running totals")
        yield either(say("{note}; --sums none adds them up", note=note), note)


def _needs_labels(reading: SheetReading) -> bool:
    """Whether its CSV needs labels, because the numbers alone would be interpreted differently."""
    table = reading.sheet.table
    steps = [table.along(place) for place in table.lines[0]]
    is_numbered = any(one.kind == "rounds" for one in table.exclusions) and not reading.is_confirmed
    has_asides = is_numbered or any(
        one.kind in ("headings", "above", "places", "labelled") for one in table.exclusions
    )
    has_rounds = Meaning.ROUND in map(table.steps.meaning, steps) and set(reading.sheet.roles) == {
        "score"
    }
    is_said = has_rounds or table.steps.uses or sheet_checks.labelled_as_no_score(table)
    is_turned = table.across and not reading.is_confirmed
    is_reordered = all(line[-1] < line[0] for line in table.lines) and steps != sorted(steps)
    return bool(has_asides or is_said or is_turned or is_reordered) and not table.paired


def _cells(
    table: PlayerTable,
    columns: Sequence[PlayerColumn],
    asked: Mapping[GridPlace, Doubt],
    questions: Sequence[PadQuestion],
) -> Iterator[PadCell]:
    where = {at: (k, n) for k, column in enumerate(columns) for n, at in enumerate(column.places)}
    strays = {
        cell
        for one in questions
        if one.problem.code in ("stray-number", "nameless-column")
        for cell in one.problem.cells
    }
    for place, number in table.grid.numbers.items():
        player, n = where.get(place, (None, 0))
        column = None if player is None else columns[player]
        text = column.best.texts[n] if column else next(iter(number.readings))
        role, doubt = column.roles[n] if column else "other", asked.get(place)
        if column and role != "other":
            is_shaky = (
                text == UNKNOWN or column.readings[n].get(text, 0) < SURE or place.name in strays
            )
            doubt = doubt or (doubts.doubt(table, column, n) if is_shaky and text else None)
        elif text and (number.readings[text] < SURE or (place.name in strays and number.outline)):
            doubt = Doubt(place.name, number.text, ())
        if text or doubt:
            yield PadCell(
                cell=place.name,
                at=place[:],
                text=doubts.spelled(doubt) if doubt else text,
                value=value_of(text),
                role=role,
                column=player,
                corrected=number.corrected,
                outline=number.outline,
                label=column.labels[n] if column and column.labels else None,
            )
