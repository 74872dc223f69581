"""The messages of one chat that may have what a person searches for, newest first. The caller reads each to be sure."""

from collections.abc import Collection, Iterator
from datetime import datetime
from functools import cache
from typing import NamedTuple

from sqlalchemy import Connection, Text, bindparam, column, func, select, table, text

from dayloom.formats.searching import Lookup
from dayloom.store.messages import MessageKind, with_words
from dayloom.store.prepared import Prepared
from dayloom.store.recall_tables import chat_indexes, message_words
from dayloom.store.tables import Id, chats, messages
from dayloom.store.word_index import search_token, token

_MOST_AT_ONCE = 1000
_LAST_NUMBER = 2**31 - 1


class SearchedChat(NamedTuple):
    id: int
    salt: str
    indexed: int
    """The number of the last message that its index has."""


class Candidate(NamedTuple):
    at: datetime
    id: int
    chat_id: int
    number: int
    kind: MessageKind
    character_id: int | None
    speaker: str
    text: str
    """As `Message.words`."""
    parts: str | None


_CHATS = (
    select(chats.c.id, func.coalesce(chat_indexes.c.salt, ""), func.coalesce(chat_indexes.c.words_up_to, 0))
    .outerjoin(chat_indexes)
    .where(chats.c.user_id == bindparam("user"), chats.c.state != "", ~chats.c.deleted)
)
_CANDIDATES = select(*with_words(*Candidate._fields))
_BEFORE = bindparam("before", type_=Id)
_UNINDEXED = Prepared(
    _CANDIDATES.where(messages.c.chat_id == bindparam("chat"), messages.c.kind != "notice", messages.c.id < _BEFORE)
    .where(messages.c.number.between(bindparam("first"), bindparam("last")))
    .order_by(messages.c.number.desc())
    .limit(bindparam("most"))
)


def searched_chats(db: Connection, user: int) -> list[SearchedChat]:
    return [SearchedChat(*row) for row in db.execute(_CHATS, {"user": user})]


def candidates(
    db: Connection, chat: SearchedChat, lookups: Collection[Lookup], *, before: int, at_first: int
) -> Iterator[Candidate]:
    """Those with ids `before` this one: all that the index has yet to reach, and then those that it names."""
    last = _LAST_NUMBER
    for most in _growing(at_first):
        rows = _UNINDEXED.run(db, chat=chat.id, before=before, first=chat.indexed + 1, last=last, most=most)
        yield from rows
        if len(rows) < most:
            break
        last = rows[-1].number - 1
    query = _query(db.dialect.name, chat.salt, lookups)
    for most in _growing(at_first) if chat.indexed else ():
        rows = _indexed(db.dialect.name).run(db, query=query, before=before, most=most)
        # Tokens can collide, and the index may have gone on meanwhile.
        yield from (row for row in rows if row.chat_id == chat.id and row.number <= chat.indexed)
        if len(rows) < most:
            break
        before = rows[-1].id


def _growing(size: int) -> Iterator[int]:
    while True:
        yield size
        size = min(size * 4, _MOST_AT_ONCE)


def _query(dialect: str, salt: str, lookups: Collection[Lookup]) -> str:
    every, either, and_more = (" AND ", " OR ", "*") if dialect == "sqlite" else (" & ", " | ", ":*")
    return every.join(
        f"({search_token(salt, key)}{and_more * begins}{either + token(salt, stem) if stem else ''})"
        for key, begins, stem in lookups
    )


@cache
def _indexed(dialect: str) -> Prepared:
    query = bindparam("query", type_=Text)
    if dialect == "sqlite":
        rowid, whole_row = table("message_words_search", column("rowid"), column("message_words_search")).c
        newest = select(rowid).where(whole_row.op("MATCH")(query), rowid < _BEFORE).order_by(rowid.desc())
    else:
        matches = text("array_to_tsvector(string_to_array(tokens, ' ')) @@ CAST(:query AS tsquery)").bindparams(query)
        # By the bare key, the planner would walk the whole table backward in search of a rare word.
        key = message_words.c.message_id + text("0")
        newest = select(message_words.c.message_id).where(matches, key < _BEFORE).order_by(key.desc())
    found = messages.c.id.in_(newest.limit(bindparam("most")))
    return Prepared(_CANDIDATES.where(found).order_by(messages.c.id.desc()))
