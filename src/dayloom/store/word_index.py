"""Writing the index of words, and how far each chat's has come.

A word is stored as a *token*: a hash of it and of a random salt of its chat. That settles three things at once.
A search reads only the chats that it may, however many others hold the word. Nothing typed can be search syntax.
And what a full-text index keeps of a deleted row until its next merge is no text, and means nothing without the salt.

A message has two lists of tokens in one row: its telling terms, for recall, and then all its words, for search.
"""

import json
import secrets
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, date, datetime
from hashlib import blake2b
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, select

from dayloom.formats.searching import search_keys
from dayloom.formats.terms import STRONG, strong_terms, terms
from dayloom.store.messages import with_words
from dayloom.store.prepared import Prepared
from dayloom.store.recall_tables import chat_indexes, memory_words, message_words, vectors
from dayloom.store.tables import members, memories, messages

FAINT, CUE = "~", "#"
"""Before a term: that it is only part of a word or a fact's cue, or that it is an episode's cue."""
FOR_SEARCH = " | "
"""Between the two lists."""
_CHARACTERS_AT_ONCE = 100_000


class ChatIndex(NamedTuple):
    id: int
    """That of the chat."""
    user_id: int
    salt: str
    words_up_to: int = 0
    vectors_up_to: int = 0
    embedder: str = ""
    error: str | None = None
    """Why the embedder last failed."""
    next_due: datetime | None = None


class Unindexed(NamedTuple):
    id: int
    number: int
    at: datetime
    text: str


_GET = Prepared(select(chat_indexes).where(chat_indexes.c.id == bindparam("chat")))
_OF_MEMBER = Prepared(
    select(chat_indexes)
    .join(members, members.c.chat_id == chat_indexes.c.id)
    .where(members.c.character_id == bindparam("character"))
)
_ADD = Prepared(chat_indexes.insert())
_CHANGE = Prepared(chat_indexes.update().where(chat_indexes.c.id == bindparam("chat")))


def token(salt: str, term: str) -> str:
    return blake2b(f"{salt}{term}".encode(), digest_size=5).hexdigest()


def search_token(salt: str, key: str) -> str:
    """Hashed a letter at a time, so that the token of a word's beginning is the beginning of its token."""
    hashed = blake2b(f"{salt}={key[0]}".encode(), digest_size=4)
    found = hashed.hexdigest()
    for letter in key[1:]:
        hashed.update(letter.encode())
        found += hashed.hexdigest()[:2]
    return found


def day_term(day: date) -> str:
    """In UTC, since the user's zone may change."""
    return f"@{day.isoformat()}"


def month_term(day: date) -> str:
    return day_term(day)[:-3]


def text_terms(text: str, at: datetime) -> list[str]:
    day = at.astimezone(UTC).date()
    words = (term if weight == STRONG else FAINT + term for term, weight in terms(text).items())
    return [day_term(day), month_term(day), *words]


def tokens_of(salt: str, found: Iterable[str]) -> str:
    return " ".join([token(salt, term) for term in found])


def message_tokens(salt: str, text: str, at: datetime) -> str:
    """Neither list is ever empty, even for a lone accent: PostgreSQL refuses an empty token."""
    for_search = " ".join([search_token(salt, key) for key in search_keys(text) or "|"])
    return tokens_of(salt, text_terms(text, at)) + FOR_SEARCH + for_search


def get(db: Connection, chat: int) -> ChatIndex | None:
    row = _GET.first(db, chat=chat)
    return ChatIndex(*row) if row else None


def of_member(db: Connection, character: int) -> dict[int, ChatIndex]:
    return {row.id: ChatIndex(*row) for row in _OF_MEMBER.run(db, character=character)}


def get_or_add(db: Connection, user: int, chat: int) -> ChatIndex:
    if (index := get(db, chat)) is None:
        index = ChatIndex(chat, user, secrets.token_hex(8))
        _ADD.run(db, **index._asdict())
    return index


def change(db: Connection, chat: int, **values: object) -> None:
    _CHANGE.run(db, chat=chat, **values)


def mark_all_due(db: Connection, now: datetime) -> None:
    db.execute(chat_indexes.update().values(next_due=now))


def messages_after(db: Connection, chat: int, number: int, most: int) -> list[Unindexed]:
    """Fewer if they are long. Hidden ones too: who may read a message is asked when it is found."""
    later = select(*with_words(*Unindexed._fields)).filter_by(chat_id=chat)
    later = later.where(messages.c.number > number, messages.c.kind != "notice").order_by(messages.c.number)
    found, size = [], 0
    with db.execute(later.limit(most)) as rows:
        for row in rows:
            found.append(Unindexed(*row))
            if (size := size + len(row.text)) > _CHARACTERS_AT_ONCE:
                break
    return found


def add_messages(db: Connection, tokens: Mapping[int, str]) -> None:
    """By the id of the message."""
    if tokens:
        db.execute(message_words.insert(), [{"message_id": id, "tokens": some} for id, some in tokens.items()])


def forget_words(db: Connection, message: int) -> None:
    db.execute(message_words.delete().filter_by(message_id=message))


def index_memory(db: Connection, memory: int) -> None:
    """After it was added, reworded or moved to another chat."""
    db.execute(memory_words.delete().filter_by(memory_id=memory))
    db.execute(vectors.delete().filter_by(memory_id=memory))
    rows = db.execute(select(memories).filter_by(id=memory)).all()
    index = get_or_add(db, rows[0].user_id, rows[0].chat_id)
    _add_memories(db, index.salt, rows)
    if index.embedder and index.next_due is None:  # Its vector is made once a runner next looks.
        change(db, index.id, next_due=rows[0].at)


def index_missing_memories(db: Connection, index: ChatIndex, most: int) -> int:
    """Those that came by an upgrade or an import. Gives how many there were."""
    missing = select(memories).filter_by(chat_id=index.id).outerjoin(memory_words)
    rows = db.execute(missing.where(memory_words.c.memory_id.is_(None)).limit(most)).all()
    _add_memories(db, index.salt, rows)
    return len(rows)


def _add_memories(db: Connection, salt: str, rows: Sequence[Row[Any]]) -> None:
    for row in rows:
        # A fact shares its episode's cues, most of which are about something else.
        mark = CUE if row.kind == "episode" else FAINT
        cues = (mark + term for term in strong_terms(" ".join(json.loads(row.cues))))
        tokens = tokens_of(salt, dict.fromkeys((*text_terms(row.text, row.at), *cues)))
        db.execute(memory_words.insert(), {"memory_id": row.id, "tokens": tokens})
