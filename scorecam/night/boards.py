"""Steps that hand in, retake, assign and remove boards. Most give the board's file."""

import itertools
from dataclasses import replace
from pathlib import PurePosixPath

from scorecam import api, games
from scorecam.formats import photo_format
from scorecam.games.words import name_key
from scorecam.night import names, rulings
from scorecam.night.errors import ConflictError
from scorecam.night.folder import Board, Night, Round
from scorecam.night.steps import Draft
from scorecam.pipeline.inputs import Input
from scorecam.pipeline.paging import check_single
from scorecam.text import Text
from scorecam.tournament.folder import Submission
from scorecam.vision.photo import PhotoFile


def add(night: Night, round_: str, player: str, data: bytes, table: str = "") -> str:
    """`data` is a photo or a typed state. IOTA's starter is nobody's, and takes no player."""
    chosen = night.round(round_)
    content = Input(data, "the upload").content()
    if isinstance(content, Text):
        read = rulings.checked(content.string, chosen.game)
        is_turn, suffix = bool(read.pieces or not read.ruling), ".txt"
    else:
        is_turn, suffix = True, _suffix(data)
    table = table and names.checked(table)
    if is_turn and chosen.game and games.named(chosen.game).in_turns:
        label = _turn(night, chosen, table, player)
    else:
        label = _newcomer(night, chosen, player)
    folder = "/".join([chosen.folder, *[names.stem(table)] * bool(table)])
    stem = _free(night, f"{folder}/{names.stem(label)}")
    draft = Draft(night)
    draft.open(chosen)
    draft.put(Submission(stem + suffix, chosen.name, table, label), data)
    draft.take("add-board", player or label)
    return stem + suffix


def _suffix(data: bytes) -> str:
    """Raises `RefusalError` for anything but a whole photo."""
    file = PhotoFile(Input(data, "the upload").photo_bytes())
    for page in file.pages:
        file.photo(page).verify()
    return "." + (photo_format(data) or "").lower().replace("jpeg", "jpg")


def _turn(night: Night, chosen: Round, table: str, player: str) -> str:
    place = (name_key(chosen.name), name_key(table))
    here = (s for s in night.tournament().submissions if _place(s) == place)
    number = max((s.turn for s in here if s.turn is not None), default=-1) + 1
    return f"{number:02}-{names.checked(player)}" if number else "00"


def _place(submission: Submission) -> tuple[str, str]:
    return name_key(submission.round or ""), name_key(submission.table)


def _newcomer(night: Night, chosen: Round, player: str) -> str:
    player = names.checked(player)
    for other in night.tournament().submissions:
        same_round = name_key(other.round or "") == name_key(chosen.name)
        if same_round and name_key(other.player or "") == name_key(player):
            message = f"{player} has handed in for this round already; retake or remove that"
            raise ConflictError("handed-in", message)
    return player


def _free(night: Night, stem: str) -> str:
    """A file that has been given to another player keeps its old name."""
    taken = {name_key(submission.stem) for submission in night.tournament().submissions}
    candidates = itertools.chain([stem], (f"{stem}_{n}" for n in itertools.count(2)))
    return next(candidate for candidate in candidates if name_key(candidate) not in taken)


def retake(night: Night, board: Board, data: bytes) -> str:
    """The new photo replaces all of the board's files, its correction included."""
    first, draft = board.members[0].submission, Draft(night)
    file = first.stem + ".last" * first.is_last_turn + _suffix(data)
    for member in board.members:
        draft.drop(member.submission.file)
    draft.put(replace(first, file=file), data)
    draft.take("retake", board.entry.name)
    return file


def add_photo(night: Night, board: Board, data: bytes) -> str:
    """A Scrapyard or a second look. A correction would hide it, so that takes in what it shows."""
    first, suffix, draft = board.members[0].submission, _suffix(data), Draft(night)
    check_single(PhotoFile(data), "a further photo")
    candidates = (f"{first.stem}.{n}{suffix}" for n in itertools.count(2))
    file = next(name for name in candidates if not (night.folder / name).exists())
    draft.put(replace(first, file=file), data)
    if rulings.is_typed(board):
        both = [("both", rulings.state_of(board.entry).encode()), ("both", data)]
        game, edition = board.result.game, board.members[0].source.settings.edition or None
        merged = api.score(both, game=game, edition=edition).entries[0]
        rulings.write(draft, board, rulings.state_of(merged), also=[data])
    draft.take("add-photo", board.entry.name)
    return file


def assign(night: Night, board: Board, player: str | None, round_: str | None) -> str:
    """Gives the board to a player, or moves it to a round. None leaves that as it is."""
    draft, player = Draft(night), None if player is None else names.checked(player)
    if player and len(board.siblings) > 1:
        rulings.rename(draft, board, player)
    for s in (member.submission for member in board.members):
        if player and (len(board.siblings) == 1 or not s.player):
            numbered = board.job.in_turns and s.turn is not None
            draft.list_as(s.file, player=f"{s.turn:02}-{player}" if numbered else player)
    file = board.entry.sources[0]
    if round_ is not None and name_key(round_) != name_key(board.score.round):
        file = _move(night, draft, board, names.checked(round_))[file]
    draft.take("assign", player or board.entry.name)
    return file


def _move(night: Night, draft: Draft, board: Board, round_: str) -> dict[str, str]:
    """The new name of each file. One in a round's folder must leave it, and its rules with it."""
    rounds = night.rounds()
    target = next((r for r in rounds if name_key(r.name) == name_key(round_)), None)
    target = target or Round(round_, None, board.job.settings, names.stem(round_), ())
    moved = {}
    for s in (member.submission for member in board.members):
        moved[s.file] = s.file
        if any(s.file.startswith(f"{known.folder}/") for known in rounds):
            stem = _free(night, f"{target.folder}/{PurePosixPath(s.stem).name}")
            moved[s.file] = stem + "".join(PurePosixPath(s.file).suffixes[-2:])
            draft.open(target)
            draft.move(s.file, moved[s.file])
        draft.list_as(moved[s.file], round=target.name, table="")
    return moved


def remove(night: Night, board: Board) -> None:
    draft = Draft(night)
    for member in board.members:
        draft.drop(member.submission.file)
    draft.take("remove-board", board.entry.name)
