"""Take it to the Limit!: the Nexus with its Scrapyard, or the Orchid."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from scorecam.core.adviser import Adviser
from scorecam.core.game import Sheet
from scorecam.core.options import Options
from scorecam.core.results import Doubt, Item, Problem, RefusalError
from scorecam.core.textform import Line
from scorecam.core.words import either, say
from scorecam.games.hex import notation
from scorecam.games.hex.board import Board, Cell, Part
from scorecam.games.hex.game import HexGame
from scorecam.games.hex.lines import Face, Faces
from scorecam.games.hex.prospects import Prospects
from scorecam.games.hex.tiles import Tile
from scorecam.games.take_it_to_the_limit import scoring, tiles
from scorecam.games.take_it_to_the_limit.orchid import orchid_problems
from scorecam.games.take_it_to_the_limit.tiles import NEXUS, ORCHID, SCRAPYARD, TILES

if TYPE_CHECKING:
    from scorecam.vision.recogniser import Recogniser

_BOARD_LINE = re.compile(r'board[ "]*[:=,;\t][\s,;"]*(orchid|nexus|scrapyard)', re.IGNORECASE)
_YARD_COLUMNS = "XYZ"

_MISSING_NEXUS = Problem(
    "missing-board",
    either(
        say("this is a Scrapyard alone; add its Nexus under the same NAME="),
        say("this is a Scrapyard alone; add a further photo with its Nexus"),
    ),
)
_MISSING_SCRAPYARD = Problem(
    "missing-scrapyard",
    either(
        say("the Scrapyard is missing; add it under the same NAME=, or use --rule scrapyard=none"),
        say("the Scrapyard is missing; add its photo, or play without it under Rules"),
    ),
)


class TakeItToTheLimit(HexGame):
    name = "take-it-to-the-limit"
    title = "Take it to the Limit!"
    bgg_id = 25294
    position = 2
    tiles = TILES
    parts = (NEXUS, ORCHID, SCRAPYARD)
    rules = (
        scoring.RAY,
        scoring.RAYS,
        scoring.SCRAPYARD_COUNT,
        scoring.SCRAPYARD_PASS,
        scoring.ORCHID_RAY,
    )
    wording = replace(
        HexGame.wording,
        items={**HexGame.wording.items, "scrapyard": say("the Scrapyard's threshold")},
        further_photo=say("The same board once more, or its Scrapyard."),
        other_board=say("This photo does not show the same board, nor its Scrapyard."),
    )

    def recogniser(self) -> "Recogniser":
        from scorecam.games.hex.photos.recogniser import RECOGNISER

        return RECOGNISER

    def adviser(self) -> Adviser:
        from scorecam.games.take_it_to_the_limit.advice import ADVISER

        return ADVISER

    def main_part(self, legible: Sequence[Tile], cells: float) -> Part:
        return tiles.main_part(legible, cells)

    def subsets(self, part: str) -> Sequence[frozenset[Tile]]:
        return tiles.BY_SYMBOL if part == ORCHID.name else ()

    def counts_side_board(self, options: Options) -> bool:
        return scoring.counts_scrapyard(options)

    def familiarity(self, lines: Sequence[Line]) -> float:
        headers = sum(bool(_BOARD_LINE.fullmatch(line.text)) for line in lines)
        return headers + notation.familiarity(lines, TILES, "ABCDEFGXYZ", most=len(TILES.all))

    def parse(self, lines: Sequence[Line]) -> Board:
        told = [match[1].lower() for line in lines if (match := _BOARD_LINE.fullmatch(line.text))]
        columns = notation.columns([line for line in lines if not _BOARD_LINE.fullmatch(line.text)])
        if "orchid" in told:
            typed = notation.fit_outline(columns, ORCHID)
        else:
            parts = [NEXUS] * any(letter not in _YARD_COLUMNS for letter in columns)
            parts += [SCRAPYARD] * any(letter in _YARD_COLUMNS for letter in columns)
            try:
                typed = notation.fit(columns, parts)
            except RefusalError as error:
                if "G" in columns:
                    raise
                message = say("{error} (an Orchid starts with `board: orchid`)", error=error)
                raise RefusalError(error.problem.code, message) from None
        return Board(notation.parse_cells(typed, TILES).readings)

    def write(self, state: Board) -> str:
        return "board: orchid\n" * state.has(ORCHID) + super().write(Board(state.readings))

    def merged(self, first: Board, second: Board) -> Board:
        board = super().merged(first, second)
        if board.has(ORCHID) and list(map(_shape, (first, second))) != [_shape(board)] * 2:
            raise RefusalError("conflict", say("these inputs do not show one and the same Orchid"))
        return board

    def calls(self, board: Board, options: Options) -> int:
        if board.has(ORCHID):
            return tiles.ORCHID_CELLS + tiles.SMALL_ORCHIDS
        with_yard = board.has(SCRAPYARD) or scoring.counts_scrapyard(options)
        return len(NEXUS.cells()) + with_yard * len(SCRAPYARD.cells())

    def face(self, board: Board, cell: Cell, tile: Tile, hopeful: bool) -> Face:
        return tiles.face(tile)

    def items(self, faces: Faces, rivals: Sequence[Faces], options: Options) -> list[Item]:
        return scoring.breakdown(faces, options)

    def reviewed(self, sheet: Sheet, prospects: Prospects, options: Options) -> Sheet:
        board = prospects.board
        sheet = replace(sheet, notes=tuple(self._other_readings(sheet, prospects.as_read, options)))
        if board.has(ORCHID):
            return replace(sheet, problems=(*sheet.problems, *orchid_problems(board)))
        if not board.has(NEXUS):
            doubts = tuple(map(_without_totals, sheet.doubts))
            return Sheet(doubts=doubts, problems=sheet.problems, obstacles=(_MISSING_NEXUS,))
        if sheet.range and scoring.counts_scrapyard(options) and not board.has(SCRAPYARD):
            low, high = sheet.range
            sheet = replace(sheet, range=(low - scoring.SCRAPYARD_PENALTY, high))
            return replace(sheet, obstacles=(*sheet.obstacles, _MISSING_SCRAPYARD))
        return sheet

    def _other_readings(self, sheet: Sheet, faces: Faces, options: Options) -> Iterator[str]:
        for rule in self.rules:
            for value in (v for v in rule.values if v != options.value(rule)):
                total = scoring.points(scoring.breakdown(faces, options.but(rule, value)))
                if total != sheet.total:
                    yield say("with {rule}: {total}", rule=rule.asked_for(value), total=total)


def _without_totals(doubt: Doubt) -> Doubt:
    alternatives = (replace(alternative, total=None) for alternative in doubt.alternatives)
    return replace(doubt, alternatives=tuple(alternatives))


def _shape(board: Board) -> list[tuple[str, tuple[int, int]]]:
    corner = min(cell.place for cell in board.readings)
    return [(cell.name, cell.place.minus(corner)) for cell in sorted(board.readings)]


TAKE_IT_TO_THE_LIMIT = TakeItToTheLimit()
