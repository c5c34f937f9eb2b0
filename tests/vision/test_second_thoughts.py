"""The nets are made to err in ways that they do on unfamiliar editions."""

from dataclasses import replace

import numpy as np

from scorecam.vision.geometry import pose
from scorecam.vision.hex import finder, reader
from tests.vision.scenes import SAMPLES, scored, tiles_of


def test_no_symbol_is_trusted_where_moons_pass_for_suns(monkeypatch):
    augmented = reader.augmented

    def with_symbols(symbols):
        odds = (np.log([1e-4, *pair]) for pair in symbols)
        monkeypatch.setattr(
            reader, "augmented", lambda *a: replace(augmented(*a), symbol=next(odds))
        )
        return [tile[3:] for tile in tiles_of(scored(SAMPLES / "take-it-easy.jpg")).values()]

    sun, moon = (0.999, 0.001), (0.001, 0.999)
    assert sorted(with_symbols([sun] * 10 + [moon] * 9)) == ["m"] * 9 + ["s"] * 10
    assert with_symbols([sun] * 18 + [moon]) == [""] * 19


def test_misleading_first_votes_do_not_turn_the_board(monkeypatch, board):
    upright = reader.upright

    def misled(photo, adapter, lattice, votes):
        return upright(photo, adapter, lattice, votes).moved(pose(degrees=60 * (votes < 3)))

    monkeypatch.setattr(reader, "upright", misled)
    entry = scored(board.pixels)
    assert (tiles_of(entry), entry.status) == (board.tiles, "ok")


def test_a_scrapyard_that_a_coarse_search_hides_is_looked_for_again(monkeypatch, nexus):
    merge, middle = finder.merge, nexus.centre("Y2")
    one_large_tile = np.array([[*middle, 4 * np.hypot(*(middle - nexus.centre("Y1"))), 1, 0]])

    def deceived(searches):
        if len(searches) == 1:
            return merge(searches)
        weakened = [rows * (1, 1, 1, 0.49, 1) for rows in searches]
        return merge([one_large_tile, *weakened])

    monkeypatch.setattr(finder, "merge", deceived)
    assert tiles_of(scored(nexus.pixels)) == nexus.tiles
