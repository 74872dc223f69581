"""What a character remembers, for the user to read, add to, correct and delete (8.6, 10.3)."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from itertools import islice

from dayloom.engine.core.wording import chat_title, one_line, reason_text, search_for
from dayloom.engine.core.work import Reading, Work
from dayloom.engine.memory import views
from dayloom.engine.memory.facts import lineage_of
from dayloom.engine.memory.tracing import messages_behind, traced
from dayloom.engine.memory.withdrawing import disown
from dayloom.errors import InputError, TooLargeError
from dayloom.formats.terms import strong_terms
from dayloom.i18n import Text
from dayloom.life.chat import Chat, Seat
from dayloom.life.user import THE_USER
from dayloom.store import characters, chats, diary, facts, memories
from dayloom.store.memories import FactAbout, StoredMemory
from dayloom.store.messages import Message

MAX_TEXT, MAX_CUES, MAX_CUE = 2000, 24, 80
_MOST_SOURCES, _EXCERPT = 8, 200


def listing(
    reading: Reading,
    character_id: int,
    *,
    kind: views.MemoryKind | None = None,
    about: FactAbout | None = None,
    search: str = "",
    before: int | None = None,
    most: int = 50,
) -> views.Memories:
    """All that they can recall in some chat, whoever tells it. With `about`, only the facts about that one."""
    wanted = search_for(search)
    with closing(diary.newest_memories(reading.db, _chat_ids(reading, character_id), kind, before)) as newest:
        theirs = (memory for memory in newest if about in (None, _about(memory)))
        found = list(islice((memory for memory in theirs if wanted(searchable(memory))), most + 1))
    return views.Memories(items=[memory_view(reading, memory) for memory in found[:most]], more=len(found) > most)


def searchable(memory: StoredMemory | views.Memory) -> str:
    """A fact's cues are its episode's, and mostly about something else."""
    return " ".join((memory.text, *memory.cues)) if memory.kind == "episode" else memory.text


def memory_view(reading: Reading, memory: StoredMemory) -> views.Memory:
    said = messages_behind(reading, memory)
    return views.Memory(
        id=memory.id,
        kind=memory.kind,
        at=memory.at,
        text=memory.text,
        cues=list(memory.cues),
        character_id=memory.character_id,
        teller=memory.told_by or reading.character(memory.character_id).name,
        chat_id=memory.chat_id,
        chat=chat_title(reading, memory.chat_id),
        about=_about(memory),
        weight=(memory.weight or 1) if memory.kind == "fact" else None,
        pinned=memory.pinned,
        by_user=memory.by_user,
        sources=source_views(said if memory.kind == "fact" else said[:1] + said[1:][-1:]),
        history=[
            views.ReplacedFact(
                id=old.id,
                text=old.text,
                at=old.at,
                replaced_at=old.replaced_at,
                sources=source_views(messages_behind(reading, old)),
            )
            for old in reversed(lineage_of(reading, memory))
            if old.replaced_at
        ],
    )


def _about(memory: StoredMemory) -> FactAbout | None:
    return (memory.about or "person") if memory.kind == "fact" else None


def source_views(said: Sequence[Message]) -> list[views.SourceMessage]:
    return [
        views.SourceMessage(id=one.id, chat_id=one.chat_id, at=one.at, speaker=one.speaker, text=one.words[:_EXCERPT])
        for one in said[:_MOST_SOURCES]
    ]


def failed_batches(reading: Reading, character_id: int) -> list[views.FailedBatch]:
    return [
        views.FailedBatch(
            id=batch.id,
            chat=chat_title(reading, batch.chat_id),
            at=batch.at,
            messages=batch.last - batch.first + 1,
            cause=batch.error or "",
            text=reason_text(batch.error or "", reading.user.preferences.language),
            retry_at=batch.next_due,
        )
        for batch in diary.failed_batches(reading.db, _chat_ids(reading, character_id))
    ]


def _chat_ids(reading: Reading, character_id: int) -> list[int]:
    return [chat.id for chat in chats.with_member(reading.db, reading.character(character_id).id, deleted_too=True)]


def add_fact(
    work: Work, character_id: int, text: str, *, about: FactAbout = "person", pinned: bool = False
) -> StoredMemory:
    """It is known in the user's own chats with them, and in no room. What the user troubles to write matters most.

    Written twice, as when the first answer was lost, it is kept once.
    """
    text, chat_id = _checked(text), _private_chat(work, work.character(character_id).id)
    for known in facts.worded(work.db, chat_id, text):
        if known.by_user and known.about == about:
            return pin(work, known.id, pinned or known.pinned)
    fact = StoredMemory("fact", character_id, chat_id, work.now, text, sources=(), about=about, weight=3)
    work.touch()
    return memories.add(work.db, work.user.id, replace(fact, pinned=pinned, by_user=True))


def _private_chat(work: Work, character_id: int) -> int:
    """A memory belongs to a chat. With none between just the two, it goes where a deleted chat's memories do."""
    for deleted_too in (False, True):
        theirs = chats.with_member(work.db, character_id, deleted_too=deleted_too)
        if private := [chat.id for chat in theirs if chat.users_own and chat.kind == "direct"]:
            return min(private)
    chat = Chat(chats.add(work.db, work.user.id, [character_id]), "direct", (Seat(character_id),), seed=0)
    chats.save_deleted(work.db, chat)
    return chat.id


def pin(work: Work, memory_id: int, pinned: bool = True) -> StoredMemory:
    memory = memories.get(work.db, work.user.id, memory_id)
    if memory.kind != "fact":
        raise InputError(Text("Only a fact can be pinned."), field="pinned")
    memories.save(work.db, memory := replace(memory, pinned=pinned))
    work.touch()
    return memory


def _checked(text: str) -> str:
    if not (text := one_line(text)):
        raise InputError(Text("A memory needs some text. To forget it, delete it."), field="text")
    if len(text) > MAX_TEXT:
        raise TooLargeError(Text("A memory may be at most {limit:,} characters.", limit=MAX_TEXT), field="text")
    return text


def correct(work: Work, memory_id: int, *, text: str | None = None, cues: Sequence[str] | None = None) -> StoredMemory:
    """Unless cues are given too, those for words that the correction takes out go with them."""
    memory = memories.get(work.db, work.user.id, memory_id)
    text = memory.text if text is None else _checked(text)
    if cues is None:
        cues = [cue for cue in memory.cues if _holds(text, cue) or not _holds(memory.text, cue)]
    cues = tuple(dict.fromkeys(filter(None, map(one_line, cues))))
    if len(cues) > MAX_CUES or any(len(cue) > MAX_CUE for cue in cues):
        raise TooLargeError(
            Text("A memory may have {limit} cues of up to {length} characters.", limit=MAX_CUES, length=MAX_CUE),
            field="cues",
        )
    if text != memory.text:
        memory = traced(work, memory)
        disown(work, memory)
        memory = replace(memory, by_user=True)
    memory = replace(memory, text=text, cues=cues)
    memories.rewrite(work.db, work.user.id, memory)
    work.touch()
    return memory


def _holds(text: str, cue: str) -> bool:
    return search_for(cue)(text) or strong_terms(cue) <= strong_terms(text)


def forget(work: Work, memory_id: int) -> None:
    """A fact takes its history with it. The messages that they came from are kept, and are not remembered again."""
    memory = memories.get(work.db, work.user.id, memory_id)
    for forgotten in (memory, *(() if memory.replaced_at else lineage_of(work, memory))):
        disown(work, forgotten)
        memories.delete(work.db, forgotten.id)
    work.touch()


def set_closeness(work: Work, character_id: int, closeness: float) -> None:
    """Their affinity for the user (8.2), which goes on growing from there."""
    if not 0 <= closeness <= 100:
        raise InputError(Text("Closeness is from 0 to 100."), field="closeness")
    work.refresh_character(character_id)
    characters.save_affinity(work.db, work.user.id, character_id, THE_USER, closeness)
