"""For a program that writes its characters' words itself."""

from typing import Annotated

from fastapi import APIRouter, Header, Query
from pydantic import Field

from dayloom.engine.chat import own_pipeline
from dayloom.engine.chat.history import message_view
from dayloom.engine.chat.incoming import MAX_MESSAGE
from dayloom.engine.chat.own_pipeline import ReplyHints, WantedCheckIn
from dayloom.engine.chat.views import Message
from dayloom.engine.core.views import View
from dayloom.web.context import EngineDep, UserId
from dayloom.web.fields import MAX_ID, Body, Id, PathId

router = APIRouter(tags=["own pipeline"])


class OwnReply(Body):
    character_id: Id
    text: Annotated[str, Field(min_length=1, max_length=MAX_MESSAGE)]


class CheckInWords(Body):
    id: Annotated[str, Field(min_length=1, max_length=100)]
    """Of the check-in that is due."""
    text: Annotated[str, Field(max_length=MAX_MESSAGE)]
    """Empty lets this one go."""


class CheckInOutcome(View):
    message: Message | None
    """As it was sent, without its tags. Null if it was let go."""


@router.get("/chats/{chat_id}/hints")
async def get_hints(
    engine: EngineDep, user: UserId, chat_id: PathId, character_id: Annotated[int, Query(ge=1, le=MAX_ID)]
) -> ReplyHints:
    """For the prompt of your own reply. Post the user's message first, so that it cues what is recalled."""
    return await own_pipeline.reply_hints(engine, user, chat_id, character_id)


@router.post("/chats/{chat_id}/replies")
def record_reply(
    engine: EngineDep,
    user: UserId,
    chat_id: PathId,
    body: OwnReply,
    idempotency_key: Annotated[str | None, Header(min_length=1, max_length=200)] = None,
) -> Message:
    """A character has answered through your pipeline. Sent again with the same key, it is stored once."""
    with engine.work(user) as work:
        message = own_pipeline.record_reply_once(work, chat_id, body.character_id, body.text, idempotency_key)
    return message_view(engine.settings, message)


@router.get("/check-ins")
async def list_due_check_ins(engine: EngineDep, user: UserId) -> list[WantedCheckIn]:
    """Those that wait for words, in chats with `own_pipeline`. Webhooks get each as a `check_in.due` event."""
    return await own_pipeline.wanted_check_ins(engine, user)


@router.post("/chats/{chat_id}/check-in")
def answer_check_in(engine: EngineDep, user: UserId, chat_id: PathId, body: CheckInWords) -> CheckInOutcome:
    """It is sent once: a repeat gives the same message. 409 if it is no longer wanted, and 422 for unfit words."""
    message = own_pipeline.answer_check_in(engine, user, chat_id, body.id, body.text)
    return CheckInOutcome(message=message and message_view(engine.settings, message))
