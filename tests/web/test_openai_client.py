"""The official client against `/v1`, with a model behind it in each protocol."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler

import httpx
import openai
import pytest

from tests.fakes.loopback import LoopbackServer
from tests.fakes.model_server import Reply
from tests.fakes.streaming_model import Stream, StreamingModel
from tests.server import Server, until
from tests.web.helpers import QUICK, messages, new_character, new_user, ok

HELLO = [{"role": "system", "content": "You are Mira."}, {"role": "user", "content": "Hello"}]
TAGGED = ["<thi", "nk>secret</th", "ink>Will", " do. [pro", 'mise: at="in 2 hours", ', 'about="the oven"]']
PICTURE = {"type": "image_url", "image_url": {"url": "data:image/png;base64,iVBORw0KGgo="}}
TOOL = {"type": "function", "function": {"name": "roll", "parameters": {"type": "object", "properties": {}}}}
CALL = {"id": "call-1", "type": "function", "function": {"name": "roll", "arguments": "{}"}}
PAGE = "http://127.0.0.1:8000"


@pytest.fixture(scope="module")
def _running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("v1")
    with StreamingModel() as model, StreamingModel("{}") as chores, Server(folder, env=QUICK) as server:
        yield server, model, chores


class Setup:
    def __init__(self, server, model, chores):
        self.server, self.model, self._chores = server, model, chores
        self.api = new_user(server)
        self.name = f"Mira@{new_character(self.api)}"
        self.client = self.with_key(self.api.headers["Authorization"].removeprefix("Bearer "))
        model.calls.clear()
        self.choose(("openai", model.url))

    def with_key(self, key):
        http = openai.DefaultHttpxClient(trust_env=False, verify=False)
        return openai.OpenAI(base_url=f"{self.server.url}/v1", api_key=key, max_retries=0, timeout=30, http_client=http)

    def choose(self, *services, identifier=None, **samplers):
        """The models for chat. Other tasks have one of their own, so that they take no scripted answer."""
        listed = [*services, ("openai", self._chores.url)]
        names = [f"m{at}" for at in range(len(listed))]
        others = {"model_list": names[-1:]}
        config = {
            "api_providers": [
                {"name": name, "client_type": kind, "base_url": url, "api_key": "key", "parallel": name == names[-1]}
                for name, (kind, url) in zip(names, listed, strict=True)
            ],
            "models": [
                {"name": n, "api_provider": n, "model_identifier": identifier or self.name[5:], **samplers}
                for n in names
            ],
            "model_tasks": {"chat": {"model_list": names[:-1]}} | dict.fromkeys(("schedule", "summary"), others),
        }
        ok(self.server.api.patch("/settings", json=config))

    def ask(self, history=HELLO, **options):
        return self.client.chat.completions.create(**{"model": self.name, "messages": history} | options)

    def text(self, history=HELLO, *, stream, **options):
        if stream:
            return "".join(c.choices[0].delta.content or "" for c in self.ask(history, stream=True, **options))
        return self.ask(history, **options).choices[0].message.content

    @property
    def chat(self):
        return ok(self.api.get("/chats"))[0]

    @property
    def recorded(self):
        return [message["text"] for message in messages(self.api, self.chat["id"])]


@pytest.fixture
def v1(_running):
    setup = Setup(*_running)
    yield setup
    setup.model.release()
    setup.client.close()


def test_the_apps_prompt_passes_through_with_one_note(v1):
    assert [model.id for model in v1.client.models.list()] == [v1.name]
    assert v1.client.models.retrieve("mira").id == v1.name
    history = [*HELLO, {"role": "assistant", "content": "Hi"}, {"role": "user", "content": [PICTURE], "name": "sam"}]
    history.append({"role": "system", "content": "Be brief."})
    answer = v1.ask(
        history, temperature=1.3, max_tokens=50, extra_body={"min_p": 0.1, "models": ["dear"], "dayloom": {"chat": "a"}}
    )

    sent = v1.model.calls[0].body
    note = sent["messages"].pop(3)
    assert sent == {"model": v1.name[5:], "messages": history, "temperature": 1.3, "max_tokens": 50, "min_p": 0.1}
    assert all(words in note["content"] for words in ("It is ", "Never guilt", "[promise:", "[crisis]"))
    assert "[react" not in note["content"]
    assert (answer.model, answer.choices[0].finish_reason, answer.provider) == (v1.name, "stop", "Fake")
    assert (v1.recorded, v1.chat["unread"]) == (["Hello", "Hi", "[photo]", "Hello!"], 0)


@pytest.mark.parametrize("protocol", ["openai", "anthropic", "gemini"])
def test_it_streams_without_reasoning_or_tags_and_counts_the_call(v1, protocol):
    v1.choose((protocol, v1.model.url if protocol == "openai" else v1.model.origin))
    v1.model.script(Stream(TAGGED, hold_after=3), "".join(TAGGED))
    chunks = v1.ask(stream=True, stream_options={"include_usage": True}, temperature=0.5)
    first = next(chunks).choices[0].delta
    assert (first.role, first.content) == ("assistant", "Will")
    v1.model.release()
    *rest, end, counted = chunks
    assert "".join(chunk.choices[0].delta.content for chunk in rest) == " do."
    assert (end.choices[0].finish_reason, counted.choices, counted.usage.total_tokens) == ("stop", [], 18)
    assert "0.5" in json.dumps(v1.model.calls[0].body)
    assert "the oven" in v1.api.get(f"/characters/{v1.name[5:]}/relationship").text

    tool = [{"role": "assistant", "tool_calls": [CALL]}, {"role": "tool", "tool_call_id": "call-1", "content": "six"}]
    asked = {"role": "user", "content": [{"type": "text", "text": "Hello"}, PICTURE]}
    assert v1.text([HELLO[0], asked, *tool], stream=False, tools=[TOOL]) == "Will do."
    assert all(word in json.dumps(v1.model.calls[1].body) for word in ("You are Mira.", "iVBORw0KGgo", "roll", "six"))
    assert v1.recorded == ["Hello", "Will do."]
    with v1.server.work(ok(v1.api.get("/me"))["id"]) as work:
        query = f"SELECT input_tokens, output_tokens FROM calls WHERE user_id = {work.user.id} AND task = 'reply'"
        assert work.db.exec_driver_sql(query).all()[0] == (11, 7)


def test_tool_calls_and_several_choices(v1):
    calling = {"delta": {"content": "Rolling.", "tool_calls": [{"index": 0, **CALL}]}, "finish_reason": "tool_calls"}
    v1.model.script(Stream([calling]))
    with v1.client.chat.completions.stream(model=v1.name, messages=HELLO, tools=[TOOL]) as stream:
        choice = stream.get_final_completion().choices[0]
    assert (choice.finish_reason, choice.message.tool_calls[0].function.name) == ("tool_calls", "roll")
    assert v1.recorded == ["Hello"]

    thought = {"delta": {"reasoning_content": "secret"}}
    v1.model.script(Stream([thought, "One", {"index": 1, "delta": {"content": "Two [crisis]"}}, " more"]))
    with v1.client.chat.completions.stream(model=v1.name, messages=HELLO, n=2) as stream:
        answer = stream.get_final_completion()
    assert [choice.message.content for choice in answer.choices] == ["One more", "Two"]
    assert "secret" not in answer.to_json(warnings=False)
    assert v1.recorded == ["Hello", "One more"]
    assert messages(v1.api, v1.chat["id"])[1]["alternatives"] == ["One more", "Two"]


def test_calls_that_google_streams_without_an_index_stay_apart(v1):
    pieces = [CALL, {"id": "call-2", "type": "function", "function": {"name": "roll", "arguments": '{"sides"'}}]
    pieces.append({"function": {"arguments": ": 6}"}})
    v1.model.script(Stream([{"delta": {"tool_calls": [piece]}} for piece in pieces]))
    with v1.client.chat.completions.stream(model=v1.name, messages=HELLO, tools=[TOOL]) as stream:
        choice = stream.get_final_completion().choices[0]
    calls = [(call.id, json.loads(call.function.arguments)) for call in choice.message.tool_calls]
    assert (choice.finish_reason, calls) == ("tool_calls", [("call-1", {}), ("call-2", {"sides": 6})])


def test_the_limit_goes_under_the_name_that_the_server_reads_and_all_output_is_counted(v1):
    usage = {"prompt_tokens": 10, "completion_tokens": 2, "total_tokens": 52}
    said = {"choices": [{"message": {"role": "assistant", "content": "Hi"}}], "usage": usage}
    v1.model.script(Reply("Use 'max_completion_tokens' instead.", status=400), Reply(body=said))
    v1.ask(max_completion_tokens=50)
    limits = [{name: value for name, value in call.body.items() if "tokens" in name} for call in v1.model.calls]
    assert limits == [{"max_tokens": 50}, {"max_completion_tokens": 50}]
    assert ok(v1.api.get("/usage"))["total"]["output_tokens"] == 42


def test_claude_calls_a_tool(v1):
    v1.choose(("anthropic", v1.model.origin))
    content = [{"type": "tool_use", "id": "call-1", "name": "roll", "input": {"sides": 6}}]
    usage = {"input_tokens": 1, "output_tokens": 1}
    said = {"id": "1", "type": "message", "role": "assistant", "model": "m", "content": content, "usage": usage}
    v1.model.script(Reply(body=said | {"stop_reason": "tool_use"}))
    choice = v1.ask(tools=[TOOL], tool_choice="auto").choices[0]
    assert (choice.finish_reason, choice.message.content) == ("tool_calls", None)
    assert json.loads(choice.message.tool_calls[0].function.arguments) == {"sides": 6}


def test_claude_is_asked_to_reason_only_in_a_way_that_it_accepts(v1):
    v1.choose(("anthropic", v1.model.origin), identifier="claude-haiku-4-5", temperature=0.6)
    for limit in (300, 8000):
        v1.ask(reasoning_effort="high", max_tokens=limit, extra_body={"top_k": -1})
    short, long = (call.body for call in v1.model.calls)
    assert (short.get("thinking"), short["temperature"], short.get("top_k")) == (None, 0.6, None)
    assert 1024 <= long["thinking"]["budget_tokens"] < 8000 and "temperature" not in long


def test_a_retry_that_overtakes_its_first_try_leaves_one_reply(v1):
    services = ok(v1.server.api.get("/settings"))["values"]["api_providers"]
    ok(v1.server.api.patch("/settings", json={"api_providers": [each | {"parallel": True} for each in services]}))
    v1.model.script(Stream(["Slow", " one."], hold_after=1), "Quick one.")
    slow = v1.ask(stream=True)
    assert v1.text(stream=False) == "Quick one."
    v1.model.release()
    list(slow)
    assert [message["alternatives"] for message in messages(v1.api, v1.chat["id"])] == [
        ["Hello"],
        ["Quick one.", "Slow one."],
    ]


def test_text_that_no_database_takes_goes_through_and_is_recorded_without_it(v1):
    body = json.dumps({"model": v1.name, "messages": [{"role": "user", "content": "cut \ud83d\0 short"}]})
    ok(v1.api.post(f"{v1.server.url}/v1/chat/completions", content=body))
    assert v1.model.calls[0].body["messages"][-1]["content"] == "cut \ud83d\0 short"
    assert v1.recorded == ["cut \ufffd short", "Hello!"]
    ok(v1.api.get(f"/chats/{v1.chat['id']}/messages/{v1.chat['last_message']['id']}/prompt"))


def test_hanging_up_cancels_the_call_and_keeps_only_what_the_app_got(v1):
    for stream in (False, True):
        v1.model.script(Reply(hang=True))
        with pytest.raises(openai.APITimeoutError):
            v1.ask(stream=stream, timeout=0.2)
        v1.model.wait_for(lambda: len(v1.model.calls) == 1 + stream and v1.model.calls[-1].disconnected)  # noqa: B023
    assert v1.recorded == ["Hello"]

    v1.model.script(Stream(["So I was", " saying"], hold_after=1))
    with v1.ask(stream=True) as chunks:
        next(chunks)
    v1.model.wait_for(lambda: v1.model.calls[-1].disconnected)
    until(lambda: v1.recorded == ["Hello", "So I was"])
    v1.ask([*HELLO, {"role": "user", "content": "Never mind"}])  # This app threw the half reply away.
    assert v1.recorded == ["Hello", "Never mind", "Hello!"]


def test_a_fallback_answers_only_while_nothing_has_been_sent(v1):
    v1.choose(("openai", v1.model.url), ("openai", v1.model.url))
    v1.model.script(Reply("Down", status=500), "Second.", Stream(["Half", " of it"], break_after=1))
    assert v1.text(stream=True) == "Second."
    with pytest.raises(openai.APIError, match="broke off"):
        v1.text(stream=True)
    assert len(v1.model.calls) == 3


def test_what_a_server_will_not_take_of_ours_is_given_up(v1):
    v1.model.script(Reply("Conversation roles must alternate", status=400), Reply("No stream_options", status=422))
    assert v1.text(stream=True) == "Hello!"
    assert [message["role"] for message in v1.model.calls[-1].body["messages"]] == ["system", "user"]

    history = [HELLO[0], *({"role": ("user", "assistant")[at % 2], "content": f"{at}" * 900} for at in range(9))]
    v1.model.script(Reply("That exceeds the context size", status=400))
    assert v1.text(history, stream=False) == "Hello!"
    shorter = v1.model.calls[-1].text
    assert ("You are Mira." in shorter, "0000" in shorter, "7777" in shorter) == (True, False, True)


def test_errors_have_openais_shape_and_statuses(v1):
    def fails(kind, *, ask=v1.ask, **options):
        with pytest.raises(kind) as raised:
            ask(**options)
        assert set(raised.value.body) == {"message", "type", "param", "code"}
        return raised.value

    assert fails(openai.AuthenticationError, ask=v1.with_key("dl_wrong").models.list).code == "invalid_api_key"
    assert fails(openai.NotFoundError, model="gpt-4").code == "model_not_found"
    assert fails(openai.BadRequestError, history=[]).param == "messages"
    assert fails(openai.BadRequestError, history=[{"role": "cat", "content": "x"}]).param == "messages.0"
    linked = {"type": "image_url", "image_url": {"url": v1.model.url}}
    assert "public" in fails(openai.BadRequestError, history=[{"role": "user", "content": [linked]}]).message
    assert fails(openai.BadRequestError, n=0).param == "n"
    assert fails(openai.APIStatusError, extra_body={"many": [[]] * 200_001}).status_code == 413
    fails(openai.NotFoundError, ask=v1.client.embeddings.create, model=v1.name, input="x")
    assert ok(v1.api.get("/chats")) == []

    v1.model.script(Reply("Too long: context length", status=400), Reply("Bad key", status=401), "<think>only")
    assert fails(openai.BadRequestError, stream=True).code == "context_length_exceeded"
    assert fails(openai.InternalServerError).code == "upstream_refused_key"
    assert fails(openai.InternalServerError, stream=True).code == "upstream_empty"
    v1.model.script(Reply("Slow down", status=429, headers={"Retry-After": "7"}))
    assert fails(openai.RateLimitError).response.headers["Retry-After"] == "7"
    assert v1.recorded == ["Hello"]


def test_an_answer_of_tags_alone_is_asked_for_again(v1):
    v1.model.script('[promise: at="in 2 minutes", about="it"]', "Will do.")
    assert v1.text(stream=True) == "Will do."
    assert "held only tags" in v1.model.calls[1].text
    assert v1.recorded == ["Hello", "Will do."]


def test_a_crisis_that_only_the_first_draft_flags_gets_its_notice(v1):
    v1.model.script("[crisis]", "I am here.")
    assert (text := v1.text(stream=True)).startswith("I am here.") and "988" in text


def test_a_background_request_goes_past(v1):
    v1.ask(extra_headers={"X-Dayloom-Background": "true"})
    assert (v1.model.calls[0].body["messages"], ok(v1.api.get("/chats"))) == (HELLO, [])


@contextmanager
def gateway(target, model):
    """As many do, it sends on the body under a model's name of its own, and none of the headers."""

    class Forwarding(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["content-length"]))) | {"model": model}
            answer = target.post(str(target.base_url).removesuffix("/api/v1/") + self.path, json=body)
            self.send_response(answer.status_code)
            self.end_headers()
            self.wfile.write(answer.content)

        def log_message(self, *_):
            pass

    with LoopbackServer(Forwarding) as server:
        yield f"{server.origin}/v1"


def test_a_model_that_leads_back_to_dayloom_is_refused(v1):
    with gateway(v1.api, v1.name) as second_hop:
        by_name = v1.server.url.replace("127.0.0.1", "localhost")
        for service in (("openai", v1.server.url), ("anthropic", by_name), ("openai", second_hop)):
            v1.choose(service, identifier=v1.name)
            with pytest.raises(openai.BadRequestError, match="leads back to Dayloom"):
                v1.ask()
    assert v1.recorded == ["Hello"]


def test_a_page_needs_a_token_that_was_made_for_its_site(v1):
    def status(origin, token=None, path="/v1/models", method="GET"):
        headers = {"Origin": origin} | ({"Authorization": f"Bearer {token}"} if token else {})
        answer = http.request(method, v1.server.url + path, headers=headers)
        assert answer.headers.get("access-control-allow-origin") == (None if answer.status_code == 403 else origin)
        return answer.status_code

    def make(**fields):
        return ok(v1.api.post("/me/tokens", json={"name": "app", **fields}))

    with httpx.Client(trust_env=False, verify=False) as http:
        plain = make()["token"]
        assert status(PAGE, method="OPTIONS") == status(PAGE, plain) == 403
        key, other = make(origin="127.0.0.1:8000/index.html?x"), make(origin="https://tavern.example:443")
        assert (key["origin"], other["origin"]) == (PAGE, "https://tavern.example")
        assert (status(PAGE, method="OPTIONS"), status(PAGE, key["token"])) == (204, 200)
        assert status(PAGE) == status(PAGE, plain) == status(PAGE, other["token"]) == 401
        assert status("http://127.0.0.1:8001", key["token"]) == status(PAGE, key["token"], "/api/v1/me") == 403
        desktop, models = {"Sec-Fetch-Site": "cross-site"}, f"{v1.server.url}/v1/models"
        assert http.get(models, headers=desktop).status_code == 401
        assert http.get(models, headers=desktop | {"Authorization": f"Bearer {plain}"}).status_code == 200
        assert [bool(each["app_request_at"]) for each in ok(v1.api.get("/me/tokens"))] == [False, True, True, False]
        ok(v1.api.delete(f"/me/tokens/{key['id']}"))
        assert status(PAGE, key["token"]) == 403
    for typed in ("*", "null", "file://a", "http://a:99999", ""):
        assert v1.api.post("/me/tokens", json={"name": "app", "origin": typed}).status_code == 422
