"""The errors that Dayloom raises on purpose. Each message is fit to show to a user."""

from typing import Literal

Cause = Literal[
    "no_model",
    "refused_key",
    "rate_limited",
    "unreachable",
    "timeout",
    "not_found",
    "too_long",
    "rejected",
    "server",
    "empty",
]
InstallCause = Literal["disk_full", "unreachable", "broken", "unsupported"]


class DayloomError(Exception):
    pass


class InputError(DayloomError, ValueError):
    """Something given to us cannot be used, and nothing was changed."""

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class TooLargeError(InputError):
    """Input past a stated limit."""


class NotFoundError(DayloomError, LookupError):
    """No such thing, or it is another user's."""


class ConflictError(DayloomError):
    """The thing has changed since it was read, or is in use."""


class InstallError(DayloomError):
    """A model for this machine, or a library that it needs, could not be installed."""

    def __init__(self, cause: InstallCause, message: str) -> None:
        super().__init__(message)
        self.cause: InstallCause = cause


class ModelError(DayloomError):
    """A model gave no answer. The message never holds a key."""

    def __init__(self, cause: Cause, message: str, *, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.cause: Cause = cause
        self.retry_after = retry_after
