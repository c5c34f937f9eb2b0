"""What a photo shows as plain JSON values, so that it need not be read again."""

from dataclasses import asdict, replace
from typing import Any

import numpy as np

from scorecam import registry
from scorecam.core.results import Mark, Problem
from scorecam.pipeline.inputs import Input
from scorecam.pipeline.parsing import ParsedInput
from scorecam.vision.observations import Detection, Observation


def dump(parsed: ParsedInput) -> dict[str, Any]:
    place = {"number": parsed.number, "page": parsed.page}
    if (seen := parsed.detection) is None:
        assert parsed.refusal
        return {**place, "refusal": asdict(parsed.refusal)}
    arrays = (
        {"outline": o.outline.round(1).tolist(), "evidence": o.evidence.round(4).tolist()}
        for o in seen.observations
    )
    return {
        **place,
        "game": seen.game.name,
        "observations": [
            vars(o) | lists for o, lists in zip(seen.observations, arrays, strict=True)
        ],
        "problems": list(map(asdict, seen.problems)),
        "marks": list(map(asdict, seen.marks)),
        "notes": seen.notes,
    }


def load(values: dict[str, Any], given: Input) -> ParsedInput:
    placed = ParsedInput(given, values["number"], page=values["page"])
    if "refusal" in values:
        return replace(placed, refusal=_problem(values["refusal"]))
    game = registry.named(values["game"])
    cell_of = registry.recognisers()[game].cell
    observations = (
        o
        | {
            "cell": cell_of(o["cell"]),
            "outline": np.array(o["outline"]),
            "evidence": np.array(o["evidence"]),
        }
        for o in values["observations"]
    )
    detection = Detection(
        game,
        tuple(Observation(**fields) for fields in observations),
        tuple(map(_problem, values["problems"])),
        tuple(Mark(**m | {"outline": tuple(map(tuple, m["outline"]))}) for m in values["marks"]),
        tuple(values["notes"]),
    )
    return replace(placed, game=game, detection=detection)


def _problem(values: dict[str, Any]) -> Problem:
    return Problem(values["code"], values["message"], tuple(values["cells"]))
