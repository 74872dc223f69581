"""What a program can say of a user."""

from typing import Annotated, Any

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError, with_config
from typing_extensions import TypedDict

from dayloom.errors import InputError
from dayloom.formats.card import CardText, Name
from dayloom.formats.preferences import CostLimit, SpacingMinutes, TokenLimit, with_changes
from dayloom.formats.zones import read_zone
from dayloom.i18n import Language
from dayloom.life.user import Preferences, UserStatus


@with_config(ConfigDict(extra="forbid", allow_inf_nan=False))
class UserChanges(TypedDict, total=False):
    name: Name
    zone: str
    language: Language
    persona: CardText
    status: UserStatus
    quiet_hours: str | None
    """Such as "23:00-08:00"."""
    daily_limit: Annotated[int, Field(ge=0)] | None
    spacing_minutes: SpacingMinutes
    monthly_token_limit: TokenLimit | None
    monthly_cost_limit: CostLimit | None
    """In US dollars."""


def applied(preferences: Preferences, changes: UserChanges) -> Preferences:
    try:
        values: dict[str, Any] = dict(TypeAdapter(UserChanges).validate_python(changes))
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(f"{fault['loc'][0]}: {fault['msg']}.", field=str(fault["loc"][0])) from None
    if "zone" in values:
        values["zone"] = read_zone(values["zone"])
    return with_changes(preferences, values)
