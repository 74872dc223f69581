"""The rows of an export, read back: each value checked against its column, and each id exchanged for its new one."""

import json
import zlib
from collections import defaultdict
from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from datetime import date, datetime
from functools import cache
from typing import Annotated, Any

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field, FiniteFloat, TypeAdapter, create_model
from sqlalchemy import BigInteger, Boolean, Column, Date, Float, Integer, LargeBinary, Table, Text

from dayloom import i18n
from dayloom.errors import InputError
from dayloom.formats.avatars import read_avatar
from dayloom.formats.card import Card
from dayloom.formats.media import MediaType
from dayloom.formats.parts import CharacterReaction, MessagePart
from dayloom.formats.schedule import schedule_from
from dayloom.life.alternatives import Alternatives
from dayloom.life.app_history import AppRecord
from dayloom.life.character import CharacterProfile, Life, Renewal
from dayloom.life.chat import Chat
from dayloom.life.entries import Direction
from dayloom.life.routine import Routine
from dayloom.life.story.values import Story, StoryEvent, Storyline
from dayloom.life.timeline import Lived
from dayloom.life.tuning import Tuning
from dayloom.life.user import Preferences
from dayloom.life.walltime import NEVER
from dayloom.store import belongings
from dayloom.store.journal import LoggedDecision
from dayloom.store.memories import FactAbout, StoredMemory
from dayloom.store.messages import Delivery, MessageKind, SentSubject
from dayloom.store.tables import Instant

Row = dict[str, Any]

DOCUMENTS: dict[str, Any] = {
    "users.preferences": Preferences,
    "characters.profile": CharacterProfile,
    "characters.tuning": Tuning,
    "characters.routine": Routine,
    "characters.life": Life,
    "characters.renewal": Renewal,
    "characters.story": Story,
    "story_events.event": StoryEvent,
    "ended_storylines.storyline": Storyline,
    "cards.card": Card,
    "chats.state": Chat,
    "app_chats.record": AppRecord,
    "entries.lived": Lived,
    "directions.direction": Direction,
    "messages.alternatives": Alternatives,
    "messages.subject": SentSubject,
    "messages.reactions": tuple[CharacterReaction, ...],
    "messages.parts": tuple[MessagePart, ...],
    "memories.cues": tuple[str, ...],
    "memories.sources": tuple[Annotated[int, Field(ge=0, lt=2**31)], ...],
}
_POINTING_FIELDS = {"character": "characters", "character_id": "characters", "chat": "chats", "chat_id": "chats"}
"""Inside a document, a number in a field of such a name is an id."""
_NOT_CARRIED = {"user_id", "revision", "next_due", "renewal_due", "notes_due"}
"""Set anew when the import is handed over."""


def _packed_prompt(turns: str) -> bytes:
    _adapter(tuple[tuple[str, str] | tuple[str, str, str], ...]).validate_json(turns)
    return zlib.compress(turns.encode(), level=1)


def _schedule(document: str) -> str:
    schedule_from(json.loads(document))
    return document


def _avatar(picture: bytes) -> bytes:
    """One of our own is kept as it is, since each drawing loses a little."""
    drawn = read_avatar(picture)
    return picture if picture.startswith(b"RIFF") else drawn


_BY_TYPE: dict[type, Any] = {
    Instant: AwareDatetime,
    Date: date,
    Boolean: bool,
    Integer: Annotated[int, Field(ge=-(2**31), lt=2**31)],
    BigInteger: Annotated[int, Field(gt=-(2**63), lt=2**63)],
    Float: FiniteFloat,
    Text: Annotated[str, AfterValidator(lambda text: text.replace("\0", ""))],
    LargeBinary: bytes,
}
_BY_COLUMN: dict[str, Any] = {
    "attachments.media_type": MediaType,
    "cards.avatar": Annotated[bytes, AfterValidator(_avatar)],
    "cards.schedule": Annotated[str, AfterValidator(_schedule)],
    "decisions.what": LoggedDecision.__annotations__["what"],
    "messages.kind": MessageKind,
    "messages.delivery": Annotated[Delivery, AfterValidator(lambda state: state.replace("pending", "unknown"))],
    "memories.kind": StoredMemory.__annotations__["kind"],
    "memories.about": FactAbout,
    "other_prompts.turns": Annotated[str, AfterValidator(_packed_prompt)],
    "prompts.turns": Annotated[str, AfterValidator(_packed_prompt)],
}


class Renumbering:
    """Reads the tables in the order of `belongings.tables`. It raises ValueError for a row that is not sound."""

    def __init__(self) -> None:
        self.ids: defaultdict[str, dict[int, int]] = defaultdict(dict)
        """By table: the id that each row has now, by the one that it had. The caller adds to it."""

    def reader(self, table: Table) -> Callable[[bytes], Row]:
        model = _model(table)
        pointers = {name: to.name for name, to in belongings.pointers(table).items() if name not in _NOT_CARRIED}
        documents = {c.name: _adapter(DOCUMENTS[str(c)]) for c in table.c if str(c) in DOCUMENTS}

        def read(line: bytes) -> Row:
            row = vars(model.model_validate_json(line))
            for name, target in pointers.items():
                if row[name] is not None:
                    if table.c[name].foreign_keys and row[name] not in self.ids[target]:
                        raise InputError(
                            i18n.Text("{field} {id} is not in {table}.jsonl", field=name, id=row[name], table=target)
                        )
                    row[name] = self._id(target, row[name])
            for name, adapter in documents.items():
                if row[name] is not None:
                    value = adapter.validate_json(row[name])
                    if (renumbered := self._within(value)) != value:
                        row[name] = adapter.dump_json(renumbered).decode()
            if table.name == "messages":
                row["unseen_by"] = " ".join(str(self._id("characters", int(id))) for id in row["unseen_by"].split())
            return row

        return read

    def _id(self, table: str, old: int) -> int:
        """What was deleted before the export gets an id that no row can have."""
        return self.ids[table].get(old, -abs(old))

    def _within(self, value: Any, name: str = "") -> Any:
        for each in value.values() if isinstance(value, dict) else (value,):
            _check_range(each, name)
        if isinstance(value, int) and name in _POINTING_FIELDS:
            return self._id(_POINTING_FIELDS[name], value)
        if isinstance(value, tuple):
            return tuple(self._within(item, name) for item in value)
        if is_dataclass(value) and not isinstance(value, type):
            parts = {field.name: getattr(value, field.name) for field in fields(value) if field.init}
            changes = {name: new for name, old in parts.items() if (new := self._within(old, name)) != old}
            return replace(value, **changes) if changes else value
        return value


def _check_range(value: object, name: str) -> None:
    """A document's types allow what the rules cannot compare or add to, and what no column can hold."""
    if isinstance(value, datetime) and not (value.tzinfo and 1 < value.year <= NEVER.year):
        raise ValueError(f"{name} needs an offset, and a year from 2 to {NEVER.year}")
    if isinstance(value, int) and abs(value) >= 2**63:
        raise ValueError(f"{name} is too large")


@cache
def _model(table: Table) -> type[BaseModel]:
    columns: dict[str, Any] = {c.name: _field(c) for c in table.c if c.name not in _NOT_CARRIED}
    return create_model(table.name, __config__=ConfigDict(val_json_bytes="base64"), **columns)


def _field(column: Column[Any]) -> tuple[Any, Any]:
    """A column that an earlier release lacked has a default: NULL, or the empty value of its kind."""
    kind = _BY_COLUMN.get(str(column)) or _BY_TYPE[type(column.type)]
    if column.nullable:
        return kind | None, None
    return kind, ... if column.server_default is None else column.type.python_type()


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
