"""The page's calls about the game night. Each edit answers with what it has changed."""

import contextlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple

from scorecam.app import night_pads, views
from scorecam.app.pads import PadPlay
from scorecam.app.state import State, Values
from scorecam.core.formats import photo_format
from scorecam.core.results import RefusalError, UsageError
from scorecam.core.text import Text
from scorecam.core.textform import ABOUT
from scorecam.core.words import say
from scorecam.events import plays
from scorecam.events.contents import records
from scorecam.events.contents.records import Reader
from scorecam.events.edits import moves, photos, planning, rulings, tables
from scorecam.events.edits.edit import Edit, IfTaken, Upload
from scorecam.events.errors import ConflictError, NotFoundError
from scorecam.events.event import Event
from scorecam.events.folder.journal import Stack
from scorecam.events.folder.seating_file import as_texts
from scorecam.events.handouts import documents
from scorecam.events.handouts.next_seating import SeatingHandout
from scorecam.events.model import Name, Submission
from scorecam.events.standings import pairing
from scorecam.location import without_location
from scorecam.pipeline.corrections import parse_fix
from scorecam.pipeline.inputs import Input, identified

_CHANGED = say("somebody has changed this meanwhile; look again")
_SEAT_FIELDS = {"player", "round", "table", "turn", "taken"}
_UNUSABLE_FILE = ("damaged-file", "too-large", "too-many-pages", "encrypted-file", "not-a-photo")
"""Refusals that stop an upload. A photo in which no board is found is stored, to be typed in."""


class BoardAddress(NamedTuple):
    """Names a board. `seen` is the `version` that the caller last saw, to detect changes since."""

    file: str
    part: int = 0
    seen: str | None = None

    def find(self, event: Event) -> Submission:
        board = event.submission(self.file, self.part)
        if self.seen not in (None, views.version(board)):
            raise ConflictError("changed-since", _CHANGED)
        return board


class SavedRound(NamedTuple):
    """Names a round that a play was saved as. `seen` is its `version` then, to detect changes."""

    name: str
    seen: str | None = None

    def check(self, event: Event, date: str) -> None:
        """Raises if it has changed, or if its name now belongs to a round of another `date`."""
        round_ = event.plan.round(self.name)
        if not round_.settings.date.startswith(date):
            raise ConflictError("changed-since", _CHANGED)
        if self.seen not in (None, views.round_version(event, round_)):
            raise ConflictError("edited-since", _CHANGED)


class RoundStart(NamedTuple):
    """`settings` are keys of `scorecam.toml`. If `only` names players, no others play."""

    game: str
    settings: Mapping[str, Any]
    only: Sequence[str] = ()


@dataclass(frozen=True)
class BoardToSave:
    """One board, hand or turn of a play. `state` corrects its `photos`, or stands in for them."""

    player: str
    photos: tuple[int, ...] = ()
    state: str = ""
    claimed: int | None = None
    turn: int | None = None


class _Delivery(NamedTuple):
    inputs: Sequence[bytes]
    state: str
    claimed: int | None


@dataclass(frozen=True)
class Phone:
    """The caller. `by` is the name that its user gave it, and `device` is its id."""

    state: State
    by: str = ""
    device: str = ""

    def look(self) -> Values:
        return views.night(self.state)

    def plays(self) -> Values:
        """What History shows of this night. `open` counts its unfinished plays."""
        outcome = self.state.night.outcome()
        found = plays.finished(outcome, self.state.night.folder)
        begun = {(Name(s.round), Name(s.table)) for s in outcome.scores if s.files and s.player}
        times = [*(play.time for play in found), *(r.settings.date for r in outcome.plan.rounds)]
        return {
            "name": outcome.event.settings.stored("").name,
            "players": [player.text for player in outcome.plan.players],
            "plays": [{**asdict(play), "winners": play.winners} for play in found],
            "open": len(begun - {play.key[1:] for play in found}),
            "latest": max(times, default=""),
        }

    def look_at(self, address: BoardAddress, *, best: bool = False) -> Values:
        event = self.state.night.event()
        return views.board(self.state, event, address.find(event), best=best)

    def standings(self, language: str, nonce: str) -> bytes:
        """The standings as an HTML page that updates itself, with the latest round's seating."""
        outcome = self.state.night.outcome()
        seated = (r for r in outcome.plan.rounds[-1:] if r.is_seated)
        seating = next((SeatingHandout(r.name, r.seating) for r in seated), None)
        name = outcome.event.name_in(self.state.night.folder)
        return documents.standings_page(outcome, name, seating, nonce=nonce, language=language)

    def check_hints(self) -> None:
        """Raises if the night has hints off. That holds on every screen, or it would be no use."""
        if not self.state.night.event().settings.stored("").hints:
            raise ConflictError("hints-off", say("hints are switched off for this game night"))

    def edit(self, edit: Callable[..., Edit], *arguments: Any, **options: Any) -> Values:
        """Stores `edit(event, *arguments, **options)`, and returns the whole night."""
        self._make(lambda event: edit(event, *arguments, **options))
        return self.look()

    def start_round(self, start: RoundStart) -> Values:
        made = self._make(lambda event: self._started(event, start))[1]
        return {"started": made.subject, **self.look()}

    def _started(self, event: Event, start: RoundStart, replaces: str = "") -> Edit:
        """The round is seated as `batch` published it, or else as the regulations say."""
        own = dict(start.settings)
        wins = own.pop("wins", "")
        if replaces:
            started = planning.emptied(event, replaces, start.game)
        else:
            started = planning.start_round(event, start.game, wins)
        after = planning.configure_round(started.event, started.subject, own).event
        if start.only:
            after = planning.only_for(after, started.subject, start.only)
        if event.plan.regulations.seating == "none":
            return replace(started, event=after)
        round_ = after.plan.round(started.subject)
        seated = pairing.published_seating(event, after, round_) or pairing.new_seating(
            self.state.night.outcome(), round_, round_.game
        )
        return replace(started, event=tables.with_seating(after, round_, seated))

    def save(
        self,
        start: RoundStart,
        boards: Sequence[BoardToSave],
        files: Sequence[bytes],
        replaces: SavedRound | None,
    ) -> Values:
        """Stores a whole play in one undo step: as a new round, or in the one that it `replaces`.

        Any of the `files` that is no board's own, such as a photo of several, is set aside.
        """
        used, sent = {n for board in boards for n in board.photos}, set(range(len(files)))
        if used - sent:
            raise UsageError(say("a board names a photo that was not sent"))

        def all_of_it(event: Event) -> Edit:
            if replaces:
                replaces.check(event, start.settings.get("date", ""))
            started = self._started(event, start, replaces.name if replaces else "")
            event, name = started.event, started.subject
            for board in boards:
                inputs = [files[n] for n in board.photos] or [board.state.encode(errors="replace")]
                state = board.state if board.photos else ""
                given = _Delivery(inputs, state, board.claimed)
                event = self._handed_in(event, name, board.player, given, turn=board.turn).event
            for n in sorted(sent - used):
                event = photos.kept_aside(event, self._upload(files[n], Reader(), None))
            return Edit(event, "save-play", name)

        event, made = self._make(all_of_it)
        version = views.round_version(event, event.plan.round(made.subject))
        return {"started": made.subject, "version": version}

    def seat(self, name: str, seated: Mapping[str, Sequence[str]] | None) -> Values:
        """Seats the round. If `seated` is None, a seating is drawn."""
        if seated is None:
            outcome = self.state.night.outcome()
            round_ = outcome.plan.round(name)
            seated = as_texts(pairing.new_seating(outcome, round_, round_.game))
        return self.edit(tables.seat_players, name, seated)

    def reverse(self, stack: Stack, number: int) -> Values:
        self.state.night.journal.reverse(stack, number)
        return self.look()

    def hand_in(
        self,
        round_: str,
        player: str,
        inputs: Sequence[bytes],
        *,
        table: str = "",
        state: str = "",
        claimed: int | None = None,
        taken: IfTaken = "refuse",
        turn: int | None = None,
    ) -> Values | None:
        """`inputs` are a photo or typed state, and any further photos. It is one undo step."""
        given = _Delivery(inputs, state, claimed)
        return self._board_after(
            lambda event: self._handed_in(event, round_, player, given, table, taken, turn), round_
        )

    def _handed_in(
        self,
        event: Event,
        round_: str,
        player: str,
        given: _Delivery,
        table: str = "",
        taken: IfTaken = "refuse",
        turn: int | None = None,
    ) -> Edit:
        chosen = event.plan.round(round_)
        game = chosen.game_rules.name if chosen.game_rules else None
        at = Name(table) or chosen.seats.get(Name(player), Name())
        reader = chosen.settings_at(at).reader
        first, *further = (self._upload(data, reader, game) for data in given.inputs)
        if not player.strip() and first.record.has_pictures and turn != 0:
            file = self.state.night.library.searched_for_tags(first.named("upload"), first.content)
            first = first._replace(record=file.record)
        whole = photos.hand_in(event, round_, player, first, table, taken, turn)
        for upload in further:
            whole = _then(whole, photos.add_photo, upload)
        if given.state:
            whole = _then(whole, rulings.restate, given.state)
        return whole if given.claimed is None else _then(whole, moves.claim, given.claimed)

    def add_photo(self, address: BoardAddress, data: bytes, *, further: bool) -> Values | None:
        def edit(event: Event) -> Edit:
            board = address.find(event)
            reader, game = board.files[0].record.reader, board.game if board.game_rules else None
            upload = self._upload(Input(data, "").photo_bytes(), reader, game)
            return (photos.add_photo if further else photos.retake)(event, board, upload)

        return self._board_after(edit)

    def change(self, address: BoardAddress, change: Mapping[str, Any]) -> Values | None:
        """Returns None if the board was only a ruling, and `change` has taken that back."""
        return self._board_after(lambda event: self._changed(event, address.find(event), change))

    def _changed(self, event: Event, board: Submission, change: Mapping[str, Any]) -> Edit:
        def as_shown() -> str | None:
            return self.state.night.scored(event, board)[1].entries[0].state

        match list(change.items()):
            case [("fixes", fixes)]:
                return rulings.fix(event, board, as_shown(), [parse_fix(fix)[1:] for fix in fixes])
            case [("state", text)]:
                return rulings.restate(event, board, text, as_shown() if board.ruling else None)
            case [("ruling", ruling)]:
                return rulings.rule(event, board, ruling)
            case [("claimed", points)]:
                return moves.claim(event, board, points)
            case [("aside", True)]:
                return moves.set_aside(event, board)
            case [_, *_] if change.keys() <= _SEAT_FIELDS:
                return moves.move(event, board, **change)
        raise UsageError(say("give one of fixes, state, ruling, claimed and aside, or else a seat"))

    def remove(self, file: str, part: int | None, seen: str | None) -> Values:
        """Removes one board, or with `part=None` all boards of the file."""
        address = BoardAddress(file, part or 0, seen)
        removal = moves.remove_file if part is None else moves.remove
        return self.edit(lambda event: removal(event, address.find(event)))

    def attach_pad(
        self,
        round_: str,
        table: str,
        sheets: Sequence[bytes],
        play: PadPlay,
        taken: IfTaken = "refuse",
    ) -> Values:
        """Names and corrections go into a typed file beside the photos."""

        def edit(event: Event) -> Edit:
            uploads = [self._upload(photo, Reader(), None) for photo in sheets]
            return night_pads.attached(self.state, event, (round_, table), uploads, play, taken)

        return self.edit(edit)

    def _make(self, edit: Callable[[Event], Edit], round_: str | None = None) -> tuple[Event, Edit]:
        night = self.state.night
        made = edit(before := night.event(round_))
        return night.apply(before, made, self.by, self.device), made

    def _board_after(
        self, edit: Callable[[Event], Edit], round_: str | None = None
    ) -> Values | None:
        event, made = self._make(edit, round_)
        with contextlib.suppress(NotFoundError):
            if made.board:
                return views.board(self.state, event, event.submission(*made.board.address))
        return None

    def _upload(self, data: bytes, reader: Reader, game: str | None) -> Upload:
        """Raises `RefusalError` for anything but a whole photo, or one state of that game."""
        if isinstance(content := identified(data), Text):
            rulings.checked(content.string, game)
            lines = (line for line in content.string.splitlines() if not line.startswith(ABOUT))
            text = "".join(f"{line}\n" for line in (f"{ABOUT}none", *lines))
            return Upload(text.encode(errors="replace"), ".txt", records.typed(Text(text), reader))
        record = self.state.night.library.record(data := without_location(data), reader)
        if record.refusal and record.refusal.code in _UNUSABLE_FILE:
            raise RefusalError(record.refusal.code, record.refusal.message)
        return Upload(data, "." + (photo_format(data) or "").lower().replace("jpeg", "jpg"), record)


def _then(first: Edit, edit: Callable[[Event, Submission, Any], Edit], argument: Any) -> Edit:
    """One undo step for `first` and then a further `edit` of its board."""
    assert first.board
    second = edit(first.event, first.board, argument)
    return replace(first, event=second.event, board=second.board)
