"""A game night as a ZIP file, also as macOS and Windows make one."""

import io
import os
import unicodedata
import zipfile

import pytest

from scorecam.core.results import RefusalError
from scorecam.events.folder import archive

NIGHT = {"scorecam.toml": b'players = ["K\xc3\xa4the"]', "1/Käthe.txt": b"pass"}


def zipped(members, encoding=None):
    """With an `encoding`, names are stored so, and not marked as UTF-8."""

    class Unmarked(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):  # noqa: N802
            return self.filename.encode(encoding), self.flag_bits

    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as made:
        for name, data in members.items():
            made.writestr((Unmarked if encoding else zipfile.ZipInfo)(name), data)
    return file


def held(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()
    }


def test_a_folder_comes_back_with_its_dates_and_undo_but_without_its_cache(tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    archive.unpack(zipped({**NIGHT, ".scorecam/undo/1.zip": b"step"}), first)
    os.utime(first / "1/Käthe.txt", (1_700_000_000, 1_700_000_000))
    wanted = held(first)
    (first / ".scorecam/cache.sqlite").write_bytes(b"cache")
    archive.unpack(io.BytesIO(b"".join(archive.packed(first))), second)
    assert held(second) == wanted
    assert (second / "1/Käthe.txt").stat().st_mtime == 1_700_000_000


@pytest.mark.parametrize(
    "file",
    [
        zipped(NIGHT),
        zipped({f"Abend\\{name}".replace("/", "\\"): d for name, d in NIGHT.items()}, "cp850"),
        zipped(
            {unicodedata.normalize("NFD", f"Abend/{name}"): d for name, d in NIGHT.items()}
            | {"Abend/": b"", "__MACOSX/Abend/._scorecam.toml": b"x", ".DS_Store": b"x"},
            "utf-8",
        ),
    ],
    ids=["its contents", "Windows", "macOS"],
)
def test_a_zip_file_as_people_make_one(file, tmp_path):
    archive.unpack(file, tmp_path)
    assert held(tmp_path) == NIGHT


@pytest.mark.parametrize("steps", [{}, {".scorecam/redo/1.zip": b"step"}])
@pytest.mark.parametrize("above", ["game-night", "Downloads/game-night-2026-05-02/game-night"])
@pytest.mark.parametrize(
    "beside",
    [{}, {"desktop.ini": b""}, {"out/roster.csv": b"", "out/.scorecam/event.json": b""}],
    ids=["nothing", "litter", "results"],
)
def test_a_night_is_found_wherever_it_lies(above, beside, steps, tmp_path):
    night = NIGHT | {"1/scorecam.toml": b"", "roster.csv": b""} | steps
    archive.unpack(zipped({f"{above}/{name}": d for name, d in night.items()} | beside), tmp_path)
    assert held(tmp_path) == night


def test_the_tables_of_a_single_round_stay_tables(tmp_path):
    night = {"1/scorecam.toml": b"", "1/A/Anna.txt": b"", "1/B/Ben.txt": b""}
    archive.unpack(zipped({f"Abend/{name}": data for name, data in night.items()}), tmp_path)
    assert held(tmp_path) == night


def test_batch_does_not_take_an_unpacked_night_for_a_round(command, tmp_path, easy):
    night = {"1/Anna.txt": easy, "roster.csv": "file,player\n1/Anna.txt,Ben\n"}
    archive.unpack(zipped(night | {".scorecam/undo/1.zip": b""}), tmp_path / "all/game-night")
    status, _, err = command("batch", "all", "--out", "results")
    assert status == 2
    assert "game-night is a game night of its own" in err


@pytest.mark.parametrize(
    ("file", "words"),
    [
        (io.BytesIO(b"a photo"), "not a ZIP file"),
        (io.BytesIO(zipped(NIGHT).getvalue()[:-30]), "damaged"),
        (zipped({"letter.docx": b"x"}), "no game night"),
        (zipped({}), "no game night"),
        (zipped(NIGHT | {f"{n}/.scorecam/undo/1.zip": b"" for n in "ab"}), "nights: a and b"),
        (zipped({**NIGHT, "../elsewhere.txt": b"x"}), "outside its folder"),
        (zipped({f"{n}.txt": b"" for n in range(archive.MOST_FILES + 1)}), "over the limit"),
    ],
)
def test_anything_else_is_refused_with_its_cause(file, words, tmp_path):
    with pytest.raises(RefusalError, match=words):
        archive.unpack(file, tmp_path / "night")
    assert held(tmp_path) == {}
