"""Where a file is not Unicode, its owner hears which encoding was taken."""

from pathlib import Path

import pytest

import scorecam


def mentions(printed):
    return " ".join(printed.split()).count("read as Windows-1252; if a name looks wrong, save it")


@pytest.mark.parametrize("name", ["Jürgen", "Käthe", "Ü", "Zoë Süß", "Åsa", "Hélène"])
def test_windows_names_are_right(easy, name):
    (entry,) = scorecam.score(f"name: {name}\n{easy}ruling: accept".encode("cp1252")).entries
    assert (entry.name, entry.status, mentions(entry.notes[0])) == (name, "ok", 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_needs_no_remark(easy, encoding):
    (entry,) = scorecam.score(f"name: 李 🎲 Łukasz\n{easy}".encode(encoding)).entries
    assert (entry.name, entry.notes) == ("李 🎲 Łukasz", ())


def test_a_state(command, easy):
    Path("a.txt").write_text(f"name: Jürgen\n{easy}", "mac-roman")
    scored, read = command("score", "a.txt"), command("read", "a.txt")
    assert (scored.status, mentions(scored.out)) == (0, 1)
    assert (read.status, mentions(read.err), mentions(read.out)) == (0, 1, 0)


def test_a_symbol_file_keeps_its_bytes(command, easy):
    Path("a.txt").write_text(easy.replace("164", "164m"))
    Path("set.txt").write_bytes(before := "# Jürgen\nsun: 928\n".encode("mac-roman"))
    ending = command("score", "a.txt", "--symbols", "set.txt", "--save-symbols", "set.txt")
    assert (ending.status, mentions(ending.err)) == (0, 1)
    assert Path("set.txt").read_bytes() == before + b"moon: 164\n"


def test_every_file_of_a_tournament_on_every_run(command, easy):
    Path("in").mkdir()
    texts = {
        "a.txt": f"# gezählt\n{easy}",
        "roster.csv": "file;player\na.txt;Jürgen\n",
        "scorecam.toml": 'players = ["Jürgen"]\n',
    }
    for name, text in texts.items():
        Path("in", name).write_text(text, "cp1252")
    for _ in range(2):
        ending = command("batch", "in", "--out", "out")
        assert (ending.status, mentions(ending.err)) == (0, 3)
        assert all(f"{name}: the file is not Unicode" in ending.err for name in texts)
