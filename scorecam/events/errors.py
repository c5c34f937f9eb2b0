"""Why an edit is not made."""

from scorecam.core.results import RefusalError


class NotFoundError(RefusalError):
    """What the edit is about is not there, or no longer."""


class ConflictError(RefusalError):
    """The edit would overwrite what somebody has done."""
