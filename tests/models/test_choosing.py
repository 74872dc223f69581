"""Which model is asked, and in what order calls reach it."""

import asyncio
import random
import tomllib
from pathlib import Path

import pytest

from dayloom.errors import ModelError
from dayloom.formats.settings import Provider, Settings
from dayloom.models import PRESETS, with_starter
from dayloom.models.endpoint import Endpoint
from dayloom.models.gate import Gate
from dayloom.models.rests import Rests
from dayloom.models.time_limits import time_limit
from tests.fakes.model_server import Reply
from tests.models.prompts import prompt


@pytest.fixture
def three(server):
    entries = [{"name": name, "api_provider": "fake", "model_identifier": name} for name in "abc"]
    tasks = {"chat": {"model_list": ["a", "b"]}, "summary": {"model_list": ["c"]}}
    return Settings.model_validate(server.config() | {"models": entries, "model_tasks": tasks})


def asked(server):
    return [call.body["messages"][-1]["content"] for call in server.calls]


async def test_each_task_has_its_models_and_a_prompt_may_name_one(configure, three):
    models = configure(three)
    prompts = [prompt(), prompt(task="episode"), prompt(task="week"), prompt(task="week", model="b")]
    assert [(await models.complete(each, urgent=True)).model for each in prompts] == ["a", "c", "a", "b"]


async def test_the_next_model_answers_when_one_fails(configure, server, three):
    server.script(Reply(status=500))
    assert (await configure(three).complete(prompt(), urgent=True)).model == "b"
    assert [call.body["model"] for call in server.calls] == ["a", "b"]


async def test_the_next_model_answers_when_one_says_nothing(configure, server, three):
    server.script("")
    assert (await configure(three).complete(prompt(), urgent=True)).model == "b"


@pytest.mark.parametrize(
    ("provider", "asking", "seconds"),
    [
        ({"base_url": "api.example.com"}, {}, 90),
        ({"base_url": "localhost"}, {"task": "check_in"}, 180),
        ({"base_url": "localhost"}, {"task": "week"}, 300),
        ({"base_url": "localhost"}, {"max_tokens": 8000}, 300),
        ({"base_url": "localhost", "timeout": 900}, {}, 900),
    ],
)
def test_a_message_is_waited_for_less_than_long_work_unless_the_provider_says(provider, asking, seconds):
    provider = Provider(name="p", **provider)
    assert time_limit(provider, Endpoint.of(provider), prompt(**asking)) == seconds


async def test_a_model_that_asked_for_a_pause_is_asked_last_until_it_answers(configure, server, three):
    models, busy = configure(three), Reply(status=429, headers={"Retry-After": "600"})
    server.script(busy, "b", "b", Reply(status=500), "a", "a", busy, "b")
    for _ in range(5):
        await models.complete(prompt(), urgent=True)
    await models.probe(three.api_providers[0], three.models[0])
    await models.complete(prompt(), urgent=True)
    assert [call.body["model"] for call in server.calls] == list("ab" + "b" + "ba" + "a" + "ab" + "aa" + "a")


@pytest.mark.parametrize(
    ("cause", "retry_after", "seconds"),
    [("timeout", None, 300), ("unreachable", None, 60), ("rate_limited", 86_400, 900), ("rejected", None, 0)],
)
def test_how_long_a_model_rests(three, cause, retry_after, seconds):
    now, (a, b, c) = 0, ((three.api_providers[0], entry) for entry in three.models)
    rests = Rests(lambda: now)
    rests.failed(a, ModelError(cause, "", retry_after=retry_after))
    now = seconds - 1
    assert rests.in_order([a, b, c]) == [b, c, a]
    now = seconds
    assert rests.in_order([a, b, c]) == [a, b, c]


async def test_one_refused_key_does_not_hide_that_another_model_may_recover(configure, server, three):
    server.script(Reply(status=401), Reply(status=429, headers={"Retry-After": "3"}))
    with pytest.raises(ModelError, match="refused the key") as caught:
        await configure(three).complete(prompt(), urgent=True)
    assert (caught.value.cause, caught.value.retry_after) == ("rate_limited", 3)


async def test_with_no_model_to_ask(configure, three):
    for settings, asking in ((Settings(), prompt()), (three, prompt(model="z")), (with_starter(Settings()), prompt())):
        with pytest.raises(ModelError) as caught:
            await configure(settings).complete(asking, urgent=True)
        assert caught.value.cause == "no_model"


async def test_choosing_the_starter_keeps_the_other_models_as_fallbacks(configure, three):
    settings = with_starter(with_starter(three))
    assert Settings.model_validate(settings.model_dump()) == settings
    assert [model.name for model in settings.models_for("chat")] == ["starter", "a", "b"]
    assert (await configure(settings).complete(prompt(), urgent=True)).model == "a"


async def test_new_settings_apply_at_once_and_spare_a_call_under_way(configure, server):
    current = server.settings(api_key="old-key")
    models = configure(lambda: current)
    server.script(Reply("slow", hang=True))
    slow = asyncio.create_task(models.complete(prompt(), urgent=True))
    await server.until(lambda: server.calls)
    current = server.settings(api_key="new-key")
    await models.list_models(current.api_providers[0])
    server.release()
    assert (await slow).text == "slow"
    await models.complete(prompt(), urgent=True)
    assert [call.key for call in server.calls] == ["old-key", "new-key"]


async def test_a_reply_interrupts_a_local_background_call_which_is_made_again(configure, server):
    server.default = lambda call: call.body["messages"][-1]["content"].upper()
    server.script(Reply("slow", hang=True))
    models = configure(server.settings())
    background = [asyncio.create_task(models.complete(prompt(text), urgent=False)) for text in ("diary", "plan")]
    await server.until(lambda: server.calls)
    assert (await models.complete(prompt("reply"), urgent=True)).text == "REPLY"
    assert [answer.text for answer in await asyncio.gather(*background)] == ["DIARY", "PLAN"]
    assert asked(server) == ["diary", "reply", "diary", "plan"]
    await server.until(lambda: server.calls[0].disconnected)


async def test_a_reply_never_interrupts_a_reply(configure, server):
    server.script(Reply("First.", delay=0.1))
    models = configure(server.settings())
    first = asyncio.create_task(models.complete(prompt("first"), urgent=True))
    await server.until(lambda: server.calls)
    await models.complete(prompt("second"), urgent=True)
    assert first.done()
    assert asked(server) == ["first", "second"]


@pytest.mark.parametrize(("limit", "interrupts"), [(1, True), (3, False)])
async def test_a_gate_keeps_its_limit_and_loses_no_call_or_place_whatever_is_cancelled(limit, interrupts):
    for seed in range(100):
        await _jostle(Gate(lambda: limit, interrupts=interrupts), limit, random.Random(seed))


async def _jostle(gate, limit, chance):
    running, calls, cancelled = set(), [], set()

    async def work(number):
        running.add(number)
        try:
            assert len(running) <= limit
            for _ in range(chance.randrange(6)):
                await asyncio.sleep(0)
            return number
        finally:
            running.remove(number)

    for number in range(30):
        calls.append(asyncio.create_task(gate.run(lambda n=number: work(n), urgent=chance.random() < 0.4)))
        if chance.random() < 0.3 and calls[victim := chance.randrange(len(calls))].cancel():
            cancelled.add(victim)
        for _ in range(chance.randrange(3)):
            await asyncio.sleep(0)
    results = await asyncio.wait_for(asyncio.gather(*calls, return_exceptions=True), 10)
    assert {number for number, call in enumerate(calls) if call.cancelled()} == cancelled
    assert all(result == number for number, result in enumerate(results) if number not in cancelled)
    together = asyncio.Barrier(limit)
    await asyncio.wait_for(asyncio.gather(*(gate.run(together.wait, urgent=True) for _ in range(limit))), 10)


async def test_other_servers_share_a_cap_and_replies_go_first(configure, server):
    config = server.config(parallel=True) | {"generation": {"max_calls_in_flight": 2}}
    models = configure(Settings.model_validate(config))
    server.script(Reply("slow", hang=True), Reply("slow", hang=True))
    held = [asyncio.create_task(models.complete(prompt("held"), urgent=False)) for _ in range(2)]
    await server.until(lambda: len(server.calls) == 2)
    waiting = [
        asyncio.create_task(models.complete(prompt(text), urgent=text == "reply")) for text in ("diary", "reply")
    ]
    await asyncio.sleep(0)
    held[0].cancel()
    await asyncio.gather(*waiting)
    assert asked(server) == ["held", "held", "reply", "diary"]
    server.release()
    await held[1]


def test_the_example_in_the_docs():
    page = (Path(__file__).parents[2] / "docs" / "models.md").read_text(encoding="utf-8")
    settings = Settings.model_validate(tomllib.loads(page.split("```toml")[1].split("```")[0]))
    assert [model.name for model in settings.models_for("schedule")] == ["flash", "starter"]
    assert all(f"| {preset.label} | `{preset.client_type}` | `{preset.base_url}` |" in page for preset in PRESETS)
