"""Each stage of training runs for a few steps, and writes files of the shipped ones' form."""

import contextlib
import json
from pathlib import Path

import joblib
import numpy as np
import pytest

onnx, torch = pytest.importorskip("onnx"), pytest.importorskip("torch")  # the train extra

from models.training import fitting, sampling, shards  # noqa: E402
from models.training.__main__ import STAGES  # noqa: E402
from models.training.render import glyphs  # noqa: E402

pytestmark = pytest.mark.xdist_group("training")

SHIPPED = Path(__file__).parents[2] / "models"
STEPS, SCENES = 2, 3
WITHOUT_A_GPU = ("self-play", "calibration", "verdict")
EFFORTS = {"self-play": 1 / 800, "hex-calibration": 0.06, "calibration": 0.02}
"""A calibration needs enough photos for the shipped nets to make some mistakes."""


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    """Shared, since several stages train on the same scenes."""
    return tmp_path_factory.mktemp("work")


@pytest.fixture(scope="module", autouse=True)
def briefly(exam_fonts):
    """Few steps on few scenes, in which any of the exam's fonts stands in for all of training's."""
    fit, fonts = fitting.fit, exam_fonts[0]
    torch.set_num_threads(1)
    with pytest.MonkeyPatch.context() as patch, joblib.parallel_config("sequential"):
        patch.setattr(fitting, "fit", lambda net, losses, _, *rest: fit(net, losses, STEPS, *rest))
        patch.setattr(shards, "_SCENES_PER_SHARD", SCENES)
        patch.setattr(glyphs, "_files", lambda _: fonts)
        yield
    glyphs.families.cache_clear()


def form(file):
    """A net's inputs and outputs, or the lengths of a calibration's lists."""
    if file.suffix == ".onnx":
        graph = onnx.load(file).graph
        return [
            (one.name, [axis.dim_value for axis in one.type.tensor_type.shape.dim])
            for one in (*graph.input, *graph.output)
        ]
    values = json.loads(file.read_text())
    return values if isinstance(values, list) else (list(values), len(values["weights"]))


@pytest.mark.parametrize("stage", [stage for stage in STAGES if stage != "verdict"])
def test_a_stage_still_trains(stage, work, tmp_path, shared):
    """The verdict needs too many photos for this, and has tests of its own."""
    (out := tmp_path / "out").mkdir()
    effort = next((own for kind, own in EFFORTS.items() if stage.endswith(kind)), 1e-5)
    STAGES[stage](work, out, 0, effort)
    written = {file.name: form(file) for file in out.iterdir()}
    assert written and written == {name: form(SHIPPED / name) for name in written}


@pytest.mark.parametrize("stage", [stage for stage in STAGES if not stage.endswith(WITHOUT_A_GPU)])
def test_a_batch_goes_to_the_device_that_trains(stage, work, tmp_path, shared, monkeypatch):
    """PyTorch's meta device stands in for a GPU. It, too, does not mix with tensors on the CPU."""
    devices = set()

    def one_batch(net, losses, *_):
        named = losses(net.to(fitting.DEVICE), np.random.default_rng(0))
        devices.update(loss.device.type for loss in named.values())

    monkeypatch.setattr(fitting, "DEVICE", torch.device("meta"))
    monkeypatch.setattr(fitting, "half_precision", contextlib.nullcontext)
    monkeypatch.setattr(fitting, "fit", one_batch)
    monkeypatch.setattr(sampling.HardRows, "remember", lambda *_: None)  # meta has no values
    monkeypatch.setattr(fitting, "export", lambda *_, **__: None)
    STAGES[stage](work, tmp_path, 0, 1e-5)
    assert devices == {"meta"}
