"""The errors with which an edit is refused."""

from scorecam.core.results import RefusalError


class NotFoundError(RefusalError):
    """The board, player or round that the edit names does not exist, or no longer does."""


class ConflictError(RefusalError):
    """The edit would overwrite what somebody has done."""
