"""Taking things out of memory so that they stay out (10.3).

It goes both ways. When a message goes, so does what came from it alone. When the user corrects or deletes what was
remembered, its messages are barred: they stay in the chat, but no notes, episode or recall reads them again.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import takewhile

from dayloom.engine.core.work import Work
from dayloom.engine.memory.facts import lineage_of, mentions, names_in, telling_terms
from dayloom.engine.memory.tracing import messages_behind, traced
from dayloom.life import notes
from dayloom.life.chat import Chat, Thread
from dayloom.store import facts, memories, messages, sources
from dayloom.store.memories import StoredMemory
from dayloom.store.messages import Message
from dayloom.writing.sentences import sentences

_MOST_ECHOES = 20


def withdraw(work: Work, message: Message, *, reworded: bool) -> None:
    """Call it before the message is deleted or reworded. New words are read with the next notes."""
    if message.kind == "notice" or message.hidden:
        return
    chat_id, number = message.chat_id, message.number
    _trace_around(work, message)
    for fact in reversed(facts.all_in(work.db, [chat_id])):
        if number in (fact.sources or ()):
            _withdraw_fact(work, memories.get(work.db, work.user.id, fact.id), number)
    for episode in facts.episodes_over(work.db, chat_id, number, number):
        if not episode.by_user:
            _tell_again(work, episode)
    for check_in in _check_ins_about(work, chat_id, [number]):  # Regenerate would show the model its subject.
        messages.change(work.db, check_in.id, subject=None)
    if message.character_id and message.character_id in work.chat(chat_id).members:
        _withdraw_trips(work, message.character_id, chat_id, number)
    chat = _without_source(work, work.chat(chat_id), number)
    if reworded and not message.barred and _was_noted(chat, number):
        chat = replace(chat, notes=notes.with_reworded(chat.notes, number, work.now))
    work.save_chat(chat)
    work.touch()


def _withdraw_trips(work: Work, character_id: int, chat_id: int, number: int) -> None:
    for trip in work.character(character_id).life.trips:
        if trip.chat_id == chat_id and number in trip.sources and trip.end > work.now:
            with work.timeline(character_id) as timeline:
                if left := _less(trip.sources, number):
                    trips = timeline.life.trips
                    timeline.set_trips(tuple(replace(one, sources=left) if one == trip else one for one in trips))
                else:
                    timeline.call_off(trip)


def _trace_around(work: Work, message: Message) -> None:
    for memory in facts.untraced(work.db, message.chat_id, message.at):
        memories.save(work.db, traced(work, memory))


def _withdraw_fact(work: Work, fact: StoredMemory, number: int) -> None:
    """If it had replaced another, that one holds again."""
    left = _less(fact.sources or (), number)
    if left or fact.by_user:
        memories.save(work.db, replace(fact, sources=left))
        return
    memories.delete(work.db, fact.id)
    if not fact.replaced_at and (earlier := lineage_of(work, fact)):
        memories.save(work.db, replace(earlier[-1], replaced_at=None))


def _tell_again(work: Work, episode: StoredMemory) -> None:
    """There is no knowing which of its words came from one message, so it is made anew from the others."""
    assert episode.first is not None and episode.last is not None
    memories.delete(work.db, episode.id)
    batch = memories.add_batch(work.db, work.user.id, episode.chat_id, episode.first, episode.last, episode.at)
    work.set_timer("episode", batch, episode.at)


def _without_source(work: Work, chat: Chat, number: int) -> Chat:
    kept = (thread for thread in chat.threads if _outlives(work, chat.id, thread, number))
    standing = chat.standing if chat.standing and chat.standing.sources != (number,) else None
    return replace(
        chat,
        threads=tuple(replace(thread, sources=_less(thread.sources, number)) for thread in kept),
        standing=standing and replace(standing, sources=_less(standing.sources, number)),
    )


def _outlives(work: Work, chat_id: int, thread: Thread, number: int) -> bool:
    """Its words are from its first message. "They moved it to Friday" does not say them again."""
    if thread.sources[:1] != (number,):
        return True
    others = sources.numbered(work.db, chat_id, thread.sources[1:])
    return any(mentions(message.words, thread.about, work.user.preferences.name) for message in others)


def _less(numbers: Sequence[int], number: int) -> tuple[int, ...]:
    return tuple(other for other in numbers if other != number)


def _was_noted(chat: Chat, number: int) -> bool:
    return 0 < chat.notes.began_with <= number or bool(chat.old_reading and number <= chat.old_reading.noted)


def _check_ins_about(work: Work, chat_id: int, numbers: Collection[int]) -> list[Message]:
    later = sources.with_subjects(work.db, chat_id, min(numbers))
    return [message for message in later if message.subject and not set(message.subject.sources).isdisjoint(numbers)]


def disown(work: Work, memory: StoredMemory) -> None:
    """The user says that this is wrong, or is to be forgotten."""
    bar(work, memory.chat_id, [message.number for message in messages_behind(work, memory)])
    if memory.kind == "fact":
        names = names_in(work, memory)
        strike_from_episodes(work, memory.chat_id, traced(work, memory).sources or (), memory.text, names)
        # In the first release's data, only their time may tie an episode to the facts that came with it.
        for episode in facts.episodes_at(work.db, memory.chat_id, memory.at):
            _strike(work, episode, memory.text, names)


def bar(work: Work, chat_id: int, numbers: Sequence[int]) -> None:
    """With the replies to them and the check-ins about them, which say it back."""
    if not numbers:
        return
    barred = set(numbers)
    for number in (number for number in numbers if number + 1 not in numbers):
        following = sources.said_between(work.db, chat_id, number + 1, number + _MOST_ECHOES)
        barred.update(echo.number for echo in takewhile(lambda message: message.kind == "reply", following))
    for check_in in _check_ins_about(work, chat_id, numbers):
        messages.change(work.db, check_in.id, subject=None)
        barred.add(check_in.number)
    sources.bar(work.db, chat_id, barred)


def strike_from_episodes(work: Work, chat_id: int, numbers: Sequence[int], text: str, names: str) -> None:
    """Those that tell of these messages lose the sentences that say this."""
    for message in sources.numbered(work.db, chat_id, numbers):
        _trace_around(work, message)
    for number in numbers:
        for episode in facts.episodes_over(work.db, chat_id, number, number):
            _strike(work, episode, text, names)


def _strike(work: Work, episode: StoredMemory, text: str, names: str) -> None:
    kept = "".join(sentence for sentence in sentences(episode.text) if not mentions(sentence, text, names)).strip()
    if episode.by_user or kept == episode.text.strip():
        return
    if kept:
        cues = tuple(cue for cue in episode.cues if not telling_terms(cue, names) & telling_terms(text, names))
        memories.rewrite(work.db, work.user.id, replace(episode, text=kept, cues=cues))
    else:
        memories.delete(work.db, episode.id)
