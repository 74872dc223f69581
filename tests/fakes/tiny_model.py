"""A real model small enough for tests, installed by the starter's own code. Its words are junk."""

import asyncio

import pytest

from dayloom.errors import InstallError
from dayloom.formats.settings import Settings
from dayloom.models.local.model import LocalModel
from dayloom.models.local.recipe import Recipe, Weights
from tests.needs import library, missing

TINY = Recipe(
    "HuggingFaceTB/SmolLM2-135M-Instruct",
    "12fd25f77366fa6b3b4b768ec3050bf629380bac",
    (Weights("5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c", 269_060_552),),
    "Q8_0",
)


@pytest.fixture(scope="session")
def tiny_gguf(tmp_path_factory):
    """Converted afresh in every run, so that a cached file cannot hide a broken converter."""
    library("xllamacpp", "llama.cpp")
    try:
        return asyncio.run(LocalModel(TINY, tmp_path_factory.mktemp("tiny")).install())
    except InstallError as error:
        if error.cause == "unreachable":
            missing("SmolLM2-135M")
        raise


def tiny_settings(path):
    entry = {"name": "tiny", "api_provider": "local", "model_identifier": str(path)}
    return Settings.model_validate(
        {
            "api_providers": [{"name": "local", "client_type": "local"}],
            "models": [entry | {"context_size": 4096, "small": True}],
        }
    )
