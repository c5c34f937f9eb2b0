"""Cases of earlier releases' data that the stored folders do not hold."""

import hashlib
import json
import os
import time
import zipfile

import pytest

from scorecam.events.folder.journal import Journal
from scorecam.events.night import Night


def sha256(data):
    return hashlib.sha256(data).hexdigest()


@pytest.mark.parametrize(
    ("note", "days_later", "outdated"),
    [({}, -1, False), ({}, 1, True), ({"earlier": {}}, -1, True)],
    ids=["first release, older photo", "first release, newer photo", "today's note"],
)
def test_a_first_ledger_missed_a_photo_in_other_case(tmp_path, samples, note, days_later, outdated):
    photo = (samples / "take-it-easy.jpg").read_bytes()
    ruling = b"ruling: total 170\n"
    (tmp_path / "night/1").mkdir(parents=True)
    (tmp_path / "night/1/Anna.jpg").write_bytes(photo)
    (tmp_path / "night/1/anna.txt").write_bytes(ruling)
    os.utime(tmp_path / "night/1/Anna.jpg", (time.time() + days_later * 86400,) * 2)
    note = {"sha256": sha256(ruling), "photos": [], **note}
    ledger = tmp_path / "night/.scorecam/ledger/corrections.json"
    ledger.parent.mkdir(parents=True)
    ledger.write_text(json.dumps({"format": 1, "corrections": {"1/anna.txt": note}}))
    for _ in ("migrated", "as it was written back"):
        (board,) = Night(tmp_path / "night").event().submissions
        assert board.outdated is outdated


def test_a_step_that_the_first_release_left_half_done_is_undone(tmp_path):
    """That release filed a step before it changed the files, so a kill could leave any mix."""
    names = ("changed.txt", "untouched.txt", "missing.txt")
    (tmp_path / "changed.txt").write_bytes(b"new")
    (tmp_path / "untouched.txt").write_bytes(b"old")
    (tmp_path / ".scorecam/undo").mkdir(parents=True)
    step = {"format": 1, "action": "rule", "subject": "Anna"}
    with zipfile.ZipFile(tmp_path / ".scorecam/undo/7.zip", "w") as archive:
        after = dict.fromkeys(names, sha256(b"new"))
        archive.writestr("step.json", json.dumps({**step, "after": after}))
        for name in names:
            archive.writestr(f"before/{name}", b"old")
    Journal(tmp_path).reverse("undo", 7)
    assert [(tmp_path / name).read_bytes() for name in names] == [b"old"] * 3
