"""Looks for model servers on this machine, when the user asks."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace

from dayloom.errors import InputError, ModelError
from dayloom.formats.settings import Provider
from dayloom.i18n import Text
from dayloom.models.presets import Preset, presets_on

# A server that is up lists its models at once. This is for a port where something else listens and says nothing.
_ANSWER_SECONDS = 3


@dataclass(frozen=True, slots=True)
class FoundServer:
    preset: Preset
    """The one at whose port it answered, with that address."""
    models: list[str]
    """Those that can chat, as far as their names tell."""
    needs_key: bool = False


def places_to_look(environ: Mapping[str, str]) -> list[Preset]:
    """The usual ports, or only those in DAYLOOM_FIND_PORTS, such as `ollama=11500,llamacpp=8081`, or `none`."""
    usual = {each.id: each for each in presets_on(environ.get("DAYLOOM_PRESET_HOST")) if not each.needs_key}
    given = environ.get("DAYLOOM_FIND_PORTS", "").replace(" ", "").lower()
    if not given:
        return list(usual.values())
    places = []
    for name, _, port in (pair.partition("=") for pair in given.split(",") if pair not in ("", "none")):
        if name not in usual or not port.isdecimal():
            raise InputError(Text("DAYLOOM_FIND_PORTS must be like {example}.", example="ollama=11500,llamacpp=8081"))
        places.append(replace(usual[name], base_url=f"{usual[name].base_url.rpartition(':')[0]}:{port}/v1"))
    return places


async def find_servers(
    places: list[Preset], list_models: Callable[[Provider], Awaitable[list[str]]]
) -> list[FoundServer]:
    """Each place gets one request for its list of models, with no key."""

    async def look(place: Preset) -> FoundServer | None:
        try:
            names = await list_models(Provider(name=place.id, base_url=place.base_url, timeout=_ANSWER_SECONDS))
        except ModelError as error:
            return FoundServer(place, [], needs_key=True) if error.cause == "refused_key" else None
        return FoundServer(place, [name for name in names if "embed" not in name.lower()])

    return [found for found in await asyncio.gather(*map(look, places)) if found]
