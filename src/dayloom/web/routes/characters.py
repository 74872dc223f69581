"""Characters and their cards."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Header, Query, Response, UploadFile
from pydantic import FailFast, Field

from dayloom.engine.character import cards, queries
from dayloom.engine.character import commands as character_commands
from dayloom.engine.character.views import Character, CharacterSummary, Span
from dayloom.engine.chat import deleting
from dayloom.engine.core.views import View
from dayloom.errors import InputError
from dayloom.formats.avatars import MEDIA_TYPE
from dayloom.formats.card import MAX_NAME, LoreEntry
from dayloom.formats.cast import shipped
from dayloom.formats.limits import MAX_LIST_ITEMS, MAX_LORE_ENTRIES
from dayloom.life.character import LifeMode
from dayloom.life.routine import Status
from dayloom.web import files
from dayloom.web.context import EngineDep, UserId
from dayloom.web.fields import MAX_ID, UNSET, Body, PathId, ShortText

router = APIRouter(prefix="/characters", tags=["characters"])

CARD_TYPES = {"png": "image/png", "json": "application/json"}
CharacterName = Annotated[str, Field(min_length=1, max_length=MAX_NAME)]
Texts = Annotated[list[str], FailFast(), Field(max_length=MAX_LIST_ITEMS)]


class CharacterPatch(Body):
    name: CharacterName = UNSET
    own_zone: ShortText | None = UNSET
    """Null follows the user's."""
    country: ShortText | None = UNSET
    """Whose holidays they keep, as an ISO 3166 code."""
    aliases: Texts = UNSET
    life: LifeMode = UNSET
    talkativeness: Annotated[int, Field(ge=0, le=100)] = UNSET
    nickname: str = UNSET
    description: str = UNSET
    personality: str = UNSET
    scenario: str = UNSET
    first_mes: str = UNSET
    alternate_greetings: Texts = UNSET
    mes_example: str = UNSET
    system_prompt: str = UNSET
    post_history_instructions: str = UNSET
    depth_prompt: str = UNSET
    """SillyTavern's character's note, which goes after the last message."""
    creator_notes: str = UNSET
    tags: Texts = UNSET
    lore: Annotated[list[LoreEntry], FailFast(), Field(max_length=MAX_LORE_ENTRIES)] = UNSET

    def changes(self) -> dict[str, Any]:
        return {"zone" if name == "own_zone" else name: value for name, value in self.given().items()}


@contextmanager
def _named_as_sent() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        error.field = "own_zone" if error.field == "zone" else error.field
        raise


class NewCharacter(CharacterPatch):
    name: CharacterName


class StatusOverride(Body):
    status: Status | None
    """Null clears it."""


class ShippedCharacter(View):
    key: str
    name: str
    about: str
    avatar: str


@router.get("")
def list_characters(engine: EngineDep, user: UserId) -> list[CharacterSummary]:
    with engine.reading(user) as reading:
        return [summary for _, summary in queries.summaries(reading)]


@router.post("")
def create_character(
    engine: EngineDep,
    user: UserId,
    body: NewCharacter,
    idempotency_key: Annotated[str | None, Header(min_length=1, max_length=200)] = None,
) -> Character:
    """Sent again with the same key and name, it answers with the character that was made the first time."""
    with _named_as_sent():
        character_id = cards.create_character(engine, user, idempotency_key, **body.changes())
    return get_character(engine, user, character_id)


@router.post("/import")
def import_character(
    engine: EngineDep,
    user: UserId,
    file: UploadFile,
    copy: Annotated[bool, Query(description="Make a new character even if this file was imported before.")] = False,
) -> Character:
    """A card as PNG, JSON or YAML of up to 32 MiB, or as CHARX of up to 256 MiB."""
    imported = cards.import_card(engine, user, file.file, copy=copy)
    return get_character(engine, user, imported.id).model_copy(update={"remarks": list(imported.remarks)})


@router.get("/shipped")
def list_shipped(engine: EngineDep, user: UserId) -> list[ShippedCharacter]:
    """The cast of the user's language. Those of the other languages can still be added by key."""
    with engine.reading(user) as reading:
        language = reading.user.preferences.language
    return [
        ShippedCharacter(key=key, name=name, about=about, avatar=f"/api/v1/characters/shipped/{key}/avatar")
        for key, name, about in cards.shipped_cast(language)
    ]


@router.get("/shipped/{key}/avatar", **files.documented(MEDIA_TYPE))
def get_shipped_avatar(_: UserId, key: str) -> Response:
    return Response(shipped(key).avatar, media_type=MEDIA_TYPE)


@router.post("/shipped/{key}")
def add_shipped(engine: EngineDep, user: UserId, key: str) -> Character:
    return get_character(engine, user, cards.add_shipped(engine, user, key))


@router.get("/{character_id}")
def get_character(engine: EngineDep, user: UserId, character_id: PathId) -> Character:
    with engine.reading(user) as reading:
        return queries.details(reading, character_id)


@router.patch("/{character_id}")
def edit_character(engine: EngineDep, user: UserId, character_id: PathId, body: CharacterPatch) -> Character:
    with _named_as_sent():
        cards.edit_character(engine, user, character_id, **body.changes())
    return get_character(engine, user, character_id)


@router.delete("/{character_id}", status_code=204)
def delete_character(
    engine: EngineDep,
    user: UserId,
    character_id: PathId,
    successor: Annotated[int | None, Query(ge=1, le=MAX_ID)] = None,
) -> None:
    """Chats that were theirs alone go with them. So do their bots and rooms, unless a `successor` takes those over."""
    with engine.work(user) as work:
        deleting.delete_character(work, character_id, successor=successor)


@router.get("/{character_id}/day")
def get_day(engine: EngineDep, user: UserId, character_id: PathId) -> list[Span]:
    """Their routine for today, from their midnight to the next."""
    with engine.reading(user) as reading:
        return queries.routine_today(reading, character_id)


@router.put("/{character_id}/status")
def override_status(engine: EngineDep, user: UserId, character_id: PathId, body: StatusOverride) -> Character:
    with engine.work(user) as work:
        character_commands.set_override(work, character_id, body.status)
    return get_character(engine, user, character_id)


@router.get("/{character_id}/avatar", **files.documented(MEDIA_TYPE))
def get_avatar(
    engine: EngineDep,
    user: UserId,
    character_id: PathId,
    v: Annotated[str, Query(description="The picture's version, which lets it be cached.")] = "",
) -> Response:
    with engine.reading(user) as reading:
        picture = queries.avatar(reading, character_id)
    return Response(picture, headers={"Cache-Control": "private, max-age=604800"} if v else None, media_type=MEDIA_TYPE)


@router.put("/{character_id}/avatar")
def set_avatar(engine: EngineDep, user: UserId, character_id: PathId, file: UploadFile) -> Character:
    cards.set_avatar(engine, user, character_id, file.file)
    return get_character(engine, user, character_id)


@router.delete("/{character_id}/avatar", status_code=204)
def delete_avatar(engine: EngineDep, user: UserId, character_id: PathId) -> None:
    cards.set_avatar(engine, user, character_id, None)


@router.post("/{character_id}/lore")
def add_world_file(engine: EngineDep, user: UserId, character_id: PathId, file: UploadFile) -> Character:
    """Add the entries of a lorebook from SillyTavern, Agnai, NovelAI or RisuAI to their lore."""
    remarks = cards.attach_world(engine, user, character_id, file.file)
    return get_character(engine, user, character_id).model_copy(update={"remarks": list(remarks)})


@router.get("/{character_id}/export", **files.documented(*CARD_TYPES.values()))
def export_character(
    engine: EngineDep, user: UserId, character_id: PathId, format: Literal["png", "json"] = "png"
) -> Response:
    with engine.reading(user) as reading:
        name = reading.character(character_id).name
    card = cards.export_character(engine, user, character_id, format)
    return Response(card, headers=files.attachment(f"{name}.{format}"), media_type=CARD_TYPES[format])
