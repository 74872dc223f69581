"""What the rules of a chat answer: a message is due, or something holds it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from dayloom.life.walltime import NEVER

Rule = Literal[
    # The chat
    "switched_off",
    "never_written",
    "reply_owed",
    "reply_failed",
    "reply_stopped",
    "all_sent",
    "check_ins_failed",
    "channel_paused",
    "muted",
    "asked_for_quiet",
    "daily_limit",
    "retrying",
    "kept_for_follow_up",
    "under_way",
    # The user
    "do_not_disturb",
    "quiet_hours",
    "attention_limit",
    "spacing",
    "call_budget",
    "monthly_limit",
    "key_refused",
    # A character
    "waiting",
    "away",
    "busy",
    "offline",
    "asleep",
    "moment_off",
    "never_available",
]


@dataclass(frozen=True, slots=True)
class Hold:
    rule: Rule
    until: datetime = NEVER
    """NEVER where only an event can lift it."""
    character: int | None = None


@dataclass(frozen=True, slots=True)
class CheckInSubject:
    """What a check-in is about (10.7)."""

    kind: Literal["promise", "afterwards", "ahead", "unsettled", "ongoing", "news", "activity"]
    text: str
    """Empty only for an activity that is nothing in particular, or a promise that named nothing."""
    threads: tuple[int, ...] = ()
    event: int | None = None
    """For news, its id in the character's story."""
    storyline: str = ""


@dataclass(frozen=True, slots=True)
class Due:
    kind: Literal["reply", "check_in", "exchange"]
    character: int
    at: datetime
    reason: str
    """`reply`, `exchange`, `promise`, `follow_up`, `plan`, `check_in` or a moment."""
    held_by: Hold | None = None
    """Of what holds it now, that which lasts longest."""
    opened_at: datetime | None = None
    """For a check-in, `at` without its delay and jitter."""
    promise: int | None = None
    subject: CheckInSubject | None = None
