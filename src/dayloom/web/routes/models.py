"""Choosing and testing a model, for the owner."""

import asyncio
import os
from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import Field, SecretStr, StringConstraints

from dayloom.engine.core.reconfiguring import try_models_again
from dayloom.formats.samplers import OPTIONAL_KEYS, Prices, Samplers
from dayloom.formats.settings import ModelEntry, Provider, Settings
from dayloom.models import Preset, Probe
from dayloom.models.lineup import with_known_key
from dayloom.models.presets import presets_on
from dayloom.web.chat_model import add_fallback, choose_model, edit_model
from dayloom.web.context import OWNER_ONLY, ServicesDep
from dayloom.web.fields import Body, Name, ShortText
from dayloom.web.keys import MASK, provider_behind_mask
from dayloom.web.routes.settings import SettingsState, state_of

router = APIRouter(prefix="/models", tags=["models"], dependencies=[OWNER_ONLY])


class Connection(Body):
    name: Name
    """The provider's name in the settings."""
    client_type: Literal["openai", "anthropic", "gemini", "local"] = "openai"
    base_url: ShortText = ""
    api_key: Annotated[str, Field(max_length=4096)] = ""
    """The asterisks stand for the stored key of this provider, as long as its address is the same.

    So does an empty key, unless a model is being edited.
    """
    replaces: Annotated[str, Field(min_length=1, max_length=1000)] | None = None
    """The name of the saved model that is being edited."""

    def provider(self, settings: Settings) -> Provider:
        if self.api_key == MASK:
            return provider_behind_mask(settings, dict(self))
        key = SecretStr(self.api_key.strip())
        typed = Provider(name=self.name, client_type=self.client_type, base_url=self.base_url, api_key=key)
        return typed if self.replaces else with_known_key(settings, typed)


class ModelChoice(Prices, Samplers, Connection):
    """A sampler or a price that is left out stays as it is saved. Null clears it."""

    model_identifier: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500)]
    context_size: Annotated[int, Field(ge=1024, le=2_000_000)] = 8192
    small: bool = False
    vision: bool = False

    def entry(self) -> ModelEntry:
        return ModelEntry(
            name=f"{self.name}/{self.model_identifier}",
            api_provider=self.name,
            model_identifier=self.model_identifier,
            context_size=self.context_size,
            small=self.small,
            vision=self.vision,
            **{key: value for key, value in self.given().items() if key in OPTIONAL_KEYS},
        )


@router.get("/presets")
def list_presets() -> list[Preset]:
    return presets_on(os.environ.get("DAYLOOM_PRESET_HOST"))


@router.post("/list")
async def list_models(services: ServicesDep, body: Connection) -> list[str]:
    """The models that a provider offers. It need not have been saved."""
    return await services.models.list_models(body.provider(services.config.settings))


@router.post("/test")
async def test_model(services: ServicesDep, body: ModelChoice) -> Probe:
    """Ask a model for a few words, explain a failure, and find out whether it sees. Nothing is saved."""
    probe = await services.models.probe(body.provider(services.config.settings), body.entry())
    if probe.ok:
        await asyncio.to_thread(try_models_again, services.engine)
    return probe


@router.put("/chat")
def choose_chat_model(services: ServicesDep, body: ModelChoice) -> SettingsState:
    """Save a provider and a model, and chat with that model from now on. The earlier ones become its fallbacks."""
    choose_model(services.config, body.provider(services.config.settings), body.entry())
    services.apply_settings()
    return state_of(services.config)


@router.post("")
def save_model(services: ServicesDep, body: ModelChoice) -> SettingsState:
    """Save a model as the last fallback for chat, or in the place of the one that it `replaces`."""
    provider = body.provider(services.config.settings)
    if body.replaces:
        edit_model(services.config, body.replaces, provider, body.entry())
    else:
        add_fallback(services.config, provider, body.entry())
    services.apply_settings()
    return state_of(services.config)
