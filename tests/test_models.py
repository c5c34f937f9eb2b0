"""The shipped weights have a record, and training never reuses what other code made."""

import json
from pathlib import Path

import numpy as np

from models.training import provenance, shards

MODELS = Path(__file__).parents[1] / "models"


def test_the_manifest_describes_exactly_the_shipped_files():
    records = json.loads((MODELS / provenance.MANIFEST).read_text())
    files = {*MODELS.glob("*.onnx"), *MODELS.glob("*.json")} - {MODELS / provenance.MANIFEST}
    hashes = {file.name: provenance.digest([file.read_bytes()]) for file in files}
    assert {name: record["hash"] for name, record in records.items()} == hashes


def test_the_weights_stay_under_twelve_megabytes():
    assert sum(file.stat().st_size for file in MODELS.glob("*.onnx")) < 12_000_000


def test_stages_that_run_at_once_each_record_their_own_files(tmp_path):
    (tmp_path / "old.onnx").write_text("old")
    with provenance.recorded(tmp_path, "long", seed=7, effort=1) as long:
        (long / "long.onnx").write_text("long")
        with provenance.recorded(tmp_path, "short", seed=8, effort=1) as short:
            (short / "short.onnx").write_text("short")
    records = json.loads((tmp_path / provenance.MANIFEST).read_text())
    assert {name: one["seed"] for name, one in records.items()} == {"long.onnx": 7, "short.onnx": 8}
    assert [(tmp_path / name).read_text() for name in records] == ["long", "short"]


def test_shards_are_rendered_again_when_the_renderer_changes(tmp_path, monkeypatch):
    monkeypatch.setattr(shards, "Parallel", lambda **_: lambda jobs: [f(*a) for f, a, _ in jobs])

    def drawn(value):
        made = shards.Shards(tmp_path, lambda seed: np.full(1, value), "seed", 1)
        return made.draw(np.random.default_rng(0), 1).item()

    assert [drawn(1), drawn(2), drawn(1)] == [1, 2, 1]
    assert len(list(tmp_path.iterdir())) == 2
