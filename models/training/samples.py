"""Renders the photos in samples/: `python -m models.training.samples`."""

import math
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from models.training.hex import boards
from models.training.hex.editions import Edition, Symbols, random_edition
from models.training.hex.photos import shoot
from models.training.iota import faces as iota_faces
from models.training.iota import photos as iota
from models.training.pad import photos as pads
from models.training.pad import sheets
from models.training.pad.tallies import Tally
from models.training.pad.writers import Writer
from models.training.qwirkle import faces as qwirkle_faces
from models.training.qwirkle import photos as qwirkle
from models.training.render.chance import Dice
from models.training.render.framing import Framing, Shot
from models.training.thirteen import faces as thirteen_faces
from models.training.thirteen import photos as thirteen
from models.training.thirteen.scenes import SUITS
from scorecam.core.squaregrid import Place
from scorecam.games.iota import IOTA
from scorecam.games.iota.cards import Card
from scorecam.games.qwirkle import QWIRKLE
from scorecam.games.qwirkle.tiles import QwirkleTile

_TIDY = Framing(steepest=25, least_share=0.8, least_unit=40, most_share=0.88, most_turn=25)
_GENTLE = 0.25
_SUN_AND_MOON = Symbols(0, 0.38, 0.2, (255, 210, 60), (221, 228, 245), None)
_RULEBOOK = (
    ("00", {"Rt2": (0, 2)}),
    ("01-anna", {"Bp2": (1, 2), "Gc2": (2, 2)}),
    ("02-ben", {"Rc3": (2, 1), "Yc1": (2, 3)}),
    ("03-anna", {"Ys2": (3, 2), "Gt3": (3, 3)}),
    ("04-ben", {"Gt2": (0, 4), "Ys3": (1, 4), "Bc4": (2, 4), "Rp1": (3, 4)}),
)
_QWIRKLE_TURNS = (
    ("01-anna", {"Rc": (0, 0), "Rs": (1, 0), "Rd": (2, 0)}),
    ("02-ben", {"Bc": (0, 1), "Gc": (0, 2)}),
    ("03-anna", {"Bs": (1, 1), "Bd": (2, 1)}),
    ("04-ben", {"Rp": (3, 0), "Rx": (4, 0), "Re": (5, 0)}),
)


def _edition() -> Edition:
    edition = random_edition(Dice("sample-148"), "train", limit=False, symbols=False)
    return replace(edition, ground=(20, 20, 24), border=None, mottle=0)


def _hex_games() -> Iterator[tuple[str, Shot]]:
    straight = {number: replace(stripe, depth=0) for number, stripe in _edition().stripes.items()}
    plain, marked = (
        replace(_edition(), stripes=straight),
        replace(_edition(), symbols=_SUN_AND_MOON),
    )
    for name, layout, edition, seed, side in (
        ("take-it-easy", boards.take_it_easy(Dice("layout-27")), plain, 5, 1400),
        ("sun-and-moon", boards.take_it_easy(Dice("layout-25")), marked, 23, 1000),
        ("nexus", boards.nexus(Dice("layout-11")), marked, 16, 1600),
        ("orchid", boards.orchid(Dice("layout-10")), marked, 10, 1200),
    ):
        yield name, shoot(Dice(f"scene-{seed}"), layout, edition, side, _GENTLE, _TIDY)


def _rulebook_game() -> Iterator[tuple[str, Shot]]:
    deck = replace(
        iota_faces.random_deck(Dice("sample-2"), "train"), panel=0.6, mark=0.06, spacing=0.1
    )
    grid: dict[Place, Card] = {}
    for number, (name, cards) in enumerate(_RULEBOOK):
        grid |= {Place(*place): IOTA.parse_piece(card) for card, place in cards.items()}
        framing = _TIDY._replace(most_turn=180 if number % 2 else 20)
        yield f"iota/{name}", iota.shoot(Dice(f"table-{number}"), deck, grid, 900, _GENTLE, framing)


def _qwirkle_game() -> Iterator[tuple[str, Shot]]:
    """Each turn is photographed from another side."""
    edition = qwirkle_faces.random_edition(Dice("sample-3"), "P")
    grid: dict[Place, QwirkleTile] = {}
    for name, tiles in _QWIRKLE_TURNS:
        grid |= {Place(*place): QWIRKLE.parse_piece(tile) for tile, place in tiles.items()}
        framing = _TIDY._replace(most_turn=180)
        yield (
            f"qwirkle/{name}",
            qwirkle.shoot(Dice(f"{name}-3"), edition, grid, 700, _GENTLE, framing),
        )


def _hands() -> Iterator[tuple[str, Shot]]:
    deck = thirteen_faces.random_deck(Dice("sample-1"), "train")
    for name, counts in {"anna": (3, 2, 6, 1), "ben": (4, 2, 1, 0), "cem": (4, 5, 0, 2)}.items():
        kinds = [kind for kind, count in zip(SUITS, counts, strict=True) for _ in range(count)]
        cards, _, scene = thirteen.photographed(
            Dice(name), deck, kinds, ["row", "apart"], 1000, _GENTLE, gap=math.inf
        )
        yield f"thirteen/{name}", thirteen.as_shot(cards, scene)


def _tournament() -> Iterator[tuple[str, Shot]]:
    """Two rounds of three. In the second, a lamp wipes out two of one player's tiles."""
    for round_, seed in ((1, 24), (2, 20)):
        calls = boards.take_it_easy(Dice(f"layout-{seed}"))
        for name in ("anna", "ben", "cem"):
            dice = Dice(f"tournament-{round_}-{name}")
            layout = boards.reshuffled(dice, calls) if name != "anna" else calls
            if (round_, name) == (2, "anna"):
                layout = boards.wiped(dice, layout, 2)
            yield (
                f"tournament/{round_}/{name}",
                shoot(dice, layout, _edition(), 800, _GENTLE, _TIDY),
            )


def _fourth_player() -> Shot:
    """A further board of the tournament's first round."""
    dice = Dice("tournament-1-dora")
    layout = boards.reshuffled(dice, boards.take_it_easy(Dice("layout-24")))
    return shoot(dice, layout, _edition(), 800, _GENTLE, _TIDY)


def _pad() -> pads.PadShot:
    """Of the rulebook's game, in digits of our own."""
    rows = [["6", "6"], ["34", "208"], ["40", "214"]]
    dice, tally = Dice("pad-0"), Tally(rows, frozenset({2}), [40, 214], ("Anna", "Ben"))
    sheet = sheets.freehand(dice, Writer(dice, "train", "own"), tally, 0)
    return pads.PadShot(
        pads.shoot(dice, sheet, "train", 1000, _TIDY._replace(least_unit=20)), tally
    )


def main() -> None:
    folder = Path(__file__).parents[2] / "samples"
    for name, shot in (
        *_hex_games(),
        *_rulebook_game(),
        *_qwirkle_game(),
        *_hands(),
        *_tournament(),
        ("fourth-player", _fourth_player()),
    ):
        shot.save(folder / f"{name}.jpg", quality=82)
    _pad().save(folder / "pad.jpg", quality=82)
    for state in folder.glob("tournament/*/*.txt"):  # beside a photo, it would be its correction
        state.unlink()


if __name__ == "__main__":
    main()
