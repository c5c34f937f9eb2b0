"""What a photo or a pad shows comes back from the cache as it went in."""

from dataclasses import replace

import numpy as np
import pytest

from scorecam.core.results import Mark, Problem
from scorecam.core.words import say
from scorecam.events.cache import Cache
from scorecam.pads.request import PadRequest
from scorecam.pipeline import forms, pads, stored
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


@pytest.mark.parametrize("count", [1, 2])
def test_a_pad_keeps_its_whole_numbers_its_messages_and_what_its_json_lacks(tmp_path, count):
    typed = Input(b"Anna,Ben,Cem\n10,2.5\n12|17,4\n22,9\n", "a.csv")
    before = pads.read([typed] * count, PadRequest(form=forms.named("skyjo"), sums="last"))
    assert (before.title, before.idle) == ("Skyjo", ("Cem",) * count)
    Cache(tmp_path).save({"key": stored.dump_pad(before)})
    after = stored.load_pad(Cache(tmp_path).load("key"))
    assert (after, after.to_json()) == (before, before.to_json())
    assert (after.title, after.idle, after.questions) == ("Skyjo", before.idle, before.questions)
    assert after.problems[-1].message.template == before.problems[-1].message.template
