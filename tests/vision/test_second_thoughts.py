"""The nets are made to err in ways that they do on unfamiliar editions."""

from dataclasses import replace

import numpy as np
import pytest

from scorecam.core import hexgrid
from scorecam.games.hex.photos import symbols
from scorecam.games.take_it_easy.tiles import BURLEY, TILES
from scorecam.vision.hex import finder
from scorecam.vision.hex.reader import TilePrediction, TileReader
from tests.vision.scenes import sample, scored, tiles_of

BOARD = TILES.all[:19]
BURLEYS = [BURLEY[tile] for tile in BOARD]


def symbols_read(seen, certainty):
    odds = {"sun": (certainty, 1 - certainty), "moon": (1 - certainty, certainty)}
    tiles = [TilePrediction(None, None, np.log([1e-4, *odds[one]]), None, 0, 0) for one in seen]
    return symbols.read(tiles, np.log(np.eye(19, 27) + 1e-9), list(BURLEY.values()))


def test_no_symbol_is_trusted_where_moons_pass_for_suns():
    halves = ["sun"] * 10 + ["moon"] * 9
    assert symbols_read(halves, 0.999) == halves
    assert symbols_read(["sun"] * 18 + ["moon"], 0.999) == [None] * 19


def test_faint_symbols_count_only_where_they_fit_burleys_set():
    assert symbols_read(BURLEYS, 0.85) == BURLEYS
    assert symbols_read(sorted(BURLEYS), 0.85) == [None] * 19


def test_burleys_set_does_not_overrule_a_clear_symbol():
    seen = [*BURLEYS[:-1], "sun" if BURLEYS[-1] == "moon" else "moon"]
    assert symbols_read(seen, 0.9999) == seen


@pytest.mark.parametrize("sixths", [1, 3])
def test_a_misleading_first_vote_does_not_turn_the_board(monkeypatch, board, sixths):
    predict, lies = TileReader.predict, [sixths]

    def misled(self, *arguments):
        seen, shift = predict(self, *arguments), lies.pop() if lies else 0
        return seen[shift:] + seen[:shift]

    monkeypatch.setattr(TileReader, "predict", misled)
    entry = scored(board.pixels)
    assert (tiles_of(entry), entry.status) == (board.tiles, "ok")


def test_a_scrapyard_that_the_first_search_misses_is_looked_for_again(monkeypatch, nexus):
    find_tiles, middle = finder.find_tiles, nexus.centre("Y2")

    def blind_at_first(photo, area, *size):
        peaks = find_tiles(photo, area, *size)
        kept = (np.hypot(*(peaks.centres - middle).T) > 1.5 * peaks.sizes) | bool(size)
        lists = ("centres", "sizes", "strengths", "empty")
        return replace(peaks, **{name: getattr(peaks, name)[kept] for name in lists})

    monkeypatch.setattr(finder, "find_tiles", blind_at_first)
    assert tiles_of(scored(nexus.pixels)) == nexus.tiles


def test_an_orchids_tile_that_looks_half_empty_is_not_taken_for_a_small_orchid(monkeypatch):
    """As under a glint, in a place on the edge where a small orchid could be."""
    pixels, cells, dimmed = sample("orchid").pixels, TileReader.cells, []
    whole = scored(pixels)

    def with_a_glint(reader, lattice, places):
        seen, tiles = cells(reader, lattice, places), set(lattice.tiles())
        edge = (at for at in sorted(tiles) if not tiles.issuperset(at.neighbours()))
        place = next((at for at in edge if at in hexgrid.gaps(tiles - {at})), None)
        if place in seen:
            seen[place] = replace(seen[place], content=np.log([0.33, 0.12, 0.39, 0.15, 0.01]))
            dimmed.append(place)
        return seen

    monkeypatch.setattr(TileReader, "cells", with_a_glint)
    assert len(scored(pixels).pieces) == len(whole.pieces)
    assert dimmed
