"""The end of a game of IOTA, from the number of cards."""

import itertools
import json
import random
from collections import Counter

import pytest

import scorecam
from benchmarks.advice import logged_games
from scorecam import registry
from scorecam.core.options import choose
from tests.games.test_iota import DECK, FIRST, RULEBOOK, SECOND, START, codes, typed

NAMES = ["anna", "ben", "cem", "dee"]
CARDS = [*DECK, "W", "W"]
ACCEPT = "ruling: accept\n"
HALF = {"rules": ["deck=half"]}
WHOLE = [*range(1, 30, 2)]
"""In the half deck, anna's turn to 27 cards leaves her two, and ben's to 29 leaves him two."""


def stairs(count):
    """Any two cards make a line, so these tables are legal, and a turn may add one or two."""
    return typed({((n + 1) // 2, n // 2): CARDS[n] for n in range(count)})


def series(sizes, *more, **options):
    tables = [*map(stairs, sizes), *more]
    return scorecam.score(tables, **{"players": NAMES[:2], **HALF, **options})


def ends(result):
    return [n - len(result.entries) for n, entry in enumerate(result.entries) if entry.ends_game]


def questions(result):
    entries = enumerate(result.entries, -len(result.entries))
    return {n: codes(entry) for n, entry in entries if entry.status != "ok"}


def dealt(chance, players, deck):
    """Each turn's player and the table's size after it, by really drawing from a pile."""
    hands, pile, size = dict.fromkeys(players, 4), deck - 1 - 4 * len(players), 1
    for player in itertools.cycle(players):
        played = min(chance.choice([0, 1, 2, 2, 2]), hands[player])
        drawn = min(played, pile)
        hands[player], pile, size = hands[player] - played + drawn, pile - drawn, size + played
        yield player, size
        if not hands[player]:
            return


@pytest.mark.parametrize("seed", range(12))
def test_a_dealt_game_ends_with_the_turn_that_empties_a_hand(seed):
    chance, rules = random.Random(seed), ["deck=half"] * (seed > 2)
    players = NAMES[: 2 + seed % 3]
    turns = list(dealt(chance, players, 33 if rules else 66))
    plain = [stairs(1), *(stairs(size) for _, size in turns)]
    named = [stairs(1), *((player, stairs(size)) for player, size in turns)]
    whole = scorecam.score(plain, players=players, rules=rules)
    unfinished = scorecam.score(plain[:-1], players=players, rules=rules)
    assert (whole.status, ends(whole)) == ("ok", [-1])
    assert (unfinished.status, ends(unfinished)) == ("ok", [])
    assert "last turn" in whole.entries[-1].items[-1].label
    for listed in ([], NAMES[::-1]):
        result = scorecam.score(named, players=listed, rules=rules)
        assert (result.standings, ends(result)) == (whole.standings, [-1])
    unknown = scorecam.score(plain, rules=rules)
    assert ends(unknown) == [-1] or questions(unknown) == {-1: ["unclear-end"]}


@pytest.mark.parametrize(
    ("told", "right_and_ok"), [("players", 60), ("names", 60), ("nothing", 51)]
)
def test_the_logged_games_without_the_flag(shared, told, right_and_ok):
    rows = map(json.loads, (shared / "scores" / "iota.jsonl").read_text().splitlines())
    tally = Counter()
    for row, (starter, *tables) in zip(rows, logged_games(shared / "scores"), strict=True):
        names = [NAMES[turn["player"]] for turn in row["turns"]]
        inputs = zip(names, tables, strict=True) if told == "names" else tables
        result = scorecam.score([starter, *inputs], players=NAMES[:2] * (told == "players"))
        for turn, entry in zip(row["turns"], result.entries[1:], strict=True):
            assert entry.range[0] <= turn["score"] <= entry.range[1]
            if entry.status == "ok":
                assert (entry.total, entry.ends_game) == (turn["score"], turn["last"])
        tally[result.status] += 1
    assert tally == Counter(ok=right_and_ok, check=60 - right_and_ok)


def test_the_json_names_only_the_turn_that_ended_the_game():
    entries = json.loads(series([*WHOLE, 31]).to_json())["entries"]
    assert [entry.get("ends_game") for entry in entries[-2:]] == [None, True]


def test_the_flag_on_a_game_that_cannot_be_over():
    last = scorecam.score(RULEBOOK, last=True).entries[-1]
    assert (last.status, codes(last), last.range) == ("check", ["wrong-end"], (208, 416))
    assert "with 11 of 66 pieces" in last.problems[0].message
    assert "--rule deck=half" in last.problems[0].message
    accepted = scorecam.score([*RULEBOOK, ACCEPT], last=True)
    assert (accepted.status, accepted.entries[-1].total, ends(accepted)) == ("ok", 416, [-1])
    assert questions(series([*WHOLE, 30], last=True)) == {-1: ["wrong-end"]}


def test_the_flag_that_agrees_doubles_once():
    assert series([*WHOLE, 31], last=True) == series([*WHOLE, 31])


def test_each_answer_to_an_open_end():
    sizes = [*WHOLE[:-2], 26, 27, 29, 30, 31]
    asked = series(sizes, players=[])
    single = asked.entries[-1].total
    assert (questions(asked), ends(asked)) == ({-1: ["unclear-end"]}, [])
    assert asked.entries[-1].range == (single, 2 * single)
    assert "--players" in asked.entries[-1].problems[0].message
    answers = [series(sizes), series(sizes, players=[], last=True)]
    answers.append(series(sizes, ACCEPT, players=[]))
    found = [(answer.status, answer.entries[-1].total) for answer in answers]
    assert found == [("ok", 2 * single), ("ok", 2 * single), ("ok", single)]
    assert scorecam.read(asked.state).status == "ok"


@pytest.mark.parametrize(
    ("size", "status", "is_last"),
    [(53, "ok", False), (54, "check", False), (64, "check", False), (65, "ok", True)],
)
def test_one_table_with_its_played_cards(size, status, is_last):
    (entry,) = scorecam.score(stairs(size), played=[CARDS[size - 1]]).entries
    assert (entry.status, entry.ends_game) == (status, is_last)


@pytest.mark.parametrize(("size", "status"), [(61, "ok"), (62, "check")])
def test_two_players_cannot_finish_as_early_as_four(size, status):
    assert (
        scorecam.score(stairs(size), played=[CARDS[size - 1]], players=NAMES[:2]).status == status
    )


def test_missing_turns_matter_only_once_the_pile_is_empty():
    assert (series([23, 25, 27, 29, 31]).status, ends(series([23, 25, 27, 29, 31]))) == ("ok", [-1])
    assert questions(series([29, 31])) == {-1: ["unclear-end"]}
    gap = series(WHOLE[:-2], b"", stairs(29), stairs(31))
    assert questions(gap)[-1] == ["unclear-end"]


def test_a_card_that_left_the_table_leaves_the_count_open():
    def without_the_starter(size):
        return stairs(size).replace(CARDS[0], ".")

    result = series(WHOLE[:5], *map(without_the_starter, [*WHOLE[5:], 31]))
    assert questions(result) == {-11: ["missing-piece"], -1: ["unclear-end"]}


def test_turns_after_the_end():
    assert questions(series([*WHOLE, 31, 32])) == {-2: ["wrong-end"], -1: ["after-the-end"]}
    assert questions(series([*WHOLE, 31], "pass")) == {-1: ["after-the-end"]}
    closed = series([*WHOLE, 31], ACCEPT, stairs(32), ACCEPT)
    assert (closed.status, ends(closed)) == ("ok", [-2])


def test_a_player_who_plays_more_cards_than_they_hold():
    assert questions(series([*WHOLE, 30, 30, 32])) == {-1: ["wrong-end"]}


def test_named_turns_show_the_order_for_the_others():
    named = zip(["cem", "ben", "anna"], map(stairs, [5, 7, 9]), strict=True)
    result = series([1, 3], *named, stairs(11), stairs(13), players=NAMES[:3])
    assert [entry.name for entry in result.entries[1:]] == ["anna", "cem", "ben"] * 2


def test_the_childrens_game_is_won_by_the_last_turn():
    def placed(sizes, **options):
        result = series(sizes, rules=["deck=half", "scoring=off"], **options)
        return [(player.name, player.rank, player.status) for player in result.standings]

    assert placed([*WHOLE, 30, 32]) == [("ben", 1, "ok"), ("anna", 2, "ok")]
    assert placed(WHOLE) == [("anna", None, "ok"), ("ben", None, "ok")]
    assert placed(WHOLE, last=True) == [("ben", 1, "check"), ("anna", 2, "ok")]


@pytest.mark.parametrize("first", [RULEBOOK, RULEBOOK[:2], [START, "Rt2 Bp2\n"], [*RULEBOOK, b""]])
@pytest.mark.parametrize(
    "second",
    [
        [START, FIRST],
        ["Bs1\n", "Bs1 Bs2\n"],
        ["W\n", "W Bs2\n"],
        ["Bs1 Bs2 Bs3\n", "Bs1 Bs2 Bs3 Bs4\n"],
    ],
)
def test_a_second_game_in_one_series(first, second):
    result = scorecam.score([*first, *second], players=NAMES[:2])
    assert codes(result.entries[-2]) == ["new-game"]
    assert "a new game seems to begin" in result.entries[-2].problems[0].message
    assert {player.status for player in result.standings} == {"check"}


def test_a_game_keeps_its_end_when_another_follows():
    result = series([*WHOLE, 31], FIRST, SECOND)
    assert (questions(result), ends(result)) == ({-2: ["new-game"]}, [-3])
    assert series([*WHOLE, 31], START, ACCEPT, FIRST).status == "ok"


def test_the_best_turn_is_doubled_like_the_one_played():
    *_, before, last = series([*WHOLE, 31], best=True).entries
    assert "last turn" in last.best.items[-1].label
    assert not any("last turn" in item.label for item in before.best.items)


@pytest.mark.parametrize(
    ("size", "last", "status", "doubled", "remark"),
    [
        (16, False, "ok", False, ""),
        (16, True, "check", True, ""),
        (17, False, "ok", False, "if nothing is left to draw"),
        (17, True, "ok", True, ""),
        (25, False, "ok", True, "nothing is left to draw"),
    ],
)
def test_a_hint_knows_when_the_pile_is_empty(size, last, status, doubled, remark):
    hint = scorecam.hint(stairs(size), hand="Bp4", last=last, **HALF)
    assert (hint.status, "last turn" in hint.moves[0].items[-1].label) == (status, doubled)
    assert "".join(hint.notes).partition(",")[0] == remark


def test_two_games_share_the_name_of_a_rule():
    both, games = (
        ["deck=poison", "Deck = half"],
        [registry.named("thirteen"), registry.named("iota")],
    )
    assert [game.own_rules(both) for game in games] == [both[:1], both[1:]]
    rules = [rule for game in games for rule in game.rules]
    assert list(choose(both, rules, "any game").values()) == ["poison", "half"]
    with pytest.raises(scorecam.UsageError, match="deck=full or deck=half"):
        scorecam.score(START, rules=["deck=poison"])
