"""Gathering what the prompt for a character's activities may know. A message's prompt shares some of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from dayloom.engine.core.work import Reading
from dayloom.formats.parts import QuotePart, quote_in
from dayloom.life import sleep
from dayloom.life.character import Character
from dayloom.life.direction import todays_direction
from dayloom.life.entries import Step
from dayloom.life.routine import Kind
from dayloom.life.timeline import Need, Timeline
from dayloom.life.trips import trip_at
from dayloom.life.walltime import LONG_AGO, NEVER, local
from dayloom.store import characters, chats, days, messages
from dayloom.store.messages import Said
from dayloom.writing.briefs import ActivityBrief, Condition, HistoryLine, News, Upcoming

_RECENT = timedelta(hours=12)
_RECENT_ENTRIES = 6
_RECENT_LINES = 12
_STILL_FELT = timedelta(hours=2)


def activity_brief(reading: Reading, timeline: Timeline, need: Need) -> ActivityBrief:
    character, life, settings = timeline.character, timeline.life, reading.settings
    their_chats = chats.with_member(reading.db, character.id)
    # What they do is told in rooms and to guests. If there are any, what the owner said must not shape it (8.7).
    private = all(chat.users_own for chat in their_chats)
    lived = [*days.lived_between(reading.db, character.id, need.start - _RECENT, need.start), *timeline.lived]
    recent = [
        entry for entry in (*(one.entry for one in lived), life.entry) if entry and (private or not entry.private)
    ]
    talk: tuple[HistoryLine, ...] = ()
    if private and their_chats and need.task == "activity" and life.contact_at > life.planned_at:
        latest = max(their_chats, key=lambda chat: chat.silence.user_wrote_at if chat.silence else LONG_AGO)
        first = messages.start_of_latest(reading.db, latest.id, latest.messages, _RECENT_LINES, seen_by=character.id)
        since = need.start - _RECENT
        said = messages.said(reading.db, latest.id, first, latest.messages, seen_by=character.id, since=since)
        talk = lines(said, character.id, reading.user.zone)
    direction, trip = todays_direction(character, reading.now), trip_at(life.trips, need.start)
    routine = tuple(routine_between(character, need.start, need.gap_end or need.start + timedelta(days=1)))
    story = (*character.story.events, *character.story.coming)
    events = [event for event in story if need.start - _STILL_FELT < event.at < (need.gap_end or NEVER)]
    return ActivityBrief(
        card=characters.card(reading.db, character.id),
        start=local(need.start, character.zone),
        language=reading.user.preferences.language,
        feeling=feeling(timeline),
        direction=direction,
        recent=tuple(recent[-_RECENT_ENTRIES:]),
        routine=routine,
        kinds=_kinds(timeline, need),
        may_plan_sleep=settings.schedule.energy_enabled and not (character.routine and character.routine.has_sleep),
        most=settings.schedule.lookahead,
        awake_hours=sleep.awake_for(life, need.start) / timedelta(hours=1),
        talk=talk,
        gap_end=need.gap_end and local(need.gap_end, character.zone),
        events=tuple(News(e.id, e.line, e.text, local(e.at, character.zone), told=False) for e in events),
        trip=trip.doing if trip else "",
        private=bool(talk or trip) or any(one and one.private for one in (direction, *recent, *routine, *events)),
    )


def lines(said: Sequence[Said], character_id: int, zone: str) -> tuple[HistoryLine, ...]:
    """`zone` is the user's."""
    return tuple(
        HistoryLine(
            s.number,
            s.speaker,
            s.text,
            s.character_id == character_id,
            s.reaction or "",
            local(s.at, zone),
            _quote(s.parts, zone) if s.parts else None,
        )
        for s in said
    )


def _quote(parts: str, zone: str) -> QuotePart | None:
    quote = quote_in(messages.read_parts(parts))
    return quote and replace(quote, at=quote.at and local(quote.at, zone))


def feeling(timeline: Timeline, *, schedules: bool = True, may_be_groggy: bool = True) -> Condition:
    vitals, policy = timeline.vitals, timeline.policy
    groggy = may_be_groggy and sleep.just_woke(timeline.life, policy, timeline.now, schedules=schedules)
    return Condition(vitals.energy if policy.schedule.energy_enabled else None, vitals.mood, groggy)


def routine_between(character: Character, start: datetime, end: datetime) -> Iterator[Upcoming]:
    for span in character.agenda.between(start, end) if character.agenda else ():
        begins, ends = local(max(span.start, start), character.zone), local(min(span.end, end), character.zone)
        yield Upcoming(begins, ends, span.activity, span.status, span.kind, span.private)


def _kinds(timeline: Timeline, need: Need) -> tuple[Kind, ...]:
    if timeline.must_sleep(need.start):
        return ("sleep",)
    return ("awake", "rest") if timeline.refusal(Step("sleep", "", 0), need.start) else ("awake", "rest", "sleep")
