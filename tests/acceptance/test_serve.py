"""A real `dayloom serve` process, driven only through its API."""

from dataclasses import replace
from datetime import timedelta

import pytest

from dayloom.life.chat import Silence
from tests.fakes.tiny_model import tiny_gguf  # noqa: F401
from tests.server import Server, until
from tests.web.helpers import QUICK, messages, new_chat, ok, say, upload

CARD = {
    "spec": "chara_card_v2",
    "data": {
        "name": "Mira",
        "description": "{{char}} is a baker in Lisbon.",
        "first_mes": "Hello, {{user}}.",
        "extensions": {"dayloom": {"life": "routine"}},
    },
}
ALWAYS_WILLING = {"quiet_hours": None, "daily_limit": None, "spacing_minutes": 0, "status": "idle"}


def fall_silent(server, chat):
    """As if the user had last written in this chat two hours ago: long enough for one check-in, not for two."""
    with server.work(ok(server.api.get("/me"))["id"]) as work:
        then = work.now - timedelta(hours=2)
        work.save_chat(replace(work.chat(chat), silence=Silence(then, then)))


def check_ins_spent(server, chat):
    with server.work(ok(server.api.get("/me"))["id"]) as work:
        return work.chat(chat).silence.spent


@pytest.mark.real_model
def test_a_card_gets_a_reply_and_a_check_in_from_a_real_model(tmp_path, request):
    gguf = str(request.getfixturevalue("tiny_gguf"))
    settings = QUICK | {"DAYLOOM_GENERATION__MAX_REPLY_TOKENS": "32", "DAYLOOM_GENERATION__TEMPERATURE": "1"}
    with Server(tmp_path, env=settings) as server:
        api = server.api
        model = {"name": "local", "client_type": "local", "model_identifier": gguf, "context_size": 2048, "small": True}
        ok(api.put("/models/chat", json=model))
        ok(api.patch("/me", json=ALWAYS_WILLING | {"name": "Sam"}))
        chat = new_chat(api, ok(api.post("/characters/import", files=upload(CARD)))["id"])
        say(api, chat, "What is the capital of France?")
        until(lambda: messages(api, chat, "reply"), seconds=200)
        assert ok(api.get(f"/chats/{chat}/outlook"))["next"] == "check_in"

        # So small a model may only repeat itself, and such a draft is rightly dropped.
        def checks_in():
            fall_silent(server, chat)
            until(lambda: check_ins_spent(server, chat), seconds=400)  # The notes are taken first.
            return messages(api, chat, "check_in")

        assert any(checks_in() for _ in range(6))
        said = messages(api, chat)
        assert [message["kind"] for message in said] == ["greeting", "user", "reply", "check_in"]
        assert all(message["text"].strip() for message in said)
        assert server.stop() == 0
