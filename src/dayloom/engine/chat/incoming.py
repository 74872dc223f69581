"""A message as a person hands it in, and the checks that it passes before anything is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from dayloom.engine.core.work import Work
from dayloom.errors import InputError, TooLargeError
from dayloom.formats.parts import MessagePart, PicturePart, QuotePart, Unread, quoted_words
from dayloom.formats.text import storable
from dayloom.i18n import Text
from dayloom.life.chat import Chat
from dayloom.life.user import THE_USER
from dayloom.store import attachments, messages, quotes

MAX_MESSAGE = 32_000
MAX_FILES = 20


@dataclass(frozen=True, slots=True)
class Incoming:
    text: str = ""
    """For a reaction, its emoji; empty takes it back."""
    kind: Literal["message", "poke", "reaction"] = "message"
    person: str = THE_USER
    name: str = ""
    """What to call anyone but the owner."""
    bot: bool = False
    mentions: tuple[int, ...] = ()
    """The characters really @mentioned, or poked."""
    quotes: int | None = None
    """The character whose message it quotes."""
    reacts_to: int | None = None
    """A message's id. None is the latest by a character."""
    key: str | None = None
    """With the same key, a second delivery changes nothing."""
    always_wakes: bool = False
    """From the desktop pet (7.1)."""
    answered_elsewhere: bool = False
    """By an embedding program's own pipeline, so that no reply is owed here."""
    attachments: tuple[str, ...] = ()
    """The ids of files that wait to be sent. Each becomes a picture or a voice part."""
    of_stickers: tuple[str, ...] = ()
    """Those of the attachments that are pictures of the stickers among its parts."""
    parts: tuple[MessagePart, ...] = ()
    """Those that have no file here: a quote, a sticker, or a file that could not be had."""
    reply_to: int | None = None
    """The id of a message in this chat, to quote it."""


def checked_text(text: str, parts: Sequence[MessagePart] = ()) -> str:
    """It may be empty beside any part but a quote."""
    if len(text) > MAX_MESSAGE:
        raise TooLargeError(Text("A message may be at most {limit:,} characters.", limit=MAX_MESSAGE), field="text")
    if not (text := storable(text).strip()) and all(isinstance(part, QuotePart) for part in parts):
        raise InputError(Text("A message needs some text."), field="text")
    return text


def check_file_count(count: int) -> None:
    if count > MAX_FILES:
        raise TooLargeError(Text("A message may have at most {limit} files.", limit=MAX_FILES), field="attachments")


def check_users_own(chat: Chat) -> None:
    """What is typed here would never reach a guest or a room, yet the character would answer it there."""
    if not chat.users_own:
        raise InputError(
            Text("This chat belongs to other people, so it cannot be written in from here."), field="chat_id"
        )


def checked(work: Work, chat: Chat, incoming: Incoming) -> Incoming:
    """With its text tidied, and its quote and files among its parts."""
    if incoming.reply_to is not None:
        incoming = _quoting(work, chat.id, incoming, incoming.reply_to)
    parts = _parts(work, chat, incoming)
    return replace(incoming, text=checked_text(incoming.text, parts), parts=parts)


def _quoting(work: Work, chat_id: int, incoming: Incoming, message_id: int) -> Incoming:
    quoted = messages.get(work.db, chat_id, message_id)
    return replace(incoming, parts=(quotes.quote_of(quoted), *incoming.parts), quotes=quoted.character_id)


def _bounded(part: MessagePart) -> MessagePart:
    """A platform may hand over a quote of its own."""
    if not isinstance(part, QuotePart):
        return part
    return replace(part, speaker=storable(part.speaker), text=quoted_words(storable(part.text)))


def _parts(work: Work, chat: Chat, incoming: Incoming) -> tuple[MessagePart, ...]:
    check_file_count(len(ids := dict.fromkeys(incoming.attachments)))
    unread: Unread = "skipped" if chat.kind == "room" else "waiting"
    files = (replace(attachments.unsent_part(work.db, work.user.id, id), unread=unread) for id in ids)
    marked = (
        replace(file, of_sticker=file.attachment in incoming.of_stickers) if isinstance(file, PicturePart) else file
        for file in files
    )
    return (*map(_bounded, incoming.parts), *marked)
