"""Reading an old chat on request: notes and episodes over its history, oldest first, one call to a turn (10.9).

All of its progress is in the chat, so it carries on after a restart. It was asked for, so it spends neither the
day's budget nor the day's six notes; but nobody waits for it, so replies go first.
"""

from dataclasses import replace
from functools import partial
from math import ceil

from dayloom.engine.core.calls import Calls, cause_of
from dayloom.engine.core.engine import Engine
from dayloom.engine.core.wording import chat_title, reason_text
from dayloom.engine.core.work import Reading, Work
from dayloom.engine.memory import views
from dayloom.engine.memory.episodes import EpisodeJob, ask_for_episode, episode_job, keep_episode
from dayloom.engine.memory.noting import NotesJob, apply_notes, ask_for_notes, first_part, notes_job, still_stands
from dayloom.engine.memory.tracing import traced
from dayloom.errors import ConflictError, ModelError
from dayloom.i18n import Text
from dayloom.life.chat import Chat, OldReading, Tries
from dayloom.life.check_ins import another_try
from dayloom.life.notes import MOST_UNREAD
from dayloom.store import chats, facts, memories, sources
from dayloom.writing.episode import Episode
from dayloom.writing.notes.values import Notes
from dayloom.writing.prompt import UnusableAnswerError

_Outcome = Notes | Episode | ModelError | UnusableAnswerError


def old_chats(reading: Reading, character_id: int) -> list[views.OldChat]:
    """Those of theirs that have such history, read or not."""
    theirs = sorted(chat.id for chat in chats.with_member(reading.db, reading.character(character_id).id))
    return [view for view in map(partial(old_chat_view, reading), theirs) if view.messages or view.calls_made]


def old_chat_view(reading: Reading, chat_id: int) -> views.OldChat:
    chat = reading.chat(chat_id)
    old = _progress(reading, chat)
    return views.OldChat(
        chat_id=chat.id,
        chat=chat_title(reading, chat.id),
        state=_state(chat.old_reading),
        messages=sources.count_memorable(reading.db, chat.id, old.noted + 1, old.last_to_note),
        calls=old.calls,
        calls_made=old.calls_made,
        skipped=old.skipped,
        cause=old.error,
        cause_text=old.error and reason_text(old.error, reading.user.preferences.language),
    )


def _state(old: OldReading | None) -> views.ReadingState:
    if old is None:
        return "unread"
    return "read" if old.done else "reading" if old.running else "failed" if old.error else "stopped"


def _progress(reading: Reading, chat: Chat) -> OldReading:
    """For one that is not begun: all that is before the first notes, and before the first episode."""
    if chat.old_reading:
        return chat.old_reading
    told_from = [chat.remembered_up_to + 1, *(batch.first for batch in memories.waiting_batches(reading.db, chat.id))]
    if (earliest := facts.earliest_episode(reading.db, chat.id)) and (first := traced(reading, earliest).first):
        told_from.append(first)
    last = chat.notes.began_with - 1 if chat.notes.began_with else chat.messages
    return OldReading(last_to_note=last, last_to_tell=min(last, min(told_from) - 1))


def calls_needed(reading: Reading, chat_id: int) -> int:
    """For what is left, if none fails. It goes through the messages, since long ones take more calls."""
    chat = reading.chat(chat_id)
    old = _progress(reading, chat)
    untold = sources.count_memorable(reading.db, chat.id, old.told + 1, old.last_to_tell)
    calls, noted = ceil(untold / reading.settings.conversation.summarize_trigger_messages), old.noted
    while unread := sources.memorable(reading.db, chat.id, noted + 1, old.last_to_note, MOST_UNREAD):
        part = first_part(reading, chat, unread)
        calls, noted = calls + bool(part), part.last if part else unread[-1].number
    return calls


def start(work: Work, chat_id: int) -> None:
    """Or carry on, after a stop or a failure."""
    old = _progress(work, work.chat(chat_id))
    if old.done or not old.last_to_note:
        raise ConflictError(Text("This chat has no history that is still to be read."))
    if not old.running:
        _save(work, chat_id, replace(old, running=True, calls=None, tries=Tries(), error=None))


def stop(work: Work, chat_id: int) -> None:
    """What has been read is kept, and so is the answer to a call that is under way."""
    if (old := work.chat(chat_id).old_reading) and old.running:
        _save(work, chat_id, replace(old, running=False, error=None))


def _save(work: Work, chat_id: int, old: OldReading) -> None:
    work.save_chat(chat := replace(work.chat(chat_id), old_reading=old))
    for member in chat.members:
        work.refresh_character(member)


async def read_on(engine: Engine, user_id: int, chat_id: int) -> None:
    def count() -> int | None:
        with engine.reading(user_id) as reading:
            uncounted = _progress(reading, reading.chat(chat_id)).calls is None
            return calls_needed(reading, chat_id) if uncounted else None

    # Outside the user's lock, and off the thread of background writes: a long history takes seconds.
    left = await engine.off_loop(count, urgent=True)
    if job := await engine.do(user_id, partial(_decide, chat_id=chat_id, calls_left=left)):
        calls = Calls(engine, job.teller, asked_for=True, waited_for=False)
        outcome: _Outcome = await (
            ask_for_notes(engine, calls, job) if isinstance(job, NotesJob) else ask_for_episode(engine, calls, job)
        )
        await calls.commit(user_id, partial(_commit, job=job, outcome=outcome))


def _decide(work: Work, chat_id: int, calls_left: int | None) -> NotesJob | EpisodeJob | None:
    """Notes go ahead, and each episode follows as soon as they have passed its messages."""
    chat = work.chat(chat_id)
    if (old := chat.old_reading) is None or not old.running:
        return None
    if calls_left is not None:
        old = replace(old, calls=old.calls_made + calls_left)
    batch = work.settings.conversation.summarize_trigger_messages
    untold = sources.memorable(work.db, chat_id, old.told + 1, old.last_to_tell, batch)
    unread = sources.memorable(work.db, chat_id, old.noted + 1, old.last_to_note, MOST_UNREAD)
    job: NotesJob | EpisodeJob | None = None
    if untold and (not unread or untold[-1].number <= old.noted):
        job = episode_job(work, chat_id, untold[0].number, untold[-1].number, untold[-1].at)
        old = old if job else replace(old, told=untold[-1].number)
    elif unread:
        job = notes_job(work, chat, unread, live=False)
        old = old if job else replace(old, noted=unread[-1].number)
    else:
        old = replace(old, done=True, running=False, calls=old.calls_made)
    if old != chat.old_reading:
        _save(work, chat_id, old)
    return job


def _commit(work: Work, job: NotesJob | EpisodeJob, outcome: _Outcome) -> None:
    old = _progress(work, work.chat(job.chat_id))
    if _is_behind(old, job):
        return
    if isinstance(outcome, Notes) and isinstance(job, NotesJob) and still_stands(work, job):
        apply_notes(work, job, outcome)
        old = _past(old, job)
    elif isinstance(outcome, Episode) and isinstance(job, EpisodeJob) and keep_episode(work, job, outcome):
        old = _past(old, job)
    elif isinstance(outcome, UnusableAnswerError):
        old = _after_unusable(old, job)
    elif isinstance(outcome, ModelError) and old.running:
        tries = another_try(old.tries, work.now)
        old = replace(old, tries=tries or Tries(), running=tries is not None, error=cause_of(outcome))
    _save(work, job.chat_id, old)


def _is_behind(old: OldReading, job: NotesJob | EpisodeJob) -> bool:
    """Another worker has read this part meanwhile, since this one was taken for dead."""
    return job.brief.messages[0].number <= old.noted if isinstance(job, NotesJob) else job.first <= old.told


def _past(old: OldReading, job: NotesJob | EpisodeJob) -> OldReading:
    old = replace(old, noted=job.last) if isinstance(job, NotesJob) else replace(old, told=job.last)
    return replace(old, calls_made=old.calls_made + 1, tries=Tries(), error=None)


def _after_unusable(old: OldReading, job: NotesJob | EpisodeJob) -> OldReading:
    """Once more, at once. Then the fault may lie in these messages, and the rest is still worth reading."""
    if not old.tries.failed:
        return replace(old, tries=Tries(1))
    skipped = job.brief.messages if isinstance(job, NotesJob) else ()
    return replace(_past(old, job), skipped=old.skipped + len(skipped))
