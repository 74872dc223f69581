"""The models on this machine: servers that are running, the starters and Whisper. Part of `models`' routes."""

import asyncio
import os

from fastapi import APIRouter

from dayloom.errors import ConflictError, InstallError
from dayloom.formats.settings import BUILT_IN
from dayloom.models import Probe, StarterState
from dayloom.models.finding import FoundServer, find_servers, places_to_look
from dayloom.models.local.model import LocalModel
from dayloom.models.local.starter import StarterName, StarterOffer
from dayloom.web.chat_model import choose_starter
from dayloom.web.context import OWNER_ONLY, ServicesDep
from dayloom.web.services import Services

router = APIRouter(prefix="/models", tags=["models"], dependencies=[OWNER_ONLY])


@router.post("/find")
async def find_model_servers(services: ServicesDep) -> list[FoundServer]:
    """Look for Ollama, LM Studio, llama.cpp and KoboldCpp on the server's machine. Nothing is saved."""
    return await find_servers(places_to_look(os.environ), services.models.list_models)


@router.get("/starters")
def list_starters(services: ServicesDep) -> list[StarterOffer]:
    """The best first."""
    return services.models.starters.offers(services.config.settings)


@router.get("/starter")
async def get_starter(services: ServicesDep) -> StarterState:
    """Of the one that is in use, or else of the default."""
    return services.models.starter.state


@router.post("/starter")
async def install_starter(services: ServicesDep, name: StarterName | None = None) -> StarterState:
    """Choose a starter model for chat, and begin to download it if need be."""
    starters = services.models.starters
    chosen = name or starters.default(services.config.settings)
    await asyncio.to_thread(choose_starter, services.config, chosen)
    await starters.cancel(but=chosen)
    starters.models[chosen].begin()
    await asyncio.to_thread(services.apply_settings)
    return starters.models[chosen].state


@router.delete("/starter")
async def stop_starter_install(services: ServicesDep) -> StarterState:
    """What has been downloaded is kept for next time."""
    await services.models.starters.cancel()
    return services.models.starter.state


@router.get("/whisper")
async def get_whisper(services: ServicesDep) -> StarterState:
    return _whisper(services).state


@router.post("/whisper")
async def install_whisper(services: ServicesDep) -> StarterState:
    """Choose Whisper on this machine for voice notes, and begin to download it if need be."""
    try:
        _whisper(services).recipe.require_build()
    except InstallError as error:
        raise ConflictError(str(error)) from None
    await asyncio.to_thread(_transcribe_with, services, BUILT_IN)
    _whisper(services).begin()
    return _whisper(services).state


@router.delete("/whisper")
async def remove_whisper(services: ServicesDep, keep_download: bool = False) -> StarterState:
    """Stop using it, stop its install, and delete what was downloaded for it."""
    if services.config.settings.transcription.model == BUILT_IN:
        await asyncio.to_thread(_transcribe_with, services, "")
    await (_whisper(services).cancel() if keep_download else services.models.transcriber.remove_built_in())
    return _whisper(services).state


@router.post("/transcription/test")
async def test_transcription(services: ServicesDep) -> Probe:
    """Have the chosen model write down a short recording in English, and explain a failure."""
    return await services.models.transcriber.probe()


def _whisper(services: Services) -> LocalModel:
    return services.models.transcriber.built_in


def _transcribe_with(services: Services, model: str) -> None:
    services.config.update({"transcription": {"model": model, "api_provider": ""}})
    services.apply_settings()
