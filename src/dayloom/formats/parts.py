"""What a message holds beside its text: the same values in the store, the API, the library and the channels.

A model reads a part as a line in brackets above the text (`in_words`), and that is what notes and recall read too.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from dayloom.i18n import Translated

LONGEST_QUOTED = 2000

Unread = Literal["waiting", "no_model", "failed", "skipped", "unavailable"]
"""Why a file has no words yet: a model is about to be asked; none is set up; it failed; a room's limits passed it
over; or the file could not be had from its platform."""


@dataclass(frozen=True, slots=True)
class PicturePart:
    attachment: str | None = None
    """The id of its file. None if that is not kept."""
    width: int = 0
    height: int = 0
    description: str = ""
    unread: Unread | None = None
    error: Translated = ""
    """What went wrong, if it is `failed` or `unavailable`."""
    of_sticker: bool = False
    """It shows the sticker that came with it from a platform, and is no photo."""
    type: Literal["picture"] = "picture"


@dataclass(frozen=True, slots=True)
class VoicePart:
    attachment: str | None = None
    seconds: float = 0
    transcript: str = ""
    unread: Unread | None = None
    error: Translated = ""
    type: Literal["voice"] = "voice"


@dataclass(frozen=True, slots=True)
class StickerPart:
    description: str = ""
    """What it shows: its name, its emoji, or the words that the user gave it."""
    attachment: str | None = None
    """The id of its picture, if a character sent it."""
    type: Literal["sticker"] = "sticker"


@dataclass(frozen=True, slots=True)
class QuotePart:
    speaker: str = ""
    text: str = ""
    """The quoted words. Empty once their message is deleted."""
    message_id: int | None = None
    """None if the quoted message is not in the chat."""
    at: datetime | None = None
    """When it was said, if that is known."""
    type: Literal["quote"] = "quote"


@dataclass(frozen=True, slots=True)
class CharacterReaction:
    character_id: int
    emoji: str


FilePart = PicturePart | VoicePart
MessagePart = Annotated[PicturePart | VoicePart | StickerPart | QuotePart, Field(discriminator="type")]


def files_in(parts: Iterable[MessagePart]) -> list[FilePart]:
    return [part for part in parts if isinstance(part, FilePart)]


def file_in(parts: Iterable[MessagePart], attachment: str) -> FilePart | None:
    return next((part for part in files_in(parts) if part.attachment == attachment), None)


def with_file(parts: Iterable[MessagePart], file: FilePart) -> tuple[MessagePart, ...]:
    """In the place of the part that has the same attachment."""
    return tuple(file if isinstance(part, FilePart) and part.attachment == file.attachment else part for part in parts)


def attachments_in(parts: Iterable[MessagePart]) -> list[str]:
    return [part.attachment for part in parts if not isinstance(part, QuotePart) and part.attachment]


def caption_of(part: FilePart) -> str:
    return part.description if isinstance(part, PicturePart) else part.transcript


def with_caption(part: FilePart, caption: str) -> FilePart:
    if isinstance(part, PicturePart):
        return replace(part, description=caption, unread=None, error="")
    return replace(part, transcript=caption, unread=None, error="")


def quote_in(parts: Iterable[MessagePart]) -> QuotePart | None:
    return next((part for part in parts if isinstance(part, QuotePart)), None)


def quoted_words(text: str) -> str:
    """Both ends of a long one."""
    half = LONGEST_QUOTED // 2 - 2
    return text if len(text) <= LONGEST_QUOTED else f"{text[:half]} … {text[-half:]}"


def in_words(parts: Iterable[MessagePart]) -> str:
    """A line for each, to stand before the text. Not for a quote: its words are not the sender's own."""
    return "".join(f"[{words}]\n" for part in parts if not isinstance(part, QuotePart) and (words := _in_words(part)))


def _in_words(part: PicturePart | VoicePart | StickerPart) -> str:
    match part:
        case PicturePart(description=words, of_sticker=True):
            return words and f"sticker shows: {words}"
        case PicturePart(description=words):
            return f"photo: {words}" if words else "photo"
        case VoicePart(transcript=words):
            return f"voice note: {words}" if words else "voice note"
        case StickerPart(description=words):
            return f"sticker: {words}" if words else "sticker"
