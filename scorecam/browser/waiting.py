"""Lets plain Python wait for what a browser only gives later.

Blocking would need cross-origin isolation, which a plain file host cannot give. So a back end
that lacks a model or a decoded photo raises `Wait`. The adapter then undoes the call's edits,
waits, and repeats the call.
"""

from collections.abc import Awaitable, Callable
from typing import TypeAlias

Job: TypeAlias = Callable[[], Awaitable[object]]

_deferred: list[Job] = []


class Wait(BaseException):
    """It is no `Exception`, so that no handler mistakes it for a damaged photo."""

    def __init__(self, until: Job) -> None:
        self.until = until


def defer(job: Job) -> None:
    """Runs the job after this call, for a result that only a later call needs."""
    _deferred.append(job)


async def run_deferred() -> None:
    while _deferred:
        await _deferred.pop()()
