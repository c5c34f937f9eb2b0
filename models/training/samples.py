"""Renders the photos in samples/: `python -m models.training.samples`."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from models.training.hex import boards
from models.training.hex.editions import Edition, Symbols, random_edition
from models.training.hex.photos import shoot
from models.training.render.chance import Dice
from models.training.render.framing import Framing, Shot

_TIDY = Framing(steepest=25, least_share=0.8, least_unit=40, most_share=0.88, most_turn=25)
_GENTLE = 0.25
_SUN_AND_MOON = Symbols(0, 0.38, 0.2, (255, 210, 60), (221, 228, 245), None)


def _edition() -> Edition:
    edition = random_edition(Dice("sample-148"), "train", limit=False, symbols=False)
    return replace(edition, ground=(20, 20, 24), border=None, mottle=0)


def _hex_games() -> Iterator[tuple[str, Shot]]:
    plain, marked = _edition(), replace(_edition(), symbols=_SUN_AND_MOON)
    for name, layout, edition, seed, side in (
        ("take-it-easy", boards.take_it_easy(Dice("layout-27")), plain, 5, 1400),
        ("sun-and-moon", boards.take_it_easy(Dice("layout-25")), marked, 23, 1000),
        ("nexus", boards.nexus(Dice("layout-11")), marked, 16, 1600),
        ("orchid", boards.orchid(Dice("layout-10")), marked, 10, 1200),
    ):
        yield name, shoot(Dice(f"scene-{seed}"), layout, edition, side, _GENTLE, _TIDY)


if __name__ == "__main__":
    for name, shot in _hex_games():
        shot.save(Path(__file__).parents[2] / "samples" / f"{name}.jpg", quality=82)
