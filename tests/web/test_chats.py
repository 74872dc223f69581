import json
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.fakes.model_server import Reply
from tests.server import until
from tests.web.helpers import converse, messages, new_character, new_chat, ok, refusal, say, upload


def test_a_chat_opens_with_the_greeting_and_gets_a_reply(api):
    chat = new_chat(api, new_character(api, first_mes="Hi {{user}}!"))
    converse(api, chat, "hello")
    assert [(item["kind"], item["speaker"], item["text"], item["ai"]) for item in messages(api, chat)] == [
        ("greeting", "Mira", "Hi Sam!", True),
        ("user", "Sam", "hello", False),
        ("reply", "Mira", "Hello there.", True),
    ]


def test_the_list_shows_the_latest_chat_first_with_its_unread_count(api):
    first, second = new_chat(api), new_chat(api)
    reply = converse(api, first)
    listed = ok(api.get("/chats"))
    assert [(chat["id"], chat["unread"]) for chat in listed] == [(first, 1), (second, 0)]
    assert listed[0]["last_message"] == reply
    ok(api.post(f"/chats/{first}/read"))
    assert ok(api.get(f"/chats/{first}"))["unread"] == 0


def test_a_patch_changes_only_what_it_names(api):
    chat = new_chat(api, cap=4, wake="never")
    changed = ok(api.patch(f"/chats/{chat}", json={"cap": None, "title": "Bread"}))
    assert (changed["cap"], changed["title"], changed["wake"], changed["autonomous"]) == (None, "Bread", "never", True)
    assert ok(api.patch(f"/chats/{chat}", json={"title": ""}))["title"] == "Mira"


def test_in_a_group_the_one_who_is_mentioned_answers(api):
    mira, jun = new_character(api), new_character(api, "Jun")
    assert converse(api, new_chat(api, mira, jun), "@Jun are you there?")["character_id"] == jun


def test_a_message_sent_many_times_with_one_key_is_stored_once(api):
    chat = new_chat(api)
    with ThreadPoolExecutor(6) as pool:
        sent = list(pool.map(lambda _: say(api, chat, "once", **{"Idempotency-Key": "k"}), range(6)))
    assert {message["id"] for message in sent} == {message["id"] for message in messages(api, chat, "user")}
    assert len(messages(api, chat, "user")) == 1


def test_pages_join_up_in_both_directions(api):
    lines = [{"name": "Mira", "is_user": False, "mes": str(n), "send_date": 1_700_000_000_000 + n} for n in range(7)]
    file = "\n".join(map(json.dumps, [{"user_name": "unused"}, *lines])).encode()
    chat = ok(api.post("/chats/import", files=upload(file), data={"characters": [new_character(api)]}))["id"]
    ids = [message["id"] for message in messages(api, chat)]

    def page(**cursor):
        found = ok(api.get(f"/chats/{chat}/messages", params={"limit": 3, **cursor}))
        return "".join(item["text"] for item in found["items"]), found["more"]

    assert [page(), page(before=ids[4]), page(before=ids[3])] == [("456", True), ("123", True), ("012", False)]
    assert [page(after=0), page(after=ids[3])] == [("012", True), ("456", False)]
    exported = api.get(f"/chats/{chat}/export").text.splitlines()
    assert [json.loads(line)["mes"] for line in exported[1:]] == list("0123456")


def test_a_message_can_be_reacted_to_edited_regenerated_and_deleted(api):
    chat = new_chat(api, new_character(api, description="Bakes rye."))
    path = f"/chats/{chat}/messages/{converse(api, chat)['id']}"
    assert "Bakes rye." in ok(api.get(f"{path}/prompt"))["turns"][0]["text"]
    assert ok(api.put(f"{path}/reaction", json={"emoji": "👍"}))["reaction"] == "👍"
    assert [bubble["text"] for bubble in ok(api.patch(path, json={"text": "a\n\nb"}))["bubbles"]] == ["a", "b"]
    ok(api.post(f"{path}/regenerate"))
    (again,) = until(lambda: [reply for reply in messages(api, chat, "reply") if reply["text"] == "Hello there."])
    ok(api.delete(f"/chats/{chat}/messages/{again['id']}"))
    assert [message["kind"] for message in messages(api, chat)] == ["user"]


def test_quotes_wordings_and_search_over_http(api):
    chat, other = new_chat(api), new_chat(api)
    reply = converse(api, chat, "Quokkas?")
    path = f"/chats/{chat}/messages/{reply['id']}"
    ok(api.patch(path, json={"text": "Quokkas smile."}))
    assert ok(api.post(f"{path}/regenerate"))["alternatives"] == ["Quokkas smile.", "Hello there."]
    refusal(api.put(f"{path}/alternative", json={"index": 2}), 422)
    assert ok(api.put(f"{path}/alternative", json={"index": 0}))["text"] == "Quokkas smile."

    quoting = {"text": "Why?", "reply_to": reply["id"]}
    refusal(api.post(f"/chats/{other}/messages", json=quoting), 404)
    sent = ok(api.post(f"/chats/{chat}/messages", json=quoting))
    assert (sent["reply_to"], sent["parts"][0]["text"]) == (reply["id"], "Quokkas smile.")

    first = ok(api.get("/search", params={"q": "quokka", "limit": 1}))
    second = ok(api.get("/search", params={"q": "quokka", "cursor": first["cursor"]}))
    assert [item["text"] for item in first["items"] + second["items"]] == ["Quokkas smile.", "Quokkas?"]
    assert ok(api.get("/search", params={"q": "quokka", "chat": other})) == {"items": [], "more": False, "cursor": None}


def test_a_command_is_answered_by_a_notice(api):
    chat = new_chat(api)
    converse(api, chat)
    assert say(api, chat, "/mute")["kind"] == "notice"
    assert ok(api.get(f"/chats/{chat}"))["muted"]
    assert ok(api.get(f"/chats/{chat}/outlook"))["text"] == "This chat is muted."


def test_the_outlook_says_who_writes_next_and_when(api):
    # The server runs on the real clock, so the user lives wherever it is now midday.
    zone = ZoneInfo(f"Etc/GMT{datetime.now(UTC).hour - 12:+}")
    ok(api.patch("/me", json={"zone": zone.key}))
    character = new_character(api, talkativeness=50)
    chat = new_chat(api, character)
    assert ok(api.get(f"/chats/{chat}/outlook"))["held_by"] == "never_written"
    replied = datetime.fromisoformat(converse(api, chat)["at"])
    outlook = ok(api.get(f"/chats/{chat}/outlook"))
    due = replied + timedelta(minutes=95)
    assert (outlook["next"], outlook["character_id"]) == ("check_in", character)
    assert datetime.fromisoformat(outlook["at"]) == due
    assert outlook["text"] == f"Mira will write at {due.astimezone(zone):%H:%M}."


def test_reply_now_skips_the_wait_of_a_busy_character(api):
    character = new_character(api)
    chat = new_chat(api, character)
    assert ok(api.put(f"/characters/{character}/status", json={"status": "dnd"}))["presence"]["override"] == "user"
    sent = say(api, chat, "hi")
    waiting = ok(api.get(f"/chats/{chat}"))
    assert waiting["typing"] == []
    assert datetime.fromisoformat(waiting["reply_at"]) >= datetime.fromisoformat(sent["at"]) + timedelta(minutes=2)
    ok(api.post(f"/chats/{chat}/reply-now"))
    until(lambda: messages(api, chat, "reply"))


def test_a_reply_shows_as_typing_and_a_failed_one_waits_for_retry(api, web_model):
    chat = new_chat(api, character := new_character(api))
    converse(api, chat)
    web_model.script(Reply("", delay=0.5), "")
    say(api, chat, "hi")
    assert ok(api.get(f"/chats/{chat}"))["typing"] == [character]
    assert until(lambda: ok(api.get(f"/chats/{chat}"))["failure"])["cause"] == "empty"
    ok(api.post(f"/chats/{chat}/retry"))
    until(lambda: len(messages(api, chat, "reply")) == 2)


@pytest.mark.parametrize(
    "body", [b'{"text": ""}', b'{"text": " "}', b'{"text": "a\\u0000"}', b'{"text": "\\ud83d"}', b'{"text": 5}', b"{}"]
)
def test_text_that_cannot_be_a_message_is_refused_by_name(api, body):
    chat = new_chat(api)
    response = api.post(f"/chats/{chat}/messages", content=body, headers={"Content-Type": "application/json"})
    assert refusal(response, 422)["field"] == "text"
    assert messages(api, chat) == []


def test_the_longest_message_is_32000_characters(api):
    chat = new_chat(api)
    assert "32000" in refusal(api.post(f"/chats/{chat}/messages", json={"text": "가" * 32_001}), 422)["message"]
    assert converse(api, chat, "가" * 32_000)


def test_stop_closes_the_connection_to_the_model(api, web_model):
    chat = new_chat(api)
    path = f"/chats/{chat}/messages/{converse(api, chat)['id']}"

    def stop_once_it_hangs(start):
        asked = len(web_model.calls)
        web_model.script(Reply(hang=True))
        started = start()
        web_model.wait_for(lambda: len(web_model.calls) > asked)
        ok(api.post(f"/chats/{chat}/stop"))
        web_model.wait_for(lambda: web_model.calls[asked].disconnected)
        return started

    with ThreadPoolExecutor(1) as pool:
        refusal(stop_once_it_hangs(lambda: pool.submit(api.post, f"{path}/regenerate")).result(), 409)
    stop_once_it_hangs(lambda: say(api, chat, "hi"))
    stopped = ok(api.get(f"/chats/{chat}"))
    assert (stopped["typing"], stopped["failure"]["cause"], stopped["failure"]["retry_at"]) == ([], "stopped", None)
    ok(api.post(f"/chats/{chat}/retry"))
    until(lambda: len(messages(api, chat, "reply")) == 2)


def test_a_chat_can_open_with_an_alternate_greeting(api):
    mira = new_character(api, first_mes="Hi.", alternate_greetings=["Yo.", "Well met, {{user}}."])
    assert [message["text"] for message in messages(api, new_chat(api, mira, greeting=2))] == ["Well met, Sam."]
    assert refusal(api.post("/chats", json={"characters": [mira], "greeting": 3}), 422)["field"] == "greeting"
    assert len(ok(api.get("/chats"))) == 1


def test_an_imported_reply_can_be_regenerated_and_a_hidden_line_says_that_it_is(api):
    lines = [
        {"name": "Sam", "is_user": True, "mes": "a secret", "is_system": True},
        {"name": "Sam", "is_user": True, "mes": "hello"},
        {"name": "Mira", "is_user": False, "mes": "Old words."},
    ]
    file = "\n".join(map(json.dumps, [{"user_name": "unused"}, *lines])).encode()
    chat = ok(api.post("/chats/import", files=upload(file), data={"characters": [new_character(api)]}))["id"]
    imported = messages(api, chat)
    assert [message["hidden"] for message in imported] == [True, False, False]
    assert ok(api.post(f"/chats/{chat}/messages/{imported[-1]['id']}/regenerate"))["text"] == "Hello there."
