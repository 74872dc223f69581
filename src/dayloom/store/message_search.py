"""The messages that may have what a person searches for. The caller reads each to be sure."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import chain
from typing import NamedTuple

from sqlalchemy import (
    ARRAY,
    BigInteger,
    Connection,
    Text,
    bindparam,
    cast,
    column,
    func,
    literal_column,
    select,
    table,
    true,
)

from dayloom.formats.searching import Lookup
from dayloom.store.messages import MessageKind, with_words
from dayloom.store.prepared import Prepared
from dayloom.store.recall_tables import chat_indexes, message_words
from dayloom.store.tables import Id, chats, messages
from dayloom.store.word_index import search_token, token

_FEWEST_AT_ONCE, _MOST_AT_ONCE = 8, 1000
_NO_ID_YET = 2**62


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


class _Chat(NamedTuple):
    id: int
    salt: str
    indexed: int
    """The number of the last message that its index has."""
    last: int


class _Ask(NamedTuple):
    query: str
    before: int


_LAST = select(func.max(messages.c.number)).where(messages.c.chat_id == chats.c.id).scalar_subquery()
_CHATS = (
    select(
        chats.c.id,
        func.coalesce(chat_indexes.c.salt, ""),
        func.coalesce(chat_indexes.c.words_up_to, 0),
        func.coalesce(_LAST, 0),
    )
    .outerjoin(chat_indexes)
    .where(chats.c.user_id == bindparam("user"), chats.c.state != "", ~chats.c.deleted)
)
_CANDIDATES = select(*with_words(*Candidate._fields))
_BEFORE, _MOST = bindparam("before", type_=Id), bindparam("most", type_=Id)
_UNINDEXED = Prepared(
    _CANDIDATES.where(messages.c.chat_id == bindparam("chat"), messages.c.kind != "notice", messages.c.id < _BEFORE)
    .where(messages.c.number.between(bindparam("first"), bindparam("last")))
    .order_by(messages.c.number.desc())
    .limit(_MOST)
)
_ROWID, _WHOLE_ROW = table("message_words_search", column("rowid"), column("message_words_search")).c
_NEWEST = select(_ROWID).where(_WHOLE_ROW.op("MATCH")(bindparam("query", type_=Text)), _ROWID < _BEFORE)
_IN_SQLITE = Prepared(
    _CANDIDATES.where(messages.c.id.in_(_NEWEST.order_by(_ROWID.desc()).limit(_MOST))).order_by(messages.c.id.desc())
)


def candidates(
    db: Connection, user: int, only: int | None, lookups: Collection[Lookup], *, before: Mapping[int, int], wanted: int
) -> list[Iterator[Candidate]]:
    """For each chat, or `only` one, newest first: all that its index has yet to reach, then those that it names.

    `before` is a message's id for any chat that is not to be read from its end. More are fetched as they are taken.
    """
    theirs = db.execute(_CHATS if only is None else _CHATS.where(chats.c.id == only), {"user": user})
    asks = {
        chat: _Ask(_query(db.dialect.name, chat.salt, lookups), before.get(chat.id, _NO_ID_YET))
        for chat in map(_Chat._make, theirs)
    }
    most = max(_FEWEST_AT_ONCE, 2 * wanted // (len(asks) or 1))
    return [
        chain(_unindexed(db, chat, ask.before, most), _indexed(db, chat, ask, rows, most))
        for (chat, ask), rows in zip(asks.items(), _look_up(db, list(asks.values()), most), strict=True)
    ]


def _unindexed(db: Connection, chat: _Chat, before: int, most: int) -> Iterator[Candidate]:
    last = chat.last
    while last > chat.indexed:
        rows = _UNINDEXED.run(db, chat=chat.id, before=before, first=chat.indexed + 1, last=last, most=most)
        yield from rows
        last, most = rows[-1].number - 1 if len(rows) == most else 0, min(most * 4, _MOST_AT_ONCE)


def _indexed(db: Connection, chat: _Chat, ask: _Ask, rows: Sequence[Candidate], most: int) -> Iterator[Candidate]:
    while True:
        # Tokens can collide, and the index may have gone on meanwhile.
        yield from (row for row in rows if row.chat_id == chat.id and row.number <= chat.indexed)
        if len(rows) < most:
            return
        most = min(most * 4, _MOST_AT_ONCE)
        (rows,) = _look_up(db, [ask._replace(before=rows[-1].id)], most)


def _query(dialect: str, salt: str, lookups: Collection[Lookup]) -> str:
    every, either, and_more = (" AND ", " OR ", "*") if dialect == "sqlite" else (" & ", " | ", ":*")
    return every.join(
        f"({search_token(salt, key)}{and_more * begins}{either + token(salt, stem) if stem else ''})"
        for key, begins, stem in lookups
    )


def _look_up(db: Connection, asks: Sequence[_Ask], most: int) -> Sequence[Sequence[Candidate]]:
    """The newest that each one matches. PostgreSQL is asked for all at once: there the round trips are the cost."""
    if db.dialect.name == "sqlite":
        return [_IN_SQLITE.run(db, query=query, before=before, most=most) for query, before in asks]
    from sqlalchemy.dialects.postgresql import TSQUERY  # A start on SQLite need not load the dialect.

    lists = cast([ask.query for ask in asks], ARRAY(Text)), cast([ask.before for ask in asks], ARRAY(BigInteger))
    ask = func.unnest(*lists).table_valued("query", "before", with_ordinality="place").render_derived()
    tokens = func.array_to_tsvector(func.string_to_array(message_words.c.tokens, literal_column("' '")))
    # By the bare key, the planner would walk the whole table backward in search of a rare word.
    key = message_words.c.message_id + literal_column("0")
    matches = select(message_words.c.message_id).where(
        tokens.bool_op("@@")(cast(ask.c.query, TSQUERY)), key < ask.c.before
    )
    newest = matches.order_by(key.desc()).limit(most).lateral()
    joined = ask.join(newest, true()).join(messages, messages.c.id == newest.c.message_id)
    found: list[list[Candidate]] = [[] for _ in asks]
    for *row, place in db.execute(
        _CANDIDATES.add_columns(ask.c.place).select_from(joined).order_by(messages.c.id.desc())
    ):
        found[place - 1].append(Candidate(*row))
    return found
