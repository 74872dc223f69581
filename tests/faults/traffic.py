"""Users who keep talking through a fault, work that falls due in it, and the proof that nothing went wrong."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from tests.cluster.harness import fall_silent
from tests.fakes.model_server import Reply
from tests.faults.errands import KINDS, Errands, answer_for, kind_of
from tests.faults.patience import persistently, user_at_noon
from tests.web.helpers import messages, new_chat, ok

ANSWER = "Still here."
SILENT_CHATS, DAILY_LIMIT = 4, 3
RESUMES_WITHIN = 60


def answer(call, **manner):
    return Reply(answer_for(kind) if (kind := kind_of(call)) else ANSWER, **manner)


class Talker:
    """Each line waits for its reply, so that a lost or a doubled one breaks the alternation."""

    def __init__(self, server):
        self.api = user_at_noon(server, DAILY_LIMIT)
        self.user = ok(self.api.get("/me"))["id"]
        self.chat, *self.silent = (new_chat(self.api) for _ in range(1 + SILENT_CHATS))
        self.lines = 0
        self.served_since = 0.0
        """When the last line that has had its reply was first sent."""

    def talk(self, stop):
        while not stop.wait(0.5):
            began = time.monotonic()
            sent = persistently(self._send_line)
            persistently(lambda sent=sent: self._get(after=sent["id"])["items"])
            self.lines, self.served_since = self.lines + 1, began

    def _send_line(self):
        line = {"json": {"text": f"line {self.lines}"}, "headers": {"Idempotency-Key": str(self.lines)}}
        return self.api.post(f"/chats/{self.chat}/messages", **line).raise_for_status().json()

    def _get(self, **params):
        return self.api.get(f"/chats/{self.chat}/messages", params=params).raise_for_status().json()

    def check_ins(self):
        """How many of the silent chats have had one."""
        chats = self.api.get("/chats").raise_for_status().json()
        return sum(chat["id"] in self.silent and chat["last_message"] is not None for chat in chats)

    def verify(self):
        said = []
        while page := self._get(limit=200, **{"before": said[0]["id"]} if said else {})["items"]:
            said = page + said
        assert [message["text"] for message in said] == [
            text for line in range(self.lines) for text in (f"line {line}", ANSWER)
        ]
        unasked = sorted([message["kind"] for message in messages(self.api, chat)] for chat in self.silent)
        assert unasked == [[]] * (SILENT_CHATS - DAILY_LIMIT) + [["check_in"]] * DAILY_LIMIT


class Traffic:
    """Leaving the block checks that nothing accepted was lost, nothing came twice and no limit was passed."""

    def __init__(self, server, engine, model, talkers=4):
        self._server, self._engine, self._model, self._stop = server, engine, model, threading.Event()
        model.default = answer
        self._talkers = [Talker(server) for _ in range(talkers)]
        self._errands = []

    def __enter__(self):
        self._pool = ThreadPoolExecutor(200)
        self._clients = [self._pool.submit(talker.talk, self._stop) for talker in self._talkers]
        return self

    def __exit__(self, failure, *_):
        self._stop.set()
        self._model.release()
        self._pool.shutdown()
        if not failure:
            for client in self._clients:
                client.result()
            for each in (*self._talkers, *self._errands):
                each.verify()

    def new_errands(self):
        self._errands.append(Errands(self._server, self._engine))
        return self._errands[-1]

    def begin(self, errands):
        self._clients += [self._pool.submit(client, self._stop) for client in errands.begin()]

    def bring_on_check_ins(self):
        """One more for each user than their limit allows."""
        for talker in self._talkers:
            fall_silent(self._engine, talker.user, talker.silent)
            ok(talker.api.patch("/me", json={"note": "Out"}))  # So that the server hears of their timers.

    def catch_in_mid_turn(self, *keys, **manner):
        """Returns once a call of each kind, and one with each of these keys, has been answered in this manner.

        With `hang`, they are all waiting for the model, which answers when it is released.
        """
        errands, wanted = self.new_errands(), {*KINDS, *keys}

        def answer_first_ones(call):
            caught = wanted & {kind_of(call), call.key}
            wanted.difference_update(caught)
            return answer(call, **manner) if caught else answer(call)

        self.flows()
        self._model.default = answer_first_ones
        self.begin(errands)
        self.bring_on_check_ins()
        self._wait_until(lambda: not wanted, lambda: wanted)

    def _wait_until(self, condition, state):
        def holds():
            for client in self._clients:
                if client.done():
                    client.result()
            return condition()

        try:
            persistently(holds)
        except TimeoutError:
            raise TimeoutError(state()) from None

    def flows(self):
        """Wait until each user has had a reply to a line written after now."""
        now = time.monotonic()
        persistently(lambda: all(talker.served_since > now for talker in self._talkers))

    def resumes(self, after, *, hurried=False):
        """Wait until all that was held up is done, and hold that to the promised time. `pytest -s` shows it."""
        began = time.monotonic()
        self.flows()
        for talker in self._talkers:
            persistently(lambda talker=talker: talker.check_ins() >= DAILY_LIMIT)
        for errands in self._errands:
            self._wait_until(partial(errands.are_done, hurried=hurried), errands.outcome)
        seconds = time.monotonic() - began
        print(f"\nCaught up {seconds:.1f} s after {after}")
        assert seconds < RESUMES_WITHIN
