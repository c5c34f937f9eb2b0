"""A photo's exhibits as plain JSON values, so that it need not be read again."""

from dataclasses import asdict
from typing import Any

import numpy as np

from scorecam import games
from scorecam.api.exhibits import Exhibit
from scorecam.api.layouts import LAYOUTS
from scorecam.api.sources import Input
from scorecam.results import Mark, Problem
from scorecam.vision.observations import Observation, Sighting


def dump(exhibit: Exhibit) -> dict[str, Any]:
    if (seen := exhibit.sighting) is None:
        assert exhibit.refusal
        return {"refusal": asdict(exhibit.refusal)}
    arrays = (
        {"outline": o.outline.round(1).tolist(), "evidence": o.evidence.round(4).tolist()}
        for o in seen.observations
    )
    return {
        "number": exhibit.number,
        "game": seen.game.name,
        "observations": [
            vars(o) | lists for o, lists in zip(seen.observations, arrays, strict=True)
        ],
        "problems": list(map(asdict, seen.problems)),
        "marks": list(map(asdict, seen.marks)),
        "notes": seen.notes,
    }


def load(values: dict[str, Any], given: Input) -> Exhibit:
    if "refusal" in values:
        return Exhibit(given, refusal=_problem(values["refusal"]))
    game = games.named(values["game"])
    observations = (
        o
        | {
            "cell": LAYOUTS[game].cell(o["cell"]),
            "outline": np.array(o["outline"]),
            "evidence": np.array(o["evidence"]),
        }
        for o in values["observations"]
    )
    sighting = Sighting(
        game,
        tuple(Observation(**fields) for fields in observations),
        tuple(map(_problem, values["problems"])),
        tuple(Mark(**m | {"outline": tuple(map(tuple, m["outline"]))}) for m in values["marks"]),
        tuple(values["notes"]),
    )
    return Exhibit(given, values["number"], game=game, sighting=sighting)


def _problem(values: dict[str, Any]) -> Problem:
    return Problem(values["code"], values["message"], tuple(values["cells"]))
