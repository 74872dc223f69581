"""What a model's settings may add to its requests, and what its tokens cost."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, field_validator
from pydantic_core import from_json

from dayloom.i18n import Text
from dayloom.life.policy import Section

MAX_EXTRA_BODY = 8000
GEMINI_SAMPLING = "generationConfig"
"""The object in which Gemini takes what other protocols take at the top of the body."""
HOLDS_A_SECRET = Text("is shown in Settings, so it cannot hold a key, a header or an address to call")

# All three go by `_plain` names, since each protocol spells a field in its own way.
_OURS = {
    *("model", "messages", "contents", "prompt", "input", "system", "systeminstruction", "cachedcontent"),
    *("stream", "streamoptions", "n", "candidatecount", "tools", "toolchoice", "functions", "functioncall"),
    *("responseformat", "responseschema", "responsejsonschema", "responsemimetype", "outputformat", "extrabody"),
}
_HAVE_A_SETTING = {
    **dict.fromkeys(("maxtokens", "maxcompletiontokens", "maxoutputtokens", "npredict"), "max_reply_tokens"),
    **dict.fromkeys(("stop", "stopsequence", "stopsequences"), "stop"),
    "temperature": "temperature",
    "topp": "top_p",
    "topk": "top_k",
    "minp": "min_p",
    "frequencypenalty": "frequency_penalty",
    "presencepenalty": "presence_penalty",
    "repetitionpenalty": "repetition_penalty",
}
# Some gateways take an address from the body, and would send their own key there.
_CREDENTIAL = re.compile(r".*(apikey|accesskey|secret|secretkey|password|headers)|authorization|apibase|baseurl")


def _stop_strings(value: object) -> object:
    return (value,) if isinstance(value, str) else None if value in ([], ()) else value


Penalty = Annotated[float, Field(ge=-2, le=2)]
StopStrings = Annotated[tuple[Annotated[str, Field(min_length=1, max_length=200)], ...], Field(max_length=16)]
Price = Annotated[float, Field(ge=0, le=10_000)]


class Samplers(Section):
    """Each is for messages alone, and is left to the server unless it is set."""

    temperature: Annotated[float, Field(ge=0, le=2)] | None = None
    """In place of `generation.temperature`."""
    top_p: Annotated[float, Field(ge=0, le=1)] | None = None
    """Choose among the likeliest tokens that together have this chance."""
    top_k: Annotated[int, Field(ge=-1, le=1_000_000)] | None = None
    """Choose among this many of the likeliest tokens."""
    min_p: Annotated[float, Field(ge=0, le=1)] | None = None
    """Leave out tokens with less than this share of the likeliest one's chance."""
    frequency_penalty: Penalty | None = None
    """Against a token, for each time that it has been used."""
    presence_penalty: Penalty | None = None
    """Against a token that has been used at all."""
    repetition_penalty: Annotated[float, Field(gt=0, le=3)] | None = None
    """The open models' own penalty, where 1 is none."""
    stop: Annotated[StopStrings | None, BeforeValidator(_stop_strings)] = None
    """A message ends before the first of these strings."""
    max_reply_tokens: Annotated[int, Field(ge=16, le=32_000)] | None = None
    """In place of `generation.max_reply_tokens`."""
    extra_body: Annotated[str, Field(max_length=MAX_EXTRA_BODY)] | None = None
    """More fields for the body of every request: a JSON object as text, or a table."""

    @field_validator("extra_body", mode="before")
    @classmethod
    def _as_text(cls, value: object) -> object:
        return extra_body_text(value)

    @field_validator("extra_body")
    @classmethod
    def _harmless(cls, text: str | None) -> str | None:
        try:
            fields = from_json(text or "{}")
            json.dumps(fields, allow_nan=False)
        except ValueError:
            fields = None
        if not isinstance(fields, dict):
            raise ValueError(Text("must be one JSON object, such as {example}", example='{"seed": 7}'))
        _check_names(fields)
        return text

    @property
    def extra_fields(self) -> dict[str, Any]:
        fields: dict[str, Any] = from_json(self.extra_body or "{}")
        return fields


class Prices(Section):
    """They win over any price that is known otherwise."""

    input_price: Price | None = None
    """US dollars for a million tokens of the prompt."""
    cached_input_price: Price | None = None
    """The same, for those read from the provider's cache. Unset, they cost what the others do."""
    output_price: Price | None = None
    """The same, for the answer and its reasoning."""

    def cost(self, input_tokens: int, cached_tokens: int, output_tokens: int) -> float | None:
        """None unless both the prompt and the answer have a price."""
        if self.input_price is None or self.output_price is None:
            return None
        cached_price = self.input_price if self.cached_input_price is None else self.cached_input_price
        fresh = max(0, input_tokens - cached_tokens)
        return (fresh * self.input_price + cached_tokens * cached_price + output_tokens * self.output_price) / 1e6


OPTIONAL_KEYS = (*Samplers.model_fields, *Prices.model_fields)


def extra_body_text(value: object) -> object:
    """It is kept as text, because TOML has no null, and so that a change replaces it whole."""
    if isinstance(value, Mapping):
        return json.dumps(value, ensure_ascii=False, default=str) if value else None
    return value.strip() or None if isinstance(value, str) else value


def _check_names(fields: Mapping[str, Any]) -> None:
    if any(_CREDENTIAL.fullmatch(_plain(name)) for name in _all_names(fields)):
        raise ValueError(HOLDS_A_SECRET)
    sampling = [inner for name, inner in fields.items() if _plain(name) == _plain(GEMINI_SAMPLING)]
    if not all(isinstance(inner, dict) for inner in sampling):
        raise ValueError(Text("cannot set {name}, which Dayloom writes itself", name=GEMINI_SAMPLING))
    for name in (name for level in (fields, *sampling) for name in level):
        if _plain(name) in _OURS:
            raise ValueError(Text("cannot set {name}, which Dayloom writes itself", name=name))
        if setting := _HAVE_A_SETTING.get(_plain(name)):
            raise ValueError(Text("cannot set {name}: use the model's own {setting}", name=name, setting=setting))


def _all_names(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        yield from value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _all_names(inner)


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()
