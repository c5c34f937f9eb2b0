"""An output replaces scorecam's own earlier one, and nothing else."""

import shutil
from pathlib import Path

import pytest
from PIL import Image

STORED = Path(__file__).parents[1] / "stored/0.1.0"


@pytest.fixture
def ben(command, easy):
    Path("ben.txt").write_text(easy)
    return "ben.txt"


@pytest.fixture(params=["photo", "state"])
def precious(request, samples):
    suffix = {"photo": "jpg", "state": "txt"}[request.param]
    return (samples / f"take-it-easy.{suffix}").read_bytes()


@pytest.mark.parametrize(
    ("option", "name"),
    [("--overlay", "anna.jpg"), ("--report", "anna.html"), ("--save-symbols", "anna.txt")],
)
def test_score_spares_what_others_wrote(command, ben, precious, option, name):
    Path(name).write_bytes(precious)
    ending = command("score", option, name, ben)
    assert (ending.status, ending.out, Path(name).read_bytes()) == (2, "", precious)
    assert name in ending.err


@pytest.mark.parametrize("name", ["out.jpg", "out.png", "out.webp"])
def test_only_a_signed_overlay_is_drawn_again(command, ben, name):
    assert command("score", ben, "--overlay", name).status == 0
    assert command("score", ben, "--overlay", name).status == 0
    with Image.open(name) as signed:
        unsigned = Image.frombytes("RGB", signed.size, signed.tobytes())
    unsigned.save(name)  # as an image editor would, so it is a person's work now
    assert "did not write" in command("score", ben, "--overlay", name).err


def test_a_report_is_written_again(command, ben):
    assert command("score", ben, "--report", "out.html").status == 0
    assert command("score", f"Oma={ben}", "--report", "out.html").status == 0
    assert "Oma" in Path("out.html").read_text("utf-8")


@pytest.mark.parametrize("name", ["results.csv", "standings.csv", "report.html"])
def test_a_batch_spares_what_others_wrote(command, ben, precious, name):
    for folder in ("in", "out"):
        Path(folder).mkdir()
    shutil.copy(ben, "in")
    Path("out", name).write_bytes(precious)
    assert command("batch", "in", "--out", "out").status == 2
    assert {path.name: path.read_bytes() for path in Path("out").iterdir()} == {name: precious}


def test_a_batch_replaces_results_that_excel_saved_again(command, ben):
    Path("in").mkdir()
    shutil.copy(ben, "in")
    command("batch", "in", "--out", "out")
    ours = Path("out/results.csv").read_bytes()
    Path("out/results.csv").write_bytes(ours[3:].replace(b",", b";"))
    assert command("batch", "in", "--out", "out").status == 0
    assert Path("out/results.csv").read_bytes() == ours


def test_an_export_replaces_only_a_copy_of_its_edition(command, precious):
    other = (STORED / "editions/thirteen.npz").read_bytes()
    command("editions", "import", STORED / "editions/iota.npz")
    assert [command("editions", "export", "iota", "a.npz").status for _ in range(2)] == [0, 0]
    for data in (precious, other):
        Path("a.npz").write_bytes(data)
        assert command("editions", "export", "iota", "a.npz").status == 2
        assert Path("a.npz").read_bytes() == data
