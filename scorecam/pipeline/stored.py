"""Turns boards and pads into JSON values and back, so that their files are read only once."""

from dataclasses import asdict, dataclass, replace
from functools import cache
from typing import Any, Generic, cast

import numpy as np
from pydantic import ConfigDict, TypeAdapter
from pydantic_core import SchemaValidator, core_schema

from scorecam import registry
from scorecam.core.results import Mark, Problem
from scorecam.pads.results import Pad
from scorecam.pipeline.inputs import Input
from scorecam.pipeline.parsing import ParsedInput
from scorecam.vision.observations import Cell, Detection, Observation


@dataclass(frozen=True)
class _StoredBoard(Generic[Cell]):
    __pydantic_config__ = ConfigDict(arbitrary_types_allowed=True)

    number: int | None
    page: int | None
    refusal: Problem | None = None
    game: str | None = None
    observations: tuple[Observation[Cell], ...] = ()
    problems: tuple[Problem, ...] = ()
    marks: tuple[Mark, ...] = ()
    notes: tuple[str, ...] = ()
    risk: float = 0


def dump(parsed: ParsedInput) -> dict[str, Any]:
    if (seen := parsed.detection) is None:
        return asdict(_StoredBoard(parsed.number, parsed.page, parsed.refusal))
    rounded = tuple(
        replace(o, outline=o.outline.round(1).tolist(), evidence=o.evidence.round(4).tolist())
        for o in seen.observations
    )
    shown = (seen.game.name, rounded, seen.problems, seen.marks, seen.notes, seen.risk)
    return asdict(_StoredBoard(parsed.number, parsed.page, None, *shown))


def load(values: dict[str, Any], given: Input) -> ParsedInput:
    game = registry.named(values["game"]) if values["game"] else None
    cell = registry.recognisers()[game].cell if game else str
    board = _validator(_StoredBoard[cell]).validate_python(values)  # type: ignore[valid-type]
    placed = ParsedInput(given, board.number, refusal=board.refusal, page=board.page)
    if game is None:
        return placed
    seen = Detection(game, board.observations, board.problems, board.marks, board.notes, board.risk)
    return replace(placed, game=game, detection=seen)


def dump_pad(pad: Pad) -> dict[str, Any]:
    return asdict(replace(pad, lost_in=None))  # a function, which only a CSV needs


def load_pad(values: dict[str, Any]) -> Pad:
    return cast(Pad, _validator(Pad).validate_python(values))


@cache
def _validator(kind: type) -> SchemaValidator:
    return SchemaValidator(_adjusted(TypeAdapter(kind).core_schema))


def _adjusted(schema: Any) -> Any:
    """Pydantic knows no arrays, and would make a `Message` a plain `str`, and 12 points 12.0."""
    match schema:
        case {"type": "is-instance", "cls": np.ndarray}:
            return core_schema.no_info_plain_validator_function(np.array, ref=schema.get("ref"))
        case {"type": "str"}:
            return core_schema.is_instance_schema(str, ref=schema.get("ref"))
        case {"type": "float"}:
            return core_schema.is_instance_schema((int, float), ref=schema.get("ref"))
        case dict():
            return {key: _adjusted(part) for key, part in schema.items()}
        case list():
            return list(map(_adjusted, schema))
    return schema
