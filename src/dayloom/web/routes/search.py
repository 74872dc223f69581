"""Searching messages."""

from typing import Annotated

from fastapi import APIRouter, Query

from dayloom.engine.chat import searching
from dayloom.engine.chat.searching import LARGEST_PAGE, FoundMessages
from dayloom.web.context import EngineDep, UserId
from dayloom.web.fields import MAX_ID, Search

router = APIRouter(tags=["messages"])


@router.get("/search")
def search_messages(
    engine: EngineDep,
    user: UserId,
    q: Search,
    chat: Annotated[int | None, Query(ge=1, le=MAX_ID, description="Left out, all chats are searched.")] = None,
    cursor: Annotated[str, Query(description="From the page before.")] = "",
    limit: Annotated[int, Query(ge=1, le=LARGEST_PAGE)] = 30,
) -> FoundMessages:
    """The newest messages with all these words, or words that begin so. Put a phrase in double quotes."""
    with engine.reading(user) as reading:
        return searching.search(reading, q, chat_id=chat, cursor=cursor, limit=limit)
