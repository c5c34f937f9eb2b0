"""Whatever the terminal, a report or the page can say, it can say in German."""

import ast
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import polib
import pytest

import scorecam
from scorecam.core import language
from scorecam.forms import files

PACKAGE = Path(scorecam.__file__).parent
OF_FLAGS = (
    "api.py",
    "terminal.py",
    "pad_terminal.py",
    "corrections.py",
    "claim_flags.py",
    "saving.py",
)
"""These explain flags to whoever has given them, which the page never does."""
FLAG = re.compile(r"(?<![\w-])--[a-z]|NAME=")


@cache
def in_the_source():
    """Each message with the files that have it. One without a word needs no translation."""
    found = {}
    for path in (p for p in PACKAGE.rglob("*") if p.suffix in (".py", ".js", ".html")):
        for message in messages_in(path):
            if re.search(r"[a-z]", re.sub(r"\{.*?\}", "", "".join(message))):
                found.setdefault(message, set()).add(path)
    for form in files.shipped().values():
        for row in form.rows:
            found.setdefault(row.name, set())
    return found


def messages_in(path):
    source = path.read_text("utf-8")
    if path.suffix != ".py":
        yield from (text for _, text in re.findall(r"""\b(?:t|say)\((["'])(.*?)\1""", source))
        yield from re.findall(r'\bcounted\("(.*?)", "(.*?)"', source)
        return
    for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
        name = getattr(call.func, "id", "")
        if name in ("say", "counted") and isinstance(call.args[0], ast.Constant):
            yield call.args[0].value if name == "say" else (call.args[0].value, call.args[1].value)


def translations():
    for entry in polib.pofile(PACKAGE / "locale" / "de.po"):
        if entry.msgid_plural:
            yield (entry.msgid, entry.msgid_plural), list(entry.msgstr_plural.values())
        else:
            yield entry.msgid, [entry.msgstr]


def test_the_catalogue_has_every_message_and_no_other():
    assert {message for message, _ in translations()} == in_the_source().keys()


def test_a_translation_has_the_same_blanks_and_flags():
    def marks(text):
        return set(re.findall(r"\{.*?\}|--[a-z-]+", text))

    for message, texts in translations():
        english = message if isinstance(message, str) else message[0]
        assert all(text and marks(text) == marks(english) for text in texts), message


def test_no_flag_reaches_the_page():
    """Outside the command line, a flag's name stands only in the first half of an `either`."""

    def texts(node):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "either":
            return [text for other in node.args[1:] for text in texts(other)]
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            return []
        own = [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []
        return own + [text for child in ast.iter_child_nodes(node) for text in texts(child)]

    served = (p for p in PACKAGE.rglob("*.py") if p.parent.name != "cli" and p.name not in OF_FLAGS)
    found = (text for path in served for text in texts(ast.parse(path.read_text("utf-8"))))
    assert [text for text in found if FLAG.search(text)] == []
    on_the_page = (
        m for m, paths in in_the_source().items() if any(p.suffix == ".js" for p in paths)
    )
    assert [message for message in on_the_page if FLAG.search("".join(message))] == []


@pytest.mark.parametrize(
    ("variables", "of_windows", "wanted"),
    [
        ({"LANG": "de_AT.UTF-8"}, None, "de"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": "fr:en"}, None, "en"),
        ({"LC_ALL": "C", "LANG": "de_DE.UTF-8"}, None, "en"),
        ({}, "German_Germany", "de"),
        ({}, "de_CH", "de"),
        ({}, "Turkish_Türkiye", "en"),
        ({}, None, "en"),
    ],
)
def test_the_system_chooses_the_language(monkeypatch, variables, of_windows, wanted):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    monkeypatch.setattr("locale.getlocale", lambda: (of_windows, None))
    assert language.system_language() == wanted


def test_the_terminal_and_the_reports_speak_german_but_json_does_not(monkeypatch, tmp_path, easy):
    def run(*arguments):
        call = [sys.executable, "-X", "utf8", "-m", "scorecam", *arguments]
        done = subprocess.run(call, cwd=tmp_path, capture_output=True, encoding="utf-8")
        return " ".join((done.stdout + done.stderr).split())

    (tmp_path / "in").mkdir()
    (tmp_path / "in/anna.txt").write_text(easy.replace("528", "528|574"))
    assert "was read as 528" in run("batch", "in", "--out", "out")
    monkeypatch.setenv("LANGUAGE", "de")
    assert "B2 wurde als 528 gelesen" in run("batch", "in", "--out", "out")
    report = (tmp_path / "out/report.html").read_text("utf-8")
    assert ('lang="de"' in report, "vorläufig" in report, "was read" in report) == (
        True,
        True,
        False,
    )
    assert "Um ein Plättchen verfehlt" in run("score", "in/anna.txt")
    (tmp_path / "slip.txt").write_text(easy.replace("164", "16"))
    assert "Zeile 2, Feld A2: '16' ist kein Plättchen" in run("score", "slip.txt")
    assert ", but " in run("score", "in/anna.txt", "--json")


def test_the_library_gives_plain_strings(easy):
    (entry,) = scorecam.score(easy, claimed=1).entries
    assert {type(entry.items[0].label), type(entry.problems[0].message)} == {str}
