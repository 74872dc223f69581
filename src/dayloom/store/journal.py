"""The logs that the user can read: model calls (9.5), and decisions that left no other trace."""

from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import Connection

from dayloom.store.prepared import Prepared
from dayloom.store.tables import calls, decisions

_ADD_CALL = Prepared(calls.insert())


@dataclass(frozen=True, slots=True)
class CallRecord:
    character_id: int | None
    at: datetime
    task: str
    seconds: float
    model: str = ""
    input_tokens: int = 0
    output_tokens: int = 0
    error: str | None = None
    cached_tokens: int = 0
    cost: float | None = None


@dataclass(frozen=True, slots=True)
class LoggedDecision:
    character_id: int
    at: datetime
    what: Literal[
        "dropped",  # reason: life.room.Passed
        "draft_dropped",  # reason: a Draft's fault, or `stale`
        "check_in_failed",  # reason: a ModelError's cause
        "sleep_refused",  # reason: life.sleep.Refusal; detail: minutes awake
        "sleep_forced",
        "activity_failed",  # reason: a ModelError's cause, `unusable` or `sleep_refused`
        "backfill_failed",
        "direction_failed",
        "paused",  # reason: life.user.BackgroundPause
        "woken",  # reason: `message`, `promise` or `reply_now`
        "promise_expired",  # detail: what it was about
        "notes_refused",  # reason: `unusable`
    ]
    reason: str = ""
    detail: str = ""
    chat_id: int | None = None


def add_call(db: Connection, user: int, call: CallRecord) -> None:
    _ADD_CALL.run(db, user_id=user, **{name: getattr(call, name) for name in call.__slots__})


def add_decision(db: Connection, user: int, decision: LoggedDecision) -> None:
    db.execute(decisions.insert(), asdict(decision) | {"user_id": user})
