import json
import shutil

import pytest
from typer.testing import CliRunner

import scorecam
from scorecam.cli import app


def evaluate(folder):
    return CliRunner().invoke(app, ["evaluate", str(folder), "--json"], catch_exceptions=False)


def test_each_kind_of_outcome_is_counted(samples, tmp_path):
    truth = (samples / "take-it-easy.txt").read_text()
    first, second = (p.piece for p in scorecam.read(truth).entries[0].pieces[:2])
    states = {"right": truth, "wrong": truth.replace(f"{first} {second}", f"{second} {first}")}
    for name in (*states, "unlabelled"):
        shutil.copy(samples / "take-it-easy.jpg", tmp_path / f"{name}.jpg")
    (tmp_path / "broken.jpg").write_bytes(b"\xff\xd8\xff")
    for name, state in {**states, "broken": truth}.items():
        (tmp_path / f"{name}.txt").write_text(state)
    counts = json.loads(evaluate(tmp_path).stdout)
    wanted = {"boards": 3, "right_and_ok": 1, "wrong_but_ok": 1, "refused": 1, "unlabelled": 1}
    assert {key: counts[key] for key in wanted} == wanted
    assert (counts["pieces"], counts["pieces_right"]) == (57, 36)


def test_a_folder_without_true_states_is_refused(samples):
    with pytest.raises(scorecam.ScorecamError, match="holds no photo with its true state"):
        evaluate(samples / "tournament")
