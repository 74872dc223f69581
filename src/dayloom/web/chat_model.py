"""Saving one choice of model, which touches three sections of config.toml."""

from dayloom.errors import ConflictError, InputError, InstallError, ModelError
from dayloom.extras import LLAMA_CPP
from dayloom.formats.config_file import ConfigFile
from dayloom.formats.environment import NAME
from dayloom.formats.settings import ModelEntry, Provider, Settings
from dayloom.i18n import Text
from dayloom.models import with_starter
from dayloom.models.endpoint import Endpoint
from dayloom.models.lineup import with_edited_model, with_model

MODEL_SECTIONS = {"api_providers", "models", "model_tasks"}


def choose_model(config: ConfigFile, provider: Provider, model: ModelEntry) -> None:
    _require_free_choice(config)
    _save(config, with_model(config.settings, _usable(provider), model, first=True))


def add_fallback(config: ConfigFile, provider: Provider, model: ModelEntry) -> None:
    settings = with_model(config.settings, _usable(provider), model, first=False)
    if _chosen_by_environment(config):  # It can still be given other tasks.
        settings = settings.model_copy(update={"model_tasks": config.settings.model_tasks})
    _save(config, settings)


def edit_model(config: ConfigFile, name: str, provider: Provider, model: ModelEntry) -> None:
    if name == NAME and _chosen_by_environment(config):  # The file has no such model, so nothing would be saved.
        raise ConflictError(
            Text("The environment sets this model. Change it there, as in DAYLOOM_MODEL__TOP_P=0.9, and restart.")
        )
    _save(config, with_edited_model(config.settings, name, _usable(provider), model))


def choose_starter(config: ConfigFile, name: str) -> None:
    _require_free_choice(config)
    try:
        LLAMA_CPP.require_build()
    except InstallError as error:
        raise ConflictError(str(error)) from None
    _save(config, with_starter(config.settings, name))


def _usable(provider: Provider) -> Provider:
    """Save takes just the addresses and keys that Test does."""
    if provider.client_type != "local":
        try:
            Endpoint.of(provider)
        except ModelError as error:
            raise InputError(str(error)) from None
    return provider


def _chosen_by_environment(config: ConfigFile) -> bool:
    return "model_tasks.chat.model_list" in config.from_environment


def _require_free_choice(config: ConfigFile) -> None:
    if _chosen_by_environment(config):
        raise ConflictError(Text("The environment chooses the chat model. Unset DAYLOOM_MODEL_URL to choose another."))


def _save(config: ConfigFile, settings: Settings) -> None:
    config.update(settings.model_dump(include=MODEL_SECTIONS))
