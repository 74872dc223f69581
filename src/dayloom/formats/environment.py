"""The settings that environment variables lay over config.toml."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Any

from pydantic_core import from_json

from dayloom.errors import InputError
from dayloom.formats.config import Table, checked, dotted, overlaid, warnings_in, with_new_names
from dayloom.formats.settings import BUILT_IN, Settings
from dayloom.i18n import Text

PREFIX = "DAYLOOM_"
NAME = "environment"
"""Of the provider and the model that DAYLOOM_MODEL_URL adds."""
TRANSCRIPTION = "environment-transcription"
"""Of the provider that DAYLOOM_TRANSCRIPTION_URL adds."""


@dataclass(frozen=True, slots=True)
class Overridden:
    settings: Settings
    keys: tuple[str, ...]
    warnings: tuple[str, ...]


def overridden(saved: Settings, environ: Mapping[str, str]) -> Overridden:
    given = {name.removeprefix(PREFIX): value.strip() for name, value in environ.items() if name.startswith(PREFIX)}
    given = {name: value for name, value in given.items() if value}
    nested = (_nested(name, value) for name, value in sorted(given.items()) if "__" in name)
    try:
        changes = with_new_names(reduce(overlaid, nested, {}))
        model = changes.pop("model", {}) | _present(model_identifier=given.get("MODEL"))
        provider = _present(base_url=given.get("MODEL_URL"), api_key=given.get("API_KEY"))
        table = saved.model_dump(exclude_unset=True)
        keys: list[str] = []
        unknown = (*warnings_in(changes), *warnings_in({"models": [model]}))
        warnings = [Text("In the environment, {warning}", warning=warning) for warning in unknown]
        if "base_url" in provider:
            keys = _add_model(table, provider, model)
        elif saved.models_for("chat"):
            keys = _change_chat_model(table, saved, provider, model)
        elif provider or model:
            warnings.append(
                Text("DAYLOOM_MODEL and DAYLOOM_API_KEY need DAYLOOM_MODEL_URL, or a model in config.toml.")
            )
        if url := given.get("TRANSCRIPTION_URL"):
            keys += _add_transcription(table, _present(base_url=url, api_key=given.get("TRANSCRIPTION_API_KEY")))
        return Overridden(checked(overlaid(table, changes)), (*keys, *_keys(changes)), tuple(warnings))
    except InputError as error:
        raise InputError(Text("In the environment, {error}", error=error), field=error.field) from None


def _add_model(table: dict[str, Any], provider: Table, model: Table) -> list[str]:
    # A server that holds one model answers to any name.
    entry = {"model_identifier": "default", **model, "api_provider": NAME}
    keys = ["model_tasks.chat.model_list"]
    for section, added in (("api_providers", provider), ("models", entry)):
        table[section] = [*(item for item in table.get(section, ()) if item["name"] != NAME), {**added, "name": NAME}]
        keys.append(dotted((section, len(table[section]) - 1)))
    table.setdefault("model_tasks", {})["chat"] = {"model_list": [NAME]}
    return keys


def _add_transcription(table: dict[str, Any], provider: Table) -> list[str]:
    others = [item for item in table.get("api_providers", ()) if item["name"] != TRANSCRIPTION]
    table["api_providers"] = [*others, {**provider, "name": TRANSCRIPTION}]
    chosen = table.setdefault("transcription", {})
    chosen["api_provider"] = TRANSCRIPTION
    if chosen.get("model", "") in ("", BUILT_IN):
        chosen["model"] = "whisper-1"  # OpenAI's name, to which most compatible servers answer too.
    return [dotted(("api_providers", len(others))), "transcription.api_provider", "transcription.model"]


def _change_chat_model(table: dict[str, Any], saved: Settings, provider: Table, model: Table) -> list[str]:
    first = saved.models_for("chat")[0]
    keys = []
    for section, name, values in (("api_providers", first.api_provider, provider), ("models", first.name, model)):
        index = [item["name"] for item in table[section]].index(name)
        table[section][index].update(values)
        keys += [dotted((section, index, key)) for key in values]
    return keys


def _nested(name: str, text: str) -> dict[str, Any]:
    *sections, key = name.lower().split("__")
    table: dict[str, Any] = {key: _value(key, text)}
    for section in reversed(sections):
        table = {section: table}
    return table


def _value(key: str, text: str) -> object:
    if key == "model_list":
        return [part.strip(" \"'") for part in text.strip("[]").split(",") if part]
    if key == "stop" and re.match(r'\[\s*["\]]', text):  # A list is JSON, since a stop string may hold a comma.
        try:
            return from_json(text)
        except ValueError:
            raise InputError(Text("stop must be one string, or a list of them in JSON."), field="stop") from None
    return text


def _present(**values: str | None) -> dict[str, str]:
    return {key: value for key, value in values.items() if value}


def _keys(table: Table) -> list[str]:
    return [
        name
        for key, value in table.items()
        for name in ([f"{key}.{inner}" for inner in _keys(value)] if isinstance(value, Mapping) else [key])
    ]
