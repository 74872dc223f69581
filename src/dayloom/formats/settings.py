"""Everything that config.toml can say."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field, SecretStr

from dayloom.formats.samplers import Prices, Samplers
from dayloom.life.policy import Policy, Section

ModelTask = Literal["chat", "schedule", "summary", "proactive", "vision"]

DEFAULT_TIMEOUT = 300
BUILT_IN = "built-in"


class Provider(Section):
    model_config = ConfigDict(str_strip_whitespace=True)

    name: str
    """What `models` call it."""
    client_type: Literal["openai", "anthropic", "gemini", "local"] = "openai"
    """`openai` is any compatible server; `local` runs the starter model or a GGUF file on this machine."""
    base_url: str = ""
    """Where the service is. For `anthropic` and `gemini`, empty means the vendor's own address."""
    api_key: SecretStr = SecretStr("")
    """Sent to that address, and nowhere else."""
    timeout: Annotated[float, Field(gt=0, le=3600)] = DEFAULT_TIMEOUT
    """Seconds to wait for an answer. Left at 300, a message gets 90 from a hosted service and 180 from a nearby one."""
    parallel: bool = False
    """Send many calls at once to a server on this machine or network (vLLM, a gateway), which otherwise gets one."""


class _ModelBasics(Section):
    name: str
    """What a `model_list` calls it."""
    api_provider: str
    """The name of its provider."""
    model_identifier: str
    """The provider's name for the model. For a `local` provider, `starter`, `starter-3b` or the path of a GGUF file."""
    context_size: Annotated[int, Field(ge=1024, le=2_000_000)] = 8192
    """Tokens that a prompt and its answer may fill together."""
    small: bool = False
    """A weak model: it gets short prompts, is asked for facts rather than whole weeks, and is taught no tags."""
    vision: bool = False
    """It can see pictures. It is shown the recent ones, and describes them if `model_tasks.vision` is empty."""


class ModelEntry(Prices, Samplers, _ModelBasics):
    pass  # The keys of the last base are written first.


class TaskModels(Section):
    model_list: tuple[str, ...] = ()
    """Tried in order. Empty means chat's or, for vision, the models that can see."""


class ModelTasks(Section):
    chat: TaskModels = Field(default_factory=TaskModels)
    schedule: TaskModels = Field(default_factory=TaskModels)
    summary: TaskModels = Field(default_factory=TaskModels)
    proactive: TaskModels = Field(default_factory=TaskModels)
    vision: TaskModels = Field(default_factory=TaskModels)


class Generation(Section):
    temperature: Annotated[float, Field(ge=0, le=2)] = 0.8
    """How freely a message is worded."""
    max_reply_tokens: Annotated[int, Field(ge=16, le=32_000)] = 400
    """The longest message that a model may write."""
    system_prompt: Annotated[str, Field(max_length=32_000)] = ""
    """Replaces the built-in opening of a chat's prompt; `{{original}}` stands for that."""
    max_calls_in_flight: Annotated[int, Field(ge=1, le=10_000)] = 32
    """Model calls that may run at once."""


class RecallSettings(Section):
    model_config = ConfigDict(str_strip_whitespace=True)

    embedding_model: Annotated[str, Field(max_length=500)] = ""
    """For recall by meaning: `built-in`, which is downloaded and runs here, or a provider's name for one."""
    api_provider: Annotated[str, Field(max_length=500)] = ""
    """The OpenAI-compatible provider of that model. It is sent every message."""

    @property
    def embedder(self) -> str:
        """Names the space that vectors lie in. Empty while recall goes by words alone."""
        model = self.embedding_model
        return model if model in ("", BUILT_IN) else f"{self.api_provider}/{model}"


class TranscriptionSettings(Section):
    model_config = ConfigDict(str_strip_whitespace=True)

    model: Annotated[str, Field(max_length=500)] = ""
    """For voice notes: `built-in`, which is Whisper and runs here, or a provider's name for one."""
    api_provider: Annotated[str, Field(max_length=500)] = ""
    """The OpenAI-compatible provider of that model. It is sent every voice note."""
    language: Annotated[str, Field(max_length=10)] = ""
    """The language spoken, as a code such as `ko`. Unset, the model tells it by ear."""


class Settings(Policy):
    api_providers: tuple[Provider, ...] = ()
    models: tuple[ModelEntry, ...] = ()
    model_tasks: ModelTasks = Field(default_factory=ModelTasks)
    generation: Generation = Field(default_factory=Generation)
    recall: RecallSettings = Field(default_factory=RecallSettings)
    transcription: TranscriptionSettings = Field(default_factory=TranscriptionSettings)

    def models_for(self, task: ModelTask) -> tuple[ModelEntry, ...]:
        """The models to try for a task, in order. A lone model needs no list."""
        chosen: TaskModels = getattr(self.model_tasks, task)
        if task == "vision" and not chosen.model_list:
            return tuple({each.name: each for each in (*self.models_for("chat"), *self.models) if each.vision}.values())
        named = {model.name: model for model in self.models}
        listed = tuple(named[name] for name in chosen.model_list or self.model_tasks.chat.model_list)
        return listed or (self.models if len(self.models) == 1 else ())
