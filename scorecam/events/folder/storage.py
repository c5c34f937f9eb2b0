"""Works out which files an edit changes, such that reading them gives the edited event."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from scorecam.core.words import quoted, say
from scorecam.events import names
from scorecam.events.contents.parts import EventFile, FilePart
from scorecam.events.errors import ConflictError
from scorecam.events.event import Event
from scorecam.events.folder import placing, roster
from scorecam.events.folder.journal import Changes
from scorecam.events.model import NONE, Name, PlacedBy, RosterRow, Submission, files_of


def changes(before: Event, after: Event, roster_path: Path) -> tuple[Changes, Event]:
    """The files to write or remove, and the event after that. Guesses go into the roster."""
    if after.pads and has_a_player_called_pad(after) and not has_a_player_called_pad(before):
        message = say("{name} is the name of the score pad; choose another", name=quoted(names.PAD))
        raise ConflictError("in-use", message)
    gone, new = _only_in(before, after), _only_in(after, before)
    found: dict[str, bytes | None] = {}
    if dropped := {file.path for file in files_of(gone)} - {file.path for file in files_of(new)}:
        found |= dict.fromkeys(dropped - {file.path for file in files_of(after.submissions)})
    earlier = set(files_of(gone))
    found |= {
        f.path: f.content for f in files_of(new) if f.content is not None and f not in earlier
    }
    found |= {f.path: None for one in before.pads if one not in after.pads for f in one.files}
    found |= {f.path: f.content for one in after.pads if one not in before.pads for f in one.files}
    old, now = ({f.path: f.text for f in e.settings.files.values()} for e in (before, after))
    found |= dict.fromkeys(old.keys() - now.keys())
    found |= {path: text.encode() for path, text in now.items() if text != old.get(path)}
    if _changes_the_roster(before, after, gone, new):
        found |= _roster(after, roster_path)
        new = [
            s for s in after.submissions if s.placed_by is PlacedBy.GUESS or id(s) in map(id, new)
        ]
    pads = tuple(replace(pad, files=tuple(map(_written, pad.files))) for pad in after.pads)
    return found, replace(after.replacing(new, map(_as_stored, new)), pads=pads)


def has_a_player_called_pad(event: Event) -> bool:
    """If so, no file called `pad` is read as a score pad."""
    titles = (Name(s.title) for s in event.submissions if not s.column)
    return Name(names.PAD) in (*event.plan.players, *titles)


def _only_in(event: Event, other: Event) -> list[Submission]:
    theirs = set(map(id, other.submissions))
    return [submission for submission in event.submissions if id(submission) not in theirs]


def _as_stored(submission: Submission) -> Submission:
    placed = PlacedBy.ROSTER if _rows(submission) else PlacedBy.PATH
    parts = tuple(
        replace(
            part,
            files=tuple(map(_written, part.files)),
            sources=tuple(source._replace(file=_written(source.file)) for source in part.sources),
        )
        for part in submission.parts
    )
    return replace(submission, placed_by=placed, parts=parts)


def _written(file: EventFile) -> EventFile:
    """Drops the file's contents, or else a game night would keep all its photos in memory."""
    return file if file.content is None else replace(file, content=None)


def _changes_the_roster(
    before: Event, after: Event, gone: list[Submission], new: list[Submission]
) -> bool:
    was, now = (Counter(row for s in some for row in _rows(s)) for some in (gone, new))
    needlessly_listed = any(s.placed_by is PlacedBy.ROSTER and not _rows(s) for s in gone)
    unlisted = any(s.placed_by is PlacedBy.PATH and _rows(s) for s in gone)
    guessed = any(s.placed_by is PlacedBy.GUESS for s in before.submissions)
    moves_guesses = guessed and bool(gone or new)
    return (
        was != now
        or needlessly_listed
        or unlisted
        or moves_guesses
        or before.unmatched_roster_rows != after.unmatched_roster_rows
    )


def _roster(event: Event, path: Path) -> dict[str, bytes | None]:
    """The new roster. One that a person typed may have more columns, so a `.bak` copy is kept."""
    in_order = sorted(event.submissions, key=lambda s: (names.natural(s.address[0]), s.address))
    rows = [
        *(row for submission in in_order for row in _rows(submission)),
        *event.unmatched_roster_rows,
    ]
    if not path.exists():
        return {path.name: roster.write(rows)} if rows else {}
    typed, copy = path.read_bytes(), path.with_name(f"{path.name}.bak")
    keep = not copy.exists() and typed != roster.write(roster.read(path, path.name).rows)
    return {path.name: roster.write(rows), **({copy.name: typed} if keep else {})}


def _rows(submission: Submission) -> list[RosterRow]:
    """The roster's rows for those parts whose paths do not give their whole seat and claim."""
    parts = (part for part in submission.parts if not _path_says_it(submission, part))
    return [row for part in parts for row in rows_of(submission, part)]


def rows_of(submission: Submission, part: FilePart, *, draft: bool = False) -> list[RosterRow]:
    """A row for each photo, which also covers its correction. A `draft` leaves unknowns blank."""
    round_, table, player, turn = submission.seat
    paths = [f.path for f in part.files if not f.is_text] or [f.path for f in part.files]
    if part.count > 1 or submission.column:
        paths = [f"{paths[0]}#{part.index + 1}"]
    if submission.aside:
        return [RosterRow("", path, names.ASIDE, "", "", None) for path in paths]
    label = player.text or "" if draft else player.text or roster.NO_PLAYER
    if turn is not None and not (draft and submission.placed_by is PlacedBy.GUESS):
        label = f"{turn:02}-{player}" if player else f"{turn:02}"
    below_a_round = part.files[0].path.count("/") > 1
    at = table.text or roster.NO_TABLE * (below_a_round and not draft)
    return [RosterRow("", path, round_.text, at, label, submission.claimed) for path in paths]


def _path_says_it(submission: Submission, part: FilePart) -> bool:
    """Whether the path alone gives the submission's seat, whatever else the folder holds."""
    path = part.files[0].path
    named = names.parse(path)
    stated = placing.by_paths({path: named})[path]
    if submission.stray or (submission.aside and stated.is_aside):
        return True
    round_, table, player, turn = submission.seat
    is_in_its_round = stated.placed_by is PlacedBy.PATH and Name(stated.round or "") == round_
    if submission.column:
        own = named.label if part.count == 1 and not names.is_a_pad(named.label or "") else None
        is_as_typed = (Name(stated.table), own or part.name or "") == (table, player.text)
        return is_in_its_round and is_as_typed and submission.claimed is None
    label = (None, named.label or part.name) if turn is None else names.turn(named.label)
    return (
        part.count == 1
        and not submission.aside
        and submission.claimed is None
        and is_in_its_round
        and "." not in (named.label or "").replace(". ", "")
        and Name(stated.table) == table
        and (label[0], label[1] or "") == (turn, player.text)
    )


def reads_back(before: Event, after: Event) -> bool:
    """Whether reading the folder is sure to give `after`, since nothing is left to a guess."""
    if before.settings != after.settings or before.pads != after.pads:
        return False
    if before.settings.published or NONE in before.by_round or NONE in after.by_round:
        return False
    if before.unmatched_roster_rows or any(s.stray for s in before.submissions):
        return False
    changed = [*_only_in(before, after), *_only_in(after, before)]
    rounds = {submission.seat.round for submission in changed}
    if any(one.round in rounds for one in after.pads) or any(map(_is_special, changed)):
        return False
    return all(_is_plain(after, name) for name in rounds)


def _is_special(submission: Submission) -> bool:
    """Whether it is anything but one seated board in files of its own."""
    is_several = len(submission.parts) > 1 or submission.parts[0].count > 1
    return (
        is_several
        or submission.aside
        or submission.stray
        or bool(submission.column)
        or names.is_a_pad(submission.title)
    )


def _is_plain(event: Event, name: Name) -> bool:
    """Whether a round has one game and one `Reader`, and one board at each seat."""
    round_, index = event.plan.find(name), event.in_round(name)
    if round_ is None or round_.game_rules is None:
        return False
    members, game, reader = index.submissions, round_.game, round_.settings.reader
    shown = {s.parts[0].game for s in members}
    return (
        (bool(round_.settings.game) or shown - {None} == {game})
        and all(s.game == game for s in members)
        and all(table.settings.reader == reader for table in round_.tables.values())
        and all(file.record.reader == reader for file in files_of(members))
        and not (round_.is_seated and NONE in index.seating)
        and len({s.slot for s in members}) == len(members)
    )
