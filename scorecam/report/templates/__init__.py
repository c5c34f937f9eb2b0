"""The pages' templates. Whatever they are given stays text."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from scorecam.core.language import Translator, system_language
from scorecam.core.words import Message, counted, say
from scorecam.report import breakdown

_OUR_PAGE = re.compile(rb"<!doctype html>.* - scorecam</title>", re.DOTALL)
_HEAD_BYTES = 65_536


def is_ours(page: Path) -> bool:
    with page.open("rb") as opened:
        return bool(_OUR_PAGE.match(opened.read(_HEAD_BYTES)))


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("scorecam.report"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
        finalize=_in_words,
    )
    environment.globals |= {"say": say, "counted": counted, "claim_rows": breakdown.claim_rows}
    environment.globals |= {"status": breakdown.status, "share": breakdown.share}
    return environment


@jinja2.pass_context
def _in_words(context: jinja2.runtime.Context, value: Any) -> Any:
    return Translator(context["language"])(value) if isinstance(value, Message) else value


def render(template: str, **values: Any) -> Iterator[str]:
    return _environment().get_template(template).generate({"language": system_language()} | values)
