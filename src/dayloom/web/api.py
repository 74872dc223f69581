"""The routers, the guards and the built interface, put together."""

import mimetypes
import warnings
from pathlib import Path

from fastapi import FastAPI
from pydantic.warnings import UnsupportedFieldAttributeWarning

from dayloom.web import docs, extension_repository, problems
from dayloom.web.guards import Guards
from dayloom.web.language import ReaderLanguage
from dayloom.web.limits import BodyLimit
from dayloom.web.routes import (
    attachments,
    channels,
    characters,
    chats,
    events,
    life,
    local_models,
    me,
    memory,
    messages,
    metrics,
    models,
    own_pipeline,
    pet,
    push,
    recall,
    schedules,
    search,
    session,
    settings,
    stickers,
    story,
    usage,
    users,
)
from dayloom.web.server import HEALTHY
from dayloom.web.v1.app import OtherApps

INTERFACE = Path(__file__).with_name("static")
# Windows takes types from its registry, where another program may have set .js to text/plain.
_INTERFACE_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".json": "application/json",
    ".woff2": "font/woff2",
}
PARTS = (
    session,
    me,
    characters,
    schedules,
    life,
    memory,
    story,
    chats,
    messages,
    search,
    own_pipeline,
    attachments,
    stickers,
    events,
    settings,
    local_models,
    models,
    users,
    channels,
    push,
    recall,
    pet,
    usage,
    metrics,
)


def create_api(*, has_password: bool) -> FastAPI:
    # FastAPI silences this for its own fields, but not for a model that is built on first use.
    warnings.filterwarnings("ignore", "The 'alias' attribute", UnsupportedFieldAttributeWarning)
    api = FastAPI(
        title="Dayloom",
        version="1",
        openapi_url="/api/v1/openapi.json",
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
    )
    problems.install(api)
    api.add_middleware(BodyLimit)
    api.add_middleware(Guards, has_password=has_password)
    api.add_middleware(ReaderLanguage)
    api.add_middleware(OtherApps, state=api.state, has_password=has_password)
    for part in PARTS:
        api.include_router(part.router, prefix="/api/v1", responses=problems.DOCUMENTED)
    api.get("/healthz", tags=["server"], responses={"4XX": {"model": problems.ErrorAnswer}})(check_health)
    docs.install(api)
    api.include_router(extension_repository.router)
    for suffix, media_type in _INTERFACE_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    api.frontend("/", directory=INTERFACE, fallback=None, check_dir=False)
    return api


async def check_health() -> dict[str, str]:
    """Needs no token. It answers once the database is open and the timers run."""
    return HEALTHY
