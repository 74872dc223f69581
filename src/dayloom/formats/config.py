"""Checks settings, wherever they were written. A bad value is an error; an unknown key is only a warning."""

import logging
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from functools import cache
from typing import Any

from pydantic import ValidationError

from dayloom.errors import InputError
from dayloom.formats.samplers import HOLDS_A_SECRET
from dayloom.formats.settings import Settings
from dayloom.i18n import Text, listed, sentences

log = logging.getLogger(__name__)

Table = Mapping[str, Any]
Location = tuple[str | int, ...]

RENAMED = {("schedule", "sleep_enabled"): "energy_enabled"}
_TYPES = {
    "boolean": Text("true or false"),
    "string": Text("text"),
    "array": Text("a list"),
    "object": Text("a section"),
}


def settings_from(table: Table) -> Settings:
    """The settings that a table like config.toml gives. Unknown keys are logged."""
    for warning in warnings_in(table):
        log.warning(warning)
    return checked(table)


def merged(settings: Settings, changes: Table) -> Settings:
    """Sections merge key by key, a list is replaced whole, and None restores a default."""
    return settings_from(overlaid(settings.model_dump(exclude_unset=True), with_new_names(changes)))


def checked(table: Table) -> Settings:
    try:
        settings = Settings.model_validate(table)
    except ValidationError as error:
        fault = error.errors()[0]
        if isinstance(why := str(fault.get("ctx", {}).get("error")), Text):
            raise _refused(fault["loc"], why) from None
        raise _bad_value(fault["loc"], missing=fault["type"] == "missing") from None  # The cause would quote keys.
    for location, value, schema in _entries(table, ()):
        if isinstance(value, bool) and schema and schema["type"] != "boolean":
            raise _bad_value(location)  # Python would take true for 1.
    _check_names(settings)
    _check_keys_stay_secret(settings)
    return settings


def warnings_in(table: Table) -> tuple[str, ...]:
    unknown = _unknown_keys(table)
    return tuple(
        sentences(Text("{field} is not a setting, and is ignored.", field=dotted(location)), _hint(location))
        for location in unknown
    )


def refuse_unknown(changes: Table) -> None:
    for location in _unknown_keys(changes):
        raise InputError(
            sentences(Text("{field} is not a setting.", field=dotted(location)), _hint(location)),
            field=dotted(location),
        )


def overlaid(table: Table, changes: Table) -> dict[str, Any]:
    result = dict(table)
    for key, value in changes.items():
        if value is None:
            result.pop(key, None)
        elif isinstance(value, Mapping):
            result[key] = overlaid(result[key] if isinstance(result.get(key), Mapping) else {}, value)
        elif isinstance(value, list | tuple):
            result[key] = [overlaid({}, item) if isinstance(item, Mapping) else item for item in value]
        else:
            result[key] = value
    return result


def with_new_names(table: Table) -> dict[str, Any]:
    """Keys under their present names. Where both names are given, the present one wins (8.5)."""
    result = dict(table)
    for (section, old), new in RENAMED.items():
        if isinstance(result.get(section), Mapping) and old in result[section]:
            values = result[section] = dict(result[section])
            values.setdefault(new, values.pop(old))
    return result


def dotted(location: Location) -> str:
    """`models[2].name` is the name of the second model."""
    return "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in location).lstrip(".")


def schema_at(location: Location) -> Table:
    """The JSON schema of one key or section."""
    schema = _schema()
    for part in location:
        name = RENAMED.get((str(location[0]), str(part)), part)
        schema = schema["items"] if isinstance(name, int) else schema["properties"][name]
        schema = {**_schema()["$defs"].get(schema.get("$ref", "").rpartition("/")[2], {}), **schema}
        schema = {**schema.get("anyOf", [{}])[0], **schema}
    return schema


def allowed(schema: Table) -> str:
    """The values that a key takes, in words."""
    if "enum" in schema:
        return Text("one of {choices}", choices=listed(f'"{choice}"' for choice in schema["enum"]))
    if "maximum" in schema:
        number = Text("a whole number") if schema["type"] == "integer" else Text("a number")
        if "minimum" in schema:
            return Text("{number} from {low} to {high}", number=number, low=schema["minimum"], high=schema["maximum"])
        return Text(
            "{number} above {low}, up to {high}", number=number, low=schema["exclusiveMinimum"], high=schema["maximum"]
        )
    if "maxLength" in schema:
        return Text("text of {low} to {high} characters", low=schema.get("minLength", 0), high=schema["maxLength"])
    if "maxItems" in schema:
        return Text("a list of up to {limit} texts", limit=schema["maxItems"])
    return _TYPES.get(schema["type"], Text("a number"))


@cache
def _schema() -> Table:
    return Settings.model_json_schema()


def _entries(value: object, location: Location) -> Iterator[tuple[Location, object, Table | None]]:
    """Each value in a table with its schema, or with None under an unknown key."""
    schema = schema_at(location)
    yield location, value, schema
    if isinstance(value, Mapping) and "properties" in schema:
        for key, inner in value.items():
            known = key in schema["properties"]
            yield from _entries(inner, (*location, key)) if known else [((*location, str(key)), inner, None)]
    elif isinstance(value, list | tuple) and "items" in schema:
        for index, inner in enumerate(value):
            yield from _entries(inner, (*location, index))


def _unknown_keys(table: Table) -> list[Location]:
    return [location for location, _, schema in _entries(with_new_names(table), ()) if schema is None]


def _bad_value(location: Location, *, missing: bool = False) -> InputError:
    key = dotted(location) or Text("The settings")
    return InputError(
        Text("{key} is missing.", key=key)
        if missing
        else Text("{key} must be {allowed}.", key=key, allowed=allowed(schema_at(location))),
        field=key,
    )


def _refused(location: Location, why: str) -> InputError:
    return InputError(Text("{key} {why}.", key=dotted(location), why=why), field=dotted(location))


def _hint(location: Location) -> str:
    key = str(location[-1]).lower()
    if close := get_close_matches(key, schema_at(location[:-1])["properties"], n=1, cutoff=0.8):
        return Text("Did you mean {key}?", key=close[0])
    homes = [section for section in Settings.model_fields if key in schema_at((section,)).get("properties", ())]
    return Text("It belongs under [{section}].", section=homes[0]) if homes else ""


def _check_names(settings: Settings) -> None:
    providers = _distinct("api_providers", [provider.name for provider in settings.api_providers])
    models = _distinct("models", [model.name for model in settings.models])
    for index, model in enumerate(settings.models):
        _require(model.api_provider, providers, "api_providers", ("models", index, "api_provider"))
    for task, chosen in settings.model_tasks:
        for name in chosen.model_list:
            _require(name, models, "models", ("model_tasks", task, "model_list"))


def _check_keys_stay_secret(settings: Settings) -> None:
    keys = [provider.api_key.get_secret_value().strip() for provider in settings.api_providers]
    for index, model in enumerate(settings.models):
        # A short one is a dummy, such as "ollama".
        if any(len(key) >= 12 and key in (model.extra_body or "") for key in keys):
            raise _refused(("models", index, "extra_body"), HOLDS_A_SECRET)


def _distinct(section: str, names: list[str]) -> list[str]:
    for index, name in enumerate(names):
        if name in names[:index]:
            key = dotted((section, index, "name"))
            raise InputError(Text('{key} must be unique, and "{name}" is taken.', key=key, name=name), field=key)
    return names


def _require(name: str, names: list[str], section: str, location: Location) -> None:
    if name not in names:
        key = dotted(location)
        known = listed(names) or Text("there are none")
        raise InputError(
            Text(
                '{key} names "{name}", which is not among the {section} ({known}).',
                key=key,
                name=name,
                section=section,
                known=known,
            ),
            field=key,
        )
