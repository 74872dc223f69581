"""Where a provider's calls go, worked out from what its user typed."""

import re
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from dayloom.errors import ModelError
from dayloom.formats.settings import Provider
from dayloom.i18n import Text
from dayloom.models.presets import PRESETS
from dayloom.network import is_nearby

COMPATIBLE = "compatible"

_HOSTED = {preset.id: preset for preset in PRESETS if preset.needs_key}
# People paste the address of a single route, but each client library adds that part itself.
_ROUTES = {
    "openai": re.compile(r"/(chat/completions|completions|models|audio/transcriptions)$"),
    "anthropic": re.compile(r"/v1(/messages|/models)?$"),
    "gemini": re.compile(r"/v1(beta)?(/models(/[^/]+)?)?$"),
}


@dataclass(frozen=True, slots=True)
class Endpoint:
    dialect: str
    """The id of a hosted preset, or COMPATIBLE for any other server that speaks OpenAI's protocol."""
    url: str
    key: str = field(default="", repr=False)
    label: str = ""

    @staticmethod
    def of(provider: Provider) -> "Endpoint":
        url, key = _tidy_url(provider), provider.api_key.get_secret_value().strip()
        if not (key.isascii() and key.isprintable()):
            raise ModelError(
                "refused_key", Text("The key for {name} holds a stray character. Paste it again.", name=provider.name)
            )
        if provider.client_type != "openai":
            return Endpoint(provider.client_type, url, key)
        known = {_host(preset.base_url): name for name, preset in _HOSTED.items() if preset.client_type == "openai"}
        return Endpoint(known.get(_host(url), COMPATIBLE), url, key)

    @property
    def server(self) -> str:
        """What messages call it."""
        return self.label or urlsplit(self.url).netloc

    @property
    def nearby(self) -> bool:
        return is_nearby(_host(self.url))


def _tidy_url(provider: Provider) -> str:
    typed = provider.base_url.strip()
    if not typed and provider.client_type != "openai":
        return _HOSTED[provider.client_type].base_url
    try:
        if "://" not in typed:
            typed = ("http://" if is_nearby(_host(f"//{typed}")) else "https://") + typed
        parts = urlsplit(typed)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and " " not in parts.netloc
    except ValueError:
        usable = False
    if not usable:
        raise ModelError(
            "unreachable", Text("{name} needs a web address, such as http://127.0.0.1:11434/v1.", name=provider.name)
        )
    if "@" in parts.netloc:
        raise ModelError(
            "refused_key",
            Text("Take the user and password out of {name}'s address, and give a key.", name=provider.name),
        )
    path = _ROUTES[provider.client_type].sub("", parts.path.rstrip("/"))
    if provider.client_type == "openai" and not path:
        path = "/api/v1" if parts.hostname == "openrouter.ai" else "/v1"
    return f"{parts.scheme}://{parts.netloc}{path}"


def _host(url: str) -> str:
    return urlsplit(url).hostname or ""
