"""The caller's own profile, tokens and data."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Response, UploadFile
from pydantic import AfterValidator, Field

from dayloom.engine.core.views import View
from dayloom.engine.users import commands as user_commands
from dayloom.engine.users import sign_in
from dayloom.engine.users.queries import profile
from dayloom.engine.users.takeout import erase_user, write_takeout
from dayloom.engine.users.views import Me, NewToken, Token
from dayloom.formats.origins import read_origin
from dayloom.formats.preferences import CostLimit, SpacingMinutes, TokenLimit, with_changes
from dayloom.formats.zones import read_zone
from dayloom.i18n import Language
from dayloom.life.user import Preferences, UserStatus
from dayloom.web import files
from dayloom.web.context import EngineDep, ServicesDep, UserId
from dayloom.web.fields import UNSET, Body, LongText, Name, PathId, ShortText

router = APIRouter(prefix="/me", tags=["me"])


class ProfilePatch(Body):
    name: Name = UNSET
    language: Language = UNSET
    zone: Annotated[ShortText, AfterValidator(read_zone), Field(examples=["Asia/Seoul"])] = UNSET
    quiet_hours: Annotated[ShortText | None, Field(examples=["23:00-08:00"])] = UNSET
    status: UserStatus = UNSET
    note: Annotated[str, Field(max_length=120)] = UNSET
    persona: LongText = UNSET
    daily_limit: Annotated[int, Field(ge=0, le=100_000)] | None = UNSET
    spacing_minutes: SpacingMinutes = UNSET
    schedule_preferences: LongText = UNSET
    onboarded: bool = UNSET
    monthly_token_limit: TokenLimit | None = UNSET
    monthly_cost_limit: CostLimit | None = UNSET

    def applied_to(self, preferences: Preferences) -> Preferences:
        return with_changes(preferences, self.given())


class Activity(Body):
    typing: bool = False


class TokenRequest(Body):
    name: Name
    origin: Annotated[ShortText, AfterValidator(read_origin), Field(examples=["http://127.0.0.1:8000"])] | None = None
    """The address of one other site, whose pages may then call `/v1` with this token."""


class ImportedData(View):
    characters: int
    chats: int
    messages: int
    memories: int


@router.get("")
def get_me(services: ServicesDep, user: UserId) -> Me:
    with services.engine.reading(user) as reading:
        owner, error = user == services.owner, services.config.error
        return Me(
            **dict(profile(reading)),
            owner=owner,
            data_id=sign_in.data_id(reading),
            clock_speed=services.clock_speed,
            config_error=str(error) if owner and error else None,
            signed_in=owner and services.has_password,
        )


@router.patch("")
def edit_me(services: ServicesDep, user: UserId, body: ProfilePatch) -> Me:
    with services.engine.work(user) as work:
        user_commands.set_preferences(work, body.applied_to(work.user.preferences))
    return get_me(services, user)


@router.delete("", status_code=204)
def delete_me(services: ServicesDep, user: UserId) -> None:
    """Erase everything of the caller's, for good. The owner starts again as on the first run.

    `config.toml` stays, with the model keys.
    """
    erase_user(services.engine, user, services.config.path.parent)
    services.changes.notify(user)


@router.post("/activity", status_code=204)
def note_activity(services: ServicesDep, user: UserId, body: Activity | None = None) -> None:
    """The user is at the app, and so is not Idle."""
    if body and body.typing:
        services.on_typing()
    with services.engine.work(user) as work:
        user_commands.mark_active(work)


@router.get("/export", **files.documented("application/zip"))
def export_me(engine: EngineDep, user: UserId) -> Response:
    """Everything of the caller's but secrets, as a ZIP of JSON Lines files."""
    with engine.reading(user) as reading:
        return files.spooled(partial(write_takeout, reading), "dayloom-export.zip", "application/zip")


@router.post("/import")
def import_me(engine: EngineDep, user: UserId, file: UploadFile) -> ImportedData:
    """Add what an export holds to the caller's data, all of it or none. Its profile replaces theirs."""
    from dayloom.engine.users.takeout_import import import_takeout  # Rare, and slow to load.

    added = import_takeout(engine, user, file.file)
    return ImportedData(**{table: added[table] for table in ImportedData.model_fields})


@router.get("/tokens")
def list_tokens(engine: EngineDep, user: UserId) -> list[Token]:
    with engine.reading(user) as reading:
        return sign_in.list_tokens(reading)


@router.post("/tokens")
def create_token(engine: EngineDep, user: UserId, body: TokenRequest) -> NewToken:
    with engine.work(user) as work:
        return sign_in.add_token(work, body.name, body.origin)


@router.delete("/tokens/{token_id}", status_code=204)
def revoke_token(engine: EngineDep, user: UserId, token_id: PathId) -> None:
    with engine.work(user) as work:
        sign_in.revoke_token(work, token_id)
