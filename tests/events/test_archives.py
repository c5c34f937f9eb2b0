"""A game night as a ZIP file, also as macOS and Windows make one."""

import io
import os
import unicodedata
import zipfile

import pytest

from scorecam.events.folder import archive
from scorecam.results import RefusalError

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


@pytest.mark.parametrize(
    ("file", "words"),
    [
        (io.BytesIO(b"a photo"), "no ZIP file"),
        (io.BytesIO(zipped(NIGHT).getvalue()[:-30]), "damaged"),
        (zipped({"letter.docx": b"x"}), "no game night"),
        (zipped({}), "no game night"),
        (zipped({**NIGHT, "../elsewhere.txt": b"x"}), "outside its folder"),
        (zipped({f"{n}.txt": b"" for n in range(archive.MOST_FILES + 1)}), "over the limit"),
    ],
)
def test_anything_else_is_refused_with_its_cause(file, words, tmp_path):
    with pytest.raises(RefusalError, match=words):
        archive.unpack(file, tmp_path / "night")
    assert held(tmp_path) == {}
