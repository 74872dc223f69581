"""The pictures and voice notes of messages."""

from typing import Annotated

from fastapi import APIRouter, Path, Request, Response, UploadFile
from pydantic import Field

from dayloom.engine.chat import attaching, captions
from dayloom.engine.chat.history import message_view
from dayloom.engine.chat.views import Message
from dayloom.engine.core.views import View
from dayloom.formats.parts import PicturePart, VoicePart
from dayloom.store import attachments
from dayloom.web import files
from dayloom.web.context import EngineDep, UserId
from dayloom.web.fields import ATTACHMENT_ID, Body, PathId
from dayloom.writing.captions import MAX_CAPTION

router = APIRouter(tags=["messages"])

_CAPTION = "/chats/{chat_id}/messages/{message_id}/attachments/{attachment_id}/caption"
AttachmentId = Annotated[str, Path(pattern=ATTACHMENT_ID)]


class Attachment(View):
    id: str
    part: PicturePart | VoicePart
    """What it will be in a message."""


class Caption(Body):
    text: Annotated[str, Field(max_length=MAX_CAPTION)]


@router.post("/attachments")
async def add_attachment(engine: EngineDep, user: UserId, file: UploadFile) -> Attachment:
    """A picture or a recording, for one message to name in its `attachments` within a day."""
    id = await attaching.add_attachment(engine, user, file.file)
    part = await engine.do(user, lambda work: attachments.unsent_part(work.db, user, id), urgent=True)
    return Attachment(id=id, part=part)


@router.get("/attachments/{attachment_id}", **files.documented("image/webp", "audio/mpeg"))
def get_attachment(engine: EngineDep, user: UserId, attachment_id: AttachmentId, request: Request) -> Response:
    with engine.reading(user) as reading:
        media_type, data = attachments.content(reading.db, user, attachment_id)
    return files.ranged(request, data, media_type)


@router.delete("/attachments/{attachment_id}", status_code=204)
def delete_attachment(engine: EngineDep, user: UserId, attachment_id: AttachmentId) -> None:
    """One that has not been sent. A sent one goes with its message."""
    with engine.work(user) as work:
        attachments.delete_unsent(work.db, user, attachment_id)


@router.put(_CAPTION)
def set_caption(
    engine: EngineDep, user: UserId, chat_id: PathId, message_id: PathId, attachment_id: AttachmentId, body: Caption
) -> Message:
    """Write or correct a sent picture's description, or a voice note's transcript."""
    with engine.work(user) as work:
        return message_view(
            work.settings, captions.correct_caption(work, chat_id, message_id, attachment_id, body.text)
        )


@router.post(_CAPTION)
def ask_for_caption(
    engine: EngineDep, user: UserId, chat_id: PathId, message_id: PathId, attachment_id: AttachmentId
) -> Message:
    """Have a model try again, for a file that is still `unread`."""
    with engine.work(user) as work:
        return message_view(work.settings, captions.try_caption_again(work, chat_id, message_id, attachment_id))
