"""The prompts behind a message's other wordings, each under that wording's serial number (life/alternatives.py)."""

from sqlalchemy import Connection, literal, select

from dayloom.store.tables import other_prompts, prompts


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
