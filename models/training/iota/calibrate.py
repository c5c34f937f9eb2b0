"""Fits IOTA's calibration."""

from pathlib import Path

from models.training.iota import scenes
from models.training.iota.datasets import specks
from models.training.iota.faces import random_deck
from models.training.render.chance import Dice
from models.training.render.stage import Stage, random_view
from models.training.square import calibrate
from scorecam.games.iota import IOTA
from scorecam.games.iota.cards import DECK
from scorecam.games.iota.photos.recogniser import PHOTOS
from scorecam.vision.geometry import pose

GRIDS = 200
_SIDE = 5


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    seeds = [f"iota-calibration{seed}-{n}" for n in range(round(GRIDS * effort))]
    calibrate.fit(PHOTOS, IOTA, _scene, seeds, out)


def _scene(seed: str) -> calibrate.Scene:
    dice = Dice(seed)
    dealt = dice.sample(DECK, _SIDE**2)
    cards = scenes.lay_out(dice, {divmod(n, _SIDE): str(card) for n, card in enumerate(dealt)})
    size = dice.uniform(36, 120)
    side = round(1.7 * _SIDE * size)
    stage = Stage(pose(side / 2, side / 2) @ random_view(dice, size), side, side)
    deck, harshness = random_deck(dice, "train"), dice.uniform(0.3, 0.7)
    pixels = scenes.render(dice, deck, cards, stage, harshness, specks(dice, cards))
    return calibrate.Scene(pixels, stage, cards)
