"""A batch's turn: make its messages into an episode and facts (8.6). No reply ever waits for it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from dayloom.engine.core.calls import Calls, cause_of
from dayloom.engine.core.engine import Engine
from dayloom.engine.core.work import Reading, Work
from dayloom.engine.memory.facts import Learning
from dayloom.engine.memory.noting import as_said, teller_of
from dayloom.engine.memory.tracing import likely_sources
from dayloom.errors import ModelError
from dayloom.life.chat import Tries
from dayloom.life.check_ins import another_try
from dayloom.life.user import background_pause, budget_returns
from dayloom.store import characters, memories, sources
from dayloom.store.memories import Batch, StoredMemory
from dayloom.store.messages import Message
from dayloom.store.timers import Subject
from dayloom.writing.briefs import EpisodeBrief
from dayloom.writing.episode import Episode, episode_prompt, read_episode
from dayloom.writing.prompt import UnusableAnswerError


@dataclass(frozen=True, slots=True)
class EpisodeJob:
    chat_id: int
    first: int
    last: int
    at: datetime
    teller: int
    said: Sequence[Message]
    brief: EpisodeBrief


async def episode_turn(engine: Engine, subject: Subject, urgent: bool) -> None:
    if job := await engine.do(subject.user, partial(_decide, batch_id=subject.id), urgent=urgent):
        calls = Calls(engine, job.teller, asked_for=False)
        outcome = await ask_for_episode(engine, calls, job)
        await calls.commit(subject.user, partial(_commit, batch_id=subject.id, job=job, outcome=outcome))


def _decide(work: Work, batch_id: int) -> EpisodeJob | None:
    batch = memories.batch(work.db, work.user.id, batch_id)
    if batch.next_due is None or batch.next_due > work.now:
        return None
    if (job := episode_job(work, batch.chat_id, batch.first, batch.last, batch.at)) is None:
        memories.delete_batch(work.db, batch.id)
        return None
    if pause := background_pause(work.user, work.settings, work.now):
        resumes = None if pause == "key_refused" else budget_returns(work.user, work.now)
        _put_off(work, replace(batch, error=pause, next_due=resumes))
        return None
    return job


def _commit(work: Work, batch_id: int, job: EpisodeJob, outcome: Episode | ModelError | UnusableAnswerError) -> None:
    batch = memories.batch(work.db, work.user.id, batch_id)
    if not isinstance(outcome, Episode):
        work.refresh_character(job.teller)
        tries = another_try(Tries(batch.failures), work.now)
        again = tries.next_at if tries else None
        _put_off(work, replace(batch, failures=batch.failures + 1, error=cause_of(outcome), next_due=again))
    elif keep_episode(work, job, outcome):
        memories.delete_batch(work.db, batch.id)
    else:
        _put_off(work, replace(batch, next_due=work.now))


def _put_off(work: Work, batch: Batch) -> None:
    memories.save_batch(work.db, batch)
    work.set_timer("episode", batch.id, batch.next_due)
    work.touch()


def episode_job(reading: Reading, chat_id: int, first: int, last: int, at: datetime) -> EpisodeJob | None:
    """If no member said anything, there is nothing of theirs to remember."""
    said = sources.memorable(reading.db, chat_id, first, last)
    teller = reading.character(teller_of(reading.chat(chat_id), said))
    if not any(message.character_id == teller.id for message in said):
        return None
    said = [message for message in said if teller.id not in message.unseen_by]
    card, language = characters.card(reading.db, teller.id), reading.user.preferences.language
    brief = EpisodeBrief(card, reading.user.zone, language, as_said(said, teller.id))
    return EpisodeJob(chat_id, first, last, at, teller.id, said, brief)


async def ask_for_episode(engine: Engine, calls: Calls, job: EpisodeJob) -> Episode | ModelError | UnusableAnswerError:
    return await calls.ask_for(episode_prompt(job.brief, engine.settings), partial(read_episode, brief=job.brief))


def keep_episode(work: Work, job: EpisodeJob, episode: Episode) -> bool:
    """Not if one of its messages was deleted, edited or barred while the model wrote (10.3)."""
    still = {(one.number, one.words) for one in sources.memorable(work.db, job.chat_id, job.first, job.last)}
    if any((message.number, message.words) not in still for message in job.said):
        return False
    work.refresh_character(job.teller)
    told = StoredMemory("episode", job.teller, job.chat_id, job.at, episode.summary, episode.cues)
    work.announce(memories.add(work.db, work.user.id, replace(told, first=job.first, last=job.last)))
    learning = Learning(work, work.chat(job.chat_id), job.teller)
    for fact in (replace(told, kind="fact", text=text) for text in episode.facts):
        learning.from_episode(replace(fact, sources=likely_sources(work, fact, job.said)))
    return True
