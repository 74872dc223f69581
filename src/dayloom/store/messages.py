"""The messages of chats."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from datetime import datetime
from functools import cache
from typing import Any, Literal, NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import Connection, Row, bindparam, func, select

from dayloom.errors import NotFoundError
from dayloom.formats.parts import CharacterReaction, FilePart, MessagePart, in_words, quote_in
from dayloom.i18n import Text, pack, unpack
from dayloom.life.alternatives import Alternatives
from dayloom.life.verdicts import CheckInSubject
from dayloom.life.walltime import LONG_AGO
from dayloom.store.documents import dump, load
from dayloom.store.prepared import Prepared
from dayloom.store.tables import messages

MessageKind = Literal["user", "greeting", "reply", "check_in", "exchange", "notice"]
Delivery = Literal["pending", "sent", "failed", "unknown"]


@dataclass(frozen=True, slots=True)
class SentSubject(CheckInSubject):
    sources: tuple[int, ...] = ()
    """The numbers of the messages that its words came from."""


@dataclass(frozen=True, slots=True)
class Message:
    kind: MessageKind
    text: str
    at: datetime
    speaker: str = ""
    character_id: int | None = None
    person: str | None = None
    """Who wrote it, if not a character or the product."""
    reason: str | None = None
    reaction: str | None = None
    read_up_to: int | None = None
    """The last message that its writer had seen."""
    hidden: bool = False
    """Shown, but never in a prompt."""
    unseen_by: tuple[int, ...] = ()
    """Characters who slept through it in a room (7.2)."""
    delivery: Delivery | None = None
    key: str | None = None
    """The sender's name for it, so that sending it twice stores it once."""
    has_prompt: bool = False
    id: int = 0
    chat_id: int = 0
    number: int = 0
    """Its place in the chat, from 1."""
    subject: SentSubject | None = None
    """What a check-in was about (10.7)."""
    barred: bool = False
    """The user corrected or deleted what was remembered of it. It is never recalled, nor remembered again (10.3)."""
    parts: tuple[MessagePart, ...] = ()
    alternatives: Alternatives | None = None
    """Its other wordings, if it has any."""
    reactions: tuple[CharacterReaction, ...] = ()
    """Those of characters. `reaction` is a person's."""

    @property
    def words(self) -> str:
        """Its text under its parts in words: what notes and recall read."""
        return in_words(self.parts) + self.text


class Said(NamedTuple):
    """The part of a message that a prompt needs."""

    number: int
    speaker: str
    character_id: int | None
    text: str
    """As `Message.words`."""
    reaction: str | None
    person: str | None
    at: datetime
    parts: str | None = None
    """As stored, since few have any: see `read_parts`."""


WORDS = (messages.c.parts_in_words + messages.c.text).label("text")
"""`Message.words`, in SQL."""


def with_words(*names: str) -> list[Any]:
    """These columns, with `WORDS` for the text."""
    return [WORDS if name == "text" else messages.c[name] for name in names]


_LAST_FEW = 40
_FIELDS = [field.name for field in fields(Message)]
_INSERT = Prepared(messages.insert().returning(messages.c.id))
_IN_CHAT = select(messages).where(messages.c.chat_id == bindparam("chat"))
_BY_KEY = _IN_CHAT.where(messages.c.key == bindparam("key"))
IN_SIGHT = (
    messages.c.kind != "notice",
    ~messages.c.hidden,
    # One that is on its way counts, or a quick follow-up would be answered blind.
    messages.c.delivery.is_(None) | (messages.c.delivery == "pending") | (messages.c.delivery == "sent"),
    (messages.c.unseen_by == "") | (" " + messages.c.unseen_by + " ").not_like(bindparam("reader")),
)
"""What a model may read. `reader` is a character's id, as "% 7 %"."""
_READABLE = (
    messages.c.chat_id == bindparam("chat"),
    messages.c.number.between(bindparam("first"), bindparam("last")),
    *IN_SIGHT,
)
_SAID = Prepared(
    select(*with_words(*Said._fields))
    .where(*_READABLE, messages.c.at >= bindparam("since"))
    .order_by(func.coalesce(messages.c.read_up_to, messages.c.number), messages.c.number)
)
_NTH_LATEST = Prepared(
    select(messages.c.number).where(*_READABLE).order_by(messages.c.number.desc()).limit(1).offset(bindparam("skipped"))
)


def add(db: Connection, user: int, message: Message) -> Message:
    return replace(message, id=_INSERT.scalar(db, **_values(user, message)))


def add_many(db: Connection, user: int, many: Sequence[Message]) -> None:
    if many:
        db.execute(messages.insert(), [_values(user, message) for message in many])


def _values(user: int, message: Message) -> dict[str, Any]:
    values = {name: getattr(message, name) for name in _FIELDS if name != "id"}
    values["subject"] = message.subject and dump(message.subject)
    values["alternatives"] = message.alternatives and dump(message.alternatives)
    values["reactions"] = _reactions().dump_json(message.reactions).decode() if message.reactions else None
    return values | {"user_id": user, "unseen_by": " ".join(map(str, message.unseen_by))} | _stored(message.parts)


def _stored(parts: tuple[MessagePart, ...]) -> dict[str, Any]:
    stored = _parts().dump_json(_with_errors(parts, pack)).decode() if parts else None
    quote = quote_in(parts)
    return {"parts": stored, "parts_in_words": in_words(parts), "reply_to": quote and quote.message_id}


def read_parts(stored: str | None) -> tuple[MessagePart, ...]:
    return _with_errors(_parts().validate_json(stored), unpack) if stored else ()


def _with_errors(parts: tuple[MessagePart, ...], convert: Callable[[str], str]) -> tuple[MessagePart, ...]:
    return tuple(replace(part, error=convert(part.error)) if isinstance(part, FilePart) else part for part in parts)


@cache
def _parts() -> TypeAdapter[tuple[MessagePart, ...]]:
    return TypeAdapter(tuple[MessagePart, ...])


@cache
def _reactions() -> TypeAdapter[tuple[CharacterReaction, ...]]:
    return TypeAdapter(tuple[CharacterReaction, ...])


def from_row(row: Row[Any]) -> Message:
    values = {name: getattr(row, name) for name in _FIELDS}
    values["unseen_by"] = tuple(map(int, row.unseen_by.split()))
    values["subject"] = row.subject and load(SentSubject, row.subject)
    values["parts"] = read_parts(row.parts)
    values["alternatives"] = row.alternatives and load(Alternatives, row.alternatives)
    values["reactions"] = _reactions().validate_json(row.reactions) if row.reactions else ()
    return Message(**values)


def get(db: Connection, chat: int, message: int) -> Message:
    row = db.execute(_IN_CHAT.where(messages.c.id == message), {"chat": chat}).first()
    if row is None:
        raise NotFoundError(Text("There is no message {message} in this chat.", message=message))
    return from_row(row)


def with_key(db: Connection, chat: int, key: str) -> Message | None:
    row = db.execute(_BY_KEY, {"chat": chat, "key": key}).first()
    return from_row(row) if row else None


def latest_by_a_character(db: Connection, chat: int) -> Message | None:
    latest = _IN_CHAT.where(messages.c.character_id.is_not(None), messages.c.kind != "notice")
    row = db.execute(latest.order_by(messages.c.number.desc()).limit(1), {"chat": chat}).first()
    return from_row(row) if row else None


def latest_by(db: Connection, chat: int, person: str, up_to: int, *, with_parts: bool = False) -> Message | None:
    """Among the last few up to this number."""
    theirs = _IN_CHAT.where(messages.c.person == person, messages.c.number.between(up_to - _LAST_FEW, up_to))
    theirs = theirs.where(messages.c.parts_in_words != "") if with_parts else theirs
    row = db.execute(theirs.order_by(messages.c.number.desc()).limit(1), {"chat": chat}).first()
    return from_row(row) if row else None


def has_notice(db: Connection, chat: int, reason: str, *, since: int) -> bool:
    given = select(messages.c.id).filter_by(chat_id=chat, kind="notice", reason=reason).where(messages.c.number > since)
    return db.scalar(given.limit(1)) is not None


def person_wrote_since(db: Connection, chat: int, since: datetime) -> bool:
    latest = select(messages.c.at).filter_by(chat_id=chat, kind="user").order_by(messages.c.number.desc()).limit(1)
    return (at := db.scalar(latest)) is not None and at >= since


def all_in(db: Connection, chat: int) -> list[Message]:
    return [from_row(row) for row in db.execute(_IN_CHAT.order_by(messages.c.number), {"chat": chat})]


def said(
    db: Connection, chat: int, first: int, last: int, *, seen_by: int | None, since: datetime = LONG_AGO
) -> Sequence[Said]:
    """What a model may read, in the order it was answered: a reply comes right after the last line it had seen."""
    return _SAID.run(db, chat=chat, first=first, last=last, reader=f"% {seen_by} %", since=since)


def start_of_latest(db: Connection, chat: int, last: int, count: int, *, seen_by: int) -> int:
    """The number from which `said` gives so many messages. Deleted, hidden and unseen ones leave gaps."""
    return _NTH_LATEST.scalar(db, chat=chat, first=0, last=last, reader=f"% {seen_by} %", skipped=count - 1) or 0


def change(db: Connection, message: int, **values: object) -> None:
    db.execute(messages.update().filter_by(id=message).values(values))


def set_parts(db: Connection, message: int, parts: tuple[MessagePart, ...]) -> None:
    change(db, message, **_stored(parts))


def set_reaction(db: Connection, message: Message, character: int, emoji: str | None) -> None:
    """In place of that character's last one. None takes it away."""
    others = tuple(each for each in message.reactions if each.character_id != character)
    reactions = (*others, CharacterReaction(character, emoji)) if emoji else others
    change(db, message.id, reactions=_reactions().dump_json(reactions).decode())


def set_alternatives(db: Connection, message: int, alternatives: Alternatives, **values: object) -> None:
    change(db, message, alternatives=dump(alternatives), **values)


def delete(db: Connection, message: int) -> None:
    db.execute(messages.delete().filter_by(id=message))
