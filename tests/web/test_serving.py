import json
import logging
import socket
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest
from starlette.exceptions import HTTPException

from dayloom.clock.fast import FastClock
from dayloom.logs import Formatter
from dayloom.web.rate_limit import RateLimit
from dayloom.web.server import listen
from tests.server import Server, clean_environment, until
from tests.web.helpers import converse, messages, ok, refusal

PASSWORD = "correct horse"


def dayloom(*arguments):
    command = [sys.executable, "-m", "dayloom", *map(str, arguments)]
    return subprocess.run(command, env=clean_environment(), capture_output=True, text=True, timeout=60)


def test_an_answer_does_not_wait_for_its_headers_to_be_acknowledged():
    listener = listen("127.0.0.1", 0)
    with listener, socket.create_connection(listener.getsockname()), listener.accept()[0] as connection:
        assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_a_second_server_on_the_same_folder_or_port_is_refused(server, tmp_path):
    assert "already running" in dayloom("serve", "--no-browser", "--port", 0, "--data", server.data).stderr
    assert "--port" in dayloom("serve", "--no-browser", "--port", server.api.base_url.port, "--data", tmp_path).stderr


def test_any_other_address_needs_a_password(tmp_path):
    refused = dayloom("serve", "--no-browser", "--port", 0, "--host", "0.0.0.0", "--data", tmp_path)
    assert (refused.returncode, "DAYLOOM_PASSWORD" in refused.stderr) == (1, True)


def test_a_password_guards_everything_but_the_health_check(tmp_path):
    with Server(tmp_path, env={"DAYLOOM_PASSWORD": PASSWORD}) as server:
        api = server.api
        ok(api.get(f"{server.url}/healthz"))
        refusal(api.get("/me"), 401)
        cookie = api.post("/session", json={"password": PASSWORD}).headers["set-cookie"]
        assert "HttpOnly" in cookie and "SameSite=strict" in cookie
        assert ok(api.get("/me", headers={"Host": "dayloom.example"}))["owner"]
        refusal(api.get("/me", headers={"Origin": "https://elsewhere.example"}), 403)

        ok(api.delete("/session"))
        refusal(api.get("/me", headers={"Cookie": cookie.partition(";")[0]}), 401)
        ok(api.post("/session", json={"password": PASSWORD}))
        guesses = [server.client().post("/session", json={"password": "guess"}).status_code for _ in range(4)]
        assert guesses == [401, 401, 401, 429]
        assert ok(server.client(dayloom("token", "--data", server.data).stdout.strip()).get("/me"))["owner"]

    with Server(tmp_path, env={"DAYLOOM_PASSWORD": "another password"}) as server:
        server.api.cookies = api.cookies
        refusal(server.api.get("/me"), 401)


def test_an_open_stream_does_not_hold_up_a_clean_stop(tmp_path):
    with Server(tmp_path) as server, server.api.stream("GET", "/events") as stream:
        lines = stream.iter_lines()
        next(lines)
        assert server.stop() == 0
        list(lines)
    assert {json.loads(line)["level"] for line in server.log.splitlines()} == {"info"}


def test_the_demo_writes_first_within_seconds_and_leaves_the_real_folder_alone(tmp_path):
    with Server(tmp_path, "--speed", "20000", command="demo") as server:
        ok(server.api.patch("/me", json={"quiet_hours": None}))
        chats = ok(server.api.get("/chats"))
        assert len(chats) == 3
        converse(server.api, chats[0]["id"])
        until(lambda: messages(server.api, chats[0]["id"], "check_in"))
    assert not server.data.exists()


def test_the_demo_clock_slows_down_for_a_model_and_for_typing():
    class Real:
        time = datetime(2027, 1, 4, tzinfo=UTC)

        def now(self):
            return self.time

    def gained(seconds):
        before = clock.now()
        real.time += timedelta(seconds=seconds)
        return (clock.now() - before).total_seconds()

    clock = FastClock(real := Real(), 600)
    assert gained(1) == 600
    with clock.held():
        assert gained(30) == 30
    clock.user_is_typing()
    assert gained(7) == 6 + 600


def test_each_caller_has_a_rate_of_their_own():
    limit = RateLimit(2, "requests")
    for caller in (1, 1, 2):
        limit.spend(caller)
    with pytest.raises(HTTPException) as refused:
        limit.spend(1)
    assert (refused.value.status_code, refused.value.headers) == (429, {"Retry-After": "60"})


def test_a_log_line_is_json_and_holds_no_key():
    error = ValueError("bad key sk-12345678")
    fields = {"msg": "key %s", "args": ("sk-12345678",), "exc_info": (ValueError, error, None), "url": "?sk-12345678"}
    line = Formatter(lambda: ["sk-12345678"], as_json=True).format(logging.makeLogRecord(fields | {"chat": 3}))
    assert "sk-1" not in line
    assert (json.loads(line)["chat"], line.count("[secret]")) == (3, 3)


def test_the_port_does_not_wait_for_the_web_framework():
    code = "import sys, dayloom.cli.serve, dayloom.serving; print('fastapi' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
