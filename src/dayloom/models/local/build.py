"""A child process that installs a recipe's runtime, downloads its weights and converts them."""

import errno
import json
import shutil
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import httpx2
from filelock import FileLock
from socksio import SOCKSError

from dayloom.errors import InstallError
from dayloom.i18n import Text
from dayloom.models.local.child import Parent
from dayloom.models.local.download import client_for, download
from dayloom.models.local.model import delete
from dayloom.models.local.recipe import Recipe, Weights
from dayloom.models.local.safetensors import tensors_in

Report = Callable[..., None]

# Each imports its runtime, as does all here that asks the hub, so that none can be imported before that is installed.
_CONVERTERS = {"chat": "convert", "embedding": "convert_encoder", "whisper": "convert_whisper"}


def build(recipe: Recipe, target: Path, report: Report) -> None:
    """`target` appears whole or not at all."""
    convert = import_module(f"dayloom.models.local.{_CONVERTERS[recipe.kind]}").convert
    unfinished = target.with_suffix(".part")
    delete(unfinished)
    downloads = [target.with_suffix(f".download{number or ''}") for number in range(len(recipe.weights))]
    files = _weights(recipe, downloads, report)

    def converted(done: int) -> None:
        report(phase="converting", done=done)

    converted(0)
    try:
        convert(tensors_in(files), partial(_description, recipe), unfinished, recipe.quantization, converted)
        unfinished.replace(target)
    finally:
        delete(unfinished)
    for path in downloads:
        delete(path)


def _weights(recipe: Recipe, downloads: list[Path], report: Report) -> list[Path]:
    """Each file from the hub's own cache, or else downloaded to its place in `downloads`."""
    from huggingface_hub import hf_hub_url, set_client_factory, try_to_load_from_cache

    cached = [try_to_load_from_cache(recipe.repository, each.name, revision=recipe.revision) for each in recipe.weights]
    files = [Path(found) if isinstance(found, str) else own for found, own in zip(cached, downloads, strict=True)]
    missing = recipe.weights_bytes - sum(path.stat().st_size for path in files if path.exists())
    _check_room(recipe, downloads[0].parent, missing + recipe.converted_bytes)
    urls = [hf_hub_url(recipe.repository, each.name, revision=recipe.revision) for each in recipe.weights]
    set_client_factory(lambda: client_for(urls[0]))

    def downloaded(before: int, done: int) -> None:
        report(phase="downloading", done=before + done)

    before = 0
    for weights, url, path in zip(recipe.weights, urls, files, strict=True):
        if path in downloads:
            download(url, path, weights.size, weights.sha256, partial(downloaded, before))
        before += weights.size
    return files


def _check_room(recipe: Recipe, folder: Path, needed: int) -> None:
    free = shutil.disk_usage(folder).free
    if free < needed:
        message = Text(
            "Installing {name} needs {needed:.1f} GB in {folder}, and {free:.1f} GB is free. Make room and try again.",
            name=recipe.title,
            needed=needed / 1e9,
            folder=folder,
            free=free / 1e9,
        )
        raise InstallError("disk_full", message)


def _description(recipe: Recipe, name: str) -> Any:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import LocalEntryNotFoundError

    try:
        path = hf_hub_download(recipe.repository, name, revision=recipe.revision, token=False)
    except (LocalEntryNotFoundError, httpx2.HTTPError, SOCKSError):
        raise InstallError(
            "unreachable", Text("{name} could not be downloaded. Check the connection.", name=name)
        ) from None
    return json.loads(Path(path).read_bytes())


def main() -> None:
    parent = Parent()
    target, fields = Path(parent.order["path"]), parent.order["recipe"]
    recipe = Recipe(**fields | {"weights": tuple(Weights(*each) for each in fields["weights"])})
    try:
        parent.load(*recipe.runtime)  # Before gigabytes are fetched for nothing.
        parent.report(phase="downloading")
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_suffix(".lock")):  # Every Dayloom on the machine shares the folder.
            if not target.exists():
                build(recipe, target, parent.report)
    except InstallError as error:
        parent.report(phase="failed", cause=error.cause, message=str(error))
    except OSError as error:
        cause = "disk_full" if error.errno in (errno.ENOSPC, errno.EDQUOT) else "broken"
        message = Text("{name} could not be saved: {error}.", name=recipe.title, error=error)
        parent.report(phase="failed", cause=cause, message=message)


if __name__ == "__main__":
    main()
