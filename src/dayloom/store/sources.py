"""Messages as what memories are made from (10.2, 10.3)."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Select, func, select

from dayloom.store.messages import Message, from_row
from dayloom.store.tables import messages

_SAID = (messages.c.kind != "notice", ~messages.c.hidden)
_MEMORABLE = (*_SAID, ~messages.c.barred, func.coalesce(messages.c.delivery, "sent").in_(("pending", "sent")))


def memorable(db: Connection, chat: int, first: int, last: int, most: int | None = None) -> list[Message]:
    """Those that a memory may be made from, oldest first."""
    return _found(db, _between(chat, first, last).where(*_MEMORABLE).order_by(messages.c.number).limit(most))


def memorable_before(db: Connection, chat: int, number: int, most: int) -> list[Message]:
    latest = _between(chat, 0, number - 1).where(*_MEMORABLE).order_by(messages.c.number.desc())
    return _found(db, latest.limit(most))[::-1]


def memorable_among(db: Connection, chat: int, ids: Collection[int]) -> set[int]:
    wanted = select(messages.c.id).filter_by(chat_id=chat).where(messages.c.id.in_(ids), *_MEMORABLE)
    return set(db.scalars(wanted)) if ids else set()


def count_memorable(db: Connection, chat: int, first: int, last: int) -> int:
    counted = _between(chat, first, last).where(*_MEMORABLE).with_only_columns(func.count())
    return int(db.execute(counted).scalar_one())


def said_between(db: Connection, chat: int, first: int, last: int, most: int | None = None) -> list[Message]:
    """Barred ones too."""
    return _found(db, _between(chat, first, last).where(*_SAID).order_by(messages.c.number).limit(most))


def said_by(db: Connection, chat: int, at: datetime, most: int) -> list[Message]:
    """The last that had been said by then, oldest first."""
    latest = select(messages).filter_by(chat_id=chat).where(*_SAID, messages.c.at <= at)
    return _found(db, latest.order_by(messages.c.number.desc()).limit(most))[::-1]


def numbered(db: Connection, chat: int, numbers: Collection[int]) -> list[Message]:
    """Those that still exist."""
    wanted = select(messages).filter_by(chat_id=chat).where(messages.c.number.in_(numbers))
    return _found(db, wanted.order_by(messages.c.number)) if numbers else []


def with_subjects(db: Connection, chat: int, after: int) -> list[Message]:
    later = select(messages).filter_by(chat_id=chat).where(messages.c.number > after)
    return _found(db, later.where(messages.c.subject.is_not(None)))


def bar(db: Connection, chat: int, numbers: Collection[int]) -> None:
    db.execute(messages.update().filter_by(chat_id=chat).where(messages.c.number.in_(numbers)).values(barred=True))


def _between(chat: int, first: int, last: int) -> Select[*tuple[Any, ...]]:
    return select(messages).filter_by(chat_id=chat).where(messages.c.number.between(first, last))


def _found(db: Connection, query: Select[*tuple[Any, ...]]) -> list[Message]:
    return [from_row(row) for row in db.execute(query)]
