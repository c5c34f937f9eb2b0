import re

import pytest

import scorecam

COLUMN_C = "923 924 968 978 973"
COLUMNS_IN_ORDER = "928 164 963 124 528 568 123 923 924 968 978 973 573 964 128 173 563 524 178"


def with_suns(state, suns):
    """All other tiles are moons."""
    return re.sub(r"\d{3}", lambda tile: tile[0] + ("s" if tile[0] in suns else "m"), state)


def swapped(state, first, second):
    return state.replace(first, "@").replace(second, first).replace("@", second)


def one(state, *rules, **options):
    (entry,) = scorecam.score(state, rules=rules, **options).entries
    return entry


def points(entry, kind):
    return [item.points for item in entry.items if item.kind == kind]


def problems(entry):
    return [(problem.code, problem.cells) for problem in entry.problems]


def test_a_line_scores_its_length_times_its_number(easy):
    entry = one(easy)
    assert points(entry, "line") == [45, 6, 30, 21, 9, 16, 40, 9]
    assert [(miss.broken_by, miss.points) for miss in entry.misses] == [
        ("A2", 27),
        ("E3", 15),
        ("C4", 8),
    ]


@pytest.mark.parametrize(
    ("typed", "total", "problem"),
    [
        (".", 136, ("empty-cell", ("B2",))),
        ("528!", 176, ("turned-piece", ("B2",))),
        ("928", 176, ("duplicate-piece", ("A1", "B2"))),
    ],
)
def test_a_broken_rule_is_scored_and_reported_with_its_cell(easy, typed, total, problem):
    entry = one(easy.replace("528", typed))
    assert (entry.status, entry.total, problems(entry)) == ("check", total, [problem])


def test_rays_score_whether_or_not_their_stripe_does(easy):
    state = with_suns(easy, COLUMN_C)
    assert one(state).total == 176
    assert one(state, "sun-rays").total == 176 + 5 * 7
    assert points(one(state, "moon-rays"), "ray") == [3 * 6, 4 * 6, 4 * 6, 3 * 6]


def test_unknown_symbols_are_said_to_be_so(easy):
    entry = one(with_suns(easy, COLUMN_C).replace("968s", "968"), "sun-rays")
    assert (entry.status, entry.total, entry.range) == ("check", 176, (176, 211))
    assert problems(entry) == [("unknown-symbol", ("C3",))]
    assert "on any tile" in one(easy, "sun-rays").problems[0].message


def test_one_board_gives_the_others_their_symbols(easy):
    result = scorecam.score([with_suns(easy, COLUMN_C), easy], rules=["sun-rays"])
    assert [(entry.status, entry.total) for entry in result.entries] == [("ok", 211)] * 2


def test_boards_that_disagree_on_a_symbol_are_both_questioned(easy):
    result = scorecam.score([with_suns(easy, "528"), with_suns(easy, "")], rules=["sun-rays"])
    assert [problems(entry) for entry in result.entries] == [[("symbol-conflict", ("B2",))]] * 2


@pytest.mark.parametrize(
    "suns",
    [
        "sun: 923 924 968 978 973 974\nmoon: ",
        "Suns and moons\nSUNS\n9-2-3, 924, 968\n978 973 974\nMoons:\n",
        "name: anna\n923s 924s 968s\n978s! 973S 974s 123s|124s 128m?\n",
    ],
)
def test_a_symbols_file_also_serves_a_doubtful_tile_and_its_alternatives(easy, tmp_path, suns):
    moons = [tile for tile in COLUMNS_IN_ORDER.split() if tile not in COLUMN_C]
    symbols = tmp_path / "set.txt"
    symbols.write_text(suns + " ".join(f"{tile}m" for tile in moons))
    assert one(easy, "sun-rays", symbols=symbols).status == "ok"
    entry = one(easy.replace("973", "973|974"), "sun-rays", symbols=symbols)
    assert (entry.total, entry.doubts[0].alternatives[0].total) == (211, 211 - 9)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sun: 928\nmoon: 928", "line 2: 928 is both a sun and a moon"),
        ("sun: 929", "line 1: '929' is not a tile"),
        ("hello", "names no symbols"),
    ],
)
def test_a_mistake_in_a_symbols_file(easy, tmp_path, text, message):
    (tmp_path / "set.txt").write_text(text)
    with pytest.raises(scorecam.UsageError, match=message):
        one(easy, symbols=tmp_path / "set.txt")


def test_the_best_ray_goes_by_length_then_number_and_a_tie_shares_it(easy):
    five_nines = with_suns(easy, COLUMNS_IN_ORDER)
    five_eights = swapped(five_nines, "923", "123")
    four_fours = swapped(swapped(five_eights, "928", "963"), "563", "573")

    def prizes(*states):
        result = scorecam.score(states, rules=["best-sun-ray", "best-moon-ray"])
        assert result.status == "ok"
        return [points(entry, "best-ray") for entry in result.entries]

    assert prizes(five_eights, five_nines) == [[], [60]]
    assert prizes(five_eights, four_fours) == [[60], []]
    assert prizes(five_nines, five_eights, five_nines, five_nines) == [[20], [], [20], [20]]


def test_the_best_ray_needs_a_scoring_stripe(easy):
    result = scorecam.score([with_suns(easy, "928 164 963")] * 2, rules=["best-sun-ray"])
    assert [entry.total for entry in result.entries] == [176, 176]


def test_a_doubt_spreads_to_the_prize_that_it_could_take_until_it_is_ruled_on(easy):
    sure = with_suns(easy, COLUMN_C)
    unsure = sure.replace("968s", "568s|968s").replace("568m", "968m|568m")
    first = scorecam.score([sure, unsure], rules=["best-sun-ray"]).entries[0]
    assert (first.total, first.range) == (236, (206, 236))
    assert problems(first) == [("depends-on-doubt", ())]
    ruled = scorecam.score([sure, unsure + "ruling: accept\n"], rules=["best-sun-ray"])
    assert (ruled.status, ruled.entries[0].range) == ("ok", (236, 236))


def test_the_best_ray_is_for_two_to_six(easy):
    state = with_suns(easy, "923 124 928")
    alone = one(state, "best-sun-ray")
    assert (alone.range, problems(alone)) == ((176, 236), [("missing-player", ())])
    with pytest.raises(scorecam.UsageError, match="2 to 6 players, not 7"):
        scorecam.score([state] * 7, rules=["best-sun-ray"])


def test_adjacent_names_the_first_tile_that_touches_no_earlier_one(easy):
    assert one(easy, "adjacent", called=COLUMNS_IN_ORDER).status == "ok"
    entry = one(easy, "adjacent", called=swapped(COLUMNS_IN_ORDER, "164", "178"))
    assert (entry.total, problems(entry)) == (176, [("not-adjacent", ("E3",))])
    assert entry.problems[0].message.startswith("call 2, 178 in E3")


@pytest.mark.parametrize(("suns", "cells"), [("928 178", ["E3"]), ("178 963", ["A3"]), ("178", [])])
def test_sun_moon_adjacent_binds_only_after_the_same_symbol(easy, suns, cells):
    called = swapped(COLUMNS_IN_ORDER, "164", "178")
    entry = one(with_suns(easy, suns), "sun-moon-adjacent", called=called)
    assert problems(entry) == [("not-adjacent", (cell,)) for cell in cells]


def test_a_tile_that_was_not_called(easy):
    entry = one(easy.replace("528", "523"), called=COLUMNS_IN_ORDER)
    assert problems(entry) == [("uncalled-piece", ("B2",))]


@pytest.mark.parametrize(
    ("called", "message"),
    [("", "needs --called"), ("928", "1 tile, but"), ("928 928", "928 twice"), ("92", "not a")],
)
def test_wrong_calls(easy, called, message):
    with pytest.raises(scorecam.UsageError, match=message):
        one(easy, "adjacent", called=called)


def test_reading_needs_no_calls(easy):
    assert scorecam.read(easy, rules=["adjacent"]).state == easy


BURLEYS_SUNS = "124 163 168 174 523 528 564 573 578 924 963 968 974"


def partly(state, count):
    """With only its last so many symbols."""
    return re.sub(r"(?<=\d)[sm]", "", state, count=19 - count)


def test_symbols_that_agree_with_burleys_set_give_the_others(easy):
    whole = with_suns(easy, BURLEYS_SUNS)
    entry, typed = (one(s, "sun-rays", "moon-rays") for s in (partly(whole, 8), whole))
    assert (entry.status, entry.items) == ("ok", typed.items)
    assert points(entry, "ray")
    assert [note for note in entry.notes if "A1, A2" in note and "Burley" in note]
    assert not typed.notes
    assert not one(partly(whole, 8)).notes


@pytest.mark.parametrize(("count", "odd_one"), [(7, ""), (18, " 178")])
def test_too_few_symbols_or_one_that_disagrees_give_no_others(easy, count, odd_one):
    entry = one(partly(with_suns(easy, BURLEYS_SUNS + odd_one), count), "sun-rays")
    assert [code for code, _ in problems(entry)] == ["unknown-symbol"]
