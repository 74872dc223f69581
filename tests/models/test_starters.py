"""Which starter a machine gets."""

import pytest

from dayloom.formats.settings import Settings
from dayloom.models import with_starter
from dayloom.models.local import starter
from dayloom.models.local.starter import Starters

RELEASED_FILE = "SmolLM2-1.7B-Instruct-Q4_0.gguf"


@pytest.fixture
def memory(monkeypatch, tmp_path):
    """Sets the machine's memory, as a container's limit."""
    monkeypatch.setattr("psutil.virtual_memory", lambda: type("Memory", (), {"total": 64 << 30}))
    monkeypatch.setattr(starter, "_CONTAINER_LIMIT", tmp_path / "memory.max")
    return lambda limit: (tmp_path / "memory.max").write_text(f"{limit}\n", encoding="utf-8")


@pytest.mark.parametrize(
    ("limit", "default", "fit"),
    [
        ("max", "starter-3b", [True, True]),
        (7_600 << 20, "starter-3b", [True, True]),
        (4 << 30, "starter", [False, True]),
        (2 << 30, "starter", [False, False]),
    ],
)
def test_the_best_that_fits_is_the_default(memory, tmp_path, limit, default, fit):
    memory(limit)
    offers = Starters(tmp_path).offers(Settings())
    assert ([each.name for each in offers if each.default], [each.fits for each in offers]) == ([default], fit)


def test_a_starter_that_is_in_use_or_downloaded_stays(memory, tmp_path):
    starters = Starters(tmp_path)
    assert starters.default(with_starter(Settings())) == "starter"
    (tmp_path / RELEASED_FILE).touch()
    assert (starters.default(Settings()), starters.require("starter")) == ("starter", tmp_path / RELEASED_FILE)


def test_the_small_one_answers_while_the_larger_downloads(tmp_path):
    settings = with_starter(with_starter(Settings()), "starter-3b")
    assert [model.model_identifier for model in settings.models_for("chat")] == ["starter-3b", "starter"]
    assert Starters(tmp_path).default(settings) == "starter-3b"


async def test_after_an_upgrade_the_runtime_is_fetched_unasked_but_never_the_weights(configure, monkeypatch):
    begun = []
    monkeypatch.setattr("dayloom.models.local.model.LocalModel.begin", lambda model: begun.append(model.path.name))
    models = configure(with_starter(with_starter(Settings()), "starter-3b"))
    models.starter.path.parent.mkdir()
    models.starter.path.with_name(RELEASED_FILE).touch()
    await models.prepare()
    assert begun == [RELEASED_FILE]
