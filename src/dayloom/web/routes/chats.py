"""Direct chats and groups."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Form, Response, UploadFile
from pydantic import Field

from dayloom.engine.chat import commands as chat_commands
from dayloom.engine.chat import deleting, queries, transcripts
from dayloom.engine.chat.commands import MAX_MEMBERS
from dayloom.engine.chat.views import Chat, Outlook, Wake
from dayloom.life.chat import Options
from dayloom.web import files
from dayloom.web.context import EngineDep, UserId
from dayloom.web.fields import UNSET, Body, Id, PathId, ShortText

router = APIRouter(prefix="/chats", tags=["chats"])


class ChatPatch(Body):
    title: ShortText = UNSET
    """Empty goes back to the members' names."""
    autonomous: bool = UNSET
    cap: Annotated[int, Field(ge=1, le=100_000)] | None = UNSET
    schedules: bool = UNSET
    schedule_updates: bool = UNSET
    exchanges: bool = UNSET
    wake: Wake = UNSET
    life_updates: bool = UNSET
    reply_rate: Annotated[int, Field(ge=0, le=1000)] | None = UNSET
    own_pipeline: bool = UNSET
    """Your program gives the words of its replies and check-ins, and Dayloom writes none."""


class NewChat(ChatPatch):
    characters: Annotated[list[Id], Field(min_length=1, max_length=MAX_MEMBERS)]
    greeting: Annotated[int, Field(ge=0, le=100_000)] = 0
    """0 opens with the card's first message, and 1 with the first of its alternate greetings."""


@router.get("")
def list_chats(engine: EngineDep, user: UserId) -> list[Chat]:
    """The one with the latest message first."""
    with engine.reading(user) as reading:
        return queries.list_chats(reading)


@router.post("")
def create_chat(engine: EngineDep, user: UserId, body: NewChat) -> Chat:
    """Direct with one character, a group with several. Each opens with their greeting."""
    options = Options(**body.model_dump(exclude_unset=True, exclude={"characters", "greeting"}))
    with engine.work(user) as work:
        chat_id = chat_commands.add_chat(work, body.characters, options).id
        chat_commands.greet(work, chat_id, body.greeting)
    return get_chat(engine, user, chat_id)


@router.post("/import")
def import_chat(
    engine: EngineDep,
    user: UserId,
    file: UploadFile,
    characters: Annotated[list[Id] | None, Form(max_length=MAX_MEMBERS)] = None,
) -> Chat:
    """A SillyTavern chat of up to 64 MiB. Without `characters`, speakers are matched by name and a file counts once."""
    imported = transcripts.import_log(engine, user, file.file, characters)
    return get_chat(engine, user, imported.id).model_copy(update={"remarks": list(imported.remarks)})


@router.get("/{chat_id}")
def get_chat(engine: EngineDep, user: UserId, chat_id: PathId) -> Chat:
    with engine.reading(user) as reading:
        return queries.chat_view(reading, chat_id)


@router.patch("/{chat_id}")
def edit_chat(engine: EngineDep, user: UserId, chat_id: PathId, body: ChatPatch) -> Chat:
    with engine.work(user) as work:
        chat_commands.set_options(work, chat_id, replace(work.chat(chat_id).options, **body.given()))
    return get_chat(engine, user, chat_id)


@router.delete("/{chat_id}", status_code=204)
def delete_chat(engine: EngineDep, user: UserId, chat_id: PathId, forget: bool = False) -> None:
    """Its messages go. Its characters keep their memories of it, unless `forget` is set."""
    with engine.work(user) as work:
        deleting.delete_chat(work, chat_id, forget=forget)


@router.post("/{chat_id}/read", status_code=204)
def mark_read(engine: EngineDep, user: UserId, chat_id: PathId) -> None:
    with engine.work(user) as work:
        chat_commands.mark_read(work, chat_id)


@router.get("/{chat_id}/outlook")
def get_outlook(engine: EngineDep, user: UserId, chat_id: PathId) -> Outlook:
    """Who writes next, when and why; or the rule that keeps the chat quiet."""
    with engine.reading(user) as reading:
        return queries.outlook_view(reading, chat_id)


@router.post("/{chat_id}/reply-now", status_code=204)
def reply_now(engine: EngineDep, user: UserId, chat_id: PathId) -> None:
    """Skip whatever an owed reply is waiting for."""
    with engine.work(user) as work:
        chat_commands.reply_now(work, chat_id)


@router.post("/{chat_id}/retry", status_code=204)
def retry(engine: EngineDep, user: UserId, chat_id: PathId) -> None:
    """Ask the model again for a reply that failed or was stopped, or for the check-ins that it could not write."""
    with engine.work(user) as work:
        chat_commands.retry(work, chat_id)


@router.post("/{chat_id}/stop", status_code=204)
def stop(engine: EngineDep, user: UserId, chat_id: PathId) -> None:
    """Cancel the call that is writing or regenerating a message. A reply then waits for Retry or a new message."""
    with engine.work(user) as work:
        chat_commands.stop(work, chat_id)


@router.get("/{chat_id}/export", **files.documented("application/jsonl"))
def export_chat(engine: EngineDep, user: UserId, chat_id: PathId) -> Response:
    """In SillyTavern's format."""
    headers = files.attachment(f"{get_chat(engine, user, chat_id).title[:100]}.jsonl")
    return Response(transcripts.export_chat(engine, user, chat_id), headers=headers, media_type="application/jsonl")
