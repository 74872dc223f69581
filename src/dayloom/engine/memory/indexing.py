"""A chat's index is brought up to date in turns of its own, a slice at a time. No reply waits for one.

How far it has come is stored with each slice, so a restart loses at most that slice. Until a message is indexed,
recall reads it directly, so long as it is among the last few.
"""

from datetime import timedelta
from functools import partial

from dayloom.engine.core.engine import Engine
from dayloom.engine.core.work import Work
from dayloom.engine.memory.embedding import chosen_embedder, embed_some
from dayloom.store import vectors, word_index
from dayloom.store.messages import Message
from dayloom.store.timers import Subject
from dayloom.store.word_index import ChatIndex, Unindexed

EVERY_MESSAGES = 16
AFTER_A_TALK = timedelta(minutes=10)
_MESSAGES_AT_ONCE, _MEMORIES_AT_ONCE = 250, 50


def index_soon(work: Work, chat_id: int, wait: timedelta = timedelta()) -> None:
    due, index = work.now + wait, word_index.get_or_add(work.db, work.user.id, chat_id)
    if index.next_due is None or due < index.next_due:
        word_index.change(work.db, chat_id, next_due=due)
        work.set_timer("index", chat_id, due)


def after_posting(work: Work, message: Message) -> None:
    """Messages are indexed in bunches: a turn for each would cost as much as storing it did."""
    if message.number % EVERY_MESSAGES == 0:
        index_soon(work, message.chat_id)
    elif message.kind == "user":
        index_soon(work, message.chat_id, AFTER_A_TALK)


def after_rewording(work: Work, message: Message) -> None:
    """Its old words must not find it, even for a moment."""
    index = word_index.get(work.db, message.chat_id)
    if index and message.number <= index.words_up_to:
        reworded = Unindexed(message.id, message.number, message.at, message.words)
        word_index.forget_words(work.db, message.id)
        word_index.add_messages(work.db, {message.id: _tokens(index, reworded)})
    if index and index.embedder:
        vectors.forget(work.db, message.id)
        word_index.change(work.db, index.id, vectors_up_to=min(index.vectors_up_to, message.number - 1))
        index_soon(work, index.id)


async def index_turn(engine: Engine, subject: Subject, urgent: bool) -> None:
    ready = await engine.off_loop(partial(_prepare, engine, subject.id))
    if await engine.do(
        subject.user, partial(_store, chat_id=subject.id, ready=ready, embedder=chosen_embedder(engine))
    ):
        await embed_some(engine, subject)


def _tokens(index: ChatIndex, message: Unindexed) -> str:
    return word_index.message_tokens(index.salt, message.text, message.at)


def _prepare(engine: Engine, chat_id: int) -> dict[tuple[str, Unindexed], str]:
    """The slow part, outside the write lock."""
    with engine.database.reading() as db:
        if (index := word_index.get(db, chat_id)) is None:
            return {}
        waiting = word_index.messages_after(db, chat_id, index.words_up_to, _MESSAGES_AT_ONCE)
    return {(index.salt, message): _tokens(index, message) for message in waiting}


def _store(work: Work, chat_id: int, ready: dict[tuple[str, Unindexed], str], embedder: str) -> bool:
    """Gives whether vectors are next. The messages are read again, since any may have been edited meanwhile."""
    if (index := word_index.get(work.db, chat_id)) is None or index.next_due is None or index.next_due > work.now:
        return False
    waiting = word_index.messages_after(work.db, chat_id, index.words_up_to, _MESSAGES_AT_ONCE)
    tokens = {message.id: ready.get((index.salt, message)) or _tokens(index, message) for message in waiting}
    word_index.add_messages(work.db, tokens)
    reached = waiting[-1].number if waiting else index.words_up_to
    more = word_index.index_missing_memories(work.db, index, _MEMORIES_AT_ONCE) == _MEMORIES_AT_ONCE
    more = more or bool(word_index.messages_after(work.db, chat_id, reached, 1))
    due = work.now if more or embedder or index.embedder else None
    word_index.change(work.db, chat_id, words_up_to=reached, next_due=due)
    work.set_timer("index", chat_id, due)
    return due is not None and not more
