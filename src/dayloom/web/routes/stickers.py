"""The stickers that a character may send."""

from typing import Annotated

from fastapi import APIRouter, Form, Response, UploadFile
from pydantic import Field

from dayloom.engine.chat import stickers
from dayloom.engine.chat.stickers import LONGEST_DESCRIPTION, Sticker
from dayloom.store.stickers import file_of
from dayloom.web import files
from dayloom.web.context import EngineDep, UserId
from dayloom.web.fields import Body, PathId

router = APIRouter(prefix="/characters/{character_id}/stickers", tags=["characters"])


class StickerWords(Body):
    description: Annotated[str, Field(max_length=LONGEST_DESCRIPTION)]


@router.get("")
def list_stickers(engine: EngineDep, user: UserId, character_id: PathId) -> list[Sticker]:
    with engine.reading(user) as reading:
        return stickers.list_stickers(reading, character_id)


@router.post("")
async def add_sticker(
    engine: EngineDep,
    user: UserId,
    character_id: PathId,
    file: UploadFile,
    description: Annotated[str, Form(max_length=LONGEST_DESCRIPTION)] = "",
) -> Sticker:
    return await stickers.add_sticker(engine, user, character_id, description, file.file)


@router.get("/{sticker_id}", **files.documented("image/webp"))
def get_sticker(engine: EngineDep, user: UserId, character_id: PathId, sticker_id: PathId) -> Response:
    with engine.reading(user) as reading:
        file = file_of(reading.db, reading.character(character_id).id, sticker_id)
    return Response(file.data, media_type=file.media_type)


@router.patch("/{sticker_id}")
def describe_sticker(
    engine: EngineDep, user: UserId, character_id: PathId, sticker_id: PathId, body: StickerWords
) -> Sticker:
    with engine.work(user) as work:
        return stickers.describe_sticker(work, character_id, sticker_id, body.description)


@router.delete("/{sticker_id}", status_code=204)
def delete_sticker(engine: EngineDep, user: UserId, character_id: PathId, sticker_id: PathId) -> None:
    """Where it has been sent, it stays."""
    with engine.work(user) as work:
        stickers.delete_sticker(work, character_id, sticker_id)
