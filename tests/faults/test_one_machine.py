import os
import resource
import sys
import time
from collections import defaultdict
from random import Random

import pytest

from dayloom.store import backup
from dayloom.store.database import Database
from tests.cluster.harness import PATIENCE, bystander, write_config
from tests.fakes.model_server import ModelServer, Reply
from tests.faults.traffic import ANSWER, Traffic, answer
from tests.server import Server, until
from tests.web.helpers import converse, messages, new_chat, ok, refusal, say

TIMEOUT, RETRY_AFTER = 5, 4
KILLS = int(os.environ.get("KILLS", "3"))


@pytest.fixture
def model():
    with ModelServer(ANSWER) as model:
        yield model


@pytest.fixture
def server(tmp_path, model, request):
    write_config(tmp_path, model, **getattr(request, "param", {}))
    with Server(tmp_path) as server:
        yield server


@pytest.fixture
def engine(server):
    with bystander(Database.in_folder(server.data)) as engine:
        yield engine
        with engine.database.reading() as db:
            assert backup.damage(db) is None


def test_kill_9_at_random_moments(server, engine, model):
    chance, delays = Random(1), Random(2)
    with Traffic(server, engine, model, talkers=2) as traffic:
        model.default = lambda call: answer(call, delay=delays.uniform(0, 0.1))
        for kill in range(KILLS):
            errands = traffic.new_errands()
            if kill == KILLS // 2:
                traffic.bring_on_check_ins()
            calls = len(model.calls) + chance.randint(1, 8)
            traffic.begin(errands)
            model.wait_for(lambda calls=calls: len(model.calls) >= calls, PATIENCE)
            time.sleep(chance.uniform(0, 0.12))
            server.kill()
            server.start()
        traffic.resumes("the last kill")


@pytest.mark.parametrize("server", [{"timeout": TIMEOUT}], indirect=True, ids=["timeout"])
def test_a_model_that_hangs_refuses_or_cuts_its_answer(server, engine, model):
    faults = {
        "fault-hang": [Reply("Too late.", hang=True)],
        "fault-429": [Reply("Slow down", status=429, headers={"Retry-After": str(RETRY_AFTER)})],
        "fault-cut": [Reply("Half of an answer.", cut_body=True)],
        "fault-lasting": [Reply("Half of an answer.", cut_body=True)] * 3,
    }
    asked = defaultdict(list)

    def faulty(call):
        fault = next((name for name in faults if name in call.text and "response_format" not in call.body), None)
        asked[fault].append(time.monotonic())
        return faults[fault].pop() if faults.get(fault) else ANSWER

    api, model.default = server.api, faulty
    chats = {fault: new_chat(api) for fault in ("healthy", *faults)}
    converse(api, chats["healthy"], "healthy")
    for fault in faults:
        say(api, chats[fault], fault)

    for fault, tries in (("fault-hang", 1), ("fault-lasting", 3)):  # Then the chat shows why, with a Retry button.
        until(lambda fault=fault: ok(api.get(f"/chats/{chats[fault]}"))["failure"], PATIENCE)
        assert (len(asked[fault]), messages(api, chats[fault], "reply")) == (tries, [])
        ok(api.post(f"/chats/{chats[fault]}/retry"))
    until(lambda: all(messages(api, chat, "reply") for chat in chats.values()), PATIENCE)
    for fault, chat in chats.items():
        assert [message["text"] for message in messages(api, chat)] == [fault, ANSWER]
    assert asked["fault-429"][1] - asked["fault-429"][0] >= RETRY_AFTER
    assert [len(asked[fault]) for fault in faults] == [2, 2, 2, 4]
    print("\nAsked again after", {fault: round(asked[fault][1] - asked[fault][0], 1) for fault in faults})

    with Traffic(server, engine, model, talkers=0) as traffic:
        traffic.catch_in_mid_turn(cut_body=True)
        traffic.resumes("each kind of call was cut", hurried=True)


@pytest.mark.skipif(sys.platform != "linux", reason="sets a limit on another process")
def test_a_full_disk(server, engine, model):
    def allow_files_of(size):
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    refused = new_chat(server.api)
    with Traffic(server, engine, model) as traffic:
        traffic.catch_in_mid_turn(hang=True)
        allow_files_of(0)
        model.release()
        for _ in range(5):
            response = server.api.post(f"/chats/{refused}/messages", json={"text": "hi"})
            assert "disk" in refusal(response, 503)["message"]
            assert messages(server.api, refused) == []
            time.sleep(0.2)
        allow_files_of(resource.RLIM_INFINITY)
        traffic.resumes("the disk had room again")
