"""The messages of a chat."""

from typing import Annotated

from fastapi import APIRouter, Header, Query
from pydantic import Field

from dayloom.engine.chat import commands as chat_commands
from dayloom.engine.chat import drafting, rewording
from dayloom.engine.chat import history as queries
from dayloom.engine.chat.incoming import MAX_FILES, MAX_MESSAGE, Incoming
from dayloom.engine.chat.receiving import receive_from_user
from dayloom.engine.chat.views import Message, MessagePrompt, Messages
from dayloom.engine.core.engine import Engine
from dayloom.web.context import EngineDep, UserId
from dayloom.web.fields import ATTACHMENT_ID, MAX_ID, Body, Id, PathId

router = APIRouter(prefix="/chats/{chat_id}/messages", tags=["messages"])

Cursor = Annotated[int | None, Query(ge=0, le=MAX_ID)]


class MessageText(Body):
    text: Annotated[str, Field(min_length=1, max_length=MAX_MESSAGE)]
    chosen: Annotated[int, Field(ge=0, le=MAX_ID)] | None = None
    """Which wording this edits. If another has been chosen meanwhile, the answer is 409."""


class ChosenAlternative(Body):
    index: Annotated[int, Field(ge=0, le=MAX_ID)]
    """A place in the message's `alternatives`, from 0."""


class NewMessage(Body):
    text: Annotated[str, Field(max_length=MAX_MESSAGE)] = ""
    """It may be empty if there are attachments."""
    attachments: Annotated[list[Annotated[str, Field(pattern=ATTACHMENT_ID)]], Field(max_length=MAX_FILES)] = []  # noqa: RUF012
    """Ids that `POST /attachments` gave."""
    reply_to: Id | None = None
    """The id of a message in this chat, to quote it."""
    answer: bool = True
    """With false, Dayloom writes no reply: a program posts its own to `/replies`."""


class Reaction(Body):
    emoji: Annotated[str, Field(min_length=1, max_length=32)] | None
    """Null takes it back."""


def _receive(engine: Engine, user: int, chat_id: int, incoming: Incoming) -> Message:
    with engine.work(user) as work:
        message = receive_from_user(work, chat_id, incoming)
    assert message, "only a poke, or a reaction that names no message, can come to nothing"
    return queries.message_view(engine.settings, message)


@router.get("")
def list_messages(
    engine: EngineDep,
    user: UserId,
    chat_id: PathId,
    before: Cursor = None,
    after: Cursor = None,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
) -> Messages:
    """The latest messages, or those just before or after the one with a given id."""
    with engine.reading(user) as reading:
        return queries.page(reading, chat_id, before=before, after=after, limit=limit)


@router.post("")
def post_message(
    engine: EngineDep,
    user: UserId,
    chat_id: PathId,
    body: NewMessage,
    idempotency_key: Annotated[str | None, Header(min_length=1, max_length=200)] = None,
) -> Message:
    """A command such as `/mute` answers with its notice. Sent again with the same key, it is stored once."""
    incoming = Incoming(
        body.text,
        key=idempotency_key,
        answered_elsewhere=not body.answer,
        attachments=tuple(body.attachments),
        reply_to=body.reply_to,
    )
    return _receive(engine, user, chat_id, incoming)


@router.patch("/{message_id}")
def edit_message(engine: EngineDep, user: UserId, chat_id: PathId, message_id: PathId, body: MessageText) -> Message:
    with engine.work(user) as work:
        message = chat_commands.edit_message(work, chat_id, message_id, body.text, chosen=body.chosen)
    return queries.message_view(engine.settings, message)


@router.delete("/{message_id}", status_code=204)
def delete_message(engine: EngineDep, user: UserId, chat_id: PathId, message_id: PathId) -> None:
    with engine.work(user) as work:
        chat_commands.delete_message(work, chat_id, message_id)


@router.put("/{message_id}/reaction")
def react(engine: EngineDep, user: UserId, chat_id: PathId, message_id: PathId, body: Reaction) -> Message:
    return _receive(engine, user, chat_id, Incoming(body.emoji or "", "reaction", reacts_to=message_id))


@router.post("/{message_id}/regenerate")
async def regenerate(engine: EngineDep, user: UserId, chat_id: PathId, message_id: PathId) -> Message:
    """Have a character's message written again, and keep its earlier wordings. It answers when the model has."""
    return queries.message_view(engine.settings, await drafting.regenerate(engine, user, chat_id, message_id))


@router.put("/{message_id}/alternative")
def choose_alternative(
    engine: EngineDep, user: UserId, chat_id: PathId, message_id: PathId, body: ChosenAlternative
) -> Message:
    """Make one of its `alternatives` the message, in prompts, memory and search. Only its promises stand."""
    with engine.work(user) as work:
        message = rewording.choose_alternative(work, chat_id, message_id, body.index)
    return queries.message_view(engine.settings, message)


@router.get("/{message_id}/prompt")
def get_prompt(engine: EngineDep, user: UserId, chat_id: PathId, message_id: PathId) -> MessagePrompt:
    with engine.reading(user) as reading:
        return queries.prompt_of(reading, chat_id, message_id)
