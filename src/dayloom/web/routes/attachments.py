"""The pictures and voice notes of messages."""

from typing import Annotated

from fastapi import APIRouter, Path, Request, Response, UploadFile

from dayloom.engine.chat import attaching
from dayloom.engine.core.views import View
from dayloom.formats.parts import PicturePart, VoicePart
from dayloom.store import attachments
from dayloom.web import files
from dayloom.web.context import EngineDep, UserId
from dayloom.web.fields import ATTACHMENT_ID

router = APIRouter(tags=["messages"])

AttachmentId = Annotated[str, Path(pattern=ATTACHMENT_ID)]


class Attachment(View):
    id: str
    part: PicturePart | VoicePart
    """What it will be in a message."""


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
