"""A quote is a copy of another message's words, so that reading it takes no second query. Here it is kept true."""

from collections.abc import Mapping
from dataclasses import replace

from sqlalchemy import ColumnElement, Connection, select

from dayloom.formats.parts import QuotePart, quoted_words
from dayloom.store.messages import Message, from_row, set_parts
from dayloom.store.tables import messages


def quote_of(message: Message) -> QuotePart:
    return QuotePart(message.speaker, quoted_words(message.words), message.id, message.at)


def after_rewording(db: Connection, message: Message) -> None:
    """Its text or its parts have changed."""
    for reply in _replies(db, message.chat_id, messages.c.reply_to == message.id):
        _set_quote(db, reply, quote_of(message))


def after_deleting(db: Connection, message: Message) -> None:
    for reply in _replies(db, message.chat_id, messages.c.reply_to == message.id):
        _set_quote(db, reply, QuotePart())


def after_import(db: Connection, chat: int, ids: Mapping[int, int], *, after: int, most: int) -> int | None:
    """Points some quotes to the `ids` that their messages have now. Gives the last reply done, if there was one."""
    replies = _replies(db, chat, messages.c.reply_to.is_not(None) & (messages.c.id > after), most)
    for reply in replies:
        parts = (
            replace(part, message_id=ids.get(part.message_id or 0)) if isinstance(part, QuotePart) else part
            for part in reply.parts
        )
        set_parts(db, reply.id, tuple(parts))
    return replies[-1].id if replies else None


def _replies(db: Connection, chat: int, which: ColumnElement[bool], most: int | None = None) -> list[Message]:
    found = select(messages).filter_by(chat_id=chat).where(which).order_by(messages.c.id).limit(most)
    return [from_row(row) for row in db.execute(found)]


def _set_quote(db: Connection, reply: Message, quote: QuotePart) -> None:
    set_parts(db, reply.id, tuple(quote if isinstance(part, QuotePart) else part for part in reply.parts))
