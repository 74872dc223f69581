"""Which published weights make each of the models that run on this machine."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from dayloom.extras import FASTER_WHISPER, LLAMA_CPP, PYAV, Extra


class Weights(NamedTuple):
    sha256: str
    size: int
    name: str = "model.safetensors"


@dataclass(frozen=True, slots=True)
class Recipe:
    """A model on Hugging Face, pinned so that every install makes the same model."""

    repository: str
    revision: str
    weights: tuple[Weights, ...]
    quantization: Literal["Q4_0", "Q8_0", "int8"]
    kind: Literal["chat", "embedding", "whisper"] = "chat"

    @property
    def title(self) -> str:
        return self.repository.rpartition("/")[2]

    @property
    def file_name(self) -> str:
        """Whisper's is a folder."""
        return f"{self.title}-{self.quantization}.{'ct2' if self.kind == 'whisper' else 'gguf'}"

    @property
    def runtime(self) -> tuple[Extra, ...]:
        return (PYAV, FASTER_WHISPER) if self.kind == "whisper" else (LLAMA_CPP,)

    def require_build(self) -> None:
        """Raises InstallError on a system that could never run it."""
        for extra in self.runtime:
            extra.require_build()

    @property
    def weights_bytes(self) -> int:
        return sum(each.size for each in self.weights)

    @property
    def converted_bytes(self) -> int:
        """A little more than it takes."""
        return int(self.weights_bytes * {"Q4_0": 0.32, "Q8_0": 0.56, "int8": 0.3}[self.quantization])


SMOLLM2 = Recipe(
    "HuggingFaceTB/SmolLM2-1.7B-Instruct",
    "31b70e2e869a7173562077fd711b654946d38674",
    (Weights("f55217be716b6a997b97b9d8d7eb6fad02e00858f5010ec24f64603c3a98a0e8", 3_422_777_952),),
    "Q4_0",
)
SMOLLM3 = Recipe(
    "HuggingFaceTB/SmolLM3-3B",
    "fcdab600285a1a9288ed2b08a38e2499bb9cca79",
    (
        Weights(
            "e5eed4113a925264c33e3cdf76cd9f547c06a207ef2270914a7274a2bf685ffd",
            4_966_315_264,
            "model-00001-of-00002.safetensors",
        ),
        Weights(
            "6c3ad90646457295723e4da5ee8afac47006e20407b122df5174693dd8d68a43",
            1_183_919_744,
            "model-00002-of-00002.safetensors",
        ),
    ),
    "Q4_0",
)
MINILM = Recipe(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    (Weights("eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b", 470_641_600),),
    "Q8_0",
    "embedding",
)
WHISPER = Recipe(
    "openai/whisper-small",
    "973afd24965f72e36ca33b3055d56a652f456b4d",
    (Weights("1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b", 966_995_080),),
    "int8",
    "whisper",
)
