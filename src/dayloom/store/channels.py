"""Bot accounts and webhooks, and the people and rooms that have written to them."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from typing import Literal

from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    Executable,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    bindparam,
    select,
)

from dayloom import i18n
from dayloom.errors import NotFoundError
from dayloom.store.prepared import Prepared
from dayloom.store.tables import Id, Instant, belongs_to, messages, numbered, required, whose

Standing = Literal["waiting", "allowed", "blocked"]
State = Literal["off", "connecting", "connected", "disconnected"]

accounts = numbered(
    "channel_accounts",
    belongs_to("users", "user_id", index=True),
    belongs_to("characters", "character_id", nullable=True, index=True),
    required("platform", Text),
    required("token", Text),
    required("address", Text),
    required("reverse", Boolean),
    required("all_users", Boolean),
    required("enabled", Boolean),
    required("revision", Integer, default=0),
    required("state", Text),
    Column("problem", Text),
    required("detail", Text, default=""),
    Column("bot_id", Text),
    Column("bot_name", Text),
    Column("owner_id", Text),
    Column("owner_name", Text),
    Column("link_digest", Text),
    Column("link_expires_at", Instant),
    Column("abilities", Text),
    Index("ix_channel_accounts_bot", "platform", "bot_id"),
)

places = numbered(
    "channel_places",
    whose(),
    belongs_to("channel_accounts", "account_id"),
    required("remote_id", Text),
    required("room", Boolean),
    required("name", Text),
    required("standing", Text),
    Column("chat_id", Id, ForeignKey("chats.id", ondelete="SET NULL"), index=True),
    Index("ix_channel_places_remote", "account_id", "remote_id", "room", unique=True),
)


@dataclass(frozen=True, slots=True)
class StoredAccount:
    id: int
    user_id: int
    character_id: int | None
    platform: str
    token: str = field(repr=False)
    address: str = field(repr=False)
    reverse: bool
    all_users: bool
    enabled: bool
    revision: int
    """Raised by each edit, so that whichever server holds the connection makes it anew."""
    state: State
    problem: str | None
    detail: str
    bot_id: str | None
    bot_name: str | None
    owner_id: str | None
    """The platform's id for the user."""
    owner_name: str | None
    link_digest: str | None
    link_expires_at: datetime | None
    abilities: str | None
    """What its channel could send when it last connected, as a document. Any server's turn may need to know."""


@dataclass(frozen=True, slots=True)
class StoredPlace:
    id: int
    user_id: int
    account_id: int
    remote_id: str
    room: bool
    name: str
    standing: Standing
    chat_id: int | None


_ENABLED = Prepared(select(accounts.c.id, accounts.c.revision).where(accounts.c.enabled))
_FOLLOWERS = Prepared(
    select(accounts.c.id, accounts.c.platform).where(
        accounts.c.character_id.is_(None),
        accounts.c.enabled,
        accounts.c.all_users | (accounts.c.user_id == bindparam("user")),
    )
)
_NAMESAKE = (
    select(messages.c.id)
    .where(messages.c.chat_id == bindparam("chat"), messages.c.number > bindparam("since"))
    .where(messages.c.speaker == bindparam("name"), messages.c.person != bindparam("person"))
    .limit(1)
)


@cache
def _matching(table: Table, *columns: str) -> Executable:
    """Built once: that costs more than running it, and a busy room runs several for each message."""
    return select(table).where(*(table.c[name] == bindparam(name) for name in columns)).order_by(table.c.id)


def add_account(db: Connection, user: int, **values: object) -> int:
    return int(db.execute(accounts.insert().returning(accounts.c.id), values | {"user_id": user}).scalar_one())


def account(db: Connection, user: int, id: int) -> StoredAccount:
    found = find_accounts(db, user_id=user, id=id)
    if not found:
        raise NotFoundError(i18n.Text("There is no channel {id}.", id=id))
    return found[0]


def find_accounts(db: Connection, **columns: object) -> list[StoredAccount]:
    return [StoredAccount(*row) for row in db.execute(_matching(accounts, *columns), columns)]


def enabled_revisions(db: Connection) -> dict[int, int]:
    return dict(_ENABLED.run(db))


def followers(db: Connection, user: int) -> list[tuple[int, str]]:
    """The id and platform of each account that serves no one character, but all of this user's chats."""
    return [(row.id, row.platform) for row in _FOLLOWERS.run(db, user=user)]


def change_account(db: Connection, id: int, **values: object) -> None:
    db.execute(accounts.update().filter_by(id=id).values(values))


def delete_account(db: Connection, id: int) -> None:
    db.execute(accounts.delete().filter_by(id=id))


def add_place(db: Connection, account: StoredAccount, remote_id: str, name: str, *, room: bool) -> StoredPlace:
    values = {"user_id": account.user_id, "account_id": account.id, "remote_id": remote_id, "room": room, "name": name}
    id = db.execute(places.insert().returning(places.c.id), values | {"standing": "waiting"}).scalar_one()
    return StoredPlace(id, account.user_id, account.id, remote_id, room, name, "waiting", None)


def find_places(db: Connection, **columns: object) -> list[StoredPlace]:
    return [StoredPlace(*row) for row in db.execute(_matching(places, *columns), columns)]


def find_place(db: Connection, **columns: object) -> StoredPlace | None:
    return next(iter(find_places(db, **columns)), None)


def change_place(db: Connection, id: int, **values: object) -> None:
    db.execute(places.update().filter_by(id=id).values(values))


def delete_place(db: Connection, id: int) -> None:
    db.execute(places.delete().filter_by(id=id))


def trim_waiting(db: Connection, account: int, keep: int) -> None:
    oldest = select(places.c.id).filter_by(account_id=account, standing="waiting").order_by(places.c.id.desc())
    db.execute(places.delete().where(places.c.id.in_(oldest.offset(keep))))


def latest_written_at(db: Connection, chat: int, times: Collection[datetime], up_to: int) -> int | None:
    """The number of the last message that a person wrote at one of these times."""
    theirs = select(messages.c.number).filter_by(chat_id=chat, kind="user").where(messages.c.at.in_(times))
    latest = theirs.where(messages.c.number <= up_to).order_by(messages.c.number.desc()).limit(1)
    return db.execute(latest).scalar()


def talked_over(db: Connection, chat: int, number: int) -> int | None:
    """The id of the message with this number, if someone other than its writer has written since."""
    later = messages.alias("later")
    others = select(later.c.id).where(later.c.chat_id == chat, later.c.number > number)
    since = others.where(later.c.person != messages.c.person).exists()
    return db.execute(select(messages.c.id).filter_by(chat_id=chat, number=number).where(since)).scalar()


def has_namesake(db: Connection, chat: int, since: int, person: str, name: str) -> bool:
    """Whether someone else has written under this name after the chat's message with that number."""
    return db.scalar(_NAMESAKE, {"chat": chat, "since": since, "person": person, "name": name}) is not None
