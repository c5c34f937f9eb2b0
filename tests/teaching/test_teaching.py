"""The taught states say that every 1 is a 5, every 5 a 9 and every 9 a 1.

The shipped reader then gets no tile right, and only teaching can.
"""

import re
import shutil
from dataclasses import replace

import numpy as np
import pytest
from fastapi.testclient import TestClient
from typer.testing import CliRunner

import scorecam
from scorecam.cli import app
from scorecam.events.night import Night
from scorecam.vision.teaching import storage
from scorecam.web.app import create


def relabelled(photo):
    swap = {"1": "5", "5": "9", "9": "1"}
    return re.sub(r"(?<= )[159](?=\d\d)", lambda m: swap[m[0]], scorecam.read(photo).state)


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="module")
def taught(samples, tmp_path_factory):
    """What `teach` printed, and the file that it made."""
    folder = tmp_path_factory.mktemp("taught")
    for name in ("1/anna", "2/ben"):
        photo = shutil.copy(samples / f"tournament/{name}.jpg", folder / f"{name[2:]}.jpg")
        photo.with_suffix(".txt").write_text(relabelled(photo))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SCORECAM_HOME", str(folder))
        printed = run("teach", "Odd", *folder.glob("*.jpg")).stdout
        run("editions", "export", "odd", folder / "odd.npz")
    return printed, folder / "odd.npz"


@pytest.fixture
def unseen(samples):
    return samples / "tournament/1/ben.jpg"


def test_teaching_reports_pieces_that_it_did_not_fit(taught):
    before, after = map(int, re.findall(r"(?:before|after) +(\d+)", taught[0]))
    assert "of 38 pieces" in taught[0]
    assert (before, after > 35) == (0, True)


def test_a_copied_edition_refits_itself_and_reads_a_new_board(taught, unseen):
    run("editions", "import", taught[1], "--name", "copy")
    assert storage.load(storage.path("copy")).fitted_to == ""
    assert scorecam.read(unseen, edition="copy").state == relabelled(unseen)
    assert storage.load(storage.path("copy")).fitted_to
    assert "copy: take-it-easy, 2 photos, taught model" in run("editions").stdout
    run("editions", "remove", "copy")
    with pytest.raises(scorecam.UsageError, match="no edition 'copy'"):
        scorecam.read(unseen, edition="copy")


@pytest.mark.parametrize("name", ["nexus", "orchid", "iota/04-ben", "thirteen/ben"])
def test_an_edition_leaves_the_other_games_as_they_are(taught, samples, name):
    storage.save(storage.load(taught[1]))
    photo = samples / f"{name}.jpg"
    assert scorecam.read(photo, edition="odd") == scorecam.read(photo)


def test_a_batch_reads_its_photos_again_for_an_edition(taught, unseen, tmp_path):
    storage.save(storage.load(taught[1]))
    (tmp_path / "in").mkdir()
    shutil.copy(unseen, tmp_path / "in")
    totals = [scorecam.score(state).entries[0].total for state in (unseen, relabelled(unseen))]
    assert totals[0] != totals[1]
    for total, flags in zip(totals, ([], ["--edition", "odd"]), strict=True):
        printed = run("batch", tmp_path / "in", "--out", tmp_path / "out", *flags).stdout
        assert re.search(rf"ben +{total}\b", printed)


def test_the_page_keeps_the_shipped_model_where_teaching_does_not_help(unseen, tmp_path):
    fields = {"name": "plain", "state": scorecam.read(unseen).state}
    with TestClient(create(Night(tmp_path)), "http://localhost") as phone:
        taught = phone.post("/api/editions", data=fields, files={"photo": unseen.read_bytes()})
        assert phone.get("/api/editions").json()["editions"] == [taught.json()]
    assert (taught.json()["before"], taught.json()["helps"]) == (19, False)


def test_an_edition_is_plain_versioned_arrays(taught):
    with np.load(taught[1], allow_pickle=False) as arrays:
        assert arrays["format"] == 1
        assert {array.dtype.kind for array in arrays.values()} <= set("iufU")


def test_a_foreign_or_newer_file_is_refused(taught, tmp_path):
    with np.load(taught[1]) as arrays:
        np.savez(tmp_path / "newer.npz", **{**arrays, "format": 2})
        np.savez(tmp_path / "pickled.npz", **{**arrays, "labels": np.array([{}])})
    (tmp_path / "cut.npz").write_bytes(taught[1].read_bytes()[:5000])
    for name, words in (("newer", "a newer scorecam"), ("pickled", "damaged"), ("cut", "damaged")):
        with pytest.raises(scorecam.UsageError, match=words):
            run("editions", "import", tmp_path / f"{name}.npz")
    assert storage.names() == []


def test_a_name_cannot_leave_the_storage(taught):
    with pytest.raises(scorecam.UsageError, match="cannot name an edition"):
        storage.save(replace(storage.load(taught[1]), name="../odd"))


def test_a_photo_without_its_state_is_refused(unseen):
    with pytest.raises(scorecam.ScorecamError, match=r"save it as ben\.txt"):
        run("teach", "odd", unseen)
