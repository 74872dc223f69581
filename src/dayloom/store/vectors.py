"""The vectors of messages and memories. To the store they are only bytes; an empty one is a text that has none."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, and_, func, null, select

from dayloom.store.messages import WORDS
from dayloom.store.recall_tables import vectors
from dayloom.store.tables import memories, messages
from dayloom.store.word_search import RECALLABLE

_DROPPED_AT_ONCE = 2000
_READ_AT_ONCE = 4096


class Unembedded(NamedTuple):
    message_id: int | None
    memory_id: int | None
    number: int | None
    text: str


class VectorOwner(NamedTuple):
    chat_id: int
    number: int | None
    memory_id: int | None


def missing(db: Connection, chat: int, after: int, most: int) -> list[Unembedded]:
    """Memories first, then messages after that number. What no model may read is not sent to this one either."""
    kept = select(null(), memories.c.id, null(), memories.c.text).filter_by(chat_id=chat)
    kept = kept.where(~select(vectors.c.id).filter_by(memory_id=memories.c.id).exists())
    if found := db.execute(kept.order_by(memories.c.id).limit(most)).all():
        return [Unembedded(*row) for row in found]
    said = select(messages.c.id, null(), messages.c.number, messages.c.speaker + ": " + WORDS)
    said = said.where(messages.c.chat_id == chat, messages.c.number > after, messages.c.kind != "notice")
    said = said.where(~messages.c.hidden, ~messages.c.barred)
    said = said.where(~select(vectors.c.id).filter_by(message_id=messages.c.id).exists())
    return [Unembedded(*row) for row in db.execute(said.order_by(messages.c.number).limit(most))]


def add(db: Connection, chat: int, embedder: str, made: Mapping[Unembedded, bytes]) -> None:
    for one, vector in made.items():
        owner = {"chat_id": chat, "message_id": one.message_id, "memory_id": one.memory_id}
        db.execute(vectors.insert(), owner | {"embedder": embedder, "vector": vector})


def forget(db: Connection, message: int) -> None:
    db.execute(vectors.delete().filter_by(message_id=message))


def drop_some(db: Connection, chat: int) -> bool:
    """So few that no writer waits long. Whether any were left to drop."""
    some = select(vectors.c.id).filter_by(chat_id=chat).limit(_DROPPED_AT_ONCE)
    return db.execute(vectors.delete().where(vectors.c.id.in_(some))).rowcount > 0


def added_after(db: Connection, chat: int, embedder: str, id: int, size: int) -> Iterator[tuple[list[int], bytes]]:
    """Ids, and their vectors end to end, a few thousand at a time. Only those of `size` bytes."""
    later = select(vectors.c.id, vectors.c.vector).filter_by(chat_id=chat, embedder=embedder).order_by(vectors.c.id)
    later = later.where(vectors.c.id > id, func.length(vectors.c.vector) == size)
    with db.execute(later.execution_options(yield_per=_READ_AT_ONCE)) as rows:
        for some in rows.partitions():
            yield [row.id for row in some], b"".join(row.vector for row in some)


def owners(db: Connection, ids: Sequence[int], *, seen_by: int) -> dict[int, VectorOwner]:
    """Of those that still exist, and that this character may recall."""
    found = select(vectors.c.id, vectors.c.chat_id, messages.c.number, vectors.c.memory_id)
    found = found.outerjoin_from(vectors, messages).where(messages.c.id.is_(None) | and_(*RECALLABLE))
    rows = db.execute(found.where(vectors.c.id.in_(ids)), {"reader": f"% {seen_by} %"})
    return {id: VectorOwner(*owner) for id, *owner in rows}
