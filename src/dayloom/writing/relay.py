"""Another app's request on its way to a model. It rides on a `Prompt`, and so gets the same gates and fallbacks."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from dayloom.errors import ModelError
from dayloom.formats.completions import Json


@dataclass(slots=True)
class Relay:
    messages: list[Json]
    fields: Json
    stream: bool
    take: Callable[[Json], Awaitable[None]]
    """Is given the answer in OpenAI's form: its chunks as they come, or else all of it at once."""
    note_at: int | None = None
    """Which of the messages is ours. What comes before it is worth caching."""
    may_be_empty: bool = False
    """It continues a reply, to which the model may have nothing to add."""
    began: bool = False
    """Some of the answer has been taken, so it is too late for another model."""
    broke: ModelError | None = None
    """Why it ended early, if it did after that."""
