"""Pictures and voice notes: which get a caption, who waits for it, and which pictures a model is shown (12.1-12.3).

A caption is a file in words: a picture's description, or a voice note's transcript.
"""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, timedelta

from dayloom.life.chat import Chat
from dayloom.life.walltime import LONG_AGO, minutes

LONGEST_WAIT = minutes(5)
"""A reply goes without a caption that takes longer than this."""
WAIT_IN_A_CRISIS = timedelta(seconds=20)
RECENT_LINES, RECENT_FOR = 10, timedelta(hours=2)
RETRY_AFTER = (minutes(1), minutes(10), minutes(60))
CAPTIONED_LATE_FOR = timedelta(days=1)
"""A new model is sent the files of the last day that have no caption. Older ones go only on request."""
ASKED_ABOUT_WITHIN = minutes(10)
"""In a room, people often send a picture first, and ask about it in their next message."""


def with_awaited(chat: Chat, files: Iterable[str], now: datetime) -> Chat:
    still = {file: since for file, since in chat.awaited_files.items() if now < since + LONGEST_WAIT}
    return replace(chat, awaited_files=still | dict.fromkeys(files, now))


def without_awaited(chat: Chat, files: Iterable[str | None]) -> Chat:
    done = set(files)
    return replace(chat, awaited_files={file: at for file, at in chat.awaited_files.items() if file not in done})


def waits_for_captions_until(chat: Chat, person: str, now: datetime) -> datetime:
    """A person in crisis waits only briefly, since what they have just recorded may matter most."""
    if not chat.awaited_files:
        return LONG_AGO
    return max(chat.awaited_files.values()) + (WAIT_IN_A_CRISIS if chat.in_crisis(person, now) else LONGEST_WAIT)


def next_try(chat: Chat, failures: int, now: datetime) -> datetime | None:
    """Where strangers write, a file gets one call, so that calls never outnumber answers."""
    return now + RETRY_AFTER[failures - 1] if chat.users_own and failures <= len(RETRY_AFTER) else None


def is_recent(sent_at: datetime, *, answered: bool, now: datetime) -> bool:
    """For a picture among the last RECENT_LINES. One that came in the night is still new in the morning."""
    return not answered or now - sent_at < RECENT_FOR
