"""Changes to a user's preferences, as the API and the library take them. Each lists its own fields and limits."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from dayloom.errors import InputError
from dayloom.formats.times import read_time_range
from dayloom.i18n import Text
from dayloom.life.user import Preferences
from dayloom.life.walltime import DAY_MINUTES, Hours

SpacingMinutes = Annotated[float, Field(ge=0, le=DAY_MINUTES)]
TokenLimit = Annotated[int, Field(ge=0, le=10**12)]
CostLimit = Annotated[float, Field(ge=0, le=1_000_000)]


def with_changes(preferences: Preferences, changes: Mapping[str, Any]) -> Preferences:
    """The values have been checked, but for the quiet hours, which are still text."""
    if "quiet_hours" in changes:
        changes = {**changes, "quiet_hours": _read_quiet_hours(changes["quiet_hours"])}
    return replace(preferences, **changes)


def _read_quiet_hours(text: str | None) -> Hours | None:
    try:
        return Hours(*read_time_range(text)) if text else None
    except InputError as error:
        raise InputError(Text("{subject}: {error}", subject="quiet_hours", error=error), field="quiet_hours") from None
