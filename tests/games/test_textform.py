import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import scorecam

DOCS = Path(__file__).parents[2] / "docs"


def joined(joiner):
    return lambda state: re.sub(r"(\d)(\d)(\d)", rf"\1{joiner}\2{joiner}\3", state)


def headless(state):
    return state.partition("\n")[2]


WAYS_TO_TYPE = {
    "upper case": str.upper,
    "lower case": str.lower,
    "commas": lambda s: re.sub(r"(?<=\d) ", ", ", s),
    "tabs": lambda s: s.replace(" ", "\t"),
    "semicolons": lambda s: s.replace(":", "").replace(" ", ";").replace("\n", ";;\n"),
    "quoted cells": lambda s: re.sub(r"([\w-]+):? ?", r'"\1",', s),
    "decimals": lambda s: re.sub(r"\d{3}", r"\g<0>.0", s),
    "dashes": joined("-"),
    "long dashes": joined("\u2013"),
    "slashes": joined("/"),
    "spaced dashes": joined(" - "),
    "spaces": joined(" "),
    "another order": lambda s: re.sub(r"(\d)(\d)(\d)", r"\3\1\2", s),
    "CRLF": lambda s: s.replace("\n", "\r\n"),
    "blank lines": lambda s: s.replace("\n", "\n \n"),
    "comments": lambda s: s.replace("\n", " # 999\n"),
    "a title": lambda s: "A game on 12.10.2024\n" + headless(s),
    "an underlined title": lambda s: "Anna's board\n------------\n" + s,
    "a code fence": lambda s: f"```\n{s}```\n",
    "no game line": headless,
    "no letters": lambda s: re.sub(r"[A-E]: ", "", s),
    "the game's title": lambda s: "Game: Take it Easy!\n" + headless(s),
    "columns in another order": lambda s: "\n".join(reversed(s.splitlines())),
}


@pytest.mark.parametrize("way", WAYS_TO_TYPE)
def test_as_people_type_it(easy, way):
    result = scorecam.read(WAYS_TO_TYPE[way](easy))
    assert (result.status, result.state) == ("ok", easy)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_as_editors_save_it(easy, encoding):
    (entry,) = scorecam.score(f"name: Jürgen\n{easy}".encode(encoding)).entries
    assert (entry.name, entry.total) == ("Jürgen", 176)


@pytest.mark.parametrize("marked", ["?", ".", "528?", "528|523", "528s!"])
def test_marks_among_numbers_that_stand_apart(easy, marked):
    state = easy.replace("528", marked)
    assert scorecam.read(joined(" ")(state)).state == state


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("528", "558", "line 3, cell B2: '558' is not a tile; a tile has a vertical 1, 5 or 9, "),
        ("A: 928 164", "A 9x8 1y4", "line 2, cell A1: '9x8' is not a tile"),
        (" 528", "", "line 3, cell B4: column B has 4 cells, not 3"),
        ("E: 563 524 178\n", "", "line 5: the state ends without column E"),
        ("E:", "F:", "line 6: there is no column F"),
        ("E:", "D:", "line 6: a second column D"),
        ("178\n", "178\nTotal 176", "line 7: 'Total 176' is not a column"),
        ("178\n", "178\nruling: maybe", "line 7: a ruling is accept, absent or total 170"),
        ("A:", "rule: sun-rays\nA:", "line 2: give rules with --rule"),
        ("take-it-easy", "chess", "line 1: unknown game 'chess'; the games are take-it-easy"),
    ],
)
def test_a_mistake_names_its_place(easy, old, new, message):
    (entry,) = scorecam.score(easy.replace(old, new)).entries
    assert (entry.status, entry.total, entry.problems[0].code) == ("refused", None, "bad-state")
    assert entry.problems[0].message.startswith(message)


TILES = st.from_regex(r"[159][267][348]", fullmatch=True)
CELLS = st.one_of(
    st.builds(str.__add__, TILES, st.sampled_from(["", "s", "m", "?", "!", "m!?"])),
    st.lists(TILES, min_size=2, max_size=3, unique=True).map("|".join),
    st.sampled_from(".?"),
)


@given(cells=st.lists(CELLS, min_size=19, max_size=19))
def test_what_is_read_is_written_back(easy, cells):
    state = re.sub(r"\d{3}", "{}", easy).format(*cells)
    assert scorecam.read(state).state == state


@given(at=st.integers(0, 110), removed=st.integers(0, 9), typed=st.text("AB:?!|.-# \n1928sé"))
def test_no_slip_of_the_finger_crashes_it_or_changes_on_a_second_reading(easy, at, removed, typed):
    result = scorecam.read(f"{easy[:at]}{typed}{easy[at + removed :]}\n")
    if result.status != "refused":
        assert scorecam.read(result.state).state == result.state


def examples(language):
    pages = (DOCS / name for name in ("rules.md", "text-form.md"))
    text = "".join(page.read_text(encoding="utf-8") for page in pages)
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def test_the_states_in_the_docs_score_what_they_say():
    states = examples("state")
    assert len(states) == 10
    for state in states:
        said = re.findall(r"# (ok|check), (\d+|none)", state)
        assert [(e.status, str(e.total).lower()) for e in scorecam.score(state).entries] == said


def test_the_symbols_and_calls_in_the_docs(easy, tmp_path):
    (symbols,), (called,) = examples("symbols"), examples("called")
    (tmp_path / "set.txt").write_text(symbols)
    rules = ["adjacent", "sun-rays"]
    result = scorecam.score(easy, rules=rules, symbols=tmp_path / "set.txt", called=called)
    assert (result.status, result.entries[0].total) == ("ok", 176 + 35)
