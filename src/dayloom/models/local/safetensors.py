"""Published weights. A safetensors file is the length of a JSON index, the index, and the data."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

# numpy has no bfloat16, so those are read as their bits.
_TYPES = {"F32": np.float32, "BF16": np.uint16}


@dataclass(frozen=True, slots=True)
class Tensor:
    name: str
    shape: tuple[int, ...]
    dtype: str
    file: Path
    start: int
    reached: int
    """The bytes of all the files, up to its end."""

    def read(self) -> NDArray[Any]:
        """Mapped, so that only the rows in use take memory."""
        return np.memmap(self.file, _TYPES[self.dtype], "r", self.start, self.shape)


def tensors_in(files: Sequence[Path]) -> list[Tensor]:
    """In the order in which they are stored."""
    tensors, before = [], 0
    for path in files:
        with path.open("rb") as file:
            index = json.loads(file.read(int.from_bytes(file.read(8), "little")))
            data = file.tell()
        index.pop("__metadata__", None)
        for name, entry in index.items():
            start, end = entry["data_offsets"]
            tensors.append(Tensor(name, tuple(entry["shape"]), entry["dtype"], path, data + start, before + data + end))
        before += path.stat().st_size
    return sorted(tensors, key=lambda tensor: tensor.reached)
