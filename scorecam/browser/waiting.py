"""Lets plain Python wait for what a browser only gives later.

Blocking would need cross-origin isolation, which a plain file host cannot give. So a back end
that lacks a model or a decoded photo raises `Wait`. The carrier then undoes the call's edits,
waits, and repeats the call.
"""

from collections.abc import Awaitable, Callable
from typing import TypeAlias

Job: TypeAlias = Callable[[], Awaitable[object]]

_put_off: list[Job] = []


class Wait(BaseException):
    """No `Exception`, so that nothing on the way takes it for a photo's fault."""

    def __init__(self, until: Job) -> None:
        self.until = until


def afterwards(job: Job) -> None:
    """For what only a later call needs."""
    _put_off.append(job)


async def catch_up() -> None:
    while _put_off:
        await _put_off.pop()()
