"""Random edits, undo and redo, files dropped in by hand, restarts and kills, against a model."""

import contextlib
import hashlib
import io
import itertools
import os
import random
import shutil
import tempfile
import zipfile
from dataclasses import dataclass, replace
from pathlib import Path
from unittest import mock

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from PIL import Image

import scorecam
from scorecam.app.night import BoardAddress, Phone, RoundStart
from scorecam.app.state import State
from scorecam.events import batch, disputes
from scorecam.events.edits import planning, players
from scorecam.events.night import Night
from scorecam.events.standings import scoring
from scorecam.events.workers import Pool

TILES = "928 164 963 124 528 568 123 923 924 968 978 973 573 964 128 173 563 524 178"
PLAYERS = st.sampled_from(["Anna", "Ben", "m.mayer", "IMG_0412"])
PICKS = st.integers(0, 50)
KILLS = st.none() | st.none() | st.integers(0, 7)
"""After how many changes to the disk."""


@dataclass(frozen=True)
class Board:
    """`total` is None for a photo that shows nothing. One that is set aside has no `round`."""

    round: str | None
    player: str | None
    total: int | None
    ruling: str | None = None
    is_photo: bool = False

    @property
    def points(self):
        return {None: self.total, "absent": None, "total 7": 7}[self.ruling]

    @property
    def is_excuse(self):
        return self.total is None and not self.is_photo and self.ruling == "absent"

    @property
    def is_open(self):
        return self.ruling != "absent" and (self.points is None or not self.player)


@dataclass(frozen=True)
class Model:
    boards: dict
    started: frozenset = frozenset()
    announced: frozenset = frozenset()

    @property
    def seated(self):
        return {file: board for file, board in self.boards.items() if board.round}

    @property
    def rounds(self):
        return sorted(self.started | {board.round for board in self.seated.values()})

    @property
    def players(self):
        return self.announced | {b.player for b in self.seated.values() if b.player}

    def holder(self, round_, player):
        return next(
            (f for f, b in self.seated.items() if (b.round, b.player) == (round_, player)), None
        )

    def having(self, changes):
        boards = {file: board for file, board in (self.boards | changes).items() if board}
        return replace(self, boards=boards)

    def aside(self, files):
        return self.having({f: replace(self.boards[f], round=None, player=None) for f in files})

    @property
    def totals(self):
        scored = [b for b in self.seated.values() if b.player and b.points is not None]
        return {b.player: sum(o.points for o in scored if o.player == b.player) for b in scored}

    @property
    def final(self):
        playing = (b.player for b in self.seated.values() if b.player and b.ruling != "absent")
        seats = itertools.product(self.rounds, {*self.announced, *playing})
        filled = all(self.holder(*seat) for seat in seats)
        filled &= {board.round for board in self.seated.values()} == set(self.rounds)
        return filled and not any(board.is_open for board in self.seated.values())


class Killed(BaseException):
    pass


@contextlib.contextmanager
def killed_after(changes):
    """From then on nothing reaches the disk, not even a clean-up."""
    left = itertools.count(changes, -1) if changes is not None else itertools.repeat(1)

    def guarded(real):
        def call(path, *arguments, **options):
            if os.path.lexists(path) and next(left) <= 0:
                raise Killed
            return real(path, *arguments, **options)

        return call

    with mock.patch.multiple(os, replace=guarded(os.replace), unlink=guarded(os.unlink)):
        yield


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.root = Path(tempfile.mkdtemp())
        self.folder, self.serial, self.photos = self.root / "night", itertools.count(1), set()
        self.folder.mkdir()
        (self.folder / "scorecam.toml").write_text('game = "take-it-easy"\n')
        self.model, self.dropped, self.past, self.future = Model({}), [], [], []
        self.restart()

    def teardown(self):
        shutil.rmtree(self.root)

    def fresh(self, is_photo):
        """The contents of a file like no other, and its total."""
        number = next(self.serial)
        if is_photo:
            Image.new("RGB", (40 + number, 40), "white").save(data := io.BytesIO(), "PNG")
            return data.getvalue(), None
        tiles = iter(random.Random(number).sample(TILES.split(), 19))
        text = "".join(f"{' '.join(itertools.islice(tiles, n))}\n" for n in (3, 4, 5, 4, 3))
        return text.encode(), scorecam.score(text).entries[0].total

    def contents(self):
        paths = (path for path in self.folder.rglob("[!.]*") if ".scorecam" not in path.parts)
        return {p.relative_to(self.folder).as_posix(): p.read_bytes() for p in paths if p.is_file()}

    def attempt(self, work, kill):
        """The answer, or False if the step is absent. A killed one gives None if it is whole."""
        before, steps = self.contents(), self.steps()
        try:
            with killed_after(kill):
                return work()
        except Killed:
            self.restart()
            self.phone.look()
            if self.steps() != steps:
                return None
        except scorecam.ScorecamError:
            assert self.steps() == steps
        assert self.contents() == before
        return False

    def steps(self):
        return [self.phone.state.night.journal.next(stack) for stack in ("undo", "redo")]

    def edit(self, work, expected, kill=None):
        """`expected` gives the model afterwards from the new files. None says it is refused."""
        before, (latest, _) = self.contents(), self.steps()
        if self.attempt(work, kill) is False:
            assert expected is None or kill is not None
            return
        assert expected is not None
        new = [file for file in self.contents().keys() - before.keys() if "/" in file]
        if self.steps()[0] != latest:
            self.past.append((self.model, len(self.dropped)))
            self.future.clear()
        model = expected(*(file for file in new if not file.endswith(".toml")))
        # A round of dropped files stays, even empty, once an edit has stored its settings.
        settled = {file.partition("/")[0] for file in new if file.endswith(".toml")}
        self.model = replace(model, started=model.started | settled)

    def pick(self, pick, options):
        return sorted(options)[pick % len(options)]

    @initialize()
    def begin(self):
        self.start_round(None)

    @rule()
    def restart(self):
        self.phone = Phone(State(Night(self.folder, pool=Pool())))

    @precondition(lambda self: len(self.model.rounds) < 3)
    @rule(kill=KILLS)
    def start_round(self, kill):
        model, numbers = (
            self.model,
            itertools.count(max(map(int, self.model.rounds), default=0) + 1),
        )
        name = next(str(n) for n in numbers if not any(f.startswith(f"{n}/") for f in model.boards))
        after = replace(model, started=model.started | {name}, announced=frozenset(model.players))
        self.edit(
            lambda: self.phone.start_round(RoundStart("take-it-easy", {})), lambda: after, kill
        )

    @precondition(lambda self: self.model.rounds)
    @rule(
        pick=PICKS,
        player=PLAYERS,
        kind=st.sampled_from(["typed", "typed", "photo", "excuse"]),
        taken=st.sampled_from(["refuse", "replace"]),
        kill=KILLS,
    )
    def hand_in(self, pick, player, kind, taken, kill):
        model, round_ = self.model, self.pick(pick, self.model.rounds)
        data, total = (
            (b"ruling: absent\n", None) if kind == "excuse" else self.fresh(kind == "photo")
        )
        board = Board(
            round_, player, total, "absent" if kind == "excuse" else None, kind == "photo"
        )
        holder = model.holder(round_, player)
        held = model.boards.get(holder)
        if held and held.is_excuse:
            model = model.having({holder: None})
        elif held:
            gives_way = taken == "replace" or (held.ruling == "absent" and kind != "excuse")
            model = model.aside([holder]) if gives_way else None
        expected = model and (lambda file=holder: model.having({file: board}))
        with mock.patch.object(scoring, "result", wraps=scoring.result) as scored:
            self.edit(
                lambda: self.phone.hand_in(round_, player, [data], taken=taken), expected, kill
            )
        assert kill is not None or scored.call_count <= 1, "an edit scores only its own table"

    def movable(self):
        return [file for file, board in self.model.boards.items() if board.ruling != "absent"]

    @precondition(lambda self: self.model.rounds and self.movable())
    @rule(
        pick=PICKS,
        to=PICKS,
        player=PLAYERS,
        taken=st.sampled_from(["refuse", "swap", "replace"]),
        kill=KILLS,
    )
    def move(self, pick, to, player, taken, kill):
        model, file, round_ = (
            self.model,
            self.pick(pick, self.movable()),
            self.pick(to, self.model.rounds),
        )
        was, holder = model.boards[file], model.holder(round_, player)
        held = model.boards.get(holder) if holder != file else None
        if held and held.is_excuse:
            model = model.having({holder: None})
        elif held and taken == "swap":
            model = model.having({holder: replace(held, round=was.round, player=was.player)})
        elif held:
            model = model.aside([holder]) if taken == "replace" or held.ruling == "absent" else None
        expected = model and (
            lambda: model.having({file: replace(was, round=round_, player=player)})
        )
        seat = {"round": round_, "player": player, "taken": taken}
        self.edit(lambda: self.phone.change(BoardAddress(file), seat), expected, kill)

    def boards_in_play(self):
        return [file for file, board in self.model.seated.items() if not board.is_excuse]

    @precondition(lambda self: self.boards_in_play())
    @rule(pick=PICKS, ruling=st.sampled_from(["total 7", "total 7", "absent", None]), kill=KILLS)
    def give_a_ruling(self, pick, ruling, kill):
        file = self.pick(pick, self.boards_in_play())
        after = self.model.having({file: replace(self.model.boards[file], ruling=ruling)})
        self.edit(
            lambda: self.phone.change(BoardAddress(file), {"ruling": ruling or ""}),
            lambda *_: after,
            kill,
        )

    @precondition(lambda self: self.boards_in_play())
    @rule(pick=PICKS, kill=KILLS)
    def retake(self, pick, kill):
        model, file, (data, _) = (
            self.model,
            self.pick(pick, self.boards_in_play()),
            self.fresh(True),
        )
        board = replace(model.boards[file], total=None, ruling=None, is_photo=True)
        self.edit(
            lambda: self.phone.add_photo(BoardAddress(file), data, further=False),
            lambda new=file: model.having({file: None}).having({new: board}),
            kill,
        )

    @precondition(lambda self: self.model.seated)
    @rule(pick=PICKS, keep=st.booleans(), kill=KILLS)
    def set_aside_or_remove(self, pick, keep, kill):
        model, file = self.model, self.pick(pick, self.model.seated)
        if keep:
            self.edit(
                lambda: self.phone.change(BoardAddress(file), {"aside": True}),
                lambda: model.aside([file]),
                kill,
            )
        else:
            self.edit(
                lambda: self.phone.remove(file, 0, None), lambda: model.having({file: None}), kill
            )

    @precondition(lambda self: self.model.players)
    @rule(pick=PICKS, to=PLAYERS, kill=KILLS)
    def rename(self, pick, to, kill):
        model, name = self.model, self.pick(pick, self.model.players)
        own = {f: replace(b, player=to) for f, b in model.seated.items() if b.player == name}
        have_met = name != to and any(model.holder(board.round, to) for board in own.values())
        announced = frozenset(to if player == name else player for player in model.announced)
        after = replace(model.having(own), announced=announced)
        self.edit(
            lambda: self.phone.edit(players.rename_player, name, to),
            None if have_met else lambda: after,
            kill,
        )

    @rule(name=PLAYERS, add=st.booleans(), kill=KILLS)
    def add_or_remove_a_player(self, name, add, kill):
        model = self.model
        if add:
            after = replace(model, announced=model.announced | {name})
            self.edit(lambda: self.phone.edit(players.add_player, name), lambda: after, kill)
        else:
            own = [file for file, board in model.seated.items() if board.player == name]
            after = replace(model.aside(own), announced=model.announced - {name})
            self.edit(
                lambda: self.phone.edit(players.remove_player, name, with_scores=True),
                lambda: after,
                kill,
            )

    @precondition(lambda self: len(self.model.rounds) > 1)
    @rule(pick=PICKS, kill=KILLS)
    def delete_round(self, pick, kill):
        model, name = self.model, self.pick(pick, self.model.rounds)
        own = [file for file, board in model.seated.items() if board.round == name]
        after = replace(model.aside(own), started=model.started - {name})
        self.edit(lambda: self.phone.edit(planning.delete_round, name), lambda: after, kill)

    @rule(round_=st.sampled_from("12"), named=st.booleans(), is_photo=st.booleans())
    def drop_in_a_file(self, round_, named, is_photo):
        data, total = self.fresh(is_photo)
        player = f"guest {next(self.serial)}" if named else None
        file = f"{round_}/{player or f'IMG_9{next(self.serial):03}'}.{'png' if is_photo else 'txt'}"
        (self.folder / round_).mkdir(exist_ok=True)
        (self.folder / file).write_bytes(data)
        (self.folder / round_ / ".DS_Store").write_bytes(b"\0")
        self.dropped.append((file, Board(round_, player, total, is_photo=is_photo)))
        self.model = self.model.having(dict(self.dropped[-1:]))

    @precondition(lambda self: self.past or self.future)
    @rule(forwards=st.booleans(), kill=KILLS)
    def undo_or_redo(self, forwards, kill):
        forwards = bool(self.future) and (forwards or not self.past)
        source, target = (self.future, self.past) if forwards else (self.past, self.future)
        stack, step = "redo" if forwards else "undo", self.steps()[forwards]
        if self.attempt(lambda: self.phone.reverse(stack, step.number), kill) is False:
            assert kill is not None
            return
        model, dropped = source.pop()
        target.append((self.model, len(self.dropped)))
        self.model = model.having(dict(self.dropped[dropped:]))

    @precondition(lambda self: self.model.boards)
    @rule(pick=PICKS)
    def the_batch_and_a_dispute_agree_with_the_page(self, pick):
        page = self.phone.state.night.outcome()
        theirs = batch.run(self.folder, self.root / "out", None, {}, Pool()).outcome
        assert (theirs.scores, theirs.standings) == (page.scores, page.standings)
        for file in [self.pick(pick, self.model.seated)] if self.model.seated else []:
            (entry,) = disputes.result(self.folder / file, None, {}, Pool()).entries
            assert entry.total == self.model.boards[file].points

    @invariant()
    def the_page_shows_the_model(self):
        night = self.phone.look()
        seats = {
            s["file"]: (s["round"], s["player"], s["total"]) for s in night["scores"] if s["file"]
        }
        assert seats == {f: (b.round, b.player, b.points) for f, b in self.model.seated.items()}
        assert [round_["name"] for round_ in night["rounds"]] == self.model.rounds
        for table in night["standings"]:
            totals = {p["player"]: p["total"] for p in table["places"] if p["total"] is not None}
            assert (totals, table["final"]) == (self.model.totals, self.model.final)

    @invariant()
    def every_file_is_counted_once_or_is_open_or_was_set_aside(self):
        outcome = self.phone.state.night.outcome()
        aside = [file.path for s in outcome.event.submissions if s.aside for file in s.files]
        shown = [*(file for score in outcome.scores for file in score.files), *aside]
        assert sorted(shown) == sorted(f for f in self.contents() if f.endswith((".txt", ".png")))
        assert all(s.counted or s.status != "ok" or s.ruling == "absent" for s in outcome.scores)

    @invariant()
    def the_folder_is_the_truth(self):
        held, read = self.phone.state.night.event(), Night(self.folder, pool=Pool()).event()
        assert (set(held.submissions), held.settings) == (set(read.submissions), read.settings)

    @invariant()
    def no_photo_is_destroyed(self):
        kept = [data for file, data in self.contents().items() if file.endswith(".png")]
        self.photos |= {hashlib.sha256(data).digest() for data in kept}
        for path in self.folder.glob(".scorecam/*/*.zip"):
            with zipfile.ZipFile(path) as archive:
                kept += map(archive.read, archive.namelist())
        assert self.photos <= {hashlib.sha256(data).digest() for data in kept}


TestEvening = Evening.TestCase
TestEvening.settings = settings(
    phases=["generate"],
    max_examples=int(os.environ.get("SCORECAM_EVENINGS", 25)),
    stateful_step_count=30,
)
