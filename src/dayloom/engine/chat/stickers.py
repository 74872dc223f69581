"""A character's set of stickers, as the user keeps it."""

from dayloom.engine.chat.attaching import clean_upload
from dayloom.engine.core.engine import Engine
from dayloom.engine.core.views import View
from dayloom.engine.core.work import Reading, Work
from dayloom.errors import ConflictError, InputError
from dayloom.formats.limits import Source
from dayloom.i18n import Text
from dayloom.life.words import fold
from dayloom.store import stickers
from dayloom.writing.captions import as_caption

MOST_STICKERS = 30
"""Every prompt lists them all."""
LONGEST_DESCRIPTION = 80


class Sticker(View):
    id: int
    description: str
    """A few words on what it shows, and when it fits. The character chooses by them."""


def list_stickers(reading: Reading, character_id: int) -> list[Sticker]:
    return [Sticker(**one._asdict()) for one in stickers.all_of(reading.db, reading.character(character_id).id)]


async def add_sticker(engine: Engine, user: int, character_id: int, description: str, source: Source) -> Sticker:
    file = await clean_upload(user, source, sticker=True)

    def keep(work: Work) -> Sticker:
        if len(list_stickers(work, character_id)) >= MOST_STICKERS:
            raise ConflictError(Text("A character may have at most {limit} stickers.", limit=MOST_STICKERS))
        words = _checked(work, character_id, description)
        work.refresh_character(character_id)
        return Sticker(**stickers.add(work.db, user, character_id, words, file)._asdict())

    return await engine.do(user, keep, urgent=True)


def describe_sticker(work: Work, character_id: int, id: int, description: str) -> Sticker:
    words = _checked(work, character_id, description, but=id)
    stickers.describe(work.db, character_id, id, words)
    work.refresh_character(character_id)
    return Sticker(id=id, description=words)


def delete_sticker(work: Work, character_id: int, id: int) -> None:
    work.refresh_character(character_id)
    stickers.delete(work.db, character_id, id)


def _checked(work: Work, character_id: int, description: str, but: int = 0) -> str:
    """A square bracket would end the tag that names it."""
    if not (words := as_caption(description).translate(str.maketrans("[]【】", "()()"))):
        raise InputError(Text("Say in a few words when this sticker fits."), field="description")
    if any(fold(one.description) == fold(words) and one.id != but for one in list_stickers(work, character_id)):
        raise InputError(Text("Another sticker has the same words."), field="description")
    return words
