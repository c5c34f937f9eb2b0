"""A photo's open questions, as lines of the text form."""

import csv
import io

import pytest
from PIL import Image

import scorecam
from benchmarks import reading_back
from scorecam.core import questions
from scorecam.core.language import Translator, catalogue
from scorecam.core.results import Problem
from scorecam.core.words import from_english
from scorecam.pipeline.rounds import Request, score_sources
from tests.vision import test_accidents as accidents
from tests.vision.scenes import SAMPLES, side_by_side

BOARD = (SAMPLES / "take-it-easy.txt").read_text()
STRAY = "question: stray-piece (B2 B3): a spare lies on top, perhaps; look\n"


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    """By the code of the question that each raises."""
    hand, folder = accidents.pixels(accidents.HANDS[1]), tmp_path_factory.mktemp("accidents")
    card = accidents.lone_card(hand)
    step = 0.07 * (card[3] - card[0])
    made = {
        "stacked-cards": accidents.pasted(accidents.pasted(hand, card, step), card + step, step),
        "separate-group": side_by_side(hand, hand[:, :1].repeat(400, 1), hand),
        "hidden-place": accidents.Grid(2).covered("Rc3", "Gc2"),
        "mirrored-photo": accidents.pixels(SAMPLES / "take-it-easy.jpg")[:, ::-1],
    }
    for code, pixels in made.items():
        Image.fromarray(pixels).save(folder / f"{code}.png")
    return {code: folder / f"{code}.png" for code in made}


def test_a_question_reads_back_as_the_same_problem_in_both_languages(photos):
    for code, photo in photos.items():
        seen = score_sources([photo], Request(scoring=False))
        typed = score_sources([seen.state], Request(scoring=False))
        before, after = ({p.code: p for p in r.entries[0].problems}[code] for r in (seen, typed))
        assert (typed.status, typed.state, after) == ("check", seen.state, before)
        assert Translator("de")(after.message) == Translator("de")(before.message) != before.message


def test_a_question_stays_open_alone_and_beside_its_photo(photos):
    *ways, without = reading_back.boards(list(photos.values())).values()
    assert ways == [len(photos)] * 3
    assert without < len(photos)


def test_the_shared_accidents_and_pads_are_still_open_as_text(shared):
    photos, pads = (shared / "photos/accidents").glob("*.jpg"), (shared / "faults/pads").iterdir()
    for counts in (reading_back.boards(list(photos)), reading_back.pads(list(pads))):
        given, *ways, _ = counts.values()
        assert given > 0
        assert ways == [given] * 2


def test_a_typed_question_about_a_hand_bears_on_the_whole_table(photos):
    def codes(hand):
        table = scorecam.score([accidents.HANDS[0], hand, accidents.HANDS[2]]).entries
        return [([p.code for p in entry.problems], entry.range) for entry in table]

    photo = photos["stacked-cards"]
    assert codes(scorecam.read(photo).state) == codes(photo)
    assert "depends-on-doubt" in codes(photo)[0][0]


def test_only_a_person_closes_a_question():
    def status(text, *fixes):
        return scorecam.score(text, fixes=fixes).status

    assert status(BOARD) == status(f"# {STRAY}{BOARD}") == "ok"
    assert status(STRAY + BOARD) == status(BOARD + STRAY) == "check"
    assert status(f"{STRAY}{BOARD}ruling: accept\n") == "ok"
    assert status(STRAY + BOARD, "b2=574", "B1=524") == "check"
    assert status(STRAY + BOARD, "b2=574", "B3=173") == "ok"
    assert "(B3)" in scorecam.score(STRAY + BOARD, fixes="B2=574").state
    assert status(STRAY) == "refused"


def test_naming_the_card_beside_a_hidden_place_does_not_answer_it():
    text = "question: hidden-place (B1): something hides the table beside B1\nRt2 Bp2\n"
    assert scorecam.score(text, fixes="B1=Bp2").status == "check"


def test_counting_a_group_that_lies_apart_answers_it_for_the_whole_table():
    text = "question: separate-group (blue): apart\nblue: 5\n---\nblue: 4\n---\nblue: 0\n"
    assert [e.status for e in scorecam.score(text).entries[:2]] == ["check", "check"]
    assert scorecam.score(text, players=["a", "b", "c"], fixes="a:blue=5").status == "ok"


def test_each_state_of_a_file_keeps_its_own_questions():
    result = scorecam.read(f"name: Anna\n{BOARD}---\nname: Ben\n{STRAY}{BOARD}")
    assert [entry.status for entry in scorecam.read(result.state).entries] == ["ok", "check"]


@pytest.mark.parametrize("split_at", [",", ";", " ", "\n"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_question_survives_a_spreadsheet(split_at, delimiter):
    text = io.StringIO()
    rows = [STRAY.capitalize().strip().split(split_at), *map(str.split, BOARD.splitlines())]
    csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_ALL).writerows([*r, ""] for r in rows)
    ((problem,),) = (entry.problems for entry in scorecam.score(text.getvalue()).entries)
    assert (problem.code, [cell.upper() for cell in problem.cells]) == ("stray-piece", ["B2", "B3"])


def test_a_title_that_asks_something_is_still_a_title():
    assert scorecam.score(f"Question: who won?\n{BOARD}").status == "ok"


def test_a_further_input_that_cannot_be_read_stays_a_question():
    blank = io.BytesIO()
    Image.new("RGB", (400, 400)).save(blank, "PNG")
    result = scorecam.score([("anna", BOARD), ("anna", blank.getvalue())])
    assert result.status == scorecam.score(result.state).status == "check"


def test_a_message_is_one_line_without_a_comment():
    problem = Problem("no-board", "photo #2:\nnothing")
    (entry,) = scorecam.score(questions.lines([problem]) + BOARD).entries
    assert entry.problems == (Problem("no-board", "photo 2: nothing"),)


def test_any_message_can_be_retold_in_german():
    for template in catalogue("de"):
        assert Translator("de")(from_english(template))
    assert Translator("de")(from_english("Anna's own {words}")) == "Anna's own {words}"


def test_each_answer_says_which_groups_are_the_players(photos, samples):
    (entry,) = score_sources([photos["separate-group"]], Request(scoring=False)).entries
    (question,) = entry.problems
    alone = scorecam.read(samples / "thirteen" / "ben.txt").state
    fixed = (Request(fixes=answer.fixes, scoring=False) for answer in question.answers)
    results = [score_sources([photos["separate-group"]], request) for request in fixed]
    assert ({result.status for result in results}, results[0].state) == ({"ok"}, alone)
    assert 2 * sum(mark.doubtful for mark in entry.marks) == len(entry.marks)
