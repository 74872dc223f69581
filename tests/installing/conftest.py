import os

import pytest

from tests.fakes.mirror import Mirror


@pytest.fixture
def mirror(monkeypatch, tmp_path):
    """In an environment where pip and uv have no settings of the developer's."""
    for name in [name for name in os.environ if name.upper().startswith(("PIP_", "UV")) or "_PROXY" in name.upper()]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_CACHE_DIR", str(tmp_path / "pip"))
    monkeypatch.setenv("UV_NO_CONFIG", "1")
    with Mirror() as mirror:
        yield mirror
