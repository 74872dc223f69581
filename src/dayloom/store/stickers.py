"""The stickers that a user has given a character. One that is sent is copied to its message, and outlives the set."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from dayloom.errors import NotFoundError
from dayloom.formats.media import CleanFile
from dayloom.i18n import Text
from dayloom.store.prepared import Prepared
from dayloom.store.tables import stickers

_GONE = Text("There is no such sticker.")


class StoredSticker(NamedTuple):
    id: int
    description: str


_OF_CHARACTER = Prepared(
    select(*stickers.c["id", "description"]).filter_by(character_id=bindparam("character")).order_by(stickers.c.id)
)


def add(db: Connection, user: int, character: int, description: str, file: CleanFile) -> StoredSticker:
    values = {"user_id": user, "character_id": character, "description": description, "data": file.data}
    added = stickers.insert().values(**values, width=file.width, height=file.height).returning(stickers.c.id)
    return StoredSticker(db.execute(added).scalar_one(), description)


def all_of(db: Connection, character: int) -> list[StoredSticker]:
    return [StoredSticker(*row) for row in _OF_CHARACTER.run(db, character=character)]


def file_of(db: Connection, character: int, id: int) -> CleanFile:
    row = db.execute(select(*stickers.c["data", "width", "height"]).filter_by(character_id=character, id=id)).first()
    if row is None:
        raise NotFoundError(_GONE)
    return CleanFile("image/webp", row.data, None, row.width, row.height)


def describe(db: Connection, character: int, id: int, description: str) -> None:
    change = stickers.update().filter_by(character_id=character, id=id).values(description=description)
    if not db.execute(change).rowcount:
        raise NotFoundError(_GONE)


def delete(db: Connection, character: int, id: int) -> None:
    if not db.execute(stickers.delete().filter_by(character_id=character, id=id)).rowcount:
        raise NotFoundError(_GONE)
