"""A model's own samplers and extra fields: which requests get them, under what names, and which one was refused.

They are laid over the body as it leaves. The client libraries drop, without a word, those that they believe a model
will not take; here the server decides, and what it refuses is reported.
"""

import re
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

from dayloom.errors import ModelError
from dayloom.formats.samplers import GEMINI_SAMPLING, Samplers, extra_body_text
from dayloom.formats.settings import ModelEntry
from dayloom.i18n import Text, joined, listed
from dayloom.models.endpoint import COMPATIBLE, Endpoint
from dayloom.writing.prompt import Prompt

_SAMPLERS = ("temperature", "top_p", "top_k", "min_p", "frequency_penalty", "presence_penalty", "repetition_penalty")
_LENGTH_NAMES = ("max_tokens", "max_completion_tokens", "max_output_tokens", "maxOutputTokens")
# The extra fields that shape wording on llama.cpp, KoboldCpp, vLLM and OpenRouter. JSON needs its repetition.
_SHAPES_WORDING = re.compile(
    r"(dry|xtc|dynatemp|mirostat|smoothing|rep_pen|repeat|banned|guided|grammar|sampler|typical|tfs|top|stop)(s|_\w+)?"
    r"|adaptive_(target|decay)|json_schema|logit_bias|bad_words|min_tokens|ignore_eos|nsigma|length_penalty"
)


class RefusedSettingError(ModelError):
    """A server will not take something that its user has set. Only they can mend that, so it is not worked round."""

    def __init__(self, settings: Sequence[str], endpoint: Endpoint, refusal: ModelError) -> None:
        advice = Text(
            "{server} refused {settings}. Change or clear that in the model's settings.",
            server=endpoint.server,
            settings=listed(settings),
        )
        super().__init__("rejected", joined("\n", (advice, str(refusal))))
        self.settings = settings


@dataclass(frozen=True, slots=True)
class Addition:
    """One thing that the user has set."""

    setting: str
    """As they know it."""
    names: tuple[str, ...]
    """As the server knows it."""
    fields: Mapping[str, Any]


def is_message(prompt: Prompt) -> bool:
    """Test stands for one, so that it meets the refusal that a chat would. Its pictures do not."""
    return prompt.task in ("reply", "check_in") or (prompt.task == "test" and not prompt.turns[0].pictures)


def additions(entry: Samplers, endpoint: Endpoint, *, for_message: bool) -> list[Addition]:
    """Extra fields go with every task, since they may choose who is allowed to see the prompt."""
    chosen = [name for name in (*_SAMPLERS, "stop") if for_message and getattr(entry, name) is not None]
    extras = [
        Addition(f"extra_body.{name}", (name,), {name: value})
        for name, value in entry.extra_fields.items()
        if for_message or not _SHAPES_WORDING.fullmatch(name)
    ]
    # The length is in the body already, fitted to the context. It is listed so that a refusal can name it.
    length = [Addition("max_reply_tokens", _LENGTH_NAMES, {})] if for_message and entry.max_reply_tokens else []
    return [*(_sampler(name, getattr(entry, name), endpoint) for name in chosen), *extras, *length]


def _sampler(setting: str, value: object, endpoint: Endpoint) -> Addition:
    name = "stop_sequences" if setting == "stop" and endpoint.dialect in ("anthropic", "gemini") else setting
    if endpoint.dialect == "gemini":
        camel = re.sub("_(.)", lambda letter: letter[1].upper(), name)
        return Addition(setting, (name, camel), {GEMINI_SAMPLING: {camel: value}})
    names = [name]
    if setting == "repetition_penalty" and endpoint.dialect == COMPATIBLE and endpoint.nearby:
        names.append("repeat_penalty")  # llama.cpp reads only this, vLLM only the other, and each ignores the rest.
    return Addition(setting, tuple(names), dict.fromkeys(names, value))


def with_additions(body: Mapping[str, Any], added: Iterable[Addition]) -> Mapping[str, Any]:
    return reduce(_overlaid, (addition.fields for addition in added), body)


def _overlaid(body: Mapping[str, Any], fields: Mapping[str, Any]) -> Mapping[str, Any]:
    def value_of(name: str, value: object) -> object:
        ours = body.get(name)
        return _overlaid(ours, value) if isinstance(ours, Mapping) and isinstance(value, Mapping) else value

    return {**body, **{name: value_of(name, value) for name, value in fields.items()}}


def without(entry: ModelEntry, settings: Sequence[str]) -> ModelEntry:
    extra = {name: value for name, value in entry.extra_fields.items() if f"extra_body.{name}" not in settings}
    cleared = dict.fromkeys(Samplers.model_fields.keys() & settings)
    return entry.model_copy(update=cleared | {"extra_body": extra_body_text(extra)})


def named_in(complaint: str, added: Iterable[Addition]) -> list[str]:
    """A name that is also a word, such as `provider`, counts only in quotes or after a colon."""

    def names(name: str) -> bool:
        before = r"(?<!\w)" if name == "temperature" or not re.fullmatch("[a-z]*", name) else r"""(['"`]|: )"""
        return bool(name and re.search(rf"{before}{re.escape(name)}(?!\w)", complaint))

    return [addition.setting for addition in added if any(map(names, addition.names))]


async def found_by_trial(
    added: Sequence[Addition], accepts: Callable[[Sequence[Addition]], Awaitable[bool]]
) -> list[str]:
    """For a server that does not say what it minds. Empty if it is none of these."""
    if not added or await accepts(added) or not await accepts(()):
        return []
    for count in range(1, len(added)):
        if not await accepts(added[:count]):
            return [added[count - 1].setting]
    return [added[-1].setting]
