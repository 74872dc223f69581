"""The files of messages. They are in the database, so every backup, export and worker has them."""

import secrets
from collections.abc import Collection
from dataclasses import asdict
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, select

from dayloom.errors import NotFoundError
from dayloom.formats.media import CleanFile
from dayloom.formats.parts import FilePart, PicturePart, VoicePart
from dayloom.i18n import Text
from dayloom.store.tables import attachments, messages

_UNSENT = attachments.c.message_id.is_(None)
_DROPPED_AT_ONCE = 20


class Uncaptioned(NamedTuple):
    chat_id: int
    message_id: int
    key: str
    failures: int
    next_due: datetime | None


def add(db: Connection, user: int, file: CleanFile, at: datetime) -> str:
    """Gives its id. That is random, so it outlasts an import, and never comes to mean another file."""
    db.execute(attachments.insert().values(user_id=user, key=(key := secrets.token_hex(12)), at=at, **asdict(file)))
    return key


def unsent_part(db: Connection, user: int, key: str) -> FilePart:
    columns = attachments.c["media_type", "width", "height", "seconds"]
    row = db.execute(select(*columns).filter_by(user_id=user, key=key).where(_UNSENT)).first()
    if row is None:
        raise NotFoundError(Text("An attached file is gone, or has been sent already. Attach it again."))
    return VoicePart(key, row.seconds) if row.media_type == "audio/mpeg" else PicturePart(key, row.width, row.height)


def attach(db: Connection, user: int, keys: Collection[str], message: int) -> None:
    unsent = attachments.update().filter_by(user_id=user).where(_UNSENT)
    db.execute(unsent.where(attachments.c.key.in_(keys)).values(message_id=message))


def content(db: Connection, user: int, key: str) -> tuple[str, bytes]:
    """Its media type and its bytes."""
    row = db.execute(select(*attachments.c["media_type", "data"]).filter_by(user_id=user, key=key)).first()
    if row is None:
        raise NotFoundError(Text("There is no such file."))
    return row.media_type, row.data


def for_a_model(db: Connection, user: int, part: FilePart) -> bytes | None:
    column = attachments.c.small if isinstance(part, PicturePart) else attachments.c.data
    data: bytes | None = db.scalar(select(column).filter_by(user_id=user, key=part.attachment))
    return data


def want_caption(db: Connection, message: int, key: str, now: datetime) -> int:
    """Gives the id of its timer. An import can give two messages one key."""
    wanted = attachments.update().filter_by(message_id=message, key=key).values(failures=0, next_due=now)
    return int(db.execute(wanted.returning(attachments.c.id)).scalar_one())


def want_captions_again(db: Connection, user: int, since: datetime, now: datetime) -> list[int]:
    waiting = attachments.update().filter_by(user_id=user).where(attachments.c.failures >= 0, attachments.c.at > since)
    return list(db.scalars(waiting.values(next_due=now).returning(attachments.c.id)))


def uncaptioned(db: Connection, user: int, id: int) -> Uncaptioned | None:
    one = select(messages.c.chat_id, *attachments.c[Uncaptioned._fields[1:]]).join_from(attachments, messages)
    one = one.where(attachments.c.id == id, attachments.c.user_id == user, attachments.c.failures >= 0)
    return Uncaptioned(*row) if (row := db.execute(one).first()) else None


def put_off(db: Connection, id: int, failures: int | None, next_due: datetime | None) -> None:
    db.execute(attachments.update().filter_by(id=id).values(failures=failures, next_due=next_due))


def set_captioned(db: Connection, message: int, key: str) -> None:
    db.execute(attachments.update().filter_by(message_id=message, key=key).values(failures=None, next_due=None))


def delete_unsent(db: Connection, user: int, key: str) -> None:
    if not db.execute(attachments.delete().filter_by(user_id=user, key=key).where(_UNSENT)).rowcount:
        raise NotFoundError(Text("There is no such file."))


def trim_unsent(db: Connection, user: int, most: int) -> None:
    newest = select(attachments.c.id).filter_by(user_id=user).where(_UNSENT).order_by(attachments.c.id.desc())
    db.execute(attachments.delete().where(attachments.c.id.in_(newest.offset(most))))


def drop_unsent(db: Connection, before: datetime) -> int:
    """So few that no writer waits long. Gives how many went."""
    some = select(attachments.c.id).where(_UNSENT, attachments.c.at < before).limit(_DROPPED_AT_ONCE)
    return db.execute(attachments.delete().where(attachments.c.id.in_(some))).rowcount


def trim_chat(db: Connection, user: int, chat: int, most: int) -> list[tuple[int, str]]:
    """Gives the message and the id of each file that went."""
    newest = select(attachments.c.id).filter_by(user_id=user).join(messages).where(messages.c.chat_id == chat)
    older = attachments.delete().where(attachments.c.id.in_(newest.order_by(attachments.c.id.desc()).offset(most)))
    return [(message, key) for message, key in db.execute(older.returning(*attachments.c["message_id", "key"]))]
