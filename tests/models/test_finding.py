"""Looking for model servers, only ever at ports that the test has opened."""

import socket

import pytest

from dayloom.errors import InputError
from dayloom.formats.settings import Settings
from dayloom.models.finding import find_servers, places_to_look
from tests.fakes.model_server import ModelServer, Reply


def test_where_it_would_look():
    ports = {place.label: place.base_url for place in places_to_look({})}
    usual = {"Ollama": 11434, "LM Studio": 1234, "llama.cpp": 8080, "KoboldCpp": 5001}
    assert ports == {label: f"http://127.0.0.1:{port}/v1" for label, port in usual.items()}
    moved = places_to_look({"DAYLOOM_PRESET_HOST": "host.test", "DAYLOOM_FIND_PORTS": "Ollama = 11500,"})
    assert [place.base_url for place in moved] == ["http://host.test:11500/v1"]
    assert places_to_look({"DAYLOOM_FIND_PORTS": "none"}) == []
    for typed in ("11434", "openai=443", "ollama=1@elsewhere.test"):
        with pytest.raises(InputError, match="must be like"):
            places_to_look({"DAYLOOM_FIND_PORTS": typed})


async def test_it_lists_chat_models_and_passes_over_whatever_else_is_there(configure, monkeypatch):
    monkeypatch.setattr("dayloom.models.finding._ANSWER_SECONDS", 1.5)
    with (
        ModelServer() as ollama,
        ModelServer() as empty,
        ModelServer(key="secret") as locked,
        ModelServer() as website,
        socket.create_server(("127.0.0.1", 0)) as silent,
        socket.socket() as closed,
    ):
        closed.bind(("127.0.0.1", 0))
        ollama.models, empty.models = ["qwen3:8b", "nomic-embed-text:latest", "gemma3:4b"], []
        website._reply_to = lambda _: Reply(body="<h1>My blog</h1>")
        others = (website.port, silent.getsockname()[1], closed.getsockname()[1])
        ports = f"ollama={ollama.port},lmstudio={empty.port},llamacpp={locked.port}"
        ports += "".join(f",koboldcpp={port}" for port in others)
        found = await find_servers(places_to_look({"DAYLOOM_FIND_PORTS": ports}), configure(Settings()).list_models)
    assert [(each.preset.base_url, each.models, each.needs_key) for each in found] == [
        (ollama.url, ["gemma3:4b", "qwen3:8b"], False),
        (empty.url, [], False),
        (locked.url, [], True),
    ]
