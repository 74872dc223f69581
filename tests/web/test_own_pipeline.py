"""Your own pipeline, over real HTTP."""

import os
import subprocess
import sys
from pathlib import Path

from dayloom.life.promises import with_promise
from tests.web.helpers import converse, messages, new_character, new_chat, ok, refusal

EXAMPLE = Path(__file__).parents[2] / "examples/own_pipeline_http.py"


def test_the_example_is_told_of_a_check_in_and_gives_its_words(server):
    options = {"stdout": subprocess.PIPE, "text": True, "env": os.environ | {"no_proxy": "*"}}
    before = ok(server.api.get("/channels"))
    with subprocess.Popen([sys.executable, "-u", EXAMPLE, server.url], **options) as program:
        try:
            assert program.stdout.readline() == "reply Reading on the sofa. You?\n"
            assert "Mira will" in program.stdout.readline()
            [chat] = [chat for chat in ok(server.api.get("/chats")) if chat["own_pipeline"]]
            with server.work(ok(server.api.get("/me"))["id"]) as work:  # No check-in comes sooner than a promise.
                state = work.chat(chat["id"])
                work.save_chat(with_promise(state, state.members[0], work.now, "the kettle", made_in=0))
            assert program.stdout.readline() == "promise Thinking of the kettle.\n"
        finally:
            program.kill()
            for channel in ok(server.api.get("/channels"))[len(before) :]:
                ok(server.api.delete(f"/channels/{channel['id']}"))
    said = messages(server.api, chat["id"])
    assert [message["kind"] for message in said] == ["user", "reply", "check_in"]
    assert server.api.get(f"/chats/{chat['id']}/messages/{said[-1]['id']}/prompt").is_success
    assert ok(server.api.get("/check-ins")) == []


def test_in_any_chat_a_message_can_be_left_for_a_program_to_answer(api):
    mira = new_character(api)
    chat = new_chat(api, mira)
    key = {"Idempotency-Key": "turn-1"}
    ok(api.post(f"/chats/{chat}/messages", json={"text": "I play the oboe", "answer": False}, headers=key))
    assert not ok(api.get(f"/chats/{chat}"))["reply_owed"]
    ok(api.post(f"/chats/{chat}/threads", json={"about": "the oboe exam"}))
    assert "the oboe exam" in ok(api.get(f"/chats/{chat}/hints", params={"character_id": mira}))["hints"]
    reply = {"character_id": mira, "text": "Play me something."}
    first, again = (ok(api.post(f"/chats/{chat}/replies", json=reply, headers=key)) for _ in range(2))
    assert (first["kind"], first["id"]) == ("reply", again["id"])
    assert converse(api, chat)["text"] == "Hello there."

    stranger = new_character(api, "Theo")
    refusal(api.get(f"/chats/{chat}/hints", params={"character_id": stranger}), 422)
    refusal(api.post(f"/chats/{chat}/replies", json=reply | {"character_id": stranger}), 422)
    refusal(api.post(f"/chats/{chat}/check-in", json={"id": "due_0", "text": "Unasked"}), 409)
    assert len(messages(api, chat)) == 4
