"""What a call is said to have cost, and to have read from the cache."""

from decimal import Decimal

import pytest

from dayloom.errors import ModelError
from dayloom.formats.config import checked
from dayloom.formats.settings import ModelEntry, Provider
from dayloom.models.endpoint import Endpoint
from dayloom.models.presets import PRESETS
from dayloom.models.prices import cost_of
from dayloom.writing.prompt import Answer
from tests.fakes.model_server import Reply, _answer
from tests.models.prompts import prompt

USED = Answer("", input_tokens=1000, output_tokens=100)
OWN = {"input_price": 2, "cached_input_price": 1, "output_price": 10}


def cost(url, model, client_type="openai", answer=USED, reported=None, **own):
    endpoint = Endpoint.of(Provider(name="p", base_url=url, client_type=client_type))
    entry = ModelEntry(name="m", api_provider="p", model_identifier=model, **own)
    return cost_of(entry, endpoint, answer, reported=reported)


@pytest.mark.parametrize("preset", [preset for preset in PRESETS if preset.model], ids=lambda preset: preset.id)
def test_the_table_knows_each_suggested_model_but_only_at_its_own_address(preset):
    assert 0 < cost(preset.base_url, preset.model, preset.client_type) < 0.01
    for elsewhere in ("http://127.0.0.1:11434/v1", "https://models.example.com/v1"):
        assert cost(elsewhere, preset.model, preset.client_type) is None


def test_the_users_price_wins_and_then_the_services_own():
    assert cost("https://api.openai.com/v1", "gpt-4o-mini") == pytest.approx(0.00021)
    assert cost("https://api.openai.com/v1", "gpt-4o-mini", **OWN) == pytest.approx(0.003)
    assert cost("https://openrouter.ai/api/v1", "openai/gpt-4o-mini", reported=Decimal("0.5")) == 0.5
    assert cost("https://api.openai.com/v1", "no-such-model") is None
    assert cost("http://127.0.0.1:8080/v1", "m", input_price=1) is None
    assert cost("http://127.0.0.1:8080/v1", "m", answer=Answer(""), **OWN) is None


@pytest.mark.parametrize(
    ("protocol", "usage"),
    [
        ("openai", {"prompt_tokens": 1000, "completion_tokens": 100, "prompt_tokens_details": {"cached_tokens": 600}}),
        ("anthropic", {"input_tokens": 400, "output_tokens": 100, "cache_read_input_tokens": 600}),
        ("gemini", {"promptTokenCount": 1000, "candidatesTokenCount": 100, "cachedContentTokenCount": 600}),
    ],
)
async def test_each_protocol_reports_its_cache_even_for_an_empty_answer(server, configure, protocol, usage):
    def answering(text):
        counted = {"usageMetadata": usage} if protocol == "gemini" else {"usage": usage | {"total_tokens": 1100}}
        return lambda call: Reply(body=_answer(call, Reply(text)) | counted)

    config = server.config(protocol)
    config["models"][0] |= OWN
    models = configure(checked(config))
    server.script(answering("Hi"), answering(" "))
    answer = await models.complete(prompt(), urgent=True)
    with pytest.raises(ModelError) as caught:
        await models.complete(prompt(), urgent=True)
    for each in (answer, *caught.value.wasted):
        assert (each.input_tokens, each.cached_tokens, each.output_tokens) == (1000, 600, 100)
        assert each.cost == pytest.approx(0.0024)
