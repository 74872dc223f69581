import base64
import io
import re
from dataclasses import replace

import pytest
from PIL import Image

from dayloom.formats.settings import Settings
from dayloom.writing.prompt import Turn
from tests.fakes.model_server import Reply
from tests.models.prompts import prompt

PROTOCOLS = ["openai", "anthropic", "gemini"]


def pictures_in(call):
    found = re.findall(r"[/_]9j[/_][\w+/=-]+", str(call.body))
    return [Image.open(io.BytesIO(base64.urlsafe_b64decode(each))) for each in found]


def name_the_colour(call):
    if not (pictures := pictures_in(call)):
        return "Hello!"
    red, green, blue = pictures[0].getpixel((0, 0))
    return "Purple." if blue > 100 else "Green." if red < 100 else "Yellow." if green > 200 else "Orange."


def refuse(status):
    return lambda call: Reply("No images.", status=status) if pictures_in(call) else "Hello!"


@pytest.mark.parametrize(
    ("protocol", "answer", "sees"),
    [
        *((protocol, name_the_colour, True) for protocol in PROTOCOLS),
        ("openai", "Green.", False),
        ("openai", "Green, yellow, purple or orange.", False),
        *(("openai", refuse(status), False) for status in (400, 404, 500)),
        ("openai", refuse(429), None),
    ],
)
async def test_a_test_finds_out_whether_a_model_sees(configure, server, protocol, answer, sees):
    server.default, settings = answer, server.settings(protocol)
    probe = await configure(settings).probe(settings.api_providers[0], settings.models[0])
    assert (probe.ok, probe.sees) == (True, sees)


def lineup(server, **tasks):
    models = [
        {"name": name, "api_provider": "fake", "model_identifier": name, "vision": name.startswith("eyes")}
        for name in ("eyes-1", "blind", "eyes-2")
    ]
    lists = {task: {"model_list": names} for task, names in tasks.items()}
    return Settings.model_validate(server.config() | {"models": models, "model_tasks": lists})


async def test_a_fallback_that_cannot_see_gets_the_prompt_that_was_written_for_it(configure, server):
    Image.new("RGB", (8, 8)).save(file := io.BytesIO(), "JPEG")
    shown = replace(prompt(), turns=(Turn("user", "Look!", (file.getvalue(),)),), blind=prompt)
    server.script(Reply(status=500))
    await configure(lineup(server, chat=["eyes-1", "blind"])).complete(shown, urgent=True)
    assert [(len(pictures_in(call)), "Look!" in call.text) for call in server.calls] == [(1, True), (0, False)]


@pytest.mark.parametrize(
    ("tasks", "expected"),
    [
        ({"chat": ["blind", "eyes-2"]}, ["eyes-2", "eyes-1"]),
        ({"chat": ["eyes-1"], "vision": ["blind"]}, ["blind"]),
    ],
)
def test_who_describes_pictures(server, tasks, expected):
    assert [model.name for model in lineup(server, **tasks).models_for("vision")] == expected
    assert server.settings().models_for("vision") == ()
