"""Finding facts: for the profile, by what they replaced, and by the messages that they came from (10.3)."""

from collections.abc import Collection, Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, bindparam, func, select

from dayloom.store.memories import StoredMemory, from_row
from dayloom.store.prepared import Prepared
from dayloom.store.tables import memories

_FACTS = select(memories).filter_by(kind="fact")
_FOREMOST = Prepared(
    _FACTS.where(memories.c.chat_id == bindparam("chat"), memories.c.replaced_at.is_(None))
    .order_by(
        memories.c.pinned.desc(), func.coalesce(memories.c.weight, 0).desc(), memories.c.at.desc(), memories.c.id.desc()
    )
    .limit(bindparam("most"))
)


def foremost(db: Connection, chats: Sequence[int], most: int) -> list[StoredMemory]:
    """Of those that hold now: the pinned, then those that matter most, and among equals the newest."""
    found = (from_row(row) for chat in chats for row in _FOREMOST.run(db, chat=chat, most=most))
    return sorted(found, key=lambda fact: (fact.pinned, fact.weight or 0, fact.at, fact.id), reverse=True)[:most]


def of_themself(db: Connection, chats: Sequence[int], character: int) -> list[StoredMemory]:
    """What holds now of this character's own life: the pinned, then the newest."""
    own = (memories.c.chat_id.in_(chats), memories.c.character_id == character, memories.c.about == "character")
    found = (fact for fact in _where(db, *own, memories.c.replaced_at.is_(None)) if not fact.told_by)
    return sorted(found, key=lambda fact: (fact.pinned, fact.at), reverse=True)


def worded(db: Connection, chat: int, text: str) -> list[StoredMemory]:
    """Those that hold now, in just these words."""
    current = (memories.c.chat_id == chat, memories.c.kind == "fact", memories.c.replaced_at.is_(None))
    return _where(db, *current, memories.c.text == text)


def all_in(db: Connection, chats: Sequence[int]) -> list[StoredMemory]:
    """Replaced ones too, oldest first."""
    return _where(db, memories.c.chat_id.in_(chats), memories.c.kind == "fact")


def in_lineages(db: Connection, chats: Sequence[int], lineages: Collection[str]) -> list[StoredMemory]:
    """Oldest first."""
    return _where(db, memories.c.chat_id.in_(chats), memories.c.lineage.in_(lineages)) if lineages else []


def episodes_over(db: Connection, chat: int, first: int, last: int) -> list[StoredMemory]:
    """Those that tell of any of these messages."""
    return _where(db, memories.c.chat_id == chat, memories.c.first <= last, memories.c.last >= first)


def episodes_at(db: Connection, chat: int, at: datetime) -> list[StoredMemory]:
    return _where(db, memories.c.chat_id == chat, memories.c.kind == "episode", memories.c.at == at)


def untraced(db: Connection, chat: int, since: datetime) -> list[StoredMemory]:
    """Of the memories that do not know their messages, the first that were made from then on."""
    unknown = (memories.c.chat_id == chat, memories.c.first.is_(None), memories.c.sources.is_(None))
    at = db.scalar(select(func.min(memories.c.at)).where(*unknown, memories.c.at >= since))
    return _where(db, *unknown, memories.c.at == at) if at else []


def earliest_episode(db: Connection, chat: int) -> StoredMemory | None:
    episodes = select(memories).filter_by(chat_id=chat, kind="episode")
    row = db.execute(episodes.order_by(memories.c.at, memories.c.id).limit(1)).first()
    return from_row(row) if row else None


def _where(db: Connection, *conditions: ColumnElement[bool]) -> list[StoredMemory]:
    query = select(memories).where(*conditions).order_by(memories.c.at, memories.c.id)
    return [from_row(row) for row in db.execute(query)]
