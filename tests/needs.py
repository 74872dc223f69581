"""What some tests need beyond Python. Where it is missing they are skipped, and the summary says how to get it."""

import os
import shutil
from pathlib import Path

import pytest

HOW_TO_GET = {
    "Chromium": "install your system's `chromium`, or run `.venv/bin/playwright install --with-deps chromium`",
    "axe-core": "install Node, and run `npm ci` in ui/",
    "git": "install Git",
    "curl": "install curl",
    "SillyTavern": "run `npm install --prefix FOLDER sillytavern`, and set SILLYTAVERN to that folder",
    "initdb": "install PostgreSQL (Debian: postgresql)",
    "temporal": "install the Temporal CLI (conda-forge: temporalio-cli)",
    "Xvfb": "install Xvfb (Debian: xvfb)",
    "xdotool": "install xdotool",
    "systemd-analyze": "install systemd",
    "Qt": "install the system libraries that Qt needs (Debian: those in .ci/run)",
    "llama.cpp": "install OpenMP (Debian: libgomp1), on a platform for which xllamacpp has a wheel",
    "faster-whisper": "use a platform for which CTranslate2 and ONNX Runtime have wheels",
    "whisper-tiny": "run the tests with huggingface.co in reach",
    "SmolLM2-135M": "run the tests once with huggingface.co in reach",
    "paraphrase-multilingual-MiniLM-L12-v2": "run the tests with huggingface.co in reach",
}


def missing(what):
    pytest.skip(f"{what} is missing: {HOW_TO_GET[what]}", allow_module_level=True)


def program(name, *folders):
    found = shutil.which(name, path=os.pathsep.join([*map(str, folders), os.environ["PATH"]]))
    return Path(found) if found else missing(name)


def library(module, what):
    """One that pip installs, but that may not load without some of the system's."""
    try:
        __import__(module)
    except ImportError:
        missing(what)
