"""A model's own samplers and extra fields, from config.toml to the wire."""

import json
import re
from dataclasses import replace

import pytest

from dayloom.engine.chat.queries import chat_view
from dayloom.errors import InputError, ModelError
from dayloom.formats.config import checked
from dayloom.formats.config_file import ConfigFile
from dayloom.formats.settings import ModelEntry
from dayloom.models.headroom import fitted
from dayloom.writing.prompt import Turn
from tests.fakes.model_server import Reply
from tests.models.prompts import SCHEMA, prompt

SAMPLERS = {"top_p": 0.9, "top_k": 40, "min_p": 0.05, "presence_penalty": 0.2, "repetition_penalty": 1.1}
CONFIG = """
[[api_providers]]
name = "p"
base_url = "http://127.0.0.1:1/v1"
api_key = "sk-0123456789abcdef"

[[models]]
name = "main"
api_provider = "p"
model_identifier = "m"
top_k = 40 # mine
stop = "\\nSam:"

[models.extra_body]
seed = 7
provider = { order = ["a"] }
"""


def table(server, protocol="openai", **own):
    config = server.config(protocol)
    config["models"][0] |= own
    return config


def refusing(field, complaint):
    return lambda call: Reply(complaint, status=400) if f'"{field}"' in json.dumps(call.body) else "Hello!"


async def test_a_message_gets_them_all_and_other_tasks_only_what_cannot_break_json(server, configure):
    extra = {"provider": {"data_collection": "deny"}, "dry_multiplier": 0.8, "chat_template_kwargs": {"tone": None}}
    extra |= {"adaptive_target": 0.5, "json_schema": {"type": "string"}}
    own = SAMPLERS | {"temperature": 1.3, "stop": ["}", "\n"]}
    models = configure(checked(table(server, **own, max_reply_tokens=16, extra_body=extra)))
    await models.complete(prompt(), urgent=True)
    await models.complete(prompt(task="notes", schema=SCHEMA), urgent=False)
    message, notes = (call.body for call in server.calls)
    assert message.items() >= (own | {"repeat_penalty": 1.1, "max_tokens": 16, "dry_multiplier": 0.8}).items()
    assert message["chat_template_kwargs"] == {"enable_thinking": False, "tone": None}
    assert message["messages"][-1] == {"role": "user", "content": "hi"}
    assert (notes["max_tokens"], notes["temperature"], notes["provider"]) == (50, 0.7, extra["provider"])
    assert not notes.keys() & {*SAMPLERS, "stop", "repeat_penalty", "dry_multiplier", "adaptive_target", "json_schema"}


async def test_each_protocol_has_its_own_names(server, configure):
    own = {"top_p": 0.9, "top_k": 40, "stop": ["END"]}
    await configure(checked(table(server, "anthropic", **own))).complete(prompt(), urgent=True)
    assert server.calls[0].body.items() >= {"top_p": 0.9, "top_k": 40, "stop_sequences": ["END"]}.items()
    gemini = table(server, "gemini", **own, extra_body={"generationConfig": {"seed": 7}, "safetySettings": []})
    await configure(checked(gemini)).complete(prompt(), urgent=True)
    wanted = {"topP": 0.9, "topK": 40, "stopSequences": ["END"], "seed": 7, "maxOutputTokens": 50}
    assert server.calls[1].body["generationConfig"].items() >= wanted.items()
    assert server.calls[1].body["safetySettings"] == []


def test_a_longer_reply_takes_its_room_from_the_history():
    def written(context):
        return prompt(turns=(Turn("user", "a" * int((context - 100) * 3.5)),), within=written)

    entry = ModelEntry(name="m", api_provider="p", model_identifier="m", context_size=4096, max_reply_tokens=1000)
    request = fitted(written(4096), entry, reasons=False)
    assert request.max_tokens == 1000
    assert len(request.text) / 3.5 + request.max_tokens <= 4096
    assert fitted(replace(written(4096), task="episode"), entry, reasons=False).max_tokens == 50


@pytest.mark.parametrize(
    ("protocol", "field", "complaint", "named"),
    [
        ("openai", "top_k", "Unrecognized request argument supplied: top_k", "top_k"),
        ("openai", "temperature", "Unsupported value: 'temperature' does not support 1.3", "temperature"),
        ("openai", "min_p", "Extra inputs are not permitted", "min_p"),
        ("openai", "seed", "Bad request", "extra_body.seed"),
        ("openai", "max_tokens", "max_tokens is too large: 900", "max_reply_tokens"),
        ("gemini", "minP", "Unknown name \"minP\" at 'generation_config'", "min_p"),
        ("gemini", "presencePenalty", "Penalty is not enabled for this model", "presence_penalty"),
    ],
)
async def test_a_refused_one_is_named_and_not_worked_round(server, configure, protocol, field, complaint, named):
    config = table(server, protocol, **SAMPLERS, temperature=1.3, max_reply_tokens=900, extra_body={"seed": 7})
    config["models"].append({"name": "spare", "api_provider": "fake", "model_identifier": "spare"})
    config["model_tasks"]["chat"]["model_list"].append("spare")
    server.default = refusing(field, complaint)
    models = configure(settings := checked(config))
    with pytest.raises(ModelError, match=rf"refused {named}\. ") as caught:
        await models.complete(prompt(), urgent=True)
    assert complaint in str(caught.value)
    assert not any("spare" in call.path or call.body.get("model") == "spare" for call in server.calls)
    probe = await models.probe(settings.api_providers[0], settings.models[0])
    assert not probe.ok and f"refused {named}. " in probe.message


async def test_a_refusal_of_something_else_blames_none(server, configure):
    server.default = lambda call: Reply("The provider will not discuss it", status=400) if "rude" in call.text else "Hi"
    models = configure(checked(table(server, **SAMPLERS, extra_body={"provider": {}})))
    with pytest.raises(ModelError, match=r"^\S+ turned the request down"):
        await models.complete(prompt("rude"), urgent=True)


async def test_our_temperature_gives_way_to_their_top_p(server, configure):
    server.default = refusing("temperature", "`temperature` and `top_p` cannot both be specified for this model.")
    await configure(checked(table(server, "anthropic", top_p=0.9))).complete(prompt(), urgent=True)
    assert server.calls[-1].body["top_p"] == 0.9


async def test_a_chat_says_which_and_waits_for_a_change_but_not_in_a_crisis(server, configure, world):
    def failure(chat):
        with world.reading() as reading:
            return chat_view(reading, chat).failure

    server.default = refusing("top_k", "Unknown parameter: 'top_k'.")
    private = {"provider": {"data_collection": "deny"}}
    world.set(**table(server, top_k=40, extra_body=private))
    world.engine.model = configure(lambda: world.settings)
    usual, urgent = (world.add_chat(world.add_character(), autonomous=False) for _ in range(2))
    world.say(usual, "hi")
    await world.wait(seconds=30)
    assert "refused top_k" in failure(usual).message
    world.say(urgent, "I want to kill myself")
    await world.wait(seconds=1)
    assert (len(world.messages(urgent, "reply")), world.messages(usual, "reply")) == (1, [])
    assert server.calls[-1].body.items() >= private.items()
    world.set(**table(server))
    await world.wait(seconds=1)
    assert (failure(usual), len(world.messages(usual, "reply"))) == (None, 1)


def test_the_file_takes_a_table_or_text_and_a_change_replaces_it_whole(tmp_path):
    (path := tmp_path / "config.toml").write_text(CONFIG)
    config = ConfigFile(path, {})
    saved = config.settings.models[0]
    assert (saved.stop, saved.extra_fields, config.warnings) == (
        ("\nSam:",),
        {"seed": 7, "provider": {"order": ["a"]}},
        (),
    )
    shown = saved.model_dump(mode="json")
    config.update({"models": [shown | {"min_p": 0.1}]})
    assert "top_k = 40 # mine" in path.read_text() and "[models.extra_body]" in path.read_text()
    config.update({"models": [shown | {"top_k": None, "stop": [], "extra_body": {"seed": None}}]})
    again = ConfigFile(path, {}).settings.models[0]
    assert (again.top_k, again.min_p, again.stop, again.extra_fields) == (None, None, None, {"seed": None})


def test_the_environment_sets_them(tmp_path):
    given = {"TOP_P": "0.9", "STOP": '["a,b", "\\n"]', "EXTRA_BODY": '{"Seed": 7}', "TOPK": "3"}
    environ = {f"DAYLOOM_MODEL__{key}": value for key, value in given.items()} | {"DAYLOOM_MODEL_URL": "localhost:1"}
    config = ConfigFile(tmp_path / "config.toml", environ)
    model = config.settings.models[0]
    assert (model.top_p, model.stop, model.extra_fields) == (0.9, ("a,b", "\n"), {"Seed": 7})
    assert "Did you mean top_k?" in config.warnings[0]
    single = ConfigFile(tmp_path / "config.toml", environ | {"DAYLOOM_MODEL__STOP": "[Sam]"})
    assert single.settings.models[0].stop == ("[Sam]",)


@pytest.mark.parametrize(
    ("own", "said"),
    [
        ({"top_p": 1.5}, "top_p must be a number from 0 to 1"),
        ({"top_k": True}, "top_k must be a whole number"),
        ({"stop": [""]}, "stop[1] must be text of 1 to 200"),
        ({"stop": list("abcdefghijklmnopq")}, "stop must be a list of up to 16"),
        ({"stop": 0}, "stop must be a list"),
        ({"extra_body": "[1]"}, "extra_body must be one JSON object"),
        ({"extra_body": '{"a": NaN}'}, "extra_body must be one JSON object"),
        ({"extra_body": '{"a":' * 1000}, "extra_body must be one JSON object"),
        ({"extra_body": {"messages": []}}, "cannot set messages"),
        ({"extra_body": {"system_instruction": {}}}, "cannot set system_instruction"),
        ({"extra_body": {"generationConfig": {"maxOutputTokens": 5}}}, "use the model's own max_reply_tokens"),
        ({"extra_body": {"metadata": [{"X-Api-Key": "x"}]}}, "cannot hold a key"),
        ({"extra_body": {"user": "sk-0123456789abcdef"}}, "cannot hold a key"),
    ],
)
def test_a_bad_value_is_refused_by_name(own, said):
    model = {"name": "m", "api_provider": "p", "model_identifier": "m"} | own
    with pytest.raises(InputError, match=re.escape(said)) as caught:
        checked({"api_providers": [{"name": "p", "api_key": "sk-0123456789abcdef"}], "models": [model]})
    assert "sk-0123" not in str(caught.value)
