"""SmolLM2-135M, converted and served as the starter is."""

import asyncio
import json
import re
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import replace

import httpx
import psutil
import pytest

from dayloom.errors import ModelError
from dayloom.models.client import ModelClient
from dayloom.models.local.server import LocalServer
from tests.fakes.tiny_model import tiny_gguf, tiny_settings  # noqa: F401
from tests.models.prompts import SCHEMA, prompt

pytestmark = pytest.mark.real_model

CAPITAL = prompt("What is the capital of France?", system="", temperature=0, max_tokens=12)


@pytest.fixture
def gguf(request):
    return request.getfixturevalue("tiny_gguf")


def servers(parent=None):
    children = psutil.Process(parent).children(recursive=True)
    return [child for child in children if running(child) and "dayloom.models.local.serve" in child.cmdline()]


def running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def wait_for_end(process):
    """A process shows as a zombie while its other threads, and its sockets, are still there."""
    with suppress(psutil.NoSuchProcess):
        while running(process) or process.num_threads() > 1:
            time.sleep(0.02)


async def test_its_own_samplers_take_effect_and_a_bad_field_is_named(configure, gguf):
    usual = tiny_settings(gguf)
    own = {}
    models = configure(lambda: usual.model_copy(update={"models": (usual.models[0].model_copy(update=own),)}))
    plain = await models.complete(CAPITAL, urgent=True)
    own = {"temperature": 2, "top_k": 1, "stop": ("Paris",)}
    stopped = await models.complete(CAPITAL, urgent=True)
    assert stopped.text.strip() == plain.text.partition("Paris")[0].strip()
    assert (stopped.cost, stopped.cached_tokens > 0) == (0, True)
    own = {"repetition_penalty": 3}
    assert (await models.complete(CAPITAL, urgent=True)).text != plain.text
    own = {"min_p": 0.1, "extra_body": '{"grammar": "not one"}'}
    with pytest.raises(ModelError, match=r"refused extra_body\.grammar"):
        await models.complete(CAPITAL, urgent=True)


async def test_it_answers_sensibly_keeps_to_a_schema_and_is_restarted_when_it_dies(configure, gguf):
    models = configure(tiny_settings(gguf))
    assert not servers()
    answer = await models.complete(CAPITAL, urgent=True)
    assert "Paris" in answer.text
    assert min(answer.input_tokens, answer.output_tokens) > 0

    (server,) = servers()
    server.kill()
    await asyncio.to_thread(wait_for_end, server)
    for _ in range(2):
        day = json.loads((await models.complete(prompt("Your day?", schema=SCHEMA, max_tokens=200), urgent=False)).text)
        assert day["mood"] in ("calm", "tired")
        assert re.fullmatch(SCHEMA["properties"]["wakes"]["pattern"], day["wakes"])

    with pytest.raises(ModelError) as caught:
        await models.complete(prompt("word " * 5000), urgent=True)
    assert caught.value.cause == "too_long"
    await models.aclose()
    assert not servers()


async def test_the_server_is_private_and_stops_writing_when_a_call_is_cancelled(gguf):
    local = LocalServer()
    endpoint = await local.serve(gguf, 4096)
    (server,) = servers()
    assert {found.laddr.ip for found in server.net_connections()} == {"127.0.0.1"}
    assert endpoint.key not in str([server.cmdline(), server.environ()])
    async with httpx.AsyncClient(base_url=endpoint.url.removesuffix("v1"), trust_env=False, timeout=60) as http:
        assert (await http.post("v1/chat/completions", json={})).status_code == 401
        http.headers["Authorization"] = f"Bearer {endpoint.key}"
        assert (await http.get("")).status_code == 404

        async def slot_once(*, busy, every):
            while (slot := (await http.get("slots")).json()[0])["is_processing"] != busy:  # noqa: ASYNC110
                await asyncio.sleep(every)
            return slot

        ones = {"type": "array", "items": {"enum": [1]}, "minItems": 1500}
        long = prompt(schema={"type": "object", "properties": {"n": ones}, "required": ["n"]}, max_tokens=3000)
        client, entry = ModelClient(endpoint), tiny_settings(gguf).models[0]
        short = await client.ask(entry, replace(long, max_tokens=5), 300)
        # An idle slot counts what it wrote as part of its prompt.
        assert (await slot_once(busy=False, every=0.05))["n_prompt_tokens"] > short.input_tokens
        call = asyncio.create_task(client.ask(entry, long, 300))
        await slot_once(busy=True, every=0.05)
        call.cancel()
        # llama.cpp looks for a closed connection after a second in which it has answered nothing else.
        assert (await slot_once(busy=False, every=1.5))["n_prompt_tokens"] < 1500
        await client.aclose()
    await local.stop()


def test_the_server_ends_when_its_parent_is_killed(gguf):
    code = """
import asyncio, pathlib, sys
from dayloom.models.client import ModelClient
from dayloom.models.local.server import LocalServer
async def main():
    await (server := LocalServer()).serve(pathlib.Path(sys.argv[1]), 1024)
    print("ready", flush=True)
    await asyncio.Event().wait()
asyncio.run(main())
"""
    with subprocess.Popen([sys.executable, "-c", code, gguf], stdout=subprocess.PIPE) as parent:
        try:
            parent.stdout.readline()
            (server,) = servers(parent.pid)
        finally:
            parent.kill()
    wait_for_end(server)


@pytest.mark.parametrize(
    ("content", "cause", "words"),
    [
        (None, "not_found", "no readable file"),
        (b"PK", "not_found", "not a GGUF"),
        (b"GGUF\3", "server", "not be loaded"),
    ],
)
async def test_a_file_that_is_no_model(configure, tmp_path, content, cause, words):
    path = tmp_path / "my 模型.gguf"
    if content:
        path.write_bytes(content)
    with pytest.raises(ModelError, match=words) as caught:
        await configure(tiny_settings(f'"{path}"')).complete(CAPITAL, urgent=True)
    assert caught.value.cause == cause
