"""What the Test button finds out."""

from dataclasses import dataclass

from dayloom.errors import Cause
from dayloom.i18n import Translated


@dataclass(frozen=True, slots=True)
class Probe:
    ok: bool
    cause: Cause | None
    message: Translated
    """The model's answer, or what went wrong and what to do about it."""
    seconds: float
    sees: bool | None = None
    """Whether it named the colours of the pictures that it was shown. None if that could not be found out."""
