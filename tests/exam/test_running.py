"""The exam's bookkeeping, with blank photos or typed boards in place of renders."""

import sys
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import scorecam
from benchmarks.exam import baseline, contents, marking, photos, report, running
from benchmarks.exam.marking import Mark, Verdict
from models.training.render.framing import Shot

EXAM = contents.load()
SMALL = """
seeds = ["a", "b"]
[setups.blank]
generator = "blank.photo"
side = 64
harshness = [1]
framing = { steepest = 0, least_share = 1, least_unit = 0 }
[rendered.clean]
blank.none = 5
"""


def test_the_exam_has_three_thousand_photos_with_one_accident():
    pooled = EXAM.totals["all with one accident"]
    assert sum(n for entry, n in EXAM.counts().items() if contents.matches(entry, pooled)) == 3000


def test_a_run_that_stops_early_has_the_same_share_of_each_entry():
    renders = EXAM.renders()
    done = Counter(render.entry for render in renders[: len(renders) // 4])
    assert all(abs(done[entry] - count / 4) <= 1 for entry, count in EXAM.counts().items())


@pytest.mark.parametrize("word", ["x", *EXAM.seeds])
def test_tuning_never_gets_one_of_the_exams_photos(word):
    assert not {r.name for r in EXAM.renders()} & {r.name for r in EXAM.renders(tune=word)}


def test_a_pattern_matches_whole_words():
    assert contents.matches("readable/iota/crumb", ["readable"])
    assert contents.matches("clean/iota-large/none", ["clean/iota*"])
    assert not contents.matches("unreadable/iota/cut", ["readable"])
    assert not contents.matches("unreadable/thirteen/neat-stack", ["stack"])


@pytest.fixture
def small(tmp_path, monkeypatch, easy):
    """An exam of five blank photos, which counts what is rendered and what is read."""
    own = SimpleNamespace(grey=100, source="first", calls=Counter(), cache=tmp_path / "cache")
    (tmp_path / "exam.toml").write_text(SMALL)
    exam, real_mark = contents.load(tmp_path / "exam.toml"), marking.mark

    def photo(dice, camera, accident):
        own.calls["rendered"] += 1
        return Shot(np.full((camera.side, camera.side, 3), own.grey, np.uint8), easy)

    def mark(*job):
        own.calls["read"] += 1
        return real_mark(*job)

    def run(count=5):
        own.calls.clear()
        marks = running.run(exam, exam.renders()[:count], own.cache, jobs=1, seconds=np.inf)
        return len(marks), own.calls["rendered"], own.calls["read"]

    monkeypatch.setitem(sys.modules, "benchmarks.exam.blank", SimpleNamespace(photo=photo))
    monkeypatch.setattr(marking, "mark", mark)
    monkeypatch.setattr(photos, "_renderers", lambda: own.source)
    own.run = run
    return own


def test_a_killed_run_goes_on_where_it_stopped(small):
    small.run(count=3)
    (log,) = small.cache.glob("marks/*")
    log.write_text(log.read_text()[:-20])
    assert small.run() == (5, 2, 3)
    assert small.run() == (5, 0, 0)


def test_new_weights_read_the_photos_again_and_render_none(small, tmp_path, monkeypatch):
    monkeypatch.setattr(marking, "weights_folder", lambda: tmp_path)
    (tmp_path / "net.onnx").write_text("old")
    small.run()
    (tmp_path / "net.onnx").write_text("new")
    assert small.run() == (5, 0, 5)


def test_photos_are_rendered_again_only_if_an_edit_changes_them(small):
    small.run()
    small.source = "tidied"
    assert small.run() == (5, photos._PROBES, 0)
    small.source, small.grey = "darkened", 99
    assert small.run() == (5, photos._PROBES + 5, 5)


HAND = "game: thirteen\nblue: {}\nyellow: 2\ngreen: 0\nred: 1\n"


@pytest.mark.parametrize(
    ("blue", "verdict", "error"),
    [
        ("3", Verdict.RIGHT_AND_OK, ""),
        ("3|4", Verdict.RIGHT_BUT_ASKED, ""),
        ("4|3", Verdict.WRONG_AND_ASKED, "too many pieces"),
        ("2", Verdict.WRONG_YET_OK, "too few pieces"),
        ("many", Verdict.REFUSED, ""),
    ],
)
def test_each_result_gets_its_verdict(blue, verdict, error):
    result, truth = scorecam.read(HAND.format(blue)), scorecam.read(HAND.format(3))
    assert marking.judge(result, truth)[:2] == (verdict, error)


def marked(entry, verdicts, first=0, **fields):
    return [
        Mark(entry=entry, number=n, photo=Path(f"{n}.jpg"), verdict=Verdict(v), **fields)
        for n, v in enumerate(verdicts, first)
    ]


def test_an_interval_is_wilsons():
    assert report.share(0, 100) == "0: 0.0% (0.0 to 3.7)"
    assert report.share(81, 263) == "81: 30.8% (25.5 to 36.6)"


def test_a_run_is_compared_on_the_photos_that_the_baseline_has(tmp_path):
    file = tmp_path / "baseline.json"
    baseline.record(marked("clean/a/none", "WW..", first=1), file)
    baseline.record(marked("clean/b/none", "x"), file)
    marks = marked("clean/a/none", "W?..WW", stamp="1")
    *_, row = report.comparison({"a": marks}, earlier := baseline.load(file))
    assert row == (
        "| a | 4 | 2 to 3 (+2 -1, p = 1.00) | 2 to 2 (+1 -1, p = 1.00) | 2 to 1 (+1 -2, p = 1.00) |"
    )
    assert [mark.number for mark in report.changed_photos(marks, earlier)] == [1, 2, 3, 4]


def test_a_question_is_a_failure_only_where_the_board_could_be_read():
    marks = marked("readable/a/crumb", "??.", questions=("cut-off",))
    marks += marked("unreadable/a/cut", "?xW", error="misread")
    assert {key: len(own) for key, own in report.failures(marks).items()} == {
        ("wrong yet ok", "unreadable/a/cut", "misread"): 1,
        ("needless question", "readable/a/crumb", "cut-off"): 2,
    }
