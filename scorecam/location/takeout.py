"""Cleans the JSON file that Google Takeout puts beside each photo."""

import re

_JSON_POSITION = re.compile(rb'"(?:latitude|longitude|altitude)"\s*:\s*(-?[0.]*[1-9][\d.eE+-]*)')


def clean(view: memoryview) -> None:
    for number in _JSON_POSITION.finditer(view):
        view[number.start(1) : number.end(1)] = b"0".ljust(len(number[1]))
