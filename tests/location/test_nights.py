"""No location enters a game night or leaves it, and its corrections and steps keep working."""

import hashlib
import io
import shutil
import zipfile
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from PIL import ExifTags, Image

from scorecam.core.results import RefusalError
from scorecam.events.folder import archive
from scorecam.events.night import Night
from scorecam.web.app import create
from tests.location import photos
from tests.stored.test_events import STORED, assert_every_step, shown
from tests.web.phones import Phone


def held(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def positions(contents):
    """For each JPEG among them, also within ZIP files, whether it has one."""
    for data in contents:
        if data.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(data)) as inner:
                yield from positions(map(inner.read, inner.namelist()))
        elif data.startswith(b"\xff\xd8"):
            yield bool(Image.open(io.BytesIO(data)).getexif().get_ifd(ExifTags.IFD.GPSInfo))


def export(folder):
    return b"".join(archive.packed(folder))


def unzipped(data, folder):
    """As by a person, and so without our import's own cleaning."""
    zipfile.ZipFile(io.BytesIO(data)).extractall(folder)
    return folder / "game-night"


def connected(folder):
    return Phone(TestClient(create(Night(folder)), "http://localhost"))


@pytest.fixture
def placed(samples):
    return lambda name: photos.with_segments((samples / name).read_bytes(), 0xE1, photos.exif())


def test_a_board_a_retake_and_a_pad_come_in_without_it(tmp_path, placed):
    phone = connected(tmp_path)
    fields = {"round": phone.start("take-it-easy")}
    files = {"input": placed("tournament/1/anna.jpg")}
    board = phone.ask("POST", "/boards", data={**fields, "player": "Anna"}, files=files)
    files = {"photo": placed("tournament/1/ben.jpg")}
    phone.ask("POST", "/photos", params={"file": board["file"]}, files=files)
    phone.ask("POST", "/pads", data=fields, files={"photo": placed("pad.jpg")})
    contents = held(tmp_path).values()
    assert list(positions(contents)) == [False] * 3
    assert not any(photos.TOWN in data for data in contents)


def test_an_old_nights_export_is_clean_and_has_every_step(tmp_path):
    before = held(night := shutil.copytree(STORED / "night", tmp_path / "night"))
    data = export(night)
    assert sorted(positions(before.values())) == [False, False, True, True, True]
    assert list(positions([data])) == [False] * 5
    assert held(night) == before
    assert_every_step(unzipped(data, tmp_path), shown("night"))


@pytest.mark.parametrize("stack", ["redo", "undone"])
def test_so_is_that_of_a_night_whose_steps_were_undone(tmp_path, stack):
    phone = connected(night := shutil.copytree(STORED / "night", tmp_path / "night"))
    while phone.night()["undo"]:
        phone.undo()
    if stack == "undone":
        phone.ask("POST", "/players", json={"name": "Ida"})
    assert sum(positions(held(night / ".scorecam" / stack).values())) == 3
    data = export(night)
    assert list(positions([data])) == [False] * 5
    if stack == "redo":
        phone = connected(copy := unzipped(data, tmp_path))
        while step := phone.night()["redo"]:
            phone.ask("POST", "/redo", json={"number": step["number"]})
        assert_every_step(copy, shown("night"))


def test_an_old_export_comes_in_clean(tmp_path):
    archive.unpack(io.BytesIO(data := (STORED / "night.zip").read_bytes()), tmp_path)
    assert sum(positions([data])) == 3
    assert list(positions(held(tmp_path).values())) == [False] * 5


@pytest.mark.filterwarnings("ignore:.*is not Unicode")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("is_named", [True, False], ids=["by a line", "by the ledger alone"])
def test_a_ruling_counts_or_is_outdated_as_before(tmp_path, encoding, is_named):
    """Ben's and Cem's photos are replaced, and Dee gets a further one. Only Cem rules again."""

    def scores(folder):
        return {s["player"]: (s["status"], s["total"]) for s in connected(folder).night()["scores"]}

    def rule(name, total):
        line = f"# photo: {hashlib.sha256(photo).hexdigest()}\r\n" * is_named
        (night / f"{name}.txt").write_bytes(
            f"{line}# Käthe\r\nruling: total {total}".encode(encoding)
        )

    (night := tmp_path / "night").mkdir()
    (night / "scorecam.toml").write_text('game = "take-it-easy"')
    for name in ("Anna", "Ben", "Dee", "Cem"):
        (night / f"{name}.jpg").write_bytes(photo := photos.JPEG + name.encode())
        rule(name, 170)
    scores(night)
    for name in ("Ben", "Cem", "Dee.2"):
        (night / f"{name}.jpg").write_bytes(photos.JPEG + name.upper().encode())
    scores(night)
    rule("Cem", 171)
    before = scores(night)
    assert (before["Anna"], before["Cem"]) == (("ok", 170), ("ok", 171))
    assert "ok" not in (before["Ben"][0], before["Dee"][0])
    assert scores(unzipped(export(night), tmp_path)) == before


def test_a_folder_that_was_filled_by_hand_leaves_clean(tmp_path):
    digest = hashlib.sha256(photos.JPEG).hexdigest()
    with zipfile.ZipFile(step := io.BytesIO(), "w") as made:
        made.writestr("before/1/Anna.jpg", photos.JPEG)
    for name, data in {
        "1/pad.jpg": photos.JPEG,
        "1/pad.csv": f"# photo: {digest}\nAnna\n170\n".encode(),
        "1/Ben.HEIC": photos.CAMERAS["HEIF, big end first"],
        "1/Ben.MOV": photos.video(photos.APPLE),
        "1/Ben.xmp": photos.XMP,
        "set-aside/no suffix": photos.JPEG,
        "set-aside/from Cem.ZIP": step.getvalue(),
        "last week.zip": (STORED / "night.zip").read_bytes(),
        ".scorecam/undo/1.zip": step.getvalue()[:-40],
    }.items():
        (path := tmp_path / "night" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    data = export(tmp_path / "night")
    assert not [trace for trace in photos.TRACES if trace in data]
    copy = held(unzipped(data, tmp_path))
    assert copy.keys() == held(tmp_path / "night").keys()
    digest = hashlib.sha256(copy[Path("1/pad.jpg")]).hexdigest()
    assert copy[Path("1/pad.csv")] == f"# photo: {digest}\nAnna\n170\n".encode()
    assert list(positions([copy[Path("set-aside/from Cem.ZIP")]])) == [False]
    assert list(positions([copy[Path("last week.zip")]])) == [False] * 5


def test_no_damage_to_a_step_stops_an_export(tmp_path):
    with zipfile.ZipFile(step := io.BytesIO(), "w") as made:
        made.writestr("before/Anna.xmp", photos.xmp('exif:GPSLatitude="48"'))
    for at in [*range(50), *range(-100, 0)]:
        for value in (0, 8, 12, 14, 255):
            damaged = bytearray(step.getvalue())
            damaged[at] = value
            (tmp_path / f"{at}-{value}.zip").write_bytes(damaged)
    (tmp_path / "Anna.txt").write_text("pass")
    archive.unpack(io.BytesIO(export(tmp_path)), tmp_path / "copy")
    assert len(held(tmp_path / "copy")) == 150 * 5 + 1


def test_a_night_without_locations_leaves_byte_for_byte(tmp_path):
    assert held(unzipped(export(STORED / "cards"), tmp_path)) == held(STORED / "cards")


def test_a_step_counts_towards_the_limit_with_what_it_holds(tmp_path, monkeypatch):
    monkeypatch.setattr(archive, "MOST_BYTES", 10_000)
    with zipfile.ZipFile(step := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as made:
        made.writestr("before/Anna.jpg", bytes(20_000))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as made:
        made.writestr("Anna.txt", "pass")
        made.writestr(".scorecam/undo/1.zip", step.getvalue())
    with pytest.raises(RefusalError, match="over the limit"):
        archive.unpack(file, tmp_path)
