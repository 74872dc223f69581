"""What goes to a model, and what comes back."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from dayloom.errors import ModelError
from dayloom.formats.settings import ModelTask, Settings

if TYPE_CHECKING:
    from dayloom.writing.relay import Relay

Task = Literal[
    "reply",
    "check_in",
    "direction",
    "activity",
    "backfill",
    "episode",
    "notes",
    "week",
    "week_summary",
    "test",
    "vision",
    "transcription",
]

MODEL_TASKS: dict[Task, ModelTask] = {
    "reply": "chat",
    "test": "chat",
    "check_in": "proactive",
    "direction": "schedule",
    "activity": "schedule",
    "backfill": "schedule",
    "week": "schedule",
    "week_summary": "schedule",
    "episode": "summary",
    "notes": "summary",
    "vision": "vision",
}


@dataclass(frozen=True, slots=True)
class Turn:
    role: Literal["user", "assistant"]
    text: str
    pictures: tuple[bytes, ...] = field(default=(), repr=False)
    """JPEGs, to stand before the text. Only a user's turn has any."""


@dataclass(frozen=True, slots=True)
class Prompt:
    task: Task
    system: str
    turns: tuple[Turn, ...]
    """Roles alternate, and the first and last are the user's."""
    max_tokens: int
    temperature: float
    schema: dict[str, Any] | None = None
    """A JSON Schema for the answer, with an object at its root."""
    model: str | None = None
    """The name of a configured model to use in place of the task's own."""
    brief: object = field(default=None, compare=False, repr=False)
    """The value this prompt was written from, for stand-ins that answer without reading."""
    note_at: int | None = None
    """Where in the last turn's text the part that changes begins. A service may cache all that comes before it."""
    within: Callable[[int], "Prompt"] | None = field(default=None, compare=False, repr=False)
    """The same prompt, written to fit a smaller context. That leaves room for a model that cannot stop reasoning."""
    recalled: str = ""
    """The stretch of the last turn that is older material (10.4)."""
    blind: Callable[[], "Prompt"] | None = field(default=None, compare=False, repr=False)
    """If it has pictures: the same prompt, written for a model that cannot see them."""
    relay: "Relay | None" = field(default=None, compare=False, repr=False)
    """Another app's request, which a configured model is sent in place of the words above."""

    @property
    def text(self) -> str:
        return "\n\n".join([self.system, *(turn.text for turn in self.turns)])


@dataclass(frozen=True, slots=True)
class Answer:
    text: str
    cut_off: bool = False
    """The model ran into its token limit."""
    input_tokens: int = 0
    output_tokens: int = 0
    model: str = ""
    cached_tokens: int = 0
    """Of the input tokens, those that the provider read from its cache."""
    cost: float | None = None
    """In US dollars, if the price is known."""
    wasted: tuple["Answer", ...] = field(default=(), compare=False, repr=False)
    """Those before it that had no words, from models earlier in the list. Their tokens are paid for all the same."""


class WastedError(ModelError):
    """No answer, though tokens were spent on one."""

    def __init__(self, error: ModelError, wasted: tuple[Answer, ...]) -> None:
        super().__init__(error.cause, str(error), retry_after=error.retry_after)
        self.wasted = wasted


@dataclass(frozen=True, slots=True)
class ModelLimits:
    """What a prompt must fit."""

    context_size: int = 8192
    small: bool = False

    @staticmethod
    def of(settings: Settings, task: Task) -> "ModelLimits":
        """The tightest of the task's models, since any of them may be the one that answers."""
        models = settings.models_for(MODEL_TASKS[task])
        return ModelLimits(min(model.context_size for model in models), models[0].small) if models else ModelLimits()

    @staticmethod
    def of_first(settings: Settings, task: Task) -> "ModelLimits":
        """For a prompt that can be written again, should a fallback with less room have to answer."""
        models = settings.models_for(MODEL_TASKS[task])
        return ModelLimits(models[0].context_size, models[0].small) if models else ModelLimits()


class UnusableAnswerError(Exception):
    """The model answered, but not with anything we can use. The message says why."""
