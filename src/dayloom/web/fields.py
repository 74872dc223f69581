"""The types that requests are made of."""

from itertools import islice
from typing import Annotated, Any

from fastapi import Path, Query
from pydantic import BaseModel, ConfigDict, Field, JsonValue, StringConstraints, field_validator, model_validator
from pydantic_core import to_json

from dayloom.i18n import Text

MAX_ID = 2**31 - 1
ATTACHMENT_ID = r"^[0-9a-z]{1,64}$"

Id = Annotated[int, Field(ge=1, le=MAX_ID)]
PathId = Annotated[int, Path(ge=1, le=MAX_ID)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]
ShortText = Annotated[str, Field(max_length=500)]
LongText = Annotated[str, Field(max_length=32_000)]
Search = Annotated[str, Query(max_length=200, description="Words that must all occur.")]

UNSET: Any = Field(default_factory=lambda: None)
"""The default of a field that may be left out, but is not nullable for that."""


def storable(value: JsonValue) -> JsonValue:
    """JSON can spell text that no database or file takes."""
    try:
        written = to_json(value)
    except ValueError:
        raise ValueError(Text("holds half of a surrogate pair, or is nested too deeply")) from None
    if b"\\u0000" in written.replace(b"\\\\", b""):
        raise ValueError(Text("holds a NUL character"))
    return value


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True, allow_inf_nan=False, defer_build=True)

    _storable = field_validator("*", mode="before")(storable)

    @model_validator(mode="before")
    @classmethod
    def _one_unknown_key_is_enough(cls, given: Any) -> Any:
        """Each would cost an error of its own, and only the first is reported."""
        if not isinstance(given, dict) or len(given) <= len(cls.model_fields):
            return given
        return dict(islice(given.items(), len(cls.model_fields) + 1)) | {
            name: given[name] for name in cls.model_fields if name in given
        }

    def given(self) -> dict[str, Any]:
        """The fields that the request named."""
        return {name: getattr(self, name) for name in self.model_fields_set}
