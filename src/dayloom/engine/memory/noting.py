"""One `notes` call: what it is shown, and what its answer changes (10.2)."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from dayloom.engine.core.calls import Calls
from dayloom.engine.core.engine import Engine
from dayloom.engine.core.work import Reading, Work
from dayloom.engine.memory.facts import Learning, profile, sharing_chats
from dayloom.errors import ModelError
from dayloom.formats.parts import QuotePart, quote_in
from dayloom.life import promises, threads
from dayloom.life.chat import Chat, Standing, Thread
from dayloom.life.subjects import STANDS_FOR, standing_at
from dayloom.life.trips import Trip, with_trip
from dayloom.life.vitals import with_mood_moved
from dayloom.life.walltime import local
from dayloom.life.words import fold
from dayloom.store import facts, sources
from dayloom.store.journal import LoggedDecision
from dayloom.store.memories import StoredMemory
from dayloom.store.messages import Message
from dayloom.writing.notes.prompt import fitting, notes_prompt
from dayloom.writing.notes.reading import read_notes
from dayloom.writing.notes.values import (
    Between,
    DatedMessage,
    KnownFact,
    KnownPromise,
    KnownThread,
    NotedAway,
    NotedThread,
    Notes,
    NotesBrief,
)
from dayloom.writing.prompt import ModelLimits, UnusableAnswerError

_EARLIER = 4
log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class NotesJob:
    chat_id: int
    teller: int
    last: int
    """The number up to which this call reads the chat."""
    brief: NotesBrief
    live: bool
    """An old chat has no say in promises or mood (10.9)."""

    def said_at(self, numbers: Sequence[int]) -> datetime:
        times = (said.at for said in self.brief.messages if said.number in numbers)
        return max(times, default=self.brief.messages[-1].at)


def teller_of(chat: Chat, said: Sequence[Message]) -> int:
    """The member who said most."""
    return max(chat.members, key=Counter(message.character_id for message in said).__getitem__)


def as_said(heard: Sequence[Message], teller: int) -> tuple[DatedMessage, ...]:
    return tuple(
        DatedMessage(
            m.number,
            m.at,
            m.speaker,
            m.words,
            "person" if m.kind == "user" else "character" if m.character_id == teller else "other",
        )
        for m in heard
        if teller not in m.unseen_by
    )


def _quotes(reading: Reading, chat_id: int, heard: Sequence[Message]) -> dict[int, QuotePart]:
    """By the number of the message that quotes. Not what is barred, which no notes may read again (10.3)."""
    quotes = {message.number: quote for message in heard if (quote := quote_in(message.parts)) and quote.text}
    allowed = sources.memorable_among(reading.db, chat_id, [q.message_id for q in quotes.values() if q.message_id])
    return {
        number: replace(quote, at=quote.at and local(quote.at, reading.user.zone))
        for number, quote in quotes.items()
        if quote.message_id in (None, *allowed)
    }


def first_part(reading: Reading, chat: Chat, unread: Sequence[Message]) -> NotesJob | None:
    """As many of the messages as one call can read, without what is known. None if the teller saw none of them."""
    teller, user = teller_of(chat, unread), reading.user
    if not (said := as_said(unread, teller)):
        return None
    if quotes := _quotes(reading, chat.id, unread):
        said = tuple(replace(one, answers=quotes.get(one.number)) for one in said)
    person = next((message.speaker for message in unread if chat.guest and message.kind == "user"), None)
    name, language = reading.character(teller).name, user.preferences.language
    brief = NotesBrief(
        name, person or user.preferences.name, user.zone, reading.now, language, said, room=chat.kind == "room"
    )
    count = fitting(brief, reading.settings)
    last = unread[-1].number if count == len(said) else said[count - 1].number
    return NotesJob(chat.id, teller, last, replace(brief, messages=said[:count]), live=False)


def notes_job(reading: Reading, chat: Chat, unread: Sequence[Message], *, live: bool) -> NotesJob | None:
    if (job := first_part(reading, chat, unread)) is None:
        return None
    known = profile(reading, chat, job.teller)
    standing = standing_at(chat, reading.now)
    brief = replace(
        job.brief,
        earlier=as_said(sources.memorable_before(reading.db, chat.id, unread[0].number, _EARLIER), job.teller),
        facts=tuple(KnownFact(fact.id, fact.text, fact.about or "person") for fact in known),
        threads=tuple(map(_known, threads.open_threads(chat, reading.user.zone, reading.now))),
        promises=tuple(KnownPromise(promise.id, promise.about, promise.at) for promise in chat.promises if live),
        between=standing.text if standing else "",
    )
    return replace(job, brief=brief, live=live)


def _known(thread: Thread) -> KnownThread:
    return KnownThread(thread.id, thread.about, thread.at, thread.day)


async def ask_for_notes(engine: Engine, calls: Calls, job: NotesJob) -> Notes | ModelError | UnusableAnswerError:
    read = partial(read_notes, brief=job.brief, small=ModelLimits.of(engine.settings, "notes").small)
    outcome = await calls.ask_for(notes_prompt(job.brief, engine.settings), read)
    if isinstance(outcome, UnusableAnswerError):
        log.warning("The notes on chat %d changed nothing. %s", job.chat_id, outcome)
    elif isinstance(outcome, Notes) and outcome.left_out:
        log.info("Left out of the notes on chat %d: %s.", job.chat_id, "; ".join(outcome.left_out))
    return outcome


def log_refusal(work: Work, job: NotesJob) -> None:
    work.log_decision(LoggedDecision(job.teller, work.now, "notes_refused", "unusable", chat_id=job.chat_id))


def still_stands(reading: Reading, job: NotesJob) -> bool:
    """Whether all that the model was shown is as it was. Any of it may be in the answer, in other words (10.3)."""
    chat, brief = reading.chat(job.chat_id), job.brief
    if job.teller not in chat.members:
        return False
    shown = {(said.number, said.text) for said in (*brief.earlier, *brief.messages)}
    said = sources.numbered(reading.db, chat.id, [number for number, _ in shown])
    known = facts.all_in(reading.db, sharing_chats(reading, chat, job.teller))
    quotes = _quotes(reading, chat.id, said)
    return (
        shown == {(message.number, message.words) for message in said if not message.barred}
        and all(one.answers in (None, quotes.get(one.number)) for one in brief.messages)
        and {(one.id, one.text) for one in brief.facts} <= {(one.id, one.text) for one in known if not one.replaced_at}
        and set(brief.threads) <= set(map(_known, chat.threads))
        and brief.between in ("", chat.standing and chat.standing.text)
    )


def apply_notes(work: Work, job: NotesJob, notes: Notes) -> None:
    if notes.facts:
        _learn(work, job, notes)
    chat, last_said = work.chat(job.chat_id), job.brief.messages[-1].at
    # Closed and opened in one answer, it is the same thread: it keeps its sources, and is not asked about anew.
    opened = {fold(thread.about) for thread in notes.threads}
    closed = (one for one in chat.threads if one.id in notes.closed_threads and fold(one.about) not in opened)
    chat = threads.without_threads(chat, [thread.id for thread in closed if thread.mentioned_at <= last_said])
    for promise in notes.cancelled_promises:
        chat = promises.without_promise(chat, promise)
    for moved in notes.moved_promises:
        chat = promises.with_promise_moved(chat, moved.id, moved.at, work.now)
    work.save_chat(chat)
    for thread in notes.threads:
        _follow(work, job, thread)
    if notes.between:
        _stand(work, job, notes.between)
    if notes.away and job.live and chat.users_own:
        _go_away(work, job, notes.away)
    work.refresh_character(job.teller)


def _learn(work: Work, job: NotesJob, notes: Notes) -> None:
    learning = Learning(work, work.chat(job.chat_id), job.teller)
    for new in notes.facts:
        fact = StoredMemory("fact", job.teller, job.chat_id, job.said_at(new.sources), new.text)
        learning.noted(replace(fact, sources=new.sources, about=new.about, weight=new.weight), new.replaces)


def _follow(work: Work, job: NotesJob, noted: NotedThread) -> None:
    """Older words never undo newer ones, and no thread is given a time that it is too late to ask about."""
    scene, said_at = work.scene(job.chat_id), job.said_at(noted.sources)
    known = next(
        (one for one in scene.chat.threads if one.id == noted.id or fold(one.about) == fold(noted.about)), None
    )
    if (noted.id and not known) or (known and said_at < known.mentioned_at):
        return
    thread, zone = Thread(0, noted.about, said_at, noted.at, noted.day), work.user.zone
    too_late = (threads.asked_at if job.live else threads.time_of)(thread, zone) or threads.closes_at(thread, zone)
    if too_late > work.now or (known and (known.at, known.day) == (noted.at, noted.day)):
        work.save_chat(
            threads.with_thread(
                scene, noted.about, at=noted.at, day=noted.day, id=noted.id, sources=noted.sources, mentioned_at=said_at
            )
        )


def _stand(work: Work, job: NotesJob, between: Between) -> None:
    chat, said_at = work.chat(job.chat_id), job.said_at(between.sources)
    if said_at + STANDS_FOR <= work.now or (chat.standing and said_at < chat.standing.at):
        return
    work.save_chat(replace(chat, standing=Standing(between.text, said_at, between.sources) if between.text else None))
    if between.mood and job.live and chat.users_own:
        with work.timeline(job.teller) as timeline:
            timeline.catch_up()
            life = replace(timeline.life, vitals=with_mood_moved(timeline.vitals, between.mood))
            timeline.character = replace(timeline.character, life=life)


def _go_away(work: Work, job: NotesJob, away: NotedAway) -> None:
    trip = Trip(away.doing, away.start, away.end, job.chat_id, away.sources)
    with work.timeline(job.teller) as timeline:
        timeline.set_trips(with_trip(timeline.life.trips, trip, work.now))
