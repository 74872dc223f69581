"""Messages on their way to a channel, and the platforms' ids for those that arrived, there or here.

A row is `pending`, then `sending` from just before a try until it is known whether that arrived. It is deleted once
all its parts have, and otherwise stays as `failed` or `unknown` until the user dismisses it.
"""

import secrets
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import Column, Connection, Executable, Index, Integer, Table, Text, bindparam, func, select

from dayloom.store.channels import accounts
from dayloom.store.messages import Message
from dayloom.store.prepared import Prepared
from dayloom.store.tables import Id, Instant, belongs_to, messages, metadata, numbered, required, timers, whose
from dayloom.store.upsert import upsert

outbox = numbered(
    "outbox",
    whose(),
    belongs_to("channel_accounts", "account_id"),
    belongs_to("channel_places", "place_id", nullable=True, index=True),
    required("chat_id", Id),
    belongs_to("messages", "message_id", index=True),
    required("key", Text),
    required("state", Text),
    required("queued_at", Instant),
    Column("due_at", Instant),
    required("part", Integer, default=0),
    required("tries", Integer, default=0),
    Column("in_doubt_since", Instant),
    required("detail", Text, default=""),
    Column("reaction", Text),
    Column("reactor", Text),
    Column("answers", Integer),
    timers("ix_outbox_due", "account_id", "due_at"),
    Index("ix_outbox_order", "account_id", "chat_id", "id"),
)

receipts = Table(
    "channel_receipts",
    metadata,
    belongs_to("channel_accounts", "account_id", primary_key=True),
    Column("remote_id", Text, primary_key=True),
    whose(),
    belongs_to("messages", "message_id", index=True),
)


@dataclass(frozen=True, slots=True)
class OutboxItem:
    id: int
    user_id: int
    account_id: int
    place_id: int | None
    """None for a follower's copy or a notification, which have no say in whether the message counts as delivered."""
    chat_id: int
    message_id: int
    key: str
    state: Literal["pending", "sending", "failed", "unknown"]
    queued_at: datetime
    due_at: datetime | None
    """None once it has been given up."""
    part: int
    """How many parts have arrived."""
    tries: int
    in_doubt_since: datetime | None
    """When the first try began that may have delivered the next part."""
    detail: str
    reaction: str | None
    """If set, it is this emoji that is to go, onto the message, which is a person's."""
    reactor: str | None
    """The name of the character who reacts."""
    answers: int | None
    """For a reply in a room, the number of the message that it answers."""


_OPEN = outbox.c.due_at.is_not(None)
_earlier = outbox.alias("earlier")
_FIRST_IN_ITS_CHAT = ~(
    select(_earlier.c.id)
    .where(_earlier.c.account_id == outbox.c.account_id, _earlier.c.chat_id == outbox.c.chat_id)
    .where(_earlier.c.id < outbox.c.id, _earlier.c.due_at.is_not(None))
    .exists()
)
_OF_ACCOUNT = select(outbox).where(outbox.c.account_id == bindparam("account"))
_GET = _OF_ACCOUNT.where(outbox.c.id == bindparam("id"))
_NEXT_UP = (
    _OF_ACCOUNT.where(_OPEN, outbox.c.chat_id.not_in(bindparam("busy", expanding=True)), _FIRST_IN_ITS_CHAT)
    .order_by(outbox.c.due_at)
    .limit(bindparam("most"))
)
_WITH_WORK = Prepared(
    select(accounts.c.id).where(
        accounts.c.enabled,
        select(outbox.c.id)
        .where(outbox.c.account_id == accounts.c.id, _OPEN, outbox.c.due_at <= bindparam("now"))
        .exists(),
    )
)


def add(db: Connection, user: int, account: int, message: Message, now: datetime, **changes: object) -> None:
    """Pending and due now, but for `changes`."""
    values = {"user_id": user, "account_id": account, "chat_id": message.chat_id, "message_id": message.id}
    fresh = {"key": secrets.token_hex(10), "state": "pending", "queued_at": now, "due_at": now}
    db.execute(outbox.insert(), values | fresh | changes)


def accounts_with_work(db: Connection, now: datetime) -> list[int]:
    return [row.id for row in _WITH_WORK.run(db, now=now)]


def next_up(db: Connection, account: int, *, but_for_chats: Collection[int], most: int) -> list[OutboxItem]:
    """The first open item of each chat, soonest first."""
    return _items(db, _NEXT_UP, account=account, busy=list(but_for_chats), most=most)


def unsent(db: Connection, place: int) -> list[OutboxItem]:
    return _items(db, select(outbox).where(outbox.c.place_id == place, _OPEN))


def count_unsent(db: Connection, account: int) -> int:
    return db.scalar(select(func.count()).where(outbox.c.account_id == account, _OPEN)) or 0


def given_up(db: Connection, account: int, most: int) -> list[OutboxItem]:
    newest = select(outbox).where(outbox.c.account_id == account, ~_OPEN).order_by(outbox.c.id.desc())
    return _items(db, newest.limit(most))


def get(db: Connection, account: int, id: int) -> OutboxItem | None:
    return next(iter(_items(db, _GET, account=account, id=id)), None)


def _items(db: Connection, query: Executable, **values: object) -> list[OutboxItem]:
    return [OutboxItem(*row) for row in db.execute(query, values)]


def change(db: Connection, id: int, **values: object) -> None:
    """One that was given up meanwhile, because its place was blocked, stays so."""
    db.execute(outbox.update().where(outbox.c.id == id, _OPEN).values(values))


def reopen(db: Connection, id: int, now: datetime) -> None:
    fresh = {"state": "pending", "queued_at": now, "due_at": now, "tries": 0, "in_doubt_since": None, "detail": ""}
    db.execute(outbox.update().filter_by(id=id).values(fresh))


def delete(db: Connection, id: int) -> None:
    db.execute(outbox.delete().filter_by(id=id))


def add_receipt(db: Connection, item: OutboxItem, remote_id: str) -> None:
    keep_remote_id(db, item.user_id, item.account_id, item.message_id, remote_id)


def keep_remote_id(db: Connection, user: int, account: int, message: int, remote_id: str) -> None:
    values = {"user_id": user, "account_id": account, "message_id": message, "remote_id": remote_id}
    db.execute(upsert(db, receipts), values)


def remote_id(db: Connection, account: int, message: int) -> str | None:
    # By the message's index: with the account in the query, SQLite would walk all that account's rows.
    rows = db.execute(select(*receipts.c["account_id", "remote_id"]).filter_by(message_id=message))
    return next((row.remote_id for row in rows.all() if row.account_id == account), None)


def sent_as(db: Connection, account: int, remote_id: str) -> tuple[int, int] | None:
    """The chat and the message, ours or a person's, that has this id on the platform."""
    known = select(messages.c.chat_id, messages.c.id).join(receipts)
    row = db.execute(known.where(receipts.c.account_id == account, receipts.c.remote_id == remote_id)).first()
    return row and (row.chat_id, row.id)
