"""Finding messages and memories by their tokens (store/word_index.py), and reading what was found.

Only what the character may read comes out, and its text is always that of the row itself, never the index's.
"""

from collections.abc import Collection, Sequence
from datetime import datetime
from functools import cache, partial
from typing import NamedTuple

from sqlalchemy import (
    JSON,
    Connection,
    Table,
    Text,
    bindparam,
    column,
    func,
    select,
    table,
    text,
)

from dayloom.store import memories as memory_rows
from dayloom.store.memories import StoredMemory
from dayloom.store.messages import IN_SIGHT, with_words
from dayloom.store.prepared import Prepared
from dayloom.store.recall_tables import memory_words, message_words
from dayloom.store.tables import Id, memories, messages
from dayloom.store.word_index import FOR_SEARCH

Wanted = Sequence[Collection[str]]
"""One token from each of these."""


class Hit(NamedTuple):
    chat_id: int
    key: int
    """The number of a message, or the id of a memory."""
    at: datetime
    tokens: str


class OldMessage(NamedTuple):
    chat_id: int
    number: int
    at: datetime
    speaker: str
    character_id: int | None
    text: str


RECALLABLE = (*IN_SIGHT, ~messages.c.barred)
_HOLDS = memories.c.replaced_at.is_(None)
_OLD = select(*with_words(*OldMessage._fields))
_OLD = _OLD.where(messages.c.chat_id == bindparam("chat"), *RECALLABLE)
_LATEST = Prepared(
    _OLD.where(messages.c.number.between(bindparam("first"), bindparam("last")))
    .order_by(messages.c.number.desc())
    .limit(bindparam("most"))
)
_NUMBERED = _OLD.where(messages.c.number.in_(bindparam("numbers", expanding=True)))


_IDS = bindparam("ids", expanding=True, type_=Id)
_MESSAGE_HITS = select(messages.c.chat_id, messages.c.number, messages.c.at, message_words.c.tokens)
_MESSAGE_HITS = _MESSAGE_HITS.join_from(messages, message_words).where(messages.c.id.in_(_IDS), *RECALLABLE)
_MEMORY_HITS = select(memories.c.chat_id, memories.c.id, memories.c.at, memory_words.c.tokens)
_MEMORY_HITS = _MEMORY_HITS.join_from(memories, memory_words).where(memories.c.id.in_(_IDS), _HOLDS)
_MEMORIES = select(memories).where(memories.c.id.in_(_IDS), _HOLDS)


@cache
def _search(dialect: str, words: Table) -> Prepared:
    key, query = words.c[0], bindparam("query", type_=Text)
    if dialect == "sqlite":
        name = f"{words.name}_search"
        rowid, whole_row = table(name, column("rowid"), column(name)).c
        newest = select(rowid).where(whole_row.op("MATCH")(query)).order_by(rowid.desc())
        # One row, since a row costs more to hand over than to find.
        return Prepared(select(func.json_group_array(newest.limit(bindparam("most")).subquery().c[0], type_=JSON)))
    matches = text("array_to_tsvector(string_to_array(tokens, ' ')) @@ CAST(:query AS tsquery)").bindparams(query)
    # Ordered by the bare key, the planner would walk the whole table backward in search of a rare word.
    newest = select(key).where(matches).order_by((key + text("0")).desc())
    return Prepared(select(func.json_agg(newest.limit(bindparam("most")).subquery().c[0], type_=JSON)))


def _newest(words: Table, db: Connection, wanted: Wanted, most: int) -> list[int]:
    """The ids of the newest that match, whoever may read them."""
    every, either = (" AND ", " OR ") if db.dialect.name == "sqlite" else (" & ", " | ")
    query = every.join(f"({either.join(tokens)})" for tokens in wanted)
    return _search(db.dialect.name, words).scalar(db, query=query, most=most) or []


find_messages, find_memories = partial(_newest, message_words), partial(_newest, memory_words)


def message_hits(db: Connection, ids: Sequence[int], *, seen_by: int) -> list[Hit]:
    """Tokens can collide, so the caller checks the chat."""
    rows = db.execute(_MESSAGE_HITS, {"ids": ids, "reader": f"% {seen_by} %"}).all()
    return [Hit(chat, number, at, tokens.partition(FOR_SEARCH)[0]) for chat, number, at, tokens in rows]


def memory_hits(db: Connection, ids: Sequence[int]) -> list[Hit]:
    return [Hit(*row) for row in db.execute(_MEMORY_HITS, {"ids": ids}).all()]


def latest_messages(db: Connection, chat: int, numbers: range, most: int, *, seen_by: int) -> Sequence[OldMessage]:
    return _LATEST.run(db, chat=chat, first=numbers.start, last=numbers.stop - 1, most=most, reader=f"% {seen_by} %")


def numbered_messages(db: Connection, chat: int, numbers: Sequence[int], *, seen_by: int) -> list[OldMessage]:
    rows = db.execute(_NUMBERED, {"chat": chat, "numbers": numbers, "reader": f"% {seen_by} %"})
    return [OldMessage(*row) for row in rows.all()]


def memories_with(db: Connection, ids: Sequence[int]) -> list[StoredMemory]:
    return [memory_rows.from_row(row) for row in db.execute(_MEMORIES, {"ids": ids})]
