"""The prompt behind a message. Those of its other wordings are kept by serial number (life/alternatives.py)."""

import json
import zlib
from collections.abc import Sequence

from sqlalchemy import Connection, literal, select

from dayloom.errors import NotFoundError
from dayloom.i18n import Text
from dayloom.store.prepared import Prepared
from dayloom.store.tables import other_prompts, prompts

_INSERT = Prepared(prompts.insert())


def add(db: Connection, user: int, message: int, turns: Sequence[tuple[str, str]], recalled: str = "") -> None:
    """As (role, text), the last with what was recalled. Compressed, since each one repeats the card and the history."""
    rows = [*turns[:-1], (*turns[-1], recalled)] if recalled else turns
    packed = zlib.compress(json.dumps(rows).encode(), level=1)
    _INSERT.run(db, user_id=user, message_id=message, turns=packed)


def get(db: Connection, message: int) -> list[tuple[str, ...]]:
    """Each turn's role and text, and then any stretch of it that was recalled."""
    packed = db.scalar(select(prompts.c.turns).filter_by(message_id=message))
    if packed is None:
        raise NotFoundError(Text("No prompt is kept for this message."))
    return [tuple(turn) for turn in json.loads(zlib.decompress(packed))]


def set_aside(db: Connection, message: int, serial: int) -> None:
    """The message is left with no prompt."""
    own = select(*prompts.c["message_id", "user_id", "turns"], literal(serial)).filter_by(message_id=message)
    db.execute(other_prompts.insert().from_select(["message_id", "user_id", "turns", "serial"], own))
    db.execute(prompts.delete().filter_by(message_id=message))


def bring_back(db: Connection, message: int, serial: int) -> bool:
    """Gives whether that wording has one."""
    taken = other_prompts.delete().filter_by(message_id=message, serial=serial)
    row = db.execute(taken.returning(*other_prompts.c["message_id", "user_id", "turns"])).mappings().first()
    if row:
        db.execute(prompts.insert(), dict(row))
    return row is not None


def drop_before(db: Connection, message: int, serial: int) -> None:
    db.execute(other_prompts.delete().filter_by(message_id=message).where(other_prompts.c.serial < serial))
