"""Libraries that install themselves, with real installers and a mirror on loopback."""

import asyncio
import importlib.util
import os
import shlex
import sys

import pytest

from dayloom.errors import DayloomError, InstallError
from dayloom.extras import Extra
from dayloom.models.local.child import Child
from dayloom.runners.temporal import temporal_address
from dayloom.store.database import Database


@pytest.fixture
def extra(mirror, tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_INDEX_URL", mirror.url)
    monkeypatch.setenv("UV_DEFAULT_INDEX", mirror.url)
    monkeypatch.setattr("dayloom.extras.cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setattr(sys, "path", list(sys.path))
    requirements = tmp_path / "my files" / "heavy.txt"
    requirements.parent.mkdir()
    requirements.write_text("heavy==1.0\nelsewhere==1.0 ; sys_platform == 'plan9'\n", encoding="utf-8")
    yield Extra("Heavy", requirements, ("heavy",), 1, everywhere=True)
    sys.modules.pop("heavy", None)


@pytest.fixture
def without_pip(monkeypatch):
    monkeypatch.setattr("dayloom.extras.installing.find_spec", lambda _: None)


@pytest.mark.parametrize("installer", ["pip", "uv", "the wheel of ensurepip"])
def test_it_installs_itself_once_and_leaves_the_environment_alone(extra, mirror, installer, request, monkeypatch):
    if installer != "pip":
        request.getfixturevalue("without_pip")
    if installer not in ("pip", "uv"):
        monkeypatch.setattr("shutil.which", lambda *_, **__: None)
    (older := extra.folder.with_name("older-pins")).mkdir(parents=True)
    heard = []
    extra.install(lambda *progress: heard.append(progress))
    assert importlib.util.find_spec("heavy") is None
    assert (heard[0], heard) == (("Heavy", 0, 10**6), sorted(heard))
    assert list(older.parent.iterdir()) == [extra.folder]

    mirror.down = True
    extra.load()
    assert sys.modules["heavy"].ANSWER == 42


def test_out_of_reach_it_gives_the_command_and_leaves_nothing(extra, mirror):
    mirror.down = True
    with pytest.raises(InstallError, match=r"^Heavy could not be installed \(.*heavy") as raised:
        extra.install()
    command = shlex.split(str(raised.value).partition("run: ")[2])
    assert command == [sys.executable, "-P", "-m", "pip", "install", "-r", str(extra.requirements)]
    assert (raised.value.cause, list(extra.folder.parent.iterdir())) == ("unreachable", [])


def test_where_nothing_can_be_written_it_gives_the_command(extra, mirror, tmp_path, without_pip):
    (tmp_path / "cache").touch()  # Permissions would not stop root.
    with pytest.raises(InstallError, match=r"run: \S*uv pip install --python .* -r "):
        extra.install()
    assert not mirror.asked.is_set()


def test_one_that_the_environment_has_is_not_fetched(extra, mirror):
    Extra("JSON", extra.requirements, ("json",), 1).load()
    assert not mirror.asked.is_set()


def test_a_system_with_no_build_is_told_so(extra, monkeypatch):
    monkeypatch.setattr("sysconfig.get_platform", lambda: "win-arm64")
    with pytest.raises(InstallError, match="no build for Windows on ARM"):
        Extra("Heavy", extra.requirements, ("heavy",), 1).install()


async def test_stopping_a_child_stops_its_installer(extra, mirror, tmp_path, monkeypatch):
    mirror.hangs = True
    (tmp_path / "waiting.py").write_text(
        "import pathlib, dayloom.extras as extras, dayloom.models.local.child as child\n"
        f"extras.cache_folder = lambda: pathlib.Path({str(tmp_path)!r})\n"
        f"child.Parent().load(extras.Extra('Heavy', pathlib.Path({str(extra.requirements)!r}), ('heavy',), 1))\n",
        encoding="utf-8",
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("PIP_DEFAULT_TIMEOUT", "300")
    child = await Child.start("waiting")
    assert (await child.read())["runtime"] == "Heavy"
    assert await asyncio.to_thread(mirror.asked.wait, 60)
    await child.stop()
    assert await asyncio.to_thread(mirror.left.wait, 30)


@pytest.mark.parametrize(
    ("content", "installs"), [(b"%PDF-1.7", False), (b"OggS\0\2", True), (b"\0\0\0 ftypM4A ", True)]
)
def test_only_a_file_that_begins_like_sound_installs_the_decoder(content, installs, extra, tmp_path, monkeypatch):
    from dayloom.formats.media import __main__ as decoding

    (tmp_path / "cache").touch()
    monkeypatch.setattr(decoding, "PYAV", extra)
    with pytest.raises(DayloomError, match="could not be installed" if installs else "neither a picture"):
        decoding._clean(content, sticker=False)


def test_a_cluster_without_its_extra_is_told_the_command_for_this_environment(monkeypatch):
    for module in ("psycopg", "temporalio"):
        monkeypatch.setitem(sys.modules, module, None)
    url = "postgresql://dayloom@localhost/dayloom"
    cluster = {"DAYLOOM_DATABASE_URL": url, "DAYLOOM_TEMPORAL": "localhost:7233"}
    for start in (lambda: Database(url), lambda: temporal_address(cluster)):
        with pytest.raises(DayloomError, match="cluster extra") as raised:
            start()
        command = shlex.split(str(raised.value).partition("Run: ")[2])
        assert command == [sys.executable, "-P", "-m", "pip", "install", "dayloom[cluster]"]
