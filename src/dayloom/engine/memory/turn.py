"""A chat's notes turn: read what is new (10.2) or, with nothing new to read, the next part of an old chat (10.9).

It is a subject apart from the chat, so no reply waits for it. The place that it has read up to moves only with the
commit that applies the answer: after a failure or a crash the same messages are simply still unread.
"""

from dataclasses import replace
from functools import partial

from dayloom.engine.core.calls import Calls
from dayloom.engine.core.engine import Engine
from dayloom.engine.core.work import Reading, Work
from dayloom.engine.memory.noting import NotesJob, apply_notes, ask_for_notes, log_refusal, notes_job, still_stands
from dayloom.engine.memory.old_chats import read_on
from dayloom.errors import ModelError
from dayloom.life import notes
from dayloom.life.chat import Chat, NoteTaking
from dayloom.store import sources
from dayloom.store.messages import Message
from dayloom.store.timers import Subject
from dayloom.writing.notes.values import Notes
from dayloom.writing.prompt import UnusableAnswerError

_MOST_AT_ONCE = 4 * notes.MOST_UNREAD
_TRIES_BEFORE_SKIPPING = 2
"""An answer may be unusable because of the messages themselves, which must not hold up all later ones."""


async def notes_turn(engine: Engine, subject: Subject, urgent: bool) -> None:
    job, old_chat_is_due = await engine.do(subject.user, partial(_decide, chat_id=subject.id))
    if job:
        calls = Calls(engine, job.teller, asked_for=False)
        outcome = await ask_for_notes(engine, calls, job)
        await calls.commit(subject.user, partial(_commit, job=job, outcome=outcome))
    elif old_chat_is_due:
        await read_on(engine, subject.user, subject.id)


def _decide(work: Work, chat_id: int) -> tuple[NotesJob | None, bool]:
    chat, due = work.chat(chat_id), notes.notes_due(work.scene(chat_id))
    if due and due <= work.now:
        unread = _unread(work, chat)
        if _worth_a_call(chat, unread) and (job := notes_job(work, chat, unread, live=True)):
            return job, False
        read = _read_up_to(work, chat, unread[-1].number if unread else chat.messages)
        work.save_chat(replace(chat, notes=replace(read, awaited_since=None)))
        return None, False
    if (old := chat.old_reading) and old.running and old.tries.next_at <= work.now:
        return None, True
    work.refresh_chat(chat_id)
    return None, False


def _worth_a_call(chat: Chat, unread: list[Message]) -> bool:
    """As with episodes, a room's talk in which no member took part costs nothing."""
    if chat.kind == "room" and not any(message.character_id for message in unread):
        return False
    return bool(chat.notes.reworded) or any(message.kind == "user" for message in unread)


def _reworded(reading: Reading, chat: Chat) -> list[Message]:
    return [message for message in sources.numbered(reading.db, chat.id, chat.notes.reworded) if not message.barred]


def _unread(reading: Reading, chat: Chat) -> list[Message]:
    first = chat.notes.first or chat.messages + 1
    return [*_reworded(reading, chat), *sources.memorable(reading.db, chat.id, first, chat.messages, _MOST_AT_ONCE)]


def _commit(work: Work, job: NotesJob, outcome: Notes | ModelError | UnusableAnswerError) -> None:
    chat = replace(work.chat(job.chat_id), notes=notes.after_call(work.scene(job.chat_id)))
    work.save_chat(chat)
    if not (_still_unread(chat, job) and still_stands(work, job) and _covers_edits(work, chat, job)):
        return
    if isinstance(outcome, Notes):
        work.save_chat(replace(chat, notes=_read_up_to(work, chat, job.last)))
        apply_notes(work, job, outcome)
        return
    unusable = isinstance(outcome, UnusableAnswerError)
    if unusable:
        log_refusal(work, job)
    if unusable and chat.notes.tries.failed >= _TRIES_BEFORE_SKIPPING:
        work.save_chat(replace(chat, notes=_read_up_to(work, chat, job.last)))
    else:
        work.save_chat(replace(chat, notes=notes.after_failure(chat.notes, work.now)))


def _still_unread(chat: Chat, job: NotesJob) -> bool:
    """A worker that was taken for dead may come back after another has read them, with the same in other words."""
    first = chat.notes.first or chat.messages + 1
    return all(said.number >= first or said.number in chat.notes.reworded for said in job.brief.messages)


def _covers_edits(reading: Reading, chat: Chat, job: NotesJob) -> bool:
    """An earlier message that was edited during the call would be taken for read."""
    read = {said.number for said in job.brief.messages}
    return all(message.number in read or message.number > job.last for message in _reworded(reading, chat))


def _read_up_to(reading: Reading, chat: Chat, last: int) -> NoteTaking:
    first = max(chat.notes.first or chat.messages + 1, last + 1)
    left = sources.memorable(reading.db, chat.id, first, chat.messages, notes.MOST_UNREAD)
    return notes.after_reading(chat.notes, last, unread=len(left), of_people=any(one.kind == "user" for one in left))
