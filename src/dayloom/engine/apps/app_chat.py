"""A character's chat for other apps, within one transaction.

There is one for each character, however many chats the app has with them. A friend is one person: with a chat here
for each there, every one would have its own silence to break, and its own interview to ask about.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from dayloom.engine.chat.commands import add_chat
from dayloom.engine.core.work import Reading, Work
from dayloom.life.app_history import AppLine, AppRecord, HeldLine
from dayloom.store import app_chats, sources
from dayloom.store.messages import Message

MOST_UNSEEN = 50


@dataclass(slots=True)
class AppChat:
    id: int
    record: AppRecord

    @staticmethod
    def find(reading: Reading, character_id: int) -> "AppChat | None":
        """With whatever has come by another way since it was last saved counted as unseen."""
        if (found := app_chats.find(reading.db, reading.character(character_id).id)) is None:
            return None
        id, record = found
        latest = reading.chat(id).messages
        unseen = (*record.unseen, *range(max(record.looked_up_to, latest - MOST_UNSEEN) + 1, latest + 1))
        return AppChat(id, replace(record, unseen=unseen[-MOST_UNSEEN:], looked_up_to=latest))

    @staticmethod
    def add(work: Work, character_id: int) -> "AppChat":
        chat = add_chat(work, [character_id])
        app_chats.add(work.db, work.user.id, chat.id)
        return AppChat(chat.id, AppRecord())

    def message(self, reading: Reading, number: int) -> Message | None:
        return next(iter(sources.numbered(reading.db, self.id, [number] if number else [])), None)

    def unseen(self, reading: Reading) -> list[Message]:
        """Without the answers to commands, which mean nothing away from where they were typed."""
        found = sources.numbered(reading.db, self.id, self.record.unseen)
        return [one for one in found if one.kind != "notice" or (one.reason or "").startswith(("crisis", "promise"))]

    def have_been_seen(self, numbers: Iterable[int]) -> None:
        seen = set(numbers)
        self.record = replace(self.record, unseen=tuple(each for each in self.record.unseen if each not in seen))

    def notices_since(self, reading: Reading, number: int) -> list[Message]:
        later = sources.numbered(reading.db, self.id, range(number + 1, reading.chat(self.id).messages + 1))
        return [message for message in later if message.kind == "notice"]

    def save(self, work: Work) -> None:
        """What this transaction has added came through the app."""
        app_chats.save(work.db, self.id, replace(self.record, looked_up_to=work.chat(self.id).messages))


def held_line(message: Message) -> HeldLine:
    line = AppLine("user" if message.kind == "user" else "assistant", message.words)
    return HeldLine(line.role, line.mark, message.number, ours=line.role == "assistant")
