"""IOTA's best turns."""

import itertools
import json
from pathlib import Path
from random import Random

import numpy as np
import pytest

import scorecam
from benchmarks.advice import logged_turns
from scorecam.core.options import Options
from scorecam.core.reading import Reading
from scorecam.core.squaregrid import Place
from scorecam.games.iota import IOTA
from scorecam.games.iota.cards import DECK, WILD, CardTable
from scorecam.games.iota.wilds import RULE as WILDS
from scorecam.games.square import legality
from scorecam.games.square.turns import Turn
from scorecam.report import pictures
from tests.vision.scenes import sample, side_by_side

THIRD = ". . Yc1 Gt3\nRt2 Bp2 Gc2 Ys2\n. . Rc3 .\n"


def check_legal(move, **options):
    (entry,) = scorecam.score(move.state, played=move.played, **options).entries
    faults = {problem.code for problem in entry.problems} - {"unclear-end"}
    assert (faults, entry.doubts, entry.total, entry.items) == (set(), (), move.total, move.items)


def test_no_logged_turn_beats_the_hint(shared):
    """A sample: `benchmarks.advice` has them all."""
    for table, hand, score, last in list(logged_turns(shared / "scores"))[::25]:
        best = scorecam.hint(table, hand=hand).moves[0]
        assert best.total >= score
        check_legal(best, last=last and len(best.played) == len(hand))


def table_of(cards):
    return CardTable({at: Reading(card) for at, card in cards.items()})


def brute_force(cards, hand, options):
    """Every swap, and every choice of cards in every choice of places of one row or column."""
    wilds, best = [at for at in cards if cards[at] == WILD], None
    xs, ys = ({at[axis] + step for at in cards for step in range(-4, 5)} for axis in (0, 1))
    rows = [[Place(x, y) for x in sorted(xs)] for y in ys]
    rows += [[Place(x, y) for y in sorted(ys)] for x in xs]
    windows = ([at for at in row[n : n + 4] if at not in cards] for row in rows for n in range(16))
    choices = {
        places
        for window in windows
        for count in range(1, len(hand) + 1)
        for places in itertools.combinations(window, count)
        if any(beside in cards for at in places for beside in at.neighbours())
    }
    for given in set(itertools.permutations([*hand, WILD, WILD], len(wilds))):
        swapped = cards | dict(zip(wilds, given, strict=True))
        held = [WILD if card in given else card for card in hand]
        if any(legality.problems(IOTA, table_of(swapped), options)):
            continue
        for places in choices:
            for played in set(itertools.permutations(held, len(places))):
                after = table_of(swapped | dict(zip(places, played, strict=True)))
                total = Turn(IOTA, after, options, places).total
                if total is not None and not any(legality.problems(IOTA, after, options)):
                    best = max(total, best or 0)
    return best


@pytest.mark.parametrize("seed", range(8))
def test_the_hint_equals_brute_force(seed):
    dice, rule = Random(seed), "unplayed" if seed % 4 == 3 else "any"
    pile = dice.sample(DECK, len(DECK))
    pile.insert(dice.randrange(3), WILD)
    cards = {Place(20, 20): pile.pop(0)}
    while len(cards) < 4:
        beside = sorted({at for place in cards for at in place.neighbours()} - cards.keys())
        grown = cards | {dice.choice(beside): pile.pop(0)}
        cards = (
            cards
            if any(legality.problems(IOTA, table_of(grown), Options({WILDS: "unplayed"})))
            else grown
        )
    hand = [*pile[: 3 if seed < 2 else 2], WILD if seed % 2 else pile[3]]
    hint = scorecam.hint(IOTA.write(table_of(cards)), hand=map(str, hand), rules=f"wilds={rule}")
    assert hint.moves[0].total == brute_force(cards, hand, Options({WILDS: rule}))
    assert [move.total for move in hint.moves] == sorted(
        (m.total for m in hint.moves), reverse=True
    )
    for move in hint.moves:
        check_legal(move, rules=f"wilds={rule}")


def test_the_rulebooks_turn_is_found():
    assert scorecam.hint(THIRD, hand="Gt2,Ys3,Bc4,Rp1").moves[0].total == 208


def test_a_wild_is_swapped_where_that_pays():
    """Rc3 then counts in the lot, and the wild can join the second row."""
    best = scorecam.hint("Rc1 Rc2 W\nYs1 Ys2 .\n", hand="Rc4,Rc3").moves[0]
    assert (best.total, best.notes[0]) == (34, "swapped a wild for Rc3 in D1")
    check_legal(best)


def test_without_a_legal_turn_it_says_to_pass(command):
    Path("table.txt").write_text("Rc1 Rc2\nYc1 Yc2\n")
    assert scorecam.hint("table.txt", hand="Rs1").moves == ()
    ending = command("hint", "table.txt", "--hand", "Rs1", "--overlay", "overlay.png")
    assert (ending.status, "no legal turn with Rs1: pass" in ending.out) == (0, True)


@pytest.mark.parametrize(
    ("hand", "message"),
    [
        ("Gt2,Gt2", "hand and table have 2 of Gt2"),
        ("Gt2,Ys2", "Ys2 already lies in D2"),
        ("Gt2,Ys3,Bc4,Rp1,Rp2", "Rp2 is one too many"),
        ("W,W,W", "hand and table have 3 of W"),
        ("Gt2,Xx9", "'Xx9' is not a piece of IOTA"),
        ("", "name the hand's pieces"),
    ],
)
def test_a_wrong_hand_names_the_card(hand, message):
    with pytest.raises(scorecam.UsageError, match=message):
        scorecam.hint(THIRD, hand=hand)


def test_an_illegal_table_names_the_cards(command):
    Path("table.txt").write_text("Rc1 Rc2 Bc3\n")
    ending = command("hint", "table.txt", "--hand", "Gt2", "--json")
    assert (ending.status, json.loads(ending.out)["moves"]) == (1, [])
    assert "illegal at Rc1 Rc2 Bc3: A1-C1: two red, one blue" in ending.err
    assert command("hint", "table.txt", "--hand", "Gt2", "--fix", "Bc3=Rc3").status == 0


def test_doubts_are_marked_and_no_move_goes_through_an_unreadable_card():
    hint = scorecam.hint("Rc1|Rc4 Rc2 ?\n", hand="Rc1,Gt2")
    assert (hint.status, len(hint.entry.doubts)) == ("check", 2)
    assert hint.notes == ("the lines through C1 are left out",)
    for move in hint.moves:
        (unread,) = (piece.cell for piece in move.pieces if piece.read == "?")
        assert "Rc4" in move.state
        assert all(unread not in item.cells for item in move.items)


def test_the_hand_may_be_a_file_or_a_photo_of_loose_cards(tmp_path):
    (typed := tmp_path / "hand.txt").write_text("# mine\ngt2 ys3\nW\n", encoding="utf-16")
    assert scorecam.hint(THIRD, hand=str(typed)).hand == ("Gt2", "Ys3", "W")
    starter = sample("iota/00")
    apart = side_by_side(starter.pixels, sample("iota/01-anna").pixels[:, :1], starter.pixels)
    with pytest.raises(scorecam.UsageError, match="hand and table have 2 of Rt2"):
        scorecam.hint("Gs4\n", hand=apart)
    hint = scorecam.hint("Gs4\n", hand=sample("iota/01-anna").pixels)
    assert (hint.status, sorted(hint.hand)) == ("ok", ["Bp2", "Gc2", "Rt2"])
    assert scorecam.hint(THIRD, hand=np.zeros((400, 400, 3), np.uint8)).status == "refused"
    assert "no such file" in scorecam.hint(THIRD, hand="hand.jpg").entry.problems[0].message


def test_the_overlay_puts_each_card_one_place_from_its_neighbour(command, samples):
    photo = samples / "iota/03-anna.jpg"
    hint = scorecam.hint(photo, hand="Gt2,Ys3,Bc4,W")
    outlines, move = pictures.move_on_the_photo(hint).outlines, hint.moves[0]
    before = {piece.read: piece.outline for piece in hint.entry.pieces}
    side = np.hypot(*np.subtract(*before["Gc2"][:2]))
    for first, second in itertools.combinations(move.pieces, 2):
        apart = np.hypot(*(outlines[first.cell].mean(0) - outlines[second.cell].mean(0))) / side
        assert apart == pytest.approx(np.hypot(*np.subtract(first.position, second.position)), 0.25)
        assert first.cell in move.played or np.allclose(outlines[first.cell], before[first.read])
    assert command("hint", photo, "--hand", "Gt2,W", "--overlay", "overlay.png").status == 0
    assert Path("overlay.png").stat().st_size


def test_after_a_turn_the_same_cards_could_have_scored_more(samples):
    game = sorted((samples / "iota").glob("*.txt"))
    starter, first, *_, last = scorecam.score(game, best=True, last=True).entries
    assert starter.best is None
    assert (first.total, first.best.total, first.best.share) == (6, 8, 0.75)
    check_legal(first.best)
    assert (last.total, last.best.total, last.best.proved) == (416, 416, True)
