"""Adding and editing one model in the settings, so that no other loses its address, its key or its place."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import chain, count

from dayloom.errors import ModelError, NotFoundError
from dayloom.formats.samplers import OPTIONAL_KEYS
from dayloom.formats.settings import ModelEntry, ModelTasks, Provider, Settings, TaskModels
from dayloom.i18n import Text
from dayloom.models.endpoint import Endpoint


def with_model(settings: Settings, provider: Provider, model: ModelEntry, *, first: bool) -> Settings:
    """It becomes the first model for chat, or the last. The others keep their order."""
    providers, provider = _placed(provider, settings.api_providers, settings.models, model.model_identifier)
    model = model.model_copy(update={"api_provider": provider.name})
    same = (
        each
        for each in settings.models
        if (each.api_provider, each.model_identifier) == (provider.name, model.model_identifier)
    )
    if known := next(same, None):
        model = _completed(model, known).model_copy(update={"name": known.name})
        models = tuple(model if each is known else each for each in settings.models)
    else:
        model = _titled(model, settings.models)
        models = (*settings.models, model)
    chat = [each.name for each in settings.models_for("chat")]
    order = tuple(dict.fromkeys([model.name, *chat] if first else [*chat, model.name]))
    tasks = settings.model_tasks.model_copy(update={"chat": TaskModels(model_list=order)})
    return settings.model_copy(update={"api_providers": providers, "models": models, "model_tasks": tasks})


def with_edited_model(settings: Settings, name: str, provider: Provider, model: ModelEntry) -> Settings:
    """A new key is for every model of its provider. A new address is for this one alone."""
    old = next((each for each in settings.models if each.name == name), None)
    if old is None:
        raise NotFoundError(Text("That model has been removed or renamed."))
    others = [each for each in settings.models if each is not old]
    was = next(each for each in settings.api_providers if each.name == old.api_provider)
    provider = was.model_copy(update=provider.model_dump(include={"client_type", "base_url", "api_key"}))
    if _server(provider) == _server(was):
        providers = tuple(provider if each is was else each for each in settings.api_providers)
    else:
        shared = any(each.api_provider == was.name for each in others)
        kept = [each for each in settings.api_providers if shared or each is not was]
        if was.name == _host(was):
            provider = provider.model_copy(update={"name": _host(provider) or was.name})
        providers, provider = _placed(provider, kept, others, None)
    model = _completed(model, old).model_copy(update={"name": name, "api_provider": provider.name})
    # A name that someone wrote in the file is theirs. One that only repeats what the model was follows it.
    if name == _title(old) or name == old.model_identifier != model.model_identifier:
        model = _titled(model, others)
    models = tuple(model if each is old else each for each in settings.models)
    tasks = {
        task: TaskModels(model_list=tuple(model.name if each == name else each for each in chosen.model_list))
        for task, chosen in settings.model_tasks
    }
    return settings.model_copy(
        update={"api_providers": providers, "models": models, "model_tasks": ModelTasks(**tasks)}
    )


def with_known_key(settings: Settings, provider: Provider) -> Provider:
    """A key left empty stands for the one that is stored for the same server."""
    if provider.api_key:
        return provider
    return next((each for each in _namesakes(provider, settings.api_providers) if each.api_key), provider)


def _completed(model: ModelEntry, saved: ModelEntry) -> ModelEntry:
    """A sampler or a price that was left out stays as it is saved."""
    left_out = (key for key in OPTIONAL_KEYS if key not in model.model_fields_set)
    return model.model_copy(update={key: getattr(saved, key) for key in left_out})


def _placed(
    wanted: Provider, providers: Sequence[Provider], models: Sequence[ModelEntry], identifier: str | None
) -> tuple[tuple[Provider, ...], Provider]:
    """The providers with one that reaches the wanted server with the wanted key, and that one."""
    namesakes = _namesakes(wanted, providers)
    for known in namesakes:
        if known.api_key == wanted.api_key:
            return tuple(providers), known
    for known in namesakes:
        served = [model.model_identifier for model in models if model.api_provider == known.name]
        if not served or identifier in served:  # The same model again, so this key replaces its old one.
            rekeyed = known.model_copy(update={"api_key": wanted.api_key})
            return tuple(rekeyed if each is known else each for each in providers), rekeyed
    added = wanted.model_copy(update={"name": _unused(wanted.name, [each.name for each in providers])})
    return (*providers, added), added


def _namesakes(wanted: Provider, providers: Sequence[Provider]) -> list[Provider]:
    """Those at the same server that have its name, or its name and a number."""
    named = re.compile(rf"{re.escape(wanted.name)}(-\d+)?")
    return [each for each in providers if named.fullmatch(each.name) and _server(each) == _server(wanted)]


def _server(provider: Provider) -> tuple[str, str]:
    with suppress(ModelError):
        return provider.client_type, Endpoint.of(provider).url if provider.client_type != "local" else ""
    return provider.client_type, provider.base_url


def _host(provider: Provider) -> str:
    with suppress(ModelError):
        return Endpoint.of(provider).server if provider.client_type != "local" else ""
    return ""


def _title(model: ModelEntry) -> str:
    return f"{model.api_provider}/{model.model_identifier}"


def _titled(model: ModelEntry, others: Sequence[ModelEntry]) -> ModelEntry:
    return model.model_copy(update={"name": _unused(_title(model), [each.name for each in others])})


def _unused(name: str, taken: Collection[str]) -> str:
    return next(each for each in chain([name], (f"{name}-{number}" for number in count(2))) if each not in taken)
