"""The pages' templates. Whatever they are given stays text."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import jinja2

from scorecam.language import of_the_system, spoken
from scorecam.report import breakdown
from scorecam.words import Message, counted, say


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("scorecam.report"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: spoken(value) if isinstance(value, Message) else value,
    )
    environment.globals |= {"say": say, "counted": counted, "claim_rows": breakdown.claim_rows}
    environment.globals |= {"status": breakdown.status, "share": breakdown.share}
    return environment


def render(template: str, **values: Any) -> Iterator[str]:
    return _environment().get_template(template).generate({"language": of_the_system()} | values)
