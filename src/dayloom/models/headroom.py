"""Shares a model's context between the prompt, its reasoning and the answer."""

from dataclasses import replace

from dayloom.formats.settings import ModelEntry
from dayloom.models.samplers import is_message
from dayloom.writing.budget import PICTURE_TOKENS, Budget
from dayloom.writing.prompt import ModelLimits, Prompt

_MOST_HEADROOM = 4096
_LEAST_CONTEXT = 1024
_TURN_TOKENS = 5


def fitted(prompt: Prompt, entry: ModelEntry, *, reasons: bool) -> Prompt:
    """Tokens for reasoning come out of the context, and never on top of it: a chat's history gives way to them."""
    if prompt.blind and not entry.vision:
        prompt = prompt.blind()
    headroom = min(_MOST_HEADROOM, entry.context_size // 2) if reasons else 0
    wanted = answer_tokens(prompt, entry) + headroom
    if prompt.within and _spare_tokens(prompt, entry) < (more := max(0, wanted - prompt.max_tokens)):
        prompt = prompt.within(max(entry.context_size - more, _LEAST_CONTEXT))
    spare = max(0, _spare_tokens(prompt, entry))
    return replace(prompt, max_tokens=min(answer_tokens(prompt, entry) + headroom, prompt.max_tokens + spare))


def answer_tokens(prompt: Prompt, entry: ModelEntry) -> int:
    """A model's own length for a message wins over the prompt's. Neither takes more than its share of the context."""
    if entry.max_reply_tokens is None or not is_message(prompt):
        return prompt.max_tokens
    return Budget.of(ModelLimits(entry.context_size), entry.max_reply_tokens).answer


def _spare_tokens(prompt: Prompt, entry: ModelEntry) -> int:
    tokens = Budget.of(ModelLimits(entry.context_size, entry.small), answer=0).tokens
    written = tokens(prompt.system) + sum(tokens(turn.text) + _TURN_TOKENS for turn in prompt.turns)
    shown = sum(len(turn.pictures) for turn in prompt.turns) * PICTURE_TOKENS
    return entry.context_size - written - shown - prompt.max_tokens
