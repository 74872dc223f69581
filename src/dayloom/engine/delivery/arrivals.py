"""The parts of a platform's message, as the chat keeps them. None is stored as the channel gave it."""

from dataclasses import replace

from dayloom.engine.core.work import Work
from dayloom.engine.delivery.contract import Event
from dayloom.engine.delivery.fetching import Fetched
from dayloom.engine.delivery.plain_text import plain_text
from dayloom.formats.media import CleanFile
from dayloom.formats.parts import FilePart, MessagePart, QuotePart, StickerPart, quote_in
from dayloom.formats.text import storable
from dayloom.i18n import Text
from dayloom.store import attachments, messages, quotes
from dayloom.store.messages import Message

MOST_PARTS = 50
MOST_KEPT = 100
"""Files, in a room's or a guest's chat. Older ones leave their descriptions and transcripts behind."""
_LONGEST_NAME = 80


def quote(event: Event, quoted: Message | None) -> tuple[QuotePart, ...]:
    """`quoted` is the message of this chat that the event refers to, if it is stored."""
    shown = quote_in(event.parts)
    if quoted is None:
        return (QuotePart(_name(shown.speaker), shown.text),) if shown else ()
    # One bubble of a long message, or the words that the person marked. An edit here may have removed them since.
    excerpt = _squeezed(shown.text) if shown else ""
    within = excerpt and any(excerpt in _squeezed(text) for text in (quoted.text, plain_text(quoted.text)))
    if shown and within and excerpt != _squeezed(quoted.text):
        return (replace(quotes.quote_of(quoted), text=shown.text),)
    return (quotes.quote_of(quoted),)


def without_files(event: Event, fetched: Fetched) -> tuple[MessagePart, ...]:
    """Stickers, and what stands in for each file that was not had."""
    kept: list[MessagePart] = []
    for index, part in enumerate(event.parts[:MOST_PARTS]):
        if isinstance(part, StickerPart):
            kept.append(StickerPart(_name(part.description)))
        elif isinstance(part, FilePart):
            missing = type(part)(unread="unavailable", error=Text("The platform did not hand over the file."))
            if not isinstance(outcome := fetched.get(index, missing), CleanFile):
                kept.append(outcome)
    return tuple(kept)


def keep_files(work: Work, chat_id: int, fetched: Fetched) -> dict[int, str]:
    """Gives their ids by their places in the event, for a message that is posted in the same transaction."""
    files = {index: file for index, file in fetched.items() if isinstance(file, CleanFile)}
    if files and not work.chat(chat_id).users_own:
        for message_id, key in attachments.trim_chat(work.db, work.user.id, chat_id, MOST_KEPT - len(files)):
            parts = messages.get(work.db, chat_id, message_id).parts
            messages.set_parts(work.db, message_id, tuple(_without(part, key) for part in parts))
    return {index: attachments.add(work.db, work.user.id, file, work.now) for index, file in files.items()}


def _without(part: MessagePart, key: str) -> MessagePart:
    if isinstance(part, QuotePart) or part.attachment != key:
        return part
    if isinstance(part, FilePart) and part.unread:
        why = Text("Only the newest {limit} files of this chat are kept.", limit=MOST_KEPT)
        return replace(part, attachment=None, unread="unavailable", error=why)
    return replace(part, attachment=None)


def _name(name: str) -> str:
    return _squeezed(storable(name).replace("[", " ").replace("]", " "))[:_LONGEST_NAME]


def _squeezed(text: str) -> str:
    return " ".join(text.split())
