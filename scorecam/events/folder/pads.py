"""Finds the score pads among an event's files, and reads them as scores or as claims."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache

from scorecam.core.results import FORMAT, Problem, Status
from scorecam.core.words import name_key, say
from scorecam.events import names
from scorecam.events.contents.library import Library
from scorecam.events.contents.parts import EventFile
from scorecam.events.contents.records import BoardSummary
from scorecam.events.folder.placing import StatedSeat
from scorecam.events.model import NONE, Name, PlacedBy, RoundPad, Submission
from scorecam.events.plan.settings import Settings
from scorecam.events.plan.settings_tree import SettingsTree
from scorecam.forms.form import Form
from scorecam.pads.request import PadRequest
from scorecam.pads.results import Pad
from scorecam.pipeline import forms
from scorecam.pipeline.pads import WITHOUT_A_FORM


def among(
    files: Sequence[EventFile],
    stated: Mapping[str, StatedSeat],
    players: Collection[str],
    tree: SettingsTree,
    library: Library,
) -> list[RoundPad]:
    """The pads among `files`. `players` are the keys of the names in the settings and the roster.

    In a round whose game is a form, every photo and spreadsheet is a pad. Elsewhere a pad must be
    called `pad`. If any such file is a player's board, "pad" is a player's name in every round.
    """
    by_stem = defaultdict(list)
    for file in (file for file in files if not stated[file.path].is_aside):
        by_stem[file.key].append(file)
    named = [own for own in by_stem.values() if names.is_a_pad(stated[own[0].path].label or "")]
    is_a_name = names.PAD in players or any(
        _is_a_players(file, stated[file.path]) for own in named for file in own
    )
    called_so = set() if is_a_name else {own[0].key for own in named}
    has_forms = "game" in tree.overrides or any(tree.of(folder).form for folder in tree.files)
    found = []
    for key, own in by_stem.items():
        where = stated[own[0].path]
        place = (Name(where.round or ""), Name(where.table), tuple(own))
        if has_forms and _are_sheets(own) and (settings := _settings(tree, where, own)).form:
            found.append(RoundPad(*place, _scored(own, settings, tree, library), gives_scores=True))
        elif key in called_so and (sheets := _in_force(own)):
            # Boards are checked against one sheet, so a further photo is a retake.
            last = max(reversed(sheets), key=lambda file: not file.record.is_photo)
            pad, record = library.pad([last], WITHOUT_A_FORM), last.record
            if pad.status is not Status.REFUSED or not (record.is_photo or record.boards[0].game):
                found.append(RoundPad(*place, pad))
    return found


def _is_a_players(file: EventFile, stated: StatedSeat) -> bool:
    """Whether a file called `pad` is a player's board. Several rulings are about a pad."""
    boards = file.record.boards
    is_one_state = file.is_text and len(boards) == 1
    return (
        is_one_state or any(board.body for board in boards) or stated.placed_by is PlacedBy.ROSTER
    )


def _are_sheets(files: Sequence[EventFile]) -> bool:
    fitting = (f for f in files if f.record.has_pictures or f.path.lower().endswith(".csv"))
    return any(fitting) and not any(board.body for f in files for board in f.record.boards)


def _settings(tree: SettingsTree, where: StatedSeat, files: Sequence[EventFile]) -> Settings:
    return tree.in_force(where.round or "", where.table, [files[0].path])


def _in_force(files: Sequence[EventFile]) -> list[EventFile]:
    """The sheets that count, in order. A typed one replaces the photos that it is about."""

    def name(file: EventFile) -> str:
        return name_key(file.path.rpartition(".")[0])

    sheets = sorted((f for f in files if not f.is_text), key=lambda f: names.natural(name(f)))
    typed = [file for file in sheets if not file.record.is_photo]
    covered = {*map(name, typed), *(photo for file in typed for photo in file.record.about)}
    return [f for f in sheets if f in typed or covered.isdisjoint([name(f), f.record.sha256])]


def _scored(
    files: Sequence[EventFile], settings: Settings, tree: SettingsTree, library: Library
) -> Pad:
    sheets = _in_force(files)

    def read(request: PadRequest) -> Pad:
        """If the file is named after a player, a single doubtful column is read as theirs."""
        pad = library.pad(sheets, request)
        if len(pad.columns) == 1 and pad.status is Status.CHECK and not is_named_so(sheets[0]):
            return library.pad(sheets, replace(request, columns="players"))
        return pad

    return as_scores(read, settings, tree, is_typed=not any(f.record.is_photo for f in sheets))


def request_for(settings: Settings, tree: SettingsTree) -> PadRequest:
    """How to read a round's pads. Where the lowest total wins, an empty box is a question."""
    game = settings.played
    form = (tree.forms.get(game) or forms.find(game)) if game else None
    if game and not form and settings.wins == "lowest":
        form = _lowest_wins(game)
    return PadRequest(form=form, is_plain=bool(game and not form))


@cache
def _lowest_wins(game: str) -> Form:
    return Form(game, game, "lowest")


def as_scores(
    read: Callable[[PadRequest], Pad], settings: Settings, tree: SettingsTree, *, is_typed: bool
) -> Pad:
    """Reads a pad by the form of the round's game, or else by the form that it resembles.

    A single typed row holds the players' totals, whatever the form.
    """
    if (game := settings.played) and is_typed:
        # Totals such as 10, 10 and 20 also look like one player's scores and their sum.
        readings = (read(replace(WITHOUT_A_FORM, columns=way)) for way in ("players", "rounds"))
        named = (p for p in readings if not any(column.name.isdigit() for column in p.columns))
        pads = (*named, read(WITHOUT_A_FORM))
        totals = [p for p in pads if p.columns and all(len(c.scores) == 1 for c in p.columns)]
        if totals:
            return replace(max(totals, key=lambda pad: len(pad.columns)), game=game)
    pad = read(request_for(settings, tree))
    return replace(pad, game=game or (pad.game if pad.wins else None))


def with_scores(
    pads: Sequence[RoundPad],
    boards: Sequence[Submission],
    stated: Mapping[str, StatedSeat],
    tree: SettingsTree,
    library: Library,
) -> list[RoundPad]:
    """Marks each pad that has no boards to be checked against as one that gives scores."""
    playing = (s.seat for s in boards if not (s.aside or s.stray or s.is_excuse))
    places = {(seat.round, table) for seat in playing for table in (seat.table, NONE)}

    def decided(one: RoundPad) -> RoundPad:
        if one.gives_scores or (one.round, one.table) in places:
            return one
        settings = _settings(tree, stated[one.files[0].path], one.files)
        return replace(one, pad=_scored(one.files, settings, tree, library), gives_scores=True)

    return list(map(decided, pads))


def as_boards(one: RoundPad) -> list[EventFile]:
    """The pad's files, changed so that the first sheet's record has one board for each column."""
    first, pad = _in_force(one.files)[0], one.pad
    columns = [
        BoardSummary(n, name=None if column.name.isdigit() else column.name)
        for n, column in enumerate(pad.columns, 1)
    ]

    def shown(file: EventFile) -> EventFile:
        boards = (columns or [BoardSummary(refused=True)]) if file is first else []
        record = replace(file.record, boards=boards)
        return replace(file, record=record, pad=pad if file is first else None)

    return [file if file.is_text else shown(file) for file in one.files]


def outdated(one: RoundPad) -> RoundPad:
    """The pad as refused, because its numbers were typed for a photo that has changed since."""
    message = say(
        "its photo has changed since it was typed; delete the typed file, or edit it to confirm it"
    )
    problem = Problem("outdated-correction", message)
    return replace(one, pad=Pad(FORMAT, one.pad.source, None, Status.REFUSED, problems=(problem,)))


def is_named_so(file: EventFile) -> bool:
    return names.is_a_pad(name_key(file.stem.rpartition("/")[2]))
