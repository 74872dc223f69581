import os

import pytest

from dayloom.models import ConfiguredModels
from dayloom.models.local.starter import Starters
from tests.fakes.model_server import ModelServer


@pytest.fixture
def server():
    with ModelServer() as server:
        yield server


@pytest.fixture
async def configure(tmp_path):
    """Makes ConfiguredModels from settings, or from a function that gives them, and closes them afterwards."""
    made = []

    def make(settings):
        source = settings if callable(settings) else lambda: settings
        made.append(ConfiguredModels(source, starters=Starters(tmp_path / "models")))
        return made[-1]

    yield make
    for models in made:
        await models.aclose()


@pytest.fixture
def set_proxy(monkeypatch):
    """Sets one proxy variable, in an environment that has no other."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    return monkeypatch.setenv
