"""Edits that bring a new file: a board that is handed in, a retake, or a further photo."""

import itertools
from dataclasses import replace

from scorecam.core import tags
from scorecam.core.results import RefusalError, UsageError
from scorecam.core.words import name_key, say
from scorecam.events import names
from scorecam.events.contents.parts import EventFile, is_a_retake, one_board, parts_of
from scorecam.events.edits import moves, planning, rulings, tables
from scorecam.events.edits.edit import (
    Edit,
    IfTaken,
    Upload,
    check_is_a_board,
    free_stem,
    place_named,
    player_named,
    with_own_settings,
)
from scorecam.events.errors import ConflictError
from scorecam.events.event import Event
from scorecam.events.model import NONE, Name, Seat, Submission, at_one_seat, files_of


def hand_in(
    event: Event,
    round_: str,
    player: str,
    upload: Upload,
    table: str = "",
    taken: IfTaken = "refuse",
    turn: int | None = None,
) -> Edit:
    """Adds a board at its player's table. If `player` is empty, the photo's name tag gives one.

    In a game of turns, `turn` defaults to the next one. A starter, turn 0, needs no player.
    """
    chosen, index = event.plan.round(round_), event.in_round(Name(round_))
    if chosen.game and not chosen.game_rules and upload.record.is_photo:
        raise UsageError(say("this round is scored on pads; add the photo as a pad"))
    nameless = Submission(tuple(parts_of([upload.named("upload" + upload.suffix)])[:1]))
    tag = tags.only(nameless.parts[0].tags) or tags.UNCLEAR
    tagged = "" if player.strip() else tag.table
    player = player if player.strip() else event.settings.name_now(tag.name)
    at = tables.table_of(chosen, Name(player), place_named(table, chosen.tables))
    at = at or (NONE if chosen.is_seated else place_named(tagged, chosen.tables))
    nameless = replace(nameless, game=moves.game_at(event, chosen, at, nameless))
    if not nameless.is_a_turn:
        turn = None
    elif chosen.is_seated and not at:
        raise UsageError(say("say at which table this was played"))
    elif turn is None:
        turn = moves.next_turn(index, at, nameless)
    is_starter = replace(nameless, seat=Seat(chosen.name, at, NONE, turn)).is_at_the_start
    if not is_starter and not player and upload.record.is_photo:
        raise UsageError(say("no name tag can be read on this photo; say whose it is"))
    who = NONE if is_starter else player_named(event, player)
    label = "-".join(filter(None, ["" if turn is None else f"{turn:02}", who.text]))
    event, claimed = _without_unmatched_rows(event, chosen.name, who)
    stem = free_stem(event, f"{chosen.folder_for(at)}/{names.stem(label)}")
    if turn is not None and index.submissions and not index.at(at):
        event = planning.reopened(event, chosen, at)
    if (tree := with_own_settings(event, chosen)) is not event.settings:
        event = replace(event, settings=tree)
    if not nameless.is_excuse:
        event = tables.with_a_seat(event, chosen, who, at)
    board, *others = _boards(
        upload.named(stem + upload.suffix, stem),
        replace(nameless, seat=Seat(chosen.name, at, who, turn), claimed=claimed),
    )
    after, board = moves.with_board(event, board, taken)
    if board.is_excuse:
        after = tables.with_seatings_updated(event, after, [chosen])
    return Edit(after.replacing((), others), "add-board", who.text or label, board)


def kept_aside(event: Event, upload: Upload) -> Event:
    """Stores a photo that does not count, unless the event has it already."""
    if any(file.record.sha256 == upload.record.sha256 for file in event.files):
        return event
    stem = free_stem(event, f"{names.ASIDE}/photo")
    parts = parts_of([upload.named(stem + upload.suffix, stem)])
    return event.replacing((), (Submission((part,), aside=True) for part in parts))


def _without_unmatched_rows(event: Event, round_: Name, player: Name) -> tuple[Event, int | None]:
    """Removes the roster's rows that waited for this player's board, and returns their claim."""
    seat = (round_, player)
    own = [
        row
        for row in event.unmatched_roster_rows
        if player and (Name(row.round), Name(row.player)) == seat
    ]
    if not own:
        return event, None
    claimed = next((row.claimed for row in own if row.claimed is not None), None)
    others = tuple(row for row in event.unmatched_roster_rows if row not in own)
    return replace(event, unmatched_roster_rows=others), claimed


def _boards(file: EventFile, like: Submission) -> list[Submission]:
    """A submission for each board in `file`. If it shows several, they all wait for a player."""
    parts = parts_of([file])
    own = parts if len(parts) == 1 else one_board(parts)
    waiting = replace(like, seat=like.seat._replace(player=NONE), claimed=None)
    found = [
        *(replace(like, parts=(p,)) for p in own),
        *(replace(waiting, parts=(p,)) for p in parts if p not in own),
    ]
    return at_one_seat([replace(board, outdated=False) for board in found])


def _check_takes_photos(board: Submission) -> None:
    check_is_a_board(board)
    if board.column:
        raise UsageError(say("this score is on a pad; add the new photo as a pad"))


def retake(event: Event, board: Submission, upload: Upload) -> Edit:
    """The new photo replaces all of the board's files, its correction included."""
    _check_takes_photos(board)
    after = moves.without(event, board)
    files = [file for part in board.parts for file in part.files]
    stem = free_stem(after, files[0].stem)
    marks = {f".{s.name}" for s in board.game_rules.settings} if board.game_rules else set()
    kept = sorted(marks & {f".{tag}" for file in files for tag in names.infixes(file.path)})
    path = stem + "".join(kept) + upload.suffix
    # On macOS and Windows, `anna.JPG` is the very file `anna.jpg`.
    path = next((file.path for file in files if name_key(file.path) == name_key(path)), path)
    new = _boards(upload.named(path, stem), board)
    return Edit(after.replacing((), new), "retake", board.title, new[0])


def add_photo(event: Event, board: Submission, upload: Upload) -> Edit:
    """Adds a Scrapyard or a second view. What it shows is merged into any correction."""
    _check_takes_photos(board)
    shown, *more = upload.record.boards
    if shown.page:
        raise RefusalError("too-many-pages", say("a further photo takes one page; save it alone"))
    seen = [board.cells, *(photo.shown.cells for part in board.parts for photo in part.photos)]
    if more or shown.game != board.game or not any(is_a_retake(shown, own) for own in seen):
        raise ConflictError(
            "other-board", say("this photo does not show the same board, nor its Scrapyard")
        )
    first = board.parts[0]
    paths = {name_key(file.path) for file in files_of(event.submissions)}
    if first.count == 1 and names.parse(first.files[0].path).label:
        numbered = (f"{first.files[0].stem}.{n}{upload.suffix}" for n in itertools.count(2))
        path = next(path for path in numbered if name_key(path) not in paths)
        parts = (
            *parts_of([*first.files, upload.named(path, first.files[0].stem)]),
            *board.parts[1:],
        )
    else:
        stem = free_stem(event, first.files[0].stem)
        parts = (*board.parts, *parts_of([upload.named(stem + upload.suffix, stem)]))
    grown = replace(board, parts=parts, outdated=board.outdated or bool(board.ruling))
    after = event.replacing([board], [grown])
    if board.game and not board.outdated and (typed := rulings.typed_state(board)):
        merged = typed if board.is_a_turn else rulings.merged(board.game, [typed, shown.body])
        edit = rulings.restate(after, grown, merged)
        return replace(edit, action="add-photo")
    return Edit(after, "add-photo", board.title, grown)
