"""The manual's examples, run as they are printed."""

import json
import os
import re
import subprocess
import sys
import tomllib
from datetime import date
from pathlib import Path

import pytest

from dayloom.formats.card_file import write_card
from dayloom.formats.cast import shipped
from dayloom.formats.config import settings_from, warnings_in
from tests import needs
from tests.fakes.model_server import ModelServer
from tests.manual.pages import blocks
from tests.server import Server, clean_environment, until


@pytest.fixture
def shell(tmp_path):
    """Runs a script in a folder that holds mira.png and cards/, and gives what it printed."""
    (tmp_path / "cards").mkdir()
    for key, file in (("mira", "mira.png"), ("theo", "cards/theo.png")):
        (tmp_path / file).write_bytes(write_card(shipped(key), "png", date(2027, 1, 4)))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    usual = clean_environment() | {"PATH": path, "DAYLOOM_DATA": str(tmp_path / "data"), "no_proxy": "*"}

    def run(script, env=None):
        command = ["sh", "-ec", script]
        done = subprocess.run(command, cwd=tmp_path, env=usual | (env or {}), capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def test_the_api_page(shell, tmp_path):
    needs.program("curl")
    script = "".join(blocks("api.md", "sh")).replace("curl ", "curl --silent --fail --write-out '\\n' ")
    with ModelServer("Good morning.") as model, Server(tmp_path, env=model.env) as server:
        printed = shell(script.replace("http://127.0.0.1:8424", server.url))
        character, chat, _, history, outlook, user, token = map(json.loads, printed.splitlines())
        assert (character["id"], chat["id"], user["id"]) == (1, 1, 2)
        assert [message["kind"] for message in history["items"][:2]] == ["greeting", "user"]
        assert "Mira" in outlook["text"]
        assert server.client(token["token"]).get("/me").json()["zone"] == "Asia/Seoul"

        server.api.post("/chats/1/reply-now")
        until(lambda: server.api.get("/chats/1/messages").json()["items"][-1]["text"] == "Good morning.")
        refusal = server.api.patch("/chats/1", json={"cap": 0}).json()
        assert [refusal] == list(map(json.loads, blocks("api.md", "json")))


def test_importing_then_backing_up_and_restoring(shell):
    printed = shell(*blocks("cards.md", "sh"))
    assert [json.loads(line)["name"] for line in printed.splitlines()] == ["Mira", "Theo"]
    backup, restore = blocks("operating.md", "sh")[0].splitlines()
    before = shell(f"{backup} >&2; dayloom schedule export Mira")
    shell("""echo '{"days": {}}' >empty.json; dayloom schedule import Mira empty.json""")
    after = shell(f"{restore} >&2; dayloom schedule export Mira")
    assert json.loads(after)["schedule"] == json.loads(before)["schedule"]


def test_the_schedules_page(shell, tmp_path):
    (tmp_path / "week.json").write_text(*blocks("schedules.md", "json"), encoding="utf-8")
    commands = re.sub(r"\[.*?\]", "", *blocks("schedules.md", "sh"))
    check, put, export, generate = commands.replace("FILE", "week.json").replace("NAME", "Mira").splitlines()
    shell("dayloom import mira.png")
    assert "bakery shift" in shell(check)
    shell(put)
    assert json.loads(shell(export))["schedule"]["days"]["Monday"][0]["activity"] == "bakery shift"

    day = [
        {"time": "07:00-23:00", "activity": "painting the shop", "status": "idle"},
        {"time": "23:00-07:00", "activity": "asleep", "status": "offline"},
    ]
    week = dict.fromkeys(("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"), day)
    with ModelServer(json.dumps({"days": week})) as model:
        assert "painting the shop" in shell(generate, model.env)


def test_the_simulators_page(shell, tmp_path):
    (tmp_path / "day.json").write_text(*blocks("simulator.md", "json"), encoding="utf-8")
    lines = map(json.loads, shell("dayloom simulate day.json --json").splitlines())
    kinds = [line["kind"] for line in lines if line["event"] == "message"]
    assert kinds[:2] == ["reply", "check_in"]


def test_the_settings_page():
    table = tomllib.loads(*blocks("settings.md", "toml"))
    assert warnings_in(table) == ()
    assert [model.name for model in settings_from(table).models_for("proactive")] == ["main", "quick"]
