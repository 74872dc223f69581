"""The heavy libraries, which install themselves when they are first needed. Only child processes import them.

An environment that has one is used as it is. Otherwise it goes into a folder of its own in the user's cache, and never
into the environment: that may be read-only, or another tool's to manage, and a server is running from it.
`scripts/lock` writes each one's list of packages, beside this file.
"""

import hashlib
import sys
import sysconfig
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

from dayloom.errors import InstallError
from dayloom.i18n import Text

Progress = Callable[[str, int, int], None]
"""Hears an extra's title, and how many of its bytes have been written, of roughly how many."""

_NO_BUILD = Text("{name} has no build for Windows on ARM or for Alpine. Use a service, or a server such as Ollama.")
_NEEDS = {
    "win32": Text(
        "{name} needs the Microsoft Visual C++ Redistributable. Install it from"
        " https://aka.ms/vs/17/release/vc_redist.x64.exe, and try again."
    ),
    "linux": Text(
        "{name} needs a system library, usually OpenMP ({error}). Install libgomp1 (libgomp on Fedora), and try again."
    ),
}
_CANNOT_LOAD = Text("{name} cannot be loaded on this machine ({error}). Use a service, or a server such as Ollama.")


def cache_folder() -> Path:
    """Shared by all of this user's data folders and installs."""
    return user_cache_path("dayloom", appauthor=False)


@dataclass(frozen=True, slots=True)
class Extra:
    title: str
    requirements: Path
    modules: tuple[str, ...]
    megabytes: int
    """Roughly what an install writes, for its progress bar."""
    everywhere: bool = False
    """It has builds for Alpine and for Windows on ARM too."""

    @property
    def folder(self) -> Path:
        """Other pins, or another Python, get another one."""
        python = f"{sys.implementation.cache_tag}{getattr(sys, 'abiflags', '')}-{sysconfig.get_platform()}"
        pins = hashlib.sha256(self.requirements.read_bytes()).hexdigest()[:12]
        return cache_folder() / "extras" / f"{self.requirements.stem}-{python}" / pins

    @property
    def present(self) -> bool:
        return self._in_environment or self.folder.exists()

    def require_build(self) -> None:
        lacking = sysconfig.get_platform() == "win-arm64" or "musl" in str(sysconfig.get_config_var("HOST_GNU_TYPE"))
        if lacking and not (self.everywhere or self.present):
            raise InstallError("unsupported", _NO_BUILD.format(name=self.title))

    def install(self, progress: Progress = lambda *_: None) -> None:
        """It blocks. It does nothing if the libraries are there."""
        if not self.present:
            from dayloom.extras.installing import install

            self.require_build()
            total = self.megabytes * 10**6
            install(self.title, self.requirements, self.folder, lambda n: progress(self.title, min(n, total), total))

    def load(self, progress: Progress = lambda *_: None, platform: str = sys.platform) -> None:
        """Install and import it. For a child process: the libraries are large, and may crash."""
        self.install(progress)
        if not self._in_environment:
            sys.path.insert(0, str(self.folder))
        try:
            for module in self.modules:
                import_module(module)
        except (ImportError, OSError) as error:
            message = _NEEDS.get(platform, _CANNOT_LOAD).format(name=self.title, error=error)
            raise InstallError("unsupported", message) from None

    @property
    def _in_environment(self) -> bool:
        return all(map(find_spec, self.modules))


_HERE = Path(__file__).parent

LLAMA_CPP = Extra("llama.cpp", _HERE / "starter.txt", ("xllamacpp", "gguf", "huggingface_hub"), 165)
"""Runs the starter models, GGUF files and the built-in embedding model."""
PYAV = Extra("PyAV", _HERE / "voice.txt", ("av",), 170, everywhere=True)
"""Decodes voice notes."""
FASTER_WHISPER = Extra("Whisper", _HERE / "whisper.txt", ("faster_whisper",), 260)
"""It needs PYAV loaded first."""
