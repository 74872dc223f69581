"""Each vendor's real client library, against the fake service."""

import asyncio
import json
import socket
import subprocess
import sys
import traceback

import pytest

from dayloom.errors import ModelError
from dayloom.writing.prompt import Answer, Turn
from tests.fakes.model_server import MODEL, Reply
from tests.models.prompts import prompt

KEY = "sk-very-secret-0123456789"


@pytest.fixture(params=["openai", "anthropic", "gemini"])
def protocol(request):
    return request.param


@pytest.fixture
def models(configure, server, protocol):
    return configure(server.settings(protocol, api_key=KEY))


async def error_of(call):
    with pytest.raises(ModelError) as caught:
        await call
    return caught.value


async def test_a_conversation_goes_out_in_order_and_the_answer_comes_back(models, server, protocol):
    server.script("早安, two words")
    turns = (Turn("user", "one"), Turn("assistant", "two"), Turn("user", "셋"))
    answer = await models.complete(prompt(turns=turns), urgent=True)
    assert answer == Answer("早安, two words", input_tokens=6, output_tokens=3, model="fake")
    (call,) = server.calls
    assert (call.protocol, call.key) == (protocol, KEY)
    assert "one\ntwo\n셋" in call.text
    assert "You are Mira." in call.text


async def test_a_cut_off_answer_is_an_answer_and_an_empty_one_has_a_cause(models, server):
    server.script(Reply("I was about to", cut_off=True))
    answer = await models.complete(prompt(), urgent=True)
    assert (answer.text, answer.cut_off) == ("I was about to", True)
    for nothing in ("", " \n", Reply(None), Reply("", cut_off=True), "<think>Hm.</think>"):
        server.script(nothing)
        error = await error_of(models.complete(prompt(), urgent=True))
        assert (error.cause, "with no text" in str(error)) == ("empty", True)


async def test_a_huge_answer_is_dropped_however_small_it_is_packed(models, server):
    huge = "la " * 1_000_000
    for reply in (Reply(huge), Reply(huge, gzip=True), Reply(huge, status=500)):
        server.script(reply)
        assert "more than 2 MiB" in str(await error_of(models.complete(prompt(), urgent=True)))
    server.script(Reply("Packed.", gzip=True))
    assert (await models.complete(prompt(), urgent=True)).text == "Packed."


async def test_the_largest_token_limit_is_accepted(models):
    assert (await models.complete(prompt(max_tokens=32_000), urgent=True)).text == "Hello!"


FAILURES = [
    (Reply(f"Incorrect API key: {KEY}", status=401), "refused_key", None),
    (Reply("API key not valid. Please pass a valid API key.", status=400), "refused_key", None),
    (Reply("Your input was flagged", status=403), "rejected", None),
    (Reply("Slow down", status=429, headers={"Retry-After": "7"}), "rate_limited", 7),
    (Reply(status=429, body={"error": {"code": 429, "details": [{"retryDelay": "34s"}]}}), "rate_limited", 34),
    (Reply("Insufficient Balance", status=402), "rate_limited", 900),
    (Reply(status=429, body={"error": {"code": "credit_balance_exhausted"}}), "rate_limited", 900),
    (Reply("model 'x' not found", status=404), "not_found", None),
    (Reply(status=308, headers={"Location": "/elsewhere"}), "not_found", None),
    (Reply("request exceeds the available context size", status=400), "too_long", None),
    (Reply("prompt is too long: 9 tokens > 8 maximum", status=400), "too_long", None),
    (Reply("x" * 290 + KEY, status=400), "rejected", None),
    (Reply("Overloaded", status=529), "server", None),
    (Reply(status=502, body="<html>Bad gateway</html>"), "server", None),
    (Reply(body="<html>A router's sign-in page</html>"), "server", None),
    (Reply("Half of this", cut_body=True), "server", None),
]


async def test_a_failure_has_a_cause_holds_no_key_and_is_not_retried(models, server, caplog):
    for count, (reply, cause, retry_after) in enumerate(FAILURES, 1):
        server.script(reply)
        error = await error_of(models.complete(prompt(), urgent=True))
        assert (error.cause, error.retry_after, len(server.calls)) == (cause, retry_after, count), reply
        assert KEY[:7] not in "".join(traceback.format_exception(error)) + caplog.text
        assert "<html>" not in str(error)


async def test_a_gateway_s_error_with_status_200(configure, server):
    server.script(Reply(body={"error": {"code": 429, "message": "Upstream is busy"}}))
    error = await error_of(configure(server.settings()).complete(prompt(), urgent=True))
    assert error.cause == "rate_limited"
    assert "Upstream is busy" in str(error)


async def test_a_server_that_is_down(configure, server, protocol):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings = server.settings(protocol, base_url=f"127.0.0.1:{deaf.getsockname()[1]}")
        models = configure(settings)
        probe = await models.probe(settings.api_providers[0], settings.models[0])
        assert (await error_of(models.list_models(settings.api_providers[0]))).cause == "unreachable"
    assert (probe.ok, probe.cause) == (False, "unreachable")
    assert "server is running" in probe.message


async def test_a_hanging_model_times_out(configure, server, protocol):
    server.script(Reply("slow", hang=True))
    error = await error_of(configure(server.settings(protocol, timeout=0.1)).complete(prompt(), urgent=True))
    assert error.cause == "timeout"


async def test_cancelling_closes_the_connection(models, server):
    server.script(Reply("slow", hang=True))
    call = asyncio.create_task(models.complete(prompt(), urgent=False))
    await server.until(lambda: server.calls)
    call.cancel()
    await server.until(lambda: server.calls[0].disconnected)
    assert (await models.complete(prompt(), urgent=False)).text == "Hello!"
    assert call.cancelled()


async def test_nothing_is_taken_from_the_environment(configure, server, protocol, monkeypatch):
    for name in (
        *("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"),
        *("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "GOOGLE_API_KEY", "GOOGLE_GENAI_API_VERSION"),
    ):
        monkeypatch.setenv(name, "ambient")
    for name in ("OPENAI_BASE_URL", "ANTHROPIC_BASE_URL", "GOOGLE_GEMINI_BASE_URL", "HTTP_PROXY"):
        monkeypatch.setenv(name, f"{server.origin}/ambient")
    for name in ("OPENAI_CUSTOM_HEADERS", "ANTHROPIC_CUSTOM_HEADERS"):
        monkeypatch.setenv(name, "Authorization: ambient\nX-Team: ambient")
    monkeypatch.setenv("GOOGLE_GENAI_USE_VERTEXAI", "true")
    monkeypatch.delenv("NO_PROXY", raising=False)
    monkeypatch.delenv("no_proxy", raising=False)
    await configure(server.settings(protocol)).complete(prompt(), urgent=True)
    (call,) = server.calls
    assert call.key == ""
    assert call.path.startswith("/v1")
    assert "ambient" not in json.dumps([call.path, call.headers])


async def test_probing_and_listing_an_unsaved_provider(configure, server, protocol):
    server.key, server.models = KEY, ["zephyr", MODEL]
    models = configure(type(server.settings())())
    good, bad = server.settings(protocol), server.settings(protocol, api_key="sk-wrong-key")
    assert await models.list_models(good.api_providers[0]) == [MODEL, "zephyr"]
    assert (await error_of(models.list_models(bad.api_providers[0]))).cause == "refused_key"
    server.script("Hello!", "I see no picture.", "")
    probes = [await models.probe(settings.api_providers[0], settings.models[0]) for settings in (good, bad, good)]
    assert [(probe.ok, probe.cause) for probe in probes] == [(True, None), (False, "refused_key"), (False, "empty")]
    assert probes[0].message == "Hello!"


async def test_a_test_gives_up_early_on_a_hung_server(configure, server, monkeypatch):
    monkeypatch.setattr("dayloom.models.configured._PROBE_SECONDS", 0.1)
    server.default, settings = Reply(hang=True), server.settings(timeout=3600)
    probe = await configure(settings).probe(settings.api_providers[0], settings.models[0])
    assert (probe.ok, probe.cause) == (False, "timeout")


def test_no_model_library_is_imported_before_a_call():
    code = """
import sys
from dayloom.formats.settings import Settings
from dayloom.models import ConfiguredModels
ConfiguredModels(Settings).starter.state
print(sorted({"pydantic_ai", "openai", "httpx2", "numpy", "xllamacpp", "huggingface_hub"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
