"""What the desktop pet needs beyond the rest of the API."""

from fastapi import APIRouter

from dayloom.engine.character.commands import rouse
from dayloom.engine.chat.incoming import Incoming
from dayloom.engine.chat.pet import Pet, character_in, pet_view
from dayloom.engine.chat.receiving import receive
from dayloom.web.context import EngineDep, UserId
from dayloom.web.fields import PathId
from dayloom.web.routes.messages import MessageText

router = APIRouter(prefix="/chats/{chat_id}/pet", tags=["pet"])


@router.post("")
def watch_pet(engine: EngineDep, user: UserId, chat_id: PathId) -> Pet:
    """How the character looks now. Each call keeps them from going dormant for at least 15 minutes."""
    with engine.work(user) as work:
        rouse(work, character_in(work, chat_id))
    with engine.reading(user) as reading:
        return pet_view(reading, chat_id)


@router.post("/messages", status_code=204)
def talk_to_pet(engine: EngineDep, user: UserId, chat_id: PathId, body: MessageText) -> None:
    """Like any message, but it wakes them even where the chat's `wake` is `never`."""
    with engine.work(user) as work:
        character_in(work, chat_id)
        receive(work, chat_id, Incoming(body.text, always_wakes=True))
