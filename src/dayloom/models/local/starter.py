"""The chat models for someone with no key: a small one and a larger one, chosen between by the machine's memory."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from dayloom.errors import ModelError
from dayloom.formats.settings import ModelEntry, Provider, Settings, TaskModels
from dayloom.i18n import Text
from dayloom.models.local.model import LocalModel
from dayloom.models.local.recipe import SMOLLM2, SMOLLM3, Recipe

StarterName = Literal["starter-3b", "starter"]

# The best first, each with the memory that a machine needs to run it beside a browser. One sold as 8 GB reports less.
_STARTERS: dict[str, tuple[Recipe, int]] = {"starter-3b": (SMOLLM3, 7 * 10**9), "starter": (SMOLLM2, 3_500_000_000)}
_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


@dataclass(frozen=True, slots=True)
class StarterOffer:
    name: StarterName
    """Its `model_identifier`."""
    title: str
    download_bytes: int
    downloaded: bool
    fits: bool
    """This machine has the memory for it."""
    default: bool
    """It is the one that is installed when none is named."""


class Starters:
    def __init__(self, folder: Path | None = None) -> None:
        self.models = {name: LocalModel(recipe, folder) for name, (recipe, _) in _STARTERS.items()}

    def default(self, settings: Settings) -> str:
        """The one in use, or else the best that fits. One that is here already comes before a download."""
        if used := starters_in(settings):
            return used[0]
        downloaded = [name for name, model in self.models.items() if model.path.exists()]
        return next(filter(_fits, (*downloaded, *self.models)), "starter")

    def offers(self, settings: Settings) -> list[StarterOffer]:
        def offer(name: StarterName) -> StarterOffer:
            recipe, downloaded = self.models[name].recipe, self.models[name].path.exists()
            default = name == self.default(settings)
            return StarterOffer(name, recipe.title, recipe.weights_bytes, downloaded, _fits(name), default)

        return [offer(name) for name in get_args(StarterName)]

    def require(self, name: str) -> Path:
        """The model's file, or a ModelError that says why there is none. Gigabytes are never fetched unasked."""
        model = self.models[name]
        if model.path.exists():
            return model.path
        if model.state.phase in ("downloading", "converting"):
            raise ModelError("unreachable", Text("The starter model is still being installed."), retry_after=15)
        raise ModelError("no_model", Text("The starter model is not installed. Install it in Settings."))

    async def cancel(self, *, but: str = "") -> None:
        for name, model in self.models.items():
            if name != but:
                await model.cancel()


def starters_in(settings: Settings) -> list[str]:
    """Those that chat come first, in their order."""
    local = {provider.name for provider in settings.api_providers if provider.client_type == "local"}
    entries = (entry for entry in (*settings.models_for("chat"), *settings.models) if entry.api_provider in local)
    return list(dict.fromkeys(entry.model_identifier for entry in entries if entry.model_identifier in _STARTERS))


def with_starter(settings: Settings, name: str = "starter") -> Settings:
    """The same settings, with that starter model first for chat."""
    providers = settings.api_providers
    local = next((provider for provider in providers if provider.client_type == "local"), None)
    if local is None:
        unused = "local"
        while any(provider.name == unused for provider in providers):
            unused += "-gguf"
        local = Provider(name=unused, client_type="local")
        providers = (*providers, local)
    entry = ModelEntry(name=name, api_provider=local.name, model_identifier=name, context_size=4096, small=True)
    models = (*(model for model in settings.models if model.name != name), entry)
    fallbacks = (model.name for model in settings.models_for("chat") if model.name != name)
    tasks = settings.model_tasks.model_copy(update={"chat": TaskModels(model_list=(name, *fallbacks))})
    return settings.model_copy(update={"api_providers": providers, "models": models, "model_tasks": tasks})


def machine_memory() -> int:
    import psutil

    memory: int = psutil.virtual_memory().total
    with suppress(OSError, ValueError):  # Outside a container there is no such file, or it says "max".
        memory = min(memory, int(_CONTAINER_LIMIT.read_bytes()))
    return memory


def _fits(name: str) -> bool:
    return machine_memory() >= _STARTERS[name][1]
