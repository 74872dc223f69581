"""The chats that other apps talk in: one for each character."""

from functools import cache

from pydantic import TypeAdapter
from sqlalchemy import Connection, Table, Text, bindparam, select

from dayloom.life.app_history import AppRecord
from dayloom.store.prepared import Prepared
from dayloom.store.tables import belongs_to, members, metadata, required, whose

app_chats = Table(
    "app_chats",
    metadata,
    belongs_to("chats", "chat_id", primary_key=True, autoincrement=False),
    whose(),
    required("record", Text),
)

_OF_CHARACTER = Prepared(
    select(app_chats.c.chat_id, app_chats.c.record)
    .join(members, members.c.chat_id == app_chats.c.chat_id)
    .where(members.c.character_id == bindparam("character"))
)
_UPDATE = Prepared(app_chats.update().where(app_chats.c.chat_id == bindparam("chat")))


def find(db: Connection, character: int) -> tuple[int, AppRecord] | None:
    row = _OF_CHARACTER.first(db, character=character)
    return row and (row.chat_id, _adapter().validate_json(row.record))


def add(db: Connection, user: int, chat: int) -> None:
    db.execute(app_chats.insert(), {"user_id": user, "chat_id": chat, "record": "{}"})


def save(db: Connection, chat: int, record: AppRecord) -> None:
    _UPDATE.run(db, chat=chat, record=_adapter().dump_json(record).decode())


@cache
def _adapter() -> TypeAdapter[AppRecord]:
    """Not by `documents`, which would keep a thousand of them in memory."""
    return TypeAdapter(AppRecord)
