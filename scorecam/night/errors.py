"""Why a step in a game night is not taken."""

from scorecam.results import RefusalError


class NotFoundError(RefusalError):
    """What the step is about is not there, or no longer."""


class ConflictError(RefusalError):
    """The step would overwrite what somebody else has done."""
