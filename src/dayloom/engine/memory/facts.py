"""What a character knows: the profile, and how one fact takes another's place (10.3)."""

import secrets
from collections.abc import Sequence
from dataclasses import replace

from dayloom.engine.core.work import Reading, Work
from dayloom.formats.terms import strong_terms
from dayloom.life.chat import Chat
from dayloom.life.words import fold
from dayloom.store import chats, facts, memories
from dayloom.store.memories import StoredMemory

MOST_IN_PROFILE = 200


def sharing_chats(reading: Reading, chat: Chat, character_id: int) -> list[int]:
    """The user's own chats with a character share what they know. A room or a guest has only its own (8.7)."""
    if not chat.users_own:
        return [chat.id]
    return [other.id for other in chats.with_member(reading.db, character_id, deleted_too=True) if other.users_own]


def profile(reading: Reading, chat: Chat, character_id: int, most: int = MOST_IN_PROFILE) -> list[StoredMemory]:
    """Pinned facts, then those that matter most. What another member said of themself is left to recall."""
    known = facts.foremost(reading.db, sharing_chats(reading, chat, character_id), most)
    return [fact for fact in known if fact.about != "character" or is_own(fact, character_id)]


def is_own(memory: StoredMemory, character_id: int) -> bool:
    return memory.character_id == character_id and not memory.told_by


def lineage_of(reading: Reading, fact: StoredMemory) -> list[StoredMemory]:
    """The others that replaced it or that it replaced, oldest first. They may be of any chat that shares with its."""
    if fact.lineage is None:
        return []
    chat = chats.get(reading.db, reading.user.id, fact.chat_id, deleted_too=True)
    shared = {id for member in chat.members for id in sharing_chats(reading, chat, member)}
    return [other for other in facts.in_lineages(reading.db, list(shared), [fact.lineage]) if other.id != fact.id]


class Learning:
    """Takes in the facts of one answer."""

    def __init__(self, work: Work, chat: Chat, character_id: int) -> None:
        self._work = work
        self._known = {fact.id: fact for fact in facts.all_in(work.db, sharing_chats(work, chat, character_id))}

    def noted(self, fact: StoredMemory, replaces: int | None) -> None:
        old = self._known.get(replaces) if replaces else None
        same = [other for other in self._known.values() if _wording(other.text) == _wording(fact.text)]
        if holding := next((other for other in same if not other.replaced_at), None):
            self._confirm(holding, fact)
            if old and old.id != holding.id and not old.replaced_at:
                self._supersede(old, self._known[holding.id])
        elif old:
            outdated, new = self._copies_of(self._latest(old)), self._add(fact)
            for copy in outdated:
                self._supersede(copy, self._known[new.id])
        elif not same:  # What was replaced comes back only in the place of what replaced it.
            self._drop_rough_copies(fact)
            self._add(fact)

    def from_episode(self, fact: StoredMemory) -> None:
        """An episode is not shown what is known, so it has no say where notes or the user have had theirs."""
        if not any(self._rules_out(other, fact) for other in self._known.values()):
            self._add(fact)

    def _rules_out(self, known: StoredMemory, fact: StoredMemory) -> bool:
        if _wording(known.text) == _wording(fact.text):
            return True
        if known.weight and _share_a_message(known, fact):
            return True
        return bool(known.replaced_at) and mentions(fact.text, known.text, names_in(self._work, known))

    def _drop_rough_copies(self, noted: StoredMemory) -> None:
        """The episode of these messages may have been made first. Its wording would outlive a correction."""
        names = names_in(self._work, noted)
        for known in list(self._known.values()):
            untouched = not (known.weight or known.pinned or known.by_user or known.lineage)
            if untouched and _share_a_message(known, noted) and mentions(noted.text, known.text, names):
                memories.delete(self._work.db, self._known.pop(known.id).id)

    def _copies_of(self, fact: StoredMemory) -> list[StoredMemory]:
        """Itself first. Data from the first release may have a copy for each chat."""
        others = (other for other in self._known.values() if other.id != fact.id and not other.replaced_at)
        return [fact, *(other for other in others if _wording(other.text) == _wording(fact.text))]

    def _latest(self, fact: StoredMemory) -> StoredMemory:
        """One answer may replace the same fact twice."""
        line = (other for other in self._known.values() if fact.lineage and other.lineage == fact.lineage)
        return next((other for other in line if not other.replaced_at), fact)

    def _confirm(self, known: StoredMemory, fact: StoredMemory) -> None:
        weight = max(known.weight or 1, fact.weight or 1)
        sources = known.sources
        if known.chat_id == fact.chat_id and sources is not None:
            sources = tuple(sorted({*sources, *(fact.sources or ())}))
        self._save(replace(known, weight=weight, sources=sources, about=known.about or fact.about))

    def _supersede(self, old: StoredMemory, new: StoredMemory) -> None:
        """What was said later holds, even if it was read earlier, as happens in an old chat."""
        if new.at < old.at:
            old, new = new, old
        lineage = old.lineage or new.lineage or secrets.token_hex(8)
        self._save(replace(old, lineage=lineage, replaced_at=new.at))
        self._save(replace(new, lineage=lineage, pinned=old.pinned or new.pinned))

    def _add(self, fact: StoredMemory) -> StoredMemory:
        fact = memories.add(self._work.db, self._work.user.id, fact)
        self._known[fact.id] = fact
        return fact

    def _save(self, fact: StoredMemory) -> None:
        memories.save(self._work.db, fact)
        self._known[fact.id] = fact


def _share_a_message(one: StoredMemory, other: StoredMemory) -> bool:
    return one.chat_id == other.chat_id and not set(one.sources or ()).isdisjoint(other.sources or ())


def _wording(text: str) -> Sequence[str]:
    return fold(text).rstrip(".。!").split()


def names_in(reading: Reading, memory: StoredMemory) -> str:
    """Those that are in nearly every memory, and so tell none from another."""
    return f"{reading.user.preferences.name} {reading.character(memory.character_id).name}"


def telling_terms(text: str, names: str) -> set[str]:
    return strong_terms(text) - strong_terms(names)


def mentions(text: str, fact: str, names: str) -> bool:
    """It has at least half of the fact's telling words."""
    wanted = telling_terms(fact, names)
    return bool(wanted) and 2 * len(wanted & strong_terms(text)) >= len(wanted)
