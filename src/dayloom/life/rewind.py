"""Taking back what was noted at a time that has not come, after the clock jumped ahead and back (1.5).

Times that a person chose, such as a mute's or a promise's, stand. So do the times of messages.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import Any, TypeVar

from dayloom.life.character import Character, Life, SleepPeriod
from dayloom.life.chat import Chat, NoteTaking, Owed, Seat, Silence, Tries
from dayloom.life.story.values import Story
from dayloom.life.timeline import Lived
from dayloom.life.user import User
from dayloom.life.vitals import Vitals
from dayloom.life.walltime import LONG_AGO, DailyCount, local_day, minutes, monday_of

SMALLEST_JUMP = minutes(10)
"""The clocks of a cluster differ, and any clock is corrected now and then. Less than this is waited out."""
LONGEST_STAY = timedelta(days=1)
LOOKS_BACK = timedelta(days=3)

T = TypeVar("T", bound=Any)


def was_a_jump(people_wrote_for: timedelta) -> bool:
    """Time that was really lived in is never taken back: it is the clock that is wrong now, as after a flat battery."""
    return people_wrote_for < LONGEST_STAY


def _not_after(value: T, now: datetime, *names: str) -> T:
    late = {name: now for name in names if (at := getattr(value, name)) is not None and at > now}
    return replace(value, **late)


def _count(count: DailyCount, today: date) -> DailyCount:
    """What was spent in the jump was spent today."""
    return replace(count, day=min(count.day, today))


def user_rewound(user: User, now: datetime) -> User:
    usage, today = (
        _not_after(user.usage, now, "active_at", "latest_at", "check_ins_paused_until"),
        local_day(now, user.zone),
    )
    attention = {
        person: replace(_not_after(one, now, "last_at"), today=_count(one.today, today))
        for person, one in usage.attention.items()
    }
    calls = _count(usage.background_calls, today)
    spent = replace(usage.spent, month=min(usage.spent.month, today.replace(day=1)))
    return replace(user, usage=replace(usage, attention=attention, background_calls=calls, spent=spent))


def character_rewound(character: Character, lived: Sequence[Lived], now: datetime) -> Character:
    """`lived` is the finished entries of the last days that began before now."""
    life, today = character.life, local_day(now, character.zone)
    if life.started_at and life.started_at > now:
        life = Life(user_override=life.user_override)
    elif life.entry and life.entry.start >= now:
        life = _reopened(life, lived, now)
    life = replace(
        _not_after(life, now, "changed_at", "contact_at", "watched_until", "retry_at", "direction_wanted_at"),
        vitals=_not_after(life.vitals, now, "at", "frozen_since"),
        past_zones=tuple(_not_after(stay, now, "until") for stay in life.past_zones),
        replans=_count(life.replans, today),
        plan=(),
        woken_at=life.woken_at if life.woken_at and life.woken_at <= now else None,
        own_override=life.own_override if life.own_override and life.own_override.since <= now else None,
        direction=life.direction if life.direction and life.direction.made_at <= now else None,
    )
    if life.heard_at > now:  # Not now: they may be asleep, and nothing has woken them.
        life = replace(life, heard_from=LONG_AGO, heard_at=LONG_AGO)
    story = _story_rewound(character.story, now, same_direction=life.direction is not None)
    renewal = character.renewal
    renewal = replace(renewal, week=min(renewal.week, monday_of(today)), failed_on=min(renewal.failed_on, today))
    return replace(character, life=_not_after(life, now, "planned_at"), renewal=renewal, story=story)


def _story_rewound(story: Story, now: datetime, *, same_direction: bool) -> Story:
    """An event that chats may have been told of is not to come again."""
    return replace(
        story,
        storylines=tuple(line for line in story.storylines if line.began_at <= now),
        ended=tuple(_not_after(line, now, "ended_at") for line in story.ended if line.began_at <= now),
        events=tuple(event for event in story.events if event.at <= now),
        coming=story.coming if same_direction else (),
    )


def _reopened(life: Life, lived: Sequence[Lived], now: datetime) -> Life:
    """The entry that holds now is the open one again."""
    if not lived:
        return replace(life, entry=None, sleeps=(), started_at=now)
    sleeps: list[SleepPeriod] = []
    for entry in (one.entry for one in lived if one.entry.kind == "sleep"):
        began = sleeps.pop().start if sleeps and sleeps[-1].end == entry.start else entry.start
        sleeps.append(SleepPeriod(began, entry.until, entry.source == "routine"))
    last = lived[-1]
    vitals = Vitals(now, last.energy, last.mood, frozen_since=life.vitals.frozen_since)
    return replace(life, entry=last.entry, sleeps=tuple(sleeps), vitals=vitals)


def chat_rewound(chat: Chat, zone: str, now: datetime) -> Chat:
    today = local_day(now, zone)
    return replace(
        chat,
        seats=tuple(_seat_rewound(seat, today, now) for seat in chat.seats),
        silence=chat.silence and _silence_rewound(chat.silence, now),
        check_ins=_count(chat.check_ins, today),
        room_answers=_count(chat.room_answers, today),
        promises=tuple(replace(promise, tries=Tries()) for promise in chat.promises),
        threads=tuple(_not_after(thread, now, "mentioned_at") for thread in chat.threads),
        standing=chat.standing and _not_after(chat.standing, now, "at"),
        notes=_notes_rewound(chat.notes, today, now),
        old_reading=chat.old_reading and replace(chat.old_reading, tries=Tries()),
        exchange=None,
        asked=None,
    )


def _notes_rewound(notes: NoteTaking, today: date, now: datetime) -> NoteTaking:
    notes = _not_after(notes, now, "person_wrote_at", "awaited_since")
    return replace(notes, calls=_count(notes.calls, today), tries=Tries())


def _silence_rewound(silence: Silence, now: datetime) -> Silence:
    """Check-ins that went in the jump still count: there is no fourth."""
    silence = _not_after(silence, now, "user_wrote_at", "since", "last_check_in_at", "reacted_at")
    return replace(silence, tries=Tries(), opened_at=None)


def _seat_rewound(seat: Seat, today: date, now: datetime) -> Seat:
    return replace(
        seat,
        owed=seat.owed and _owed_rewound(seat.owed, now),
        owed_after=tuple(_owed_rewound(owed, now) for owed in seat.owed_after),
        check_ins=_count(seat.check_ins, today),
        moments_used={moment: min(at, now) for moment, at in seat.moments_used.items()},
        room_answers=tuple(_not_after(answer, now, "at") for answer in seat.room_answers),
    )


def _owed_rewound(owed: Owed, now: datetime) -> Owed:
    stalled = owed.stalled and _not_after(owed.stalled, now, "retry_at")
    return replace(
        _not_after(owed, now, "since", "latest_at"), tries=_not_after(owed.tries, now, "next_at"), stalled=stalled
    )
