"""The core tables.

What the rules read is kept as JSON documents, so that a turn loads a subject in one row. A field added to such a
value with a default needs no migration; one that is renamed or removed does. Columns hold what SQL must see.
"""

import secrets
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    Dialect,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    false,
    text,
)

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


class Instant(TypeDecorator[datetime]):
    """Microseconds since 1970, so that no database's idea of a time zone has a say."""

    impl = BigInteger
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> int | None:
        return None if value is None else (value - _EPOCH) // _MICROSECOND

    def process_result_value(self, value: int | None, dialect: Dialect) -> datetime | None:
        return None if value is None else _EPOCH + value * _MICROSECOND


Id = BigInteger().with_variant(Integer, "sqlite")

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)


def required(name: str, kind: Any, **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **options)


def belongs_to(table: str, name: str, *, nullable: bool = False, **options: Any) -> Column[int]:
    return Column(name, Id, ForeignKey(f"{table}.id", ondelete="CASCADE"), nullable=nullable, **options)


def numbered(name: str, *parts: Any) -> Table:
    """A table whose rows have an id that is never used again."""
    return Table(name, metadata, Column("id", Id, primary_key=True), *parts, sqlite_autoincrement=True)


def whose() -> Column[int]:
    """For rows that go when their parent does. A foreign key here would need an index only to be deleted by."""
    return required("user_id", Id)


def timers(name: str, *columns: str) -> Index:
    """In SQLite, of only the rows that have a time. Asking that of PostgreSQL would load its dialect at every start."""
    has_time = text(f"{columns[-1]} IS NOT NULL")
    return Index(name, *columns, sqlite_where=has_time)


meta = Table("meta", metadata, Column("key", Text, primary_key=True), required("value", Text))

users = numbered(
    "users",
    required("owner", Boolean, default=False),
    required("preferences", Text),
    required("usage", Text),
    required("model_failed", Boolean, default=False),
    # Counts the user's commits, and is stamped on the rows they change. Being raised under the user's lock, it
    # is in commit order, which ids in PostgreSQL are not.
    required("revision", BigInteger, default=0),
    required("deleted_revision", BigInteger, default=0),
    # Erasing gives a new one, which tells a browser that the drafts it keeps belong to data that is gone.
    required("data_id", Text, default=lambda: secrets.token_hex(8), server_default=""),
    # Set in a row that is nobody, and only holds another user's import until it is whole (store/holding.py).
    Column("holds_for", Id),
    Column("held_at", Instant),
)

tokens = numbered(
    "tokens",
    belongs_to("users", "user_id", index=True),
    required("name", Text),
    required("digest", Text, unique=True),
    required("kind", Text),
    required("created_at", Instant),
    Column("expires_at", Instant),
    # The one other site whose pages may use it, and when it first came to /v1.
    Column("origin", Text),
    Column("app_request_at", Instant),
)

characters = numbered(
    "characters",
    belongs_to("users", "user_id", index=True),
    required("profile", Text),
    required("tuning", Text),
    Column("routine", Text),
    required("life", Text),
    required("renewal", Text),
    Column("avatar_version", Text),
    required("revision", BigInteger, default=0),
    required("urgent", Boolean, default=False),
    Column("next_due", Instant),
    Column("renewal_due", Instant),
    Column("story", Text),
    timers("ix_characters_due", "urgent", "next_due"),
    timers("ix_characters_renewal_due", "renewal_due"),
)

# The large and seldom changed parts of a character, apart, so that a turn does not rewrite them.
cards = Table(
    "cards",
    metadata,
    belongs_to("characters", "character_id", primary_key=True, autoincrement=False),
    whose(),
    required("schedule_version", Integer, default=0),
    Column("schedule", Text),
    required("card", Text),
    Column("avatar", LargeBinary),
)

chats = numbered(
    "chats",
    belongs_to("users", "user_id", index=True),
    required("state", Text),
    required("read_up_to", Integer, default=0),
    required("revision", BigInteger, default=0),
    required("at_rest", Boolean, default=True),
    required("urgent", Boolean, default=False),
    Column("next_due", Instant),
    # What is left of a deleted chat: it has no messages, and is only where its memories and talk times belong.
    required("deleted", Boolean, server_default=false()),
    Column("notes_due", Instant),
    timers("ix_chats_due", "urgent", "next_due"),
    timers("ix_chats_notes_due", "notes_due"),
)

members = Table(
    "members",
    metadata,
    belongs_to("characters", "character_id", primary_key=True),
    belongs_to("chats", "chat_id", primary_key=True, index=True),
    whose(),
)

messages = numbered(
    "messages",
    whose(),
    belongs_to("chats", "chat_id"),
    required("number", Integer),
    required("kind", Text),
    required("at", Instant),
    required("speaker", Text),
    Column("character_id", Id),
    Column("person", Text),
    Column("reason", Text),
    Column("reaction", Text),
    Column("read_up_to", Integer),
    required("hidden", Boolean),
    required("unseen_by", Text),
    Column("delivery", Text),
    Column("key", Text),
    required("has_prompt", Boolean),
    required("text", Text),
    Column("subject", Text),
    required("barred", Boolean, server_default=false()),
    Column("parts", Text),
    required("parts_in_words", Text, server_default=""),
    Column("reactions", Text),
    # The message that a quote among its parts names.
    Column("reply_to", Id),
    Column("alternatives", Text),
    Index(
        "ix_messages_reply_to",
        "chat_id",
        "reply_to",
        sqlite_where=text("reply_to IS NOT NULL"),
    ),
    Index("ix_messages_number", "chat_id", "number", unique=True),
    Index(
        "ix_messages_key",
        "chat_id",
        "key",
        unique=True,
        sqlite_where=text("key IS NOT NULL"),
    ),
)

# One with no message is waiting to be sent. The bytes come last: SQLite walks through them to reach a later column.
attachments = numbered(
    "attachments",
    belongs_to("users", "user_id"),
    belongs_to("messages", "message_id", nullable=True, index=True),
    required("key", Text),
    required("at", Instant),
    required("media_type", Text),
    required("width", Integer),
    required("height", Integer),
    required("seconds", Float),
    Column("failures", Integer),  # Of the calls for its caption. NULL when no more are wanted.
    Column("next_due", Instant, index=True),
    Column("small", LargeBinary),
    required("data", LargeBinary),
    Index("ix_attachments_key", "user_id", "key"),
)

stickers = numbered(
    "stickers",
    whose(),
    belongs_to("characters", "character_id", index=True),
    required("description", Text),
    required("width", Integer),
    required("height", Integer),
    required("data", LargeBinary),
)

# When the user wrote in a chat that was deleted, so that the diary reads as it did.
talk_times = Table(
    "talk_times",
    metadata,
    belongs_to("chats", "chat_id", primary_key=True),
    Column("at", Instant, primary_key=True),
    whose(),
)

prompts = Table(
    "prompts",
    metadata,
    belongs_to("messages", "message_id", primary_key=True, autoincrement=False),
    whose(),
    required("turns", LargeBinary),
)

# Those of the wordings that are not chosen.
other_prompts = Table(
    "other_prompts",
    metadata,
    belongs_to("messages", "message_id", primary_key=True),
    Column("serial", Integer, primary_key=True),
    whose(),
    required("turns", LargeBinary),
)

bonds = Table(
    "bonds",
    metadata,
    belongs_to("characters", "character_id", primary_key=True),
    Column("person", Text, primary_key=True),
    whose(),
    required("affinity", Float),
)

entries = Table(
    "entries",
    metadata,
    belongs_to("characters", "character_id", primary_key=True),
    Column("until", Instant, primary_key=True),
    whose(),
    required("lived", Text),
)

directions = Table(
    "directions",
    metadata,
    belongs_to("characters", "character_id", primary_key=True),
    Column("day", Date, primary_key=True),
    whose(),
    required("fallback", Boolean),
    required("direction", Text),
)

# Messages that are to become an episode, or that failed to.
batches = numbered(
    "batches",
    whose(),
    belongs_to("chats", "chat_id", index=True),
    required("first", Integer),
    required("last", Integer),
    required("at", Instant),
    required("failures", Integer, default=0),
    Column("error", Text),
    Column("next_due", Instant),
    timers("ix_batches_due", "next_due"),
)

memories = numbered(
    "memories",
    whose(),
    belongs_to("characters", "character_id"),
    belongs_to("chats", "chat_id", index=True),
    required("kind", Text),
    required("at", Instant),
    required("text", Text),
    required("cues", Text),
    Column("told_by", Text),
    Column("first", Integer),
    Column("last", Integer),
    Column("sources", Text),
    Column("about", Text),
    Column("weight", Integer),
    required("pinned", Boolean, server_default=false()),
    required("by_user", Boolean, server_default=false()),
    Column("lineage", Text),
    Column("replaced_at", Instant),
    Index("ix_memories_day", "character_id", "at"),
)

calls = numbered(
    "calls",
    belongs_to("users", "user_id"),
    Column("character_id", Id),
    required("at", Instant),
    required("task", Text),
    required("model", Text),
    required("seconds", Float),
    required("input_tokens", Integer),
    required("output_tokens", Integer),
    Column("error", Text),
    required("cached_tokens", Integer, server_default="0"),
    Column("cost", Float),
    Index("ix_calls_day", "user_id", "character_id", "at"),
)

decisions = numbered(
    "decisions",
    whose(),
    belongs_to("characters", "character_id"),
    Column("chat_id", Id),
    required("at", Instant),
    required("what", Text),
    required("reason", Text),
    required("detail", Text),
    Index("ix_decisions_day", "character_id", "at"),
)
