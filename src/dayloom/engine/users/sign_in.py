"""Who may come in: API tokens, and the owner's password with the sessions that it opens."""

import secrets
import threading
from datetime import timedelta
from hashlib import sha256
from typing import Literal

from dayloom.engine.core.engine import Engine
from dayloom.engine.core.work import Reading, Work
from dayloom.engine.users.views import NewToken, Token
from dayloom.errors import InputError, NotFoundError, TooLargeError
from dayloom.i18n import Text
from dayloom.store import accounts, users

SESSION_LENGTH = timedelta(days=30)
SHORTEST_PASSWORD = 8
MAX_TOKENS = 100
_PASSWORD = "password"
_one_hash_at_a_time = threading.Lock()
"""Each takes 64 MiB."""


def add_token(work: Work, name: str, origin: str | None = None) -> NewToken:
    if len(accounts.api_tokens(work.db, work.user.id)) >= MAX_TOKENS:
        raise TooLargeError(Text("A user may have {limit} tokens. Revoke one first.", limit=MAX_TOKENS))
    work.touch()
    return _issue(work, "api", name, origin)


def list_tokens(reading: Reading) -> list[Token]:
    return [Token(**row._asdict()) for row in accounts.api_tokens(reading.db, reading.user.id)]


def revoke_token(work: Work, token_id: int) -> None:
    if not accounts.delete_tokens(work.db, user_id=work.user.id, id=token_id, kind="api"):
        raise NotFoundError(Text("There is no token {id}.", id=token_id))
    work.touch()


def data_id(reading: Reading) -> str:
    return accounts.data_id(reading.db, reading.user.id)


def open_session(work: Work) -> str:
    accounts.delete_expired_tokens(work.db, work.user.id, work.now)
    return _issue(work, "session", "").token


def close_session(engine: Engine, token: str) -> None:
    with engine.database.writing() as db:
        accounts.delete_tokens(db, digest=_digest(token), kind="session")


def holder_of(engine: Engine, token: str) -> int | None:
    with engine.database.reading() as db:
        return accounts.holder(db, _digest(token), engine.clock.now())


def app_key_holder(engine: Engine, token: str, origin: str | None) -> int | None:
    """For `/v1`. From another site's page, only a token that was made for that `origin` is good."""
    with engine.database.reading() as db:
        key = accounts.api_token(db, _digest(token))
    if key is None or origin not in (None, key.origin):
        return None
    if key.app_request_at is None:
        with engine.work(key.user_id) as work:
            accounts.change_token(work.db, key.id, app_request_at=work.now)
            work.touch()
    return int(key.user_id)


def is_granted(engine: Engine, origin: str) -> bool:
    with engine.database.reading() as db:
        return accounts.is_granted(db, origin)


def set_password(engine: Engine, password: str) -> None:
    """A password other than the last one signs everybody out."""
    from argon2 import PasswordHasher

    if len(password) < SHORTEST_PASSWORD:
        raise InputError(
            Text("The password needs at least {limit} characters.", limit=SHORTEST_PASSWORD), field="password"
        )
    if not is_password(engine, password):
        hashed = PasswordHasher().hash(password)
        with engine.database.writing() as db:
            users.note(db, _PASSWORD, hashed)
            accounts.delete_tokens(db, kind="session")


def is_password(engine: Engine, attempt: str) -> bool:
    from argon2 import PasswordHasher
    from argon2.exceptions import VerificationError

    with engine.database.reading() as db:
        hashed = users.noted(db, _PASSWORD)
    try:
        with _one_hash_at_a_time:
            return hashed is not None and PasswordHasher().verify(hashed, attempt)
    except VerificationError:
        return False


def _issue(work: Work, kind: Literal["api", "session"], name: str, origin: str | None = None) -> NewToken:
    token = f"dl_{secrets.token_urlsafe(32)}"
    id = accounts.add_token(
        work.db,
        user_id=work.user.id,
        kind=kind,
        name=name,
        origin=origin,
        digest=_digest(token),
        created_at=work.now,
        expires_at=work.now + SESSION_LENGTH if kind == "session" else None,
    )
    return NewToken(id=id, name=name, created_at=work.now, origin=origin, token=token)


def _digest(token: str) -> str:
    """A fast hash is enough: a token is 256 random bits, so there is nothing to guess."""
    return sha256(token.encode()).hexdigest()
