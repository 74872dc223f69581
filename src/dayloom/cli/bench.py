"""`dayloom bench`"""

import asyncio
from json import dumps
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from cyclopts import Parameter, validators

from dayloom.bench.measures import measure
from dayloom.cli.options import DataFolder


def bench(
    *,
    characters: Annotated[int, Parameter(validator=validators.Number(gte=1, lte=1_000_000))] = 1000,
    json: Annotated[bool, Parameter(negative=())] = False,
    data: DataFolder | None = None,
) -> None:
    """Measure the engine on this machine, with a model that takes no time. It takes a minute or a few.

    Parameters
    ----------
    characters
        Each has a user and a chat of their own, and needs up to 28 kB of scratch space.
    json
        Print one JSON object.
    data
        Measure on this folder's disk, in a scratch folder inside it. Its data is not touched.
    """
    if data:
        data.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="dayloom-bench-", dir=data) as scratch:
        figures = {name: round(value, 3) for name, value in asyncio.run(measure(Path(scratch), characters)).items()}
    print(dumps(figures) if json else "\n".join(f"{name:30}{value:>12,}" for name, value in figures.items()))
