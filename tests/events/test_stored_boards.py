"""What a photo shows comes back from the cache as it went in."""

from dataclasses import replace

import numpy as np
import pytest

from scorecam.core.results import Mark, Problem
from scorecam.core.words import say
from scorecam.events.cache import Cache
from scorecam.pipeline import stored
from scorecam.pipeline.inputs import Input
from scorecam.pipeline.parsing import ParsedInput, parse_input

PROBLEM = Problem("empty-cell", say("{cell} is empty", cell="A1"), ("A1",))


def through_the_cache(parsed, folder):
    Cache(folder).save({"key": stored.dump(parsed)})
    return stored.load(Cache(folder).load("key"), parsed.input)


@pytest.mark.parametrize("name", ["take-it-easy.jpg", "iota/04-ben.jpg", "thirteen/anna.jpg"])
def test_a_board_keeps_its_cells_evidence_and_messages(samples, tmp_path, name):
    (parsed,) = parse_input(Input((samples / name).read_bytes(), ""), None, None)
    mark = Mark("blue", ((1.5, 2.0), (3.0, 4.0)))
    before = replace(parsed.detection, problems=(PROBLEM,), marks=(mark,), notes=(PROBLEM.message,))
    after = through_the_cache(replace(parsed, detection=before), tmp_path).detection
    assert (after.game, after.problems, after.marks) == (before.game, (PROBLEM,), (mark,))
    assert after.problems[0].message.template == after.notes[0].template == "{cell} is empty"
    for one, other in zip(after.observations, before.observations, strict=True):
        assert (type(one.cell), one.cell, one.name) == (type(other.cell), other.cell, other.name)
        assert np.array_equal(one.evidence, other.evidence.round(4))
        assert one.outline.tolist() == other.outline.round(1).tolist()


def test_a_refusal_keeps_its_page(tmp_path):
    refused = ParsedInput(Input(b"", ""), 2, refusal=PROBLEM, page=3)
    assert through_the_cache(refused, tmp_path) == refused
