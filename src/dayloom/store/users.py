"""Users, and the few facts that belong to the whole server."""

from datetime import datetime

from sqlalchemy import Connection, bindparam, select

from dayloom.errors import NotFoundError
from dayloom.i18n import Text
from dayloom.life.user import Preferences, User, UserState, has_monthly_limit
from dayloom.store.documents import dump, load
from dayloom.store.prepared import Prepared
from dayloom.store.tables import meta, users
from dayloom.store.upsert import upsert

_USER = select(users.c.preferences, users.c.usage, users.c.revision).where(users.c.id == bindparam("user"))
_GET, _LOCK = Prepared(_USER), Prepared(_USER.with_for_update(key_share=True))
_UPDATE = Prepared(users.update().where(users.c.id == bindparam("user")))


def add(db: Connection, preferences: Preferences, *, owner: bool = False) -> int:
    values = {"owner": owner, "preferences": dump(preferences), "usage": dump(UserState())}
    return int(db.execute(users.insert().returning(users.c.id), values).scalar_one())


def lock_server(db: Connection) -> None:
    """For the rare write that belongs to no user: a second one waits until this transaction ends."""
    note(db, "lock", "")


def owner(db: Connection) -> int | None:
    first: int | None = db.scalar(select(users.c.id).where(users.c.owner).order_by(users.c.id).limit(1))
    return first


def get(db: Connection, user: int, *, lock: bool) -> tuple[User, int]:
    """With their revision. Every character and chat has one user, so this one lock orders all writes to them."""
    row = (_LOCK if lock else _GET).first(db, user=user)
    if row is None:
        raise NotFoundError(Text("There is no user {user}.", user=user))
    return User(user, load(Preferences, row.preferences), load(UserState, row.usage)), row.revision


def save(db: Connection, user: User, before: User, revision: int, *, deleted: bool) -> None:
    values: dict[str, object] = {"user": user.id, "revision": revision}
    if user.usage is not before.usage:
        values |= {"usage": dump(user.usage), "model_failed": user.usage.model_failed}
    if user.preferences is not before.preferences:
        values["preferences"] = dump(user.preferences)
    if deleted:
        values["deleted_revision"] = revision
    _UPDATE.run(db, **values)


def noted_later_than(db: Connection, instant: datetime) -> list[int]:
    """It reads every user, as only a clock that has gone back needs."""
    rows = db.execute(select(users.c.id, users.c.usage).execution_options(yield_per=1000))
    return [id for id, usage in rows if load(UserState, usage).latest_at > instant]


def with_model_failures(db: Connection) -> list[int]:
    return list(db.scalars(select(users.c.id).where(users.c.model_failed)))


def with_monthly_limit(db: Connection) -> list[int]:
    """It reads every user, as only a change of models needs."""
    query = select(users.c.id, users.c.preferences).where(users.c.holds_for.is_(None))
    rows = db.execute(query.execution_options(yield_per=1000))
    return [id for id, preferences in rows if has_monthly_limit(User(id, load(Preferences, preferences)))]


def noted(db: Connection, key: str) -> str | None:
    value: str | None = db.scalar(select(meta.c.value).where(meta.c.key == key))
    return value


def note(db: Connection, key: str, value: str) -> None:
    db.execute(upsert(db, meta), {"key": key, "value": value})


def forget(db: Connection, key: str) -> None:
    db.execute(meta.delete().filter_by(key=key))
