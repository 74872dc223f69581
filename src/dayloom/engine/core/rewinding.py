"""Carrying on after the clock has jumped ahead and come back (1.5)."""

import logging
from dataclasses import replace
from datetime import timedelta

from dayloom.engine.core.recovery import retry_captions
from dayloom.engine.core.work import Work
from dayloom.life import rewind
from dayloom.store import characters, chats, days, rewinding, stories

_NOTED_EVERY = timedelta(hours=1)

log = logging.getLogger(__name__)


def follow_clock(work: Work) -> None:
    """The first thing in every transaction."""
    usage, now = work.user.usage, work.now
    if now - usage.latest_at > _NOTED_EVERY:
        work.user = replace(work.user, usage=replace(usage, latest_at=now))
    elif usage.latest_at - now > rewind.SMALLEST_JUMP:
        _rewind(work)


def _rewind(work: Work) -> None:
    db, now = work.db, work.now
    their_chats = chats.all_of(db, work.user.id)
    if not rewind.was_a_jump(rewinding.wrote_after(db, [chat.id for chat in their_chats], now)):
        return
    log.warning(
        "The clock has gone back from %s. User %d carries on from now.", work.user.usage.latest_at, work.user.id
    )
    work.user = rewind.user_rewound(work.user, now)
    for character in characters.all_of(db, work.user):
        lived = days.lived_between(db, character.id, now - rewind.LOOKS_BACK, now)
        work.save_character(rewound := rewind.character_rewound(character, lived, now))
        rewinding.forget_after(db, character.id, now, rewound.days.day_of(now))
        stories.forget_after(db, character.id, now)
    for chat in their_chats:
        work.save_chat(rewind.chat_rewound(chat, work.user.zone, now))
        for batch in rewinding.hasten_batches(db, chat.id, now):
            work.set_timer("episode", batch, now)
    retry_captions(work)
