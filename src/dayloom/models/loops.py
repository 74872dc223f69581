"""Knowing a call of our own when it comes back to `/v1`, by whatever name and through whatever gateway.

Each call carries a header. A gateway may drop it, but not the words, so those of the calls under way are kept too.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from dayloom.formats.completions import CompletionRequest, text_of
from dayloom.writing.prompt import Prompt

CALL_HEADER = "x-dayloom-call"
_LAST_MESSAGES = 12

_under_way = Counter[tuple[str, str | None]]()
"""Words of ours. With an app's own words, which it may well send twice, the name of the model that we asked for."""


@contextmanager
def calling(prompt: Prompt, model: str) -> Iterator[None]:
    mark: tuple[str, str | None] = prompt.turns[-1].text[prompt.note_at :], None
    if relay := prompt.relay:
        ours = relay.note_at is not None
        mark = text_of(relay.messages[-1 if relay.note_at is None else relay.note_at]), None if ours else model
    _under_way[mark] += 1
    try:
        yield
    finally:
        _under_way[mark] -= 1
        if not _under_way[mark]:
            del _under_way[mark]


def is_our_own(request: CompletionRequest) -> bool:
    texts = [text_of(message) for message in request.messages[-_LAST_MESSAGES:]]
    marks = (words for words, model in _under_way if words.strip() and model in (None, request.model))
    return any(words in text for words in marks for text in texts)
