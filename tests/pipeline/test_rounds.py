"""Several players, their doubts, and what a person can do about them."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

import scorecam


def one(sources, **options):
    (entry,) = scorecam.score(sources, **options).entries
    return entry


def problems(entry):
    return [(problem.code, problem.cells) for problem in entry.problems]


def alternatives(entry):
    return {d.cell: {a.piece: a.total for a in d.alternatives} for d in entry.doubts}


def test_equal_totals_share_a_rank_and_a_refusal_has_none(easy):
    worse = easy.replace("928 164", "164 928")
    result = scorecam.score({"anna": worse, "ben": easy, "cem": b"", "dee": easy})
    standings = [(entry.name, entry.total, entry.rank) for entry in result.entries]
    assert standings == [("anna", 130, 3), ("ben", 176, 1), ("cem", None, None), ("dee", 176, 1)]
    assert result.status == "refused"


def test_a_tile_that_nobody_else_has_is_reported_with_its_cell(easy):
    *others, odd = scorecam.score([easy, easy, easy.replace("528", "523")]).entries
    assert [entry.status for entry in others] == ["ok", "ok"]
    assert problems(odd) == [("uncalled-piece", ("B2",))]
    assert odd.problems[0].message.endswith("they have 528")


def test_of_two_boards_that_differ_neither_is_preferred(easy):
    result = scorecam.score([easy, easy.replace("528", "523")])
    assert [problems(entry) for entry in result.entries] == [[("uncalled-piece", ("B2",))]] * 2


def test_another_draw_is_said_to_be_so_and_settles_nothing(easy):
    other = easy.replace("928 164 963", "163 168 174").replace("563 524 178", "564 574 ?")
    *others, odd = scorecam.score([easy, easy, other]).entries
    assert [entry.status for entry in others] == ["ok", "ok"]
    assert problems(odd) == [("different-draw", ())]
    assert len(odd.doubts[0].alternatives) == 27 - 18


def test_two_unreadable_cells_hold_the_two_missing_called_tiles(easy):
    glared = easy.replace("528", "?").replace("964", "?")
    *others, entry = scorecam.score([easy, easy, easy, glared]).entries
    assert {other.status for other in others} == {"ok"}
    assert alternatives(entry) == {"B2": {"528": 176, "964": 90}, "D2": {"528": 90, "964": 176}}
    assert (entry.status, entry.range) == ("check", (90, 176))


@pytest.mark.parametrize(("mark", "total", "rivals"), [("528?", 176, 8), ("523|528", 136, 1)])
def test_a_doubt_survives_read_then_score(easy, mark, total, rivals):
    state = easy.replace("528", mark)
    entry = one(scorecam.read(state).state)
    assert entry == one(state)
    assert (entry.status, entry.total, entry.range) == ("check", total, (136, 176))
    assert len(alternatives(entry)["B2"]) == rivals


def test_retakes_confirm_each_other_or_raise_a_doubt(easy):
    assert one([("anna", easy.replace("528", "?")), ("Anna ", easy)]).status == "ok"
    entry = one([("anna", easy), ("anna", easy.replace("528", "523"))])
    assert (entry.status, alternatives(entry)) == ("check", {"B2": {"523": 136}})


def test_a_failed_retake_says_which_input_it_was(easy):
    entry = one([("anna", easy), ("anna", b"")])
    assert (entry.status, entry.total) == ("check", 176)
    assert entry.problems[0].message == "input 2: the file is empty"


def test_a_board_of_another_game_is_refused(easy):
    yard = "X: 9-6-3 9-7-3\nY: 12-6-5 12-6-8 12-6-10\nZ: 1-6-5 1-6-8\n"
    result = scorecam.score([easy, easy, yard])
    assert [problems(entry) for entry in result.entries] == [[], [], [("other-game", ())]]


def test_a_fix_settles_its_players_cell(easy):
    sources = {"anna": easy, "ben": easy.replace("528", "?")}
    ben = scorecam.score(sources, fixes=["Ben:b2=5-2-8"]).entries[1]
    assert (ben.status, ben.total, ben.state) == ("ok", 176, easy)
    assert [piece.cell for piece in ben.pieces if piece.corrected] == ["B2"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"fixes": ["anna:B9=528"]}, "no cell B9; the cells are A1-A3, B1-B4"),
        ({"fixes": ["anna:B2=555"]}, "'555' is not a tile"),
        ({"fixes": ["B2=528"]}, "say whose board it is, as NAME:B2=..., with anna or ben"),
        ({"fixes": ["B2"]}, "write CELL=PIECE"),
        ({"rules": ["pairs"]}, "the rules are sun-rays, moon-rays"),
        ({"rules": ["ray=row"]}, "'ray=row' is not a rule of take-it-easy; the rules are sun-rays"),
        ({"rules": ["ray=far"], "game": "take-it-to-the-limit"}, "write ray=run or ray=row"),
        ({"rules": ["sun-rays", "sun-rays=off"]}, "given as both on and off"),
        (
            {"called": "928", "game": "take-it-to-the-limit"},
            "does not belong to take-it-to-the-limit",
        ),
        ({"game": "chess"}, "the games are take-it-easy, take-it-to-the-limit"),
    ],
)
def test_a_wrong_call_says_what_is_allowed(easy, options, message):
    with pytest.raises(scorecam.UsageError, match=re.escape(message)):
        scorecam.score({"anna": easy, "ben": easy}, **options)


@pytest.mark.parametrize(
    ("ruling", "total"), [("accept", 176), ("total 170", 170), ("absent", None)]
)
def test_a_ruling_closes_a_check_and_survives_read(easy, ruling, total):
    entry = one(scorecam.read(easy.replace("528", "528?") + f"ruling: {ruling}\n").state)
    assert (entry.status, entry.total, entry.ruling) == ("ok", total, ruling)
    assert sum(item.points for item in entry.items) == (total or 0)


def test_accepting_keeps_the_total_that_was_shown_and_the_doubt_on_record(easy):
    glared = easy.replace("528", "?")
    shown = scorecam.score([easy, glared]).entries[1]
    accepted = scorecam.score([easy, glared + "ruling: accept\n"]).entries[1]
    assert (shown.status, shown.total) == ("check", 176)
    assert (accepted.status, accepted.total, accepted.doubts) == ("ok", 176, shown.doubts)


def test_a_ruling_may_be_an_input_of_its_own(easy):
    assert one([("anna", easy.replace("528", "528!")), ("anna", "ruling: accept\n")]).status == "ok"
    assert one([("anna", b""), ("anna", "ruling: total 170\n")]).total == 170
    assert one("ruling: accept\n").status == "refused"


def test_names(easy, tmp_path, monkeypatch):
    def names(*sources, **options):
        return [entry.name for entry in scorecam.score(sources, **options).entries]

    monkeypatch.chdir(tmp_path)
    (tmp_path / "other").mkdir()
    (tmp_path / "Jürgen K.txt").write_text(easy)
    (tmp_path / "other/Jürgen K.txt").write_text(easy)
    (tmp_path / "table.txt").write_text(f"name: ben\n{easy}---\n{easy}")
    assert names("Jürgen K.txt", ("anna", "Jürgen K.txt")) == ["Jürgen K", "anna"]
    assert names("Jürgen K.txt", "other/Jürgen K.txt") == ["Jürgen K", "other/Jürgen K"]
    assert names("table.txt") == names(scorecam.read("table.txt").state) == ["ben", "table#2"]
    assert names("table.txt", players=["cem", "dee"]) == ["cem", "dee"]
    with pytest.raises(scorecam.UsageError, match="1 name for 2 boards"):
        names("table.txt", players=["cem"])


def test_threads_get_their_own_answers(easy):
    states = [easy, easy.replace("528", "523")] * 10
    with ThreadPoolExecutor(4) as pool:
        assert [entry.total for entry in pool.map(one, states)] == [176, 136] * 10
