"""Gathering what the prompt of a message may know."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from itertools import islice, takewhile

from dayloom.engine.character.briefing import feeling, lines, routine_between
from dayloom.engine.chat.gestures import gesture_tags, gestures_of
from dayloom.engine.chat.seeing import recent_files
from dayloom.engine.core.work import Reading
from dayloom.engine.memory.facts import profile
from dayloom.engine.memory.recall import recall
from dayloom.engine.story.news import with_news
from dayloom.life import sleep
from dayloom.life.character import Character
from dayloom.life.chat import Chat, Owed, Scene, Thread
from dayloom.life.direction import todays_direction
from dayloom.life.presence import activity, named, presence_in
from dayloom.life.subjects import standing_at
from dayloom.life.threads import open_threads, time_of
from dayloom.life.timeline import Timeline
from dayloom.life.user import THE_USER, status_at
from dayloom.life.verdicts import CheckInSubject
from dayloom.life.walltime import NEVER, at_minute, local, local_day, minutes
from dayloom.store import characters, days, messages
from dayloom.store.messages import Said
from dayloom.writing.briefs import (
    Addressee,
    MessageBrief,
    OpenThread,
    PendingPromise,
    ProfileFact,
    Upcoming,
)
from dayloom.writing.budget import Budget
from dayloom.writing.history import TURN_TOKENS
from dayloom.writing.known import in_profile
from dayloom.writing.message import message_budget
from dayloom.writing.phrasebook import mentions
from dayloom.writing.tags import offered_tags

HISTORY_BLOCK = 40
MOST_HISTORY = 400
BEDTIME_SOON = minutes(15)
_SHORTEST_EVENT = minutes(30)


def message_brief(
    reading: Reading,
    chat_id: int,
    character_id: int,
    reason: str,
    *,
    up_to: int,
    subject: CheckInSubject | None = None,
    shown_from: int = 0,
) -> MessageBrief:
    """For the message that follows number `up_to`. Those before `shown_from` are left to recall."""
    scene, timeline = reading.scene(chat_id), reading.projected(character_id)
    chat, member, now, zone = scene.chat, scene.member(character_id), reading.now, reading.user.zone
    owed = chat.seat(character_id).owed
    person = owed.person if owed else chat.guest or THE_USER
    budget = message_budget(reading.settings, reason)
    said = _history(reading, chat, character_id, budget, up_to)
    waiting_since = _waiting_since(said, character_id, person, owed) if reason == "reply" else None
    earlier = (line.at for line in reversed(said) if line.person == person and line.at < (waiting_since or NEVER))
    wrote_at = next(earlier, None)
    said = [line for line in said if line.number >= shown_from] if shown_from else said
    facts = (ProfileFact(fact.text, local_day(fact.at, zone), fact.id) for fact in profile(reading, chat, character_id))
    known = in_profile(facts, budget)
    standing = standing_at(chat, now)
    about = subject.text if subject and subject.kind != "activity" else ""
    status = presence_in(scene, member)
    doing = activity(member, now, schedules=chat.options.schedules, public=not chat.users_own)
    asks_about_day = reason == "reply" and any(mentions(line.text, "asks_about_day") for line in said[-1:])
    direction = todays_direction(member, now)
    gestures, crisis = gestures_of(reading, chat, character_id), chat.in_crisis(person, now)
    playful = gesture_tags(chat, character_id, gestures) if reason == "reply" and not crisis else ()
    brief = MessageBrief(
        card=characters.card(reading.db, character_id),
        now=local(now, member.zone),
        listener=_listener(reading, chat, character_id, person, said),
        setting=chat.kind,
        others=tuple(other.name for other in scene.cast if other is not member),
        history=lines(said, character_id, zone),
        last_message_at=wrote_at and local(wrote_at, zone),
        reason=reason,
        status=status.status,
        feeling=feeling(timeline, schedules=chat.options.schedules, may_be_groggy=not status.overridden),
        seed=chat.seed,
        waiting_since=waiting_since and local(waiting_since, zone),
        subject=subject,
        doing=doing,
        earlier=_earlier_today(reading, chat, timeline) if asks_about_day else (),
        next_up=tuple(islice(_next_up(scene, member), 3 if reason == "reply" else 0)),
        bedtime_soon=not status.overridden and _bedtime_soon(scene, member),
        direction=direction if direction and (chat.users_own or not direction.private) else None,
        profile=tuple(known),
        threads=tuple(_in_zone(thread, zone) for thread in open_threads(chat, zone, now)),
        promises=_promises(chat, character_id, zone, subject),
        standing=standing.text if standing else "",
        recalled=recall(reading, chat, character_id, said, about=about, known={fact.id for fact in known}),
        trips=tuple(_trips(member, now)) if chat.users_own else (),
        tags=offered_tags(chat, member, reason) + playful,
        gestures=gestures,
        files=recent_files(reading, said, character_id, reason),
        crisis=crisis,
        chat_id=chat_id,
        character_id=character_id,
    )
    return with_news(reading, brief, up_to=up_to)


def _history(reading: Reading, chat: Chat, character_id: int, budget: Budget, up_to: int) -> Sequence[Said]:
    """More than the prompt has room for, from a round number on, so that the start of the prompt moves seldom (9.1)."""
    room, count = budget.prompt * 3 // 4, HISTORY_BLOCK  # A quarter is kept for the note.
    while True:
        start = messages.start_of_latest(reading.db, chat.id, up_to, count, seen_by=character_id)
        first = max(0, start - 1) // HISTORY_BLOCK * HISTORY_BLOCK
        said = messages.said(reading.db, chat.id, first, up_to, seen_by=character_id)
        size = budget.tokens("".join([line.text for line in said])) + len(said) * TURN_TOKENS
        if not first or size >= room or count >= MOST_HISTORY:
            return said
        count = min(max(count, len(said) * room // max(size, 1)) + HISTORY_BLOCK, MOST_HISTORY)


def _waiting_since(said: Sequence[Said], character_id: int, person: str, owed: Owed | None) -> datetime | None:
    """Nothing is owed when a reply is written again, or by an embedding program."""
    if owed:
        return owed.since
    unanswered = takewhile(lambda line: line.character_id != character_id, reversed(said))
    return min((line.at for line in unanswered if line.person == person), default=None)


def _in_zone(thread: Thread, zone: str) -> OpenThread:
    at, asked = thread.at and local(thread.at, zone), "afterwards" in thread.had or "ongoing" in thread.had
    over_at = thread.at + _SHORTEST_EVENT if thread.at else time_of(thread, zone)
    return OpenThread(thread.id, thread.about, local(thread.mentioned_at, zone), at, thread.day, over_at, asked)


def _promises(chat: Chat, character_id: int, zone: str, subject: CheckInSubject | None) -> tuple[PendingPromise, ...]:
    """Their own, soonest first, less the one that is being kept."""
    own = sorted((each for each in chat.promises if each.character == character_id), key=lambda each: each.at)
    kept = next((each for each in own if subject and subject.kind == "promise" and each.about == subject.text), None)
    return tuple(PendingPromise(each.about, local(each.at, zone)) for each in own if each is not kept)


def _listener(reading: Reading, chat: Chat, character_id: int, person: str, said: Sequence[Said]) -> Addressee:
    chosen, now = reading.user.preferences, local(reading.now, reading.user.zone)
    affinity = characters.affinity(reading.db, character_id, person)
    if not chat.users_own:
        name = next((line.speaker for line in reversed(said) if line.person == person), chosen.name)
        return Addressee(name, now, chosen.language, affinity=affinity)
    status = status_at(reading.user, reading.settings, reading.now)
    if status == "invisible":
        return Addressee(chosen.name, now, chosen.language, chosen.persona, affinity=affinity)
    return Addressee(chosen.name, now, chosen.language, chosen.persona, status, chosen.note, affinity)


def _earlier_today(reading: Reading, chat: Chat, timeline: Timeline) -> tuple[str, ...]:
    member, now = timeline.character, reading.now
    midnight = at_minute(local_day(now, member.zone), 0, member.zone)
    lived = (*days.lived_between(reading.db, member.id, midnight, now), *timeline.lived)
    done = (one.entry for one in lived if one.entry.until > midnight and one.entry.kind != "sleep")
    told = (entry for entry in done if chat.users_own or not entry.private)
    return tuple(
        dict.fromkeys(filter(None, (named(member, entry, schedules=chat.options.schedules) for entry in told)))
    )


def _trips(member: Character, now: datetime) -> Iterator[Upcoming]:
    for trip in member.life.trips:
        if now < trip.end:
            yield Upcoming(local(trip.start, member.zone), local(trip.end, member.zone), trip.doing)


def _next_up(scene: Scene, member: Character) -> Iterator[Upcoming]:
    life, public = member.life, not scene.chat.users_own
    if life.entry and life.plan and not (public and life.plan[0].private):
        start = local(life.entry.until, member.zone)
        for step in life.plan:
            end = local(start.astimezone(UTC) + minutes(step.minutes), member.zone)
            yield Upcoming(start, end, "" if step.gives_away else step.doing, kind=step.kind)
            start = end
    elif scene.chat.options.schedules:
        later = islice(routine_between(member, scene.now, scene.now + timedelta(hours=18)), 1, None)
        yield from (upcoming for upcoming in later if upcoming.activity and not (public and upcoming.private))


def _bedtime_soon(scene: Scene, member: Character) -> bool:
    soon, planned = scene.now + BEDTIME_SOON, sleep.planned_sleep(member.life)
    agenda = member.agenda if scene.chat.options.schedules else None
    stretch = agenda and agenda.next_sleep_stretch(scene.now, soon)
    bed = stretch and sleep.bedtime(member.life, scene.policy, stretch, scene.now)
    return bool(bed and bed <= soon) or bool(planned and scene.now <= planned.start <= soon)
