"""What is due, and when. A timer only ever means "decide again now"."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import Column, Connection, Integer, Select, bindparam, false, func, literal_column, select, union_all

from dayloom.errors import NotFoundError
from dayloom.i18n import Text
from dayloom.store.chats import IN_USE
from dayloom.store.prepared import Prepared
from dayloom.store.recall_tables import chat_indexes
from dayloom.store.tables import Instant, attachments, batches, characters, chats, members, users

SubjectKind = Literal["character", "chat", "notes", "episode", "renewal", "index", "caption"]


@dataclass(frozen=True, slots=True)
class Subject:
    kind: SubjectKind
    id: int
    user: int


@dataclass(frozen=True, slots=True)
class Timer:
    subject: Subject
    due: datetime
    urgent: bool = False
    """A person is waiting."""


_COLUMNS: dict[SubjectKind, Column[Any]] = {
    "character": characters.c.next_due,
    "chat": chats.c.next_due,
    "notes": chats.c.notes_due,
    "episode": batches.c.next_due,
    "renewal": characters.c.renewal_due,
    "index": chat_indexes.c.next_due,
    "caption": attachments.c.next_due,
}
_QUEUES: tuple[tuple[SubjectKind, bool | None], ...] = (
    ("character", True),
    ("chat", True),
    ("character", False),
    ("chat", False),
    ("notes", None),
    ("episode", None),
    ("renewal", None),
    ("index", None),
    ("caption", None),
)


def _head(position: int, kind: SubjectKind, urgent: bool | None) -> Select[Any]:
    due = _COLUMNS[kind]
    table = due.table
    queue = literal_column(str(position), Integer).label("queue")
    head = select(queue, table.c.id, table.c.user_id, due.label("due")).where(due.is_not(None))
    if urgent is not None:
        head = head.where(table.c.urgent == urgent)
    return select(head.order_by(due).limit(bindparam("most")).subquery())


_HEADS = Prepared(union_all(*(_head(position, *queue) for position, queue in enumerate(_QUEUES))))


def earliest(db: Connection, most: int) -> list[Timer]:
    """The first few of each kind, urgent or not, soonest first. It reads only the heads of the indexes."""
    rows = sorted(_HEADS.run(db, most=most), key=lambda row: (row[3], row[0], row[1]))
    return [Timer(Subject(_QUEUES[q][0], id, user), due, bool(_QUEUES[q][1])) for q, id, user, due in rows]


def _one(kind: SubjectKind) -> Prepared:
    due = _COLUMNS[kind]
    urgent = due.table.c.urgent if (kind, True) in _QUEUES else false()
    return Prepared(select(due, urgent).where(due.table.c.id == bindparam("id"), due.is_not(None)))


_ONE = {kind: _one(kind) for kind in _COLUMNS}


def of(db: Connection, subject: Subject) -> Timer | None:
    row = _ONE[subject.kind].first(db, id=subject.id)
    return Timer(subject, *row) if row else None


def subject(db: Connection, kind: SubjectKind, id: int) -> Subject:
    """For callers who may act for any user."""
    table = _COLUMNS[kind].table
    user = db.scalar(select(table.c.user_id).where(table.c.id == id))
    if user is None:
        raise NotFoundError(Text("There is no {kind} {id}.", kind=kind, id=id))
    return Subject(kind, id, user)


def _marking(*conditions: Any) -> Prepared:
    marked = chats.update().where(~chats.c.at_rest, *conditions)
    marked = marked.values(next_due=bindparam("now", type_=Instant), revision=bindparam("stamp"))
    return Prepared(marked.returning(chats.c.id, chats.c.urgent))


_MARK_USERS = _marking(chats.c.user_id == bindparam("of"))
_MARK_CHARACTERS = _marking(chats.c.id.in_(select(members.c.chat_id).filter_by(character_id=bindparam("of"))))


def mark_chats_due(db: Connection, user: int, character: int | None, now: datetime, revision: int) -> list[Timer]:
    """Those that depend on this character, or with None, on the user."""
    statement = _MARK_USERS if character is None else _MARK_CHARACTERS
    rows = statement.run(db, of=character or user, now=now, stamp=revision)
    return [Timer(Subject("chat", id, user), now, urgent) for id, urgent in rows]


def mark_everything_due(db: Connection, now: datetime) -> None:
    """The rules changed. Even with no timer, a chat may now have more to say, or a character's sleep be over."""
    # Users first, as everywhere, or this could deadlock with a turn.
    everyone = select(users.c.id).order_by(users.c.id).with_for_update(key_share=True)
    db.execute(select(func.count()).select_from(everyone.subquery()))
    holders = select(users.c.id).where(users.c.holds_for.is_not(None))
    db.execute(chats.update().where(IN_USE, chats.c.user_id.not_in(holders)).values(next_due=now))
    db.execute(characters.update().where(characters.c.user_id.not_in(holders)).values(next_due=now))
