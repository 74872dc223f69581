"""Tokens, and a user's data as a whole."""

from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Row, bindparam, select

from dayloom.errors import NotFoundError
from dayloom.i18n import Text
from dayloom.life.user import Preferences, UserState
from dayloom.store.documents import dump, load
from dayloom.store.prepared import Prepared
from dayloom.store.tables import tokens, users

_HOLDER = select(tokens.c.user_id).where(
    tokens.c.digest == bindparam("digest"), tokens.c.expires_at.is_(None) | (tokens.c.expires_at > bindparam("now"))
)
_API_TOKEN = Prepared(
    select(tokens.c.id, tokens.c.user_id, tokens.c.origin, tokens.c.app_request_at).where(
        tokens.c.digest == bindparam("digest"), tokens.c.kind == "api"
    )
)


def add_token(db: Connection, **values: object) -> int:
    return int(db.execute(tokens.insert().returning(tokens.c.id), values).scalar_one())


def holder(db: Connection, digest: str, now: datetime) -> int | None:
    user: int | None = db.scalar(_HOLDER, {"digest": digest, "now": now})
    return user


def api_token(db: Connection, digest: str) -> Any:
    """Its id, user_id, origin and app_request_at, or None."""
    return _API_TOKEN.first(db, digest=digest)


def is_granted(db: Connection, origin: str) -> bool:
    return db.scalar(select(tokens.c.id).filter_by(origin=origin).limit(1)) is not None


def change_token(db: Connection, token: int, **values: object) -> None:
    db.execute(tokens.update().filter_by(id=token).values(values))


def api_tokens(db: Connection, user: int) -> list[Row[Any]]:
    listed = select(tokens.c.id, tokens.c.name, tokens.c.created_at, tokens.c.origin, tokens.c.app_request_at)
    listed = listed.filter_by(user_id=user, kind="api")
    return list(db.execute(listed.order_by(tokens.c.id)))


def delete_tokens(db: Connection, **columns: object) -> int:
    return db.execute(tokens.delete().filter_by(**columns)).rowcount


def delete_expired_tokens(db: Connection, user: int, now: datetime) -> None:
    db.execute(tokens.delete().where(tokens.c.user_id == user, tokens.c.expires_at <= now))


def users_after(db: Connection, after: int, most: int) -> list[tuple[int, str, bool]]:
    """Id, name, and whether they are the owner."""
    rows = db.execute(
        select(users).where(users.c.id > after, users.c.holds_for.is_(None)).order_by(users.c.id).limit(most)
    )
    return [(row.id, load(Preferences, row.preferences).name, row.owner) for row in rows]


def data_id(db: Connection, user: int) -> str:
    return str(db.execute(select(users.c.data_id).filter_by(id=user)).scalar_one())


def erase(db: Connection, user: int) -> bool:
    """Every row of theirs goes by cascade. True for the owner, who is left as on the first run: a server needs one."""
    db.execute(users.delete().filter_by(holds_for=user))
    row = db.execute(users.delete().filter_by(id=user).returning(users.c.owner, users.c.revision)).first()
    if row is None:
        raise NotFoundError(Text("There is no user {user}.", user=user))
    if row.owner:
        revisions = dict.fromkeys(("revision", "deleted_revision"), row.revision + 1)
        afresh = {"id": user, "owner": True, "preferences": dump(Preferences()), "usage": dump(UserState())}
        db.execute(users.insert(), afresh | revisions)
    return bool(row.owner)
