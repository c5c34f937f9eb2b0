"""Rankings, tie-breaks, the organiser's decisions, and seating."""

import itertools
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorecam import registry
from scorecam.core.results import Status
from scorecam.events.event import Event
from scorecam.events.model import Name
from scorecam.events.plan import regulations, seating
from scorecam.events.plan.model import Round
from scorecam.events.plan.regulations import Decision, Regulations
from scorecam.events.plan.settings import Settings
from scorecam.events.standings import leaderboards
from scorecam.events.standings.scoring import Score

PLAYERS = ("anna", "ben", "cem", "dee", "eve")


def ruled(rounds, game="take-it-easy"):
    """Each round has a total for each player, and a name may begin with its table."""
    return {
        f"{number}/{name}.txt": f"game: {game}\nruling: total {total}\n"
        for number, totals in enumerate(rounds, 1)
        for name, total in totals.items()
    }


ROUNDS = [
    {"anna": 100, "ben": 150, "cem": 120},
    {"anna": 200, "ben": 140, "cem": 140},
    {"anna": 0, "ben": 10, "cem": 40},
]


@pytest.mark.parametrize(
    ("settings", "wanted"),
    [
        ("", ["1 anna 300 -", "1 ben 300 -", "1 cem 300 -"]),
        (
            'tiebreaks = ["best round"]',
            ["1 anna 300 best-round", "2 ben 300 best-round", "3 cem 300 best-round"],
        ),
        (
            'tiebreaks = "wins, last-round"',
            ["1 cem 300 last-round", "2 ben 300 last-round", "3 anna 300 last-round"],
        ),
        (
            'tiebreaks = ["head-to-head"]',
            ["1 ben 300 head-to-head", "1 cem 300 head-to-head", "3 anna 300 head-to-head"],
        ),
        (
            'ranking = "best-rounds"\nbest-rounds = 2',
            ["1 anna 300 -", "2 ben 290 -", "3 cem 260 -"],
        ),
        ('ranking = "placement"\npoints = [5, 2, 1]', ["1 ben 8.5 -", "1 cem 8.5 -", "3 anna 7 -"]),
    ],
)
def test_each_way_to_rank(batch, settings, wanted):
    run = batch({**ruled(ROUNDS), "scorecam.toml": f"table_size = 3\n{settings}"})
    assert (run.status, run.standings("rank player total tiebreak")) == (0, wanted)


def test_places_count_within_each_table_and_low_totals_win_in_13(batch):
    files = ruled([{"a/anna": 3, "a/ben": 9, "b/cem": 12, "b/dee": 20}], "thirteen")
    run = batch({**files, "scorecam.toml": 'ranking = "placement"\npoints = [3, 1]'})
    assert run.standings("rank player total") == ["1 anna 3", "1 cem 3", "3 ben 1", "3 dee 1"]


def test_late_entries_withdrawals_byes_and_penalties(batch):
    rounds = [
        {"anna": 100, "ben": 90, "cem": 80},
        {"ben": 90, "cem": 80, "dee": 70},
        {"anna": 50, "cem": 80, "dee": 70},
    ]
    assert batch(ruled(rounds)).status == 3
    settings = """
        late = [{player = "Dee", round = 2}]
        withdrawn = [{player = "Ben", round = 3}]
        byes = [{player = "Anna", round = "2"}]
        adjustments = [{player = "Cem", points = -20, reason = "moved a tile"}]
    """
    run = batch({"scorecam.toml": settings})
    assert run.standings("player total status remarks") == [
        "anna 225 final a bye in round 2",
        "cem 220 final '-20 (moved a tile)",
        "ben 180 final withdrew before round 3",
        "dee 140 final entered in round 2",
    ]
    run = batch({"scorecam.toml": settings.replace('"Cem"', '"Cme"')})
    assert (run.status, "adjustments: there is no player Cme" in run.out) == (3, True)
    assert "both a bye and a score" in batch({"scorecam.toml": settings.replace('"2"', "1")}).out


def test_a_combined_ranking_over_two_games(batch):
    files = ruled([{"anna": 100, "ben": 90, "cem": 80}]) | ruled(
        [{}, {"anna": 9, "ben": 2, "cem": 5}], "thirteen"
    )
    run = batch({**files, "scorecam.toml": "combined = true\npoints = [5, 3, 1]"})
    assert run.standings("game rank player total")[-3:] == [
        "combined 1 ben 8",
        "combined 2 anna 6",
        "combined 3 cem 4",
    ]


@pytest.mark.parametrize(
    ("file", "settings", "message"),
    [
        ("", 'ranking = "swiss"', "ranking takes sum, best-rounds or placement, not 'swiss'"),
        ("", 'tiebreaks = ["age"]', "tiebreaks takes best-round, wins, last-round or head-to-head"),
        ("", 'ranking = "placement"', "needs a line such as points = [5, 3, 2, 1]"),
        ("", "best_rounds = 3", 'best_rounds needs a line such as ranking = "best-rounds"'),
        ("", "points = [2.5]", "points takes whole numbers"),
        ("", 'byes = ["Anna"]', "byes takes entries with player and round, and perhaps points"),
        (
            "",
            'game = "13"\nseating = "mixed"\ntable_size = 2',
            "table_size takes whole numbers from 3 to 6",
        ),
        ("1/", 'ranking = "sum"', "ranking belongs in the scorecam.toml of the whole event"),
    ],
)
def test_a_wrong_setting_names_its_key_and_what_it_takes(batch, file, settings, message):
    run = batch({**ruled(ROUNDS), f"{file}scorecam.toml": settings})
    assert (run.status, message in run.err) == (2, True)


results = st.dictionaries(
    st.tuples(st.sampled_from("123"), st.sampled_from(PLAYERS)),
    st.tuples(st.sampled_from("ab"), st.integers(0, 3)),
    min_size=1,
)
decisions = st.lists(
    st.builds(Decision, st.sampled_from(PLAYERS), st.sampled_from("123"), st.integers(-2, 2)),
    max_size=2,
    unique_by=lambda d: d.player,
).map(tuple)
rules = st.builds(
    Regulations,
    st.just(0),
    st.sampled_from(list(regulations.RANKINGS)),
    st.integers(0, 2),
    st.just((5, 2, 1)),
    st.permutations(list(regulations.TIEBREAKS)).map(tuple),
    st.booleans(),
    byes=decisions,
    adjustments=decisions,
)


def ranked(played, game, rules, name=str):
    scores = [
        Score(
            round_,
            table,
            game,
            name(player),
            name(player),
            [],
            Status.OK,
            total=total,
            counted=True,
        )
        for (round_, player), (table, total) in played
    ]
    rounds = [
        Round(
            Name(n),
            n,
            Settings(),
            expected={game: ()},
            byes={Name(d.player): d.points for d in rules.byes if d.round == n},
        )
        for n in "123"
    ]
    plan = replace(Event().plan, rounds=rounds, regulations=rules, adjustments=rules.adjustments)
    tables = leaderboards.standings(scores, plan)
    return [[(p.player, p.rank, p.total, p.tiebreak) for p in table.places] for table in tables]


@given(results, st.sampled_from(["take-it-easy", "thirteen"]), rules, st.randoms())
def test_the_order_of_the_scores_never_matters(played, game, rules, dice):
    shuffled = dice.sample(list(played.items()), len(played))
    assert ranked(shuffled, game, rules) == ranked(played.items(), game, rules)


@given(results, rules, st.permutations(PLAYERS))
def test_nor_do_the_players_names(played, rules, others):
    rules, new = (
        Regulations(**vars(rules) | {"byes": (), "adjustments": ()}),
        dict(zip(PLAYERS, others, strict=True)),
    )
    before, after = (ranked(played.items(), "iota", rules, name)[0] for name in (str, new.get))
    assert {(new[player], *rest) for player, *rest in before} == set(after)


@given(results, rules)
def test_a_tie_break_only_parts_equal_totals(played, rules):
    places = ranked(played.items(), "take-it-easy", rules)[0]
    for (_, rank, total, _), (_, next_rank, next_total, tiebreak) in itertools.pairwise(places):
        assert total >= next_total
        assert rank < next_rank or total == next_total
        assert total > next_total or rank == next_rank or tiebreak


@pytest.mark.parametrize("game", registry.games(), ids=lambda game: game.name)
def test_tables_have_a_size_that_the_game_allows(game):
    for players, wanted in itertools.product(range(max(game.fewest_players, 2), 30), range(2, 9)):
        sizes = seating.sizes(players, wanted, seating.TableLimits.of(game))
        assert (sum(sizes), max(sizes) - min(sizes) <= 1) == (players, True)
        assert (
            max(game.fewest_players, 2)
            <= min(sizes)
            <= max(sizes)
            <= (game.most_players or max(wanted, 3))
        )


def test_mixed_tables_meet_nobody_twice_where_that_can_be():
    players = [Name(f"p{n}") for n in range(40)]
    played = []
    for _ in range(6):
        played += map(
            set, seating.mixed(seating.in_rows(players, [4] * 10), seating.meetings(played))
        )
    met = Counter(frozenset(pair) for table in played for pair in itertools.combinations(table, 2))
    assert max(met.values()) == 1


def test_the_next_round_is_seated_by_the_standings(batch, command):
    settings = 'seating = "standings"\ntable_size = 2\nwithdrawn = [{player = "eve", round = 2}]'
    run = batch(
        {**ruled([dict(zip(PLAYERS, (1, 4, 2, 3, 9), strict=True))]), "scorecam.toml": settings}
    )
    assert [f"{row['player']} {row['table']}" for row in run.rows("seating.csv")] == [
        "ben 1",
        "dee 1",
        "cem 2",
        "anna 2",
    ]
    assert "ben, dee" in Path("out/standings.html").read_text("utf-8")
    command("tags", "out/seating.csv", "--out", "tags.html")
    assert "anna</b>table 2" in Path("tags.html").read_text("utf-8")
