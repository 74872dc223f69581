"""Which messages a memory came from, where its maker did not say: an episode's facts, and the first release's."""

from collections.abc import Sequence
from dataclasses import replace

from dayloom.engine.core.work import Reading
from dayloom.engine.memory.facts import names_in, telling_terms
from dayloom.formats.terms import strong_terms
from dayloom.store import sources
from dayloom.store.memories import StoredMemory
from dayloom.store.messages import Message


def traced(reading: Reading, memory: StoredMemory) -> StoredMemory:
    """One that does not know its messages was made as the last of its batch arrived."""
    if memory.first is not None or memory.sources is not None:
        return memory
    batch = reading.settings.conversation.summarize_trigger_messages
    said = sources.said_by(reading.db, memory.chat_id, memory.at, batch)
    if memory.kind == "fact" or not said:
        return replace(memory, sources=likely_sources(reading, memory, said))
    return replace(memory, first=said[0].number, last=said[-1].number)


def likely_sources(reading: Reading, fact: StoredMemory, said: Sequence[Message]) -> tuple[int, ...]:
    """The messages with most of its words, a person's before their echo. With none of its words, it may be any."""
    wanted = telling_terms(fact.text, names_in(reading, fact))
    shared = {message.number: len(wanted & strong_terms(message.words)) for message in said}
    most = max(shared.values(), default=0)
    likely = [message for message in said if 2 * shared[message.number] >= most]
    return tuple(message.number for message in [one for one in likely if one.kind == "user"] or likely)


def messages_behind(reading: Reading, memory: StoredMemory) -> list[Message]:
    memory = traced(reading, memory)
    if memory.first is not None and memory.last is not None:
        return sources.said_between(reading.db, memory.chat_id, memory.first, memory.last)
    return sources.numbered(reading.db, memory.chat_id, memory.sources or ())
