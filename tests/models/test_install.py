"""Installing the starter, against a stand-in for the hub."""

import asyncio
import hashlib
import os
import random
import sys
from contextlib import suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler

import pytest

from dayloom.errors import InstallError, ModelError
from dayloom.extras import LLAMA_CPP
from dayloom.formats.settings import Settings
from dayloom.i18n import translate
from dayloom.models import with_starter
from dayloom.models.local.download import download
from dayloom.models.local.model import LocalModel
from dayloom.models.local.recipe import Recipe, Weights
from dayloom.models.local.starter import Starters
from tests.fakes.loopback import LoopbackServer
from tests.fakes.proxy import ProxyServer
from tests.models.prompts import prompt

WEIGHTS = random.Random(0).randbytes(4 << 20)
SHA256 = hashlib.sha256(WEIGHTS).hexdigest()
RECIPE = Recipe("someone/some-model", "0" * 40, (Weights(SHA256, len(WEIGHTS)),), "Q8_0")


class Hub(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        hub = self.server
        hub.starts.append(asked := int(self.headers["Range"].removeprefix("bytes=").rstrip("-")))
        rest = hub.weights[asked if hub.status == 206 else 0 :]
        self.send_response(hub.status)
        self.send_header("Content-Length", len(rest))
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(rest[: hub.at_most])
            if hub.stalls:
                self.rfile.read(1)


@pytest.fixture
def hub(monkeypatch, tmp_path):
    with LoopbackServer(Hub) as hub:
        hub.weights, hub.status, hub.at_most, hub.stalls, hub.starts = WEIGHTS, 206, None, False, []
        hub.url = hub.origin
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
        yield hub


def fetch(hub, path):
    heard = []
    download(hub.url, path, len(WEIGHTS), SHA256, heard.append)
    return heard


def test_a_download_goes_on_from_where_each_connection_broke(hub, tmp_path):
    hub.at_most = 1 << 20
    heard = fetch(hub, tmp_path / "weights")
    assert (tmp_path / "weights").read_bytes() == WEIGHTS
    assert hub.starts == [0, 1 << 20, 2 << 20, 3 << 20]
    assert heard == sorted(heard)
    assert heard[0] < heard[-1] == len(WEIGHTS)


def test_a_mirror_that_ignores_ranges(hub, tmp_path):
    hub.status = 200
    (tmp_path / "weights").write_bytes(WEIGHTS[:1000])
    fetch(hub, tmp_path / "weights")
    assert (tmp_path / "weights").read_bytes() == WEIGHTS


def test_a_damaged_download_is_thrown_away(hub, tmp_path):
    hub.weights = WEIGHTS[::-1]
    with pytest.raises(InstallError, match="damaged"):
        fetch(hub, tmp_path / "weights")
    assert not (tmp_path / "weights").exists()


async def test_too_little_disk_is_said_before_anything_is_fetched(hub, tmp_path):
    starter = LocalModel(replace(RECIPE, weights=(Weights(SHA256, 10**16),)), tmp_path)
    with pytest.raises(InstallError, match="GB is free"):
        await starter.install()
    assert (starter.state.phase, starter.state.cause, hub.starts) == ("failed", "disk_full", [])
    assert translate(starter.state.message, "ko").startswith("some-model 설치에는")


async def test_a_cancelled_install_is_resumed_and_a_failed_one_says_why(hub, tmp_path):
    hub.at_most, hub.stalls = 3 << 20, True
    starters = Starters(tmp_path)
    starter = starters.models["starter"] = LocalModel(RECIPE, tmp_path)
    starter.begin()
    starter.begin()
    while starter.state.phase == "downloading" and starter.state.done < 1 << 20:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    with pytest.raises(ModelError, match="still being installed"):
        starters.require("starter")
    await starter.cancel()
    assert (starter.state.phase, hub.starts) == ("absent", [0])

    hub.status, hub.stalls = 503, False
    with pytest.raises(InstallError, match="HTTP 503"):
        await starter.install()
    assert starter.state.cause == "unreachable"
    assert hub.starts[1] > 1 << 19


@pytest.mark.parametrize("scheme", ["socks5", "http"])
async def test_a_download_goes_through_the_proxy(hub, tmp_path, set_proxy, scheme):
    hub.url = f"http://hub.test:{hub.server_port}"
    async with ProxyServer() as proxy:
        set_proxy("all_proxy", f"{scheme}://{proxy.address}")
        await asyncio.to_thread(fetch, hub, tmp_path / "weights")
    assert (proxy.hosts, (tmp_path / "weights").read_bytes() == WEIGHTS) == (["hub.test"], True)


@pytest.fixture
def unloadable(tmp_path, monkeypatch):
    """llama.cpp's binding as it is without a system library, here and in child processes."""
    (tmp_path / "xllamacpp.py").write_text("raise ImportError('DLL load failed')", encoding="utf-8")
    monkeypatch.delitem(sys.modules, "xllamacpp", raising=False)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)


@pytest.mark.parametrize(("platform", "advice"), [("win32", r"Visual C\+\+ Redistributable"), ("linux", "libgomp1")])
def test_a_missing_system_library_is_named(unloadable, platform, advice):
    with pytest.raises(InstallError, match=advice):
        LLAMA_CPP.load(platform=platform)


async def test_a_missing_system_library_costs_no_download_and_is_not_blamed_on_the_model(
    unloadable, hub, tmp_path, configure
):
    starter = LocalModel(RECIPE, tmp_path)
    with pytest.raises(InstallError, match=r"^llama\.cpp"):
        await starter.install()
    assert (starter.state.cause, hub.starts) == ("unsupported", [])

    models = configure(with_starter(Settings()))
    models.starter.path.parent.mkdir()
    models.starter.path.write_bytes(b"GGUF" + bytes(100))
    with pytest.raises(ModelError, match=r"^llama\.cpp"):
        await models.complete(prompt(), urgent=True)
