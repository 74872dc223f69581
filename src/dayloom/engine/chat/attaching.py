"""How a file comes in, from a browser, a program or a platform. It waits for a message, and then for a caption."""

import asyncio
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from dayloom.engine.core.engine import Engine
from dayloom.engine.core.work import Work
from dayloom.formats.limits import Source
from dayloom.formats.media import CleanFile, clean_file
from dayloom.formats.parts import FilePart, PicturePart, files_in, quote_in, with_file
from dayloom.life import files
from dayloom.store import attachments, messages
from dayloom.store.messages import Message
from dayloom.writing.message import most_pictures

MOST_UNSENT = 100
"""For one user. Beyond it the oldest go."""

# Files queue here, so that they take none of the threads that replies need, and only so much memory.
_DECODERS = ThreadPoolExecutor(2, "dayloom-decoding")
_UPLOADING: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


async def clean(source: Source, *, sticker: bool = False) -> CleanFile:
    """Raises InputError for what is damaged, past a limit, or neither a picture nor a recording."""
    return await asyncio.get_running_loop().run_in_executor(_DECODERS, partial(clean_file, source, sticker=sticker))


async def clean_upload(user: int, source: Source, *, sticker: bool = False) -> CleanFile:
    """One of theirs at a time, so that an album leaves a decoder free for others."""
    async with _UPLOADING.setdefault(user, asyncio.Lock()):
        return await clean(source, sticker=sticker)


async def add_attachment(engine: Engine, user: int, source: Source) -> str:
    """Gives the id for `Incoming.attachments`."""
    file = await clean_upload(user, source)

    def keep(work: Work) -> str:
        attachments.trim_unsent(work.db, user, MOST_UNSENT - 1)
        return attachments.add(work.db, user, file, work.now)

    return await engine.do(user, keep, urgent=True)


def ask_for_captions(work: Work, message: Message, *, answered: bool) -> Message:
    """For a person's new message. In a room there is one for each answer, and so none for most files (12.1)."""
    if work.chat(message.chat_id).kind != "room":
        _ask(work, message, [part for part in files_in(message.parts) if part.unread == "waiting"], answered)
        return message
    for holder in _asked_about(work, message) if answered else ():
        if skipped := next((part for part in files_in(holder.parts) if part.unread == "skipped"), None):
            _ask(work, holder, [skipped], answered)
            holder = set_part(work, holder, replace(skipped, unread="waiting"))
            return holder if holder.id == message.id else message
    return message


def _asked_about(work: Work, message: Message) -> Iterator[Message]:
    """Where to look for the file that a message in a room is about, the likeliest first."""
    yield message
    if (quote := quote_in(message.parts)) and quote.message_id:
        yield messages.get(work.db, message.chat_id, quote.message_id)
    earlier = messages.latest_by(work.db, message.chat_id, message.person or "", message.number - 1, with_parts=True)
    if earlier and work.now - earlier.at < files.ASKED_ABOUT_WITHIN:
        yield earlier


def _ask(work: Work, message: Message, parts: Sequence[FilePart], answered: bool) -> None:
    """A model that is shown the pictures themselves need not wait for their descriptions."""
    if not parts:
        return
    shown = sum(isinstance(part, PicturePart) for part in parts) <= most_pictures(work.settings, "reply")
    awaited = []
    for part in parts:
        assert part.attachment
        work.set_timer("caption", attachments.want_caption(work.db, message.id, part.attachment, work.now), work.now)
        if answered and not (shown and isinstance(part, PicturePart)):
            awaited.append(part.attachment)
    work.save_chat(files.with_awaited(work.chat(message.chat_id), awaited, work.now))


def set_part(work: Work, message: Message, part: FilePart) -> Message:
    """For a change that leaves its words as they are."""
    message = replace(message, parts=with_file(message.parts, part))
    messages.set_parts(work.db, message.id, message.parts)
    work.refresh_chat(message.chat_id)
    return message
