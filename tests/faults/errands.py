"""One of each kind of work that is no plain line or check-in, all under way when a fault strikes.

The model words each answer anew, as a real one does, so that nothing done twice could pass for one.
"""

import json
from dataclasses import replace
from datetime import timedelta
from itertools import count
from random import Random

from dayloom.engine.core.reconfiguring import try_models_again
from dayloom.formats.media import CleanFile
from dayloom.life.chat import Silence, Thread, Tries
from dayloom.store import stickers
from tests.cluster.harness import fall_silent
from tests.engine.story.samples import day
from tests.faults.patience import persistently, user_at_noon
from tests.web.helpers import converse, messages, new_character, new_chat, ok, picture, upload

KINDS = ("notes", "follow_up", "direction", "caption", "app")
"""Of the model calls that they need."""
ALLERGY, INTERVIEW = "I am allergic to walnuts.", "My interview is tomorrow at 3pm."
_REPEATS = 10
_serials = count()


def kind_of(call):
    """None for any other call."""
    text, wants_data = call.text, "response_format" in call.body or "Answer in JSON" in call.text
    signs = {
        "notes": wants_data and ALLERGY in text,
        "follow_up": not wants_data and "the recital" in text,
        "direction": wants_data and "Teller" in text and "intentions" in text,
        "caption": "Describe this picture" in text,
        "app": "An app's own prompt" in text,
        "sticker": not wants_data and "Waving" in text,
    }
    return next((kind for kind, shown in signs.items() if shown), None)


def answer_for(kind):
    chance = Random(next(_serials))
    words = " ".join("".join(chance.choices("bdfgklmnprt", k=3)) + "a" for _ in range(4))
    match kind:
        case "notes":
            event = {"quote": INTERVIEW, "time_words": "tomorrow at 3pm", "who": "speaker", "state": "upcoming"}
            fact = {"quote": ALLERGY, "text": f"Sam is allergic to walnuts, {words}.", "weight": 3, "replaces": ""}
            return json.dumps({"events": [event | {"about": f"the interview, {words}"}], "facts": [fact]})
        case "direction":
            event = {"line": words[:9], "happens": f"Devraj brought {words}", "part": "morning"}
            return json.dumps(day(event))
        case "sticker":
            return "Lovely. [sticker: Waving]"
    return f"Well, {words}."


def _seconds_until(over):
    """At least one, and so few that a long round of kills does not pile its clients up."""
    for _ in range(_REPEATS):
        yield
        if over.wait(1):
            return


class Errands:
    """Their user has no daily limit, so none stands in another's way."""

    def __init__(self, server, engine):
        self._server, self._engine = server, engine
        self._api = api = user_at_noon(server, daily_limit=None)
        self._user = ok(api.get("/me"))["id"]
        names = ("Noter", "Asker", "Teller", "Viewer", "Program", "App")
        self._characters = {name: new_character(api, name) for name in names}
        options = {"Asker": {}, "Program": {"own_pipeline": True}}
        self._chats = {
            name: new_chat(api, self._characters[name], **options.get(name, {"autonomous": False}))
            for name in names[:-1]
        }
        with engine.work(self._user) as work:
            stickers.add(work.db, self._user, self._characters["Viewer"], "Waving", CleanFile("image/webp", b"waving"))
        converse(api, self._chats["Noter"], f"{ALLERGY} {INTERVIEW}")
        self._history = []

    def begin(self):
        """Gives what clients do meanwhile, each to be run in a thread."""
        with self._engine.work(self._user) as work:
            then = work.now - timedelta(hours=2)
            noted, asked = (work.chat(self._chats[name]) for name in ("Noter", "Asker"))
            work.save_chat(replace(noted, notes=replace(noted.notes, person_wrote_at=then)))
            before = then - timedelta(seconds=1)
            recital = Thread(1, "the recital", before, then)
            work.save_chat(replace(asked, silence=Silence(before, before), threads=(recital,), threads_made=1))
        fall_silent(self._engine, self._user, [self._chats["Program"]])
        ok(self._api.patch("/me", json={"note": "Out"}))  # So that the server hears of their timers.
        return self._start_the_day, self._show_a_picture, self._give_words, self._talk_in_an_app

    def _skip_back_offs(self):
        """After a failed call, most kinds would wait for minutes."""
        try_models_again(self._engine)
        with self._engine.work(self._user) as work:
            chat = work.chat(self._chats["Asker"])
            if chat.silence.tries.failed:
                work.save_chat(replace(chat, silence=replace(chat.silence, tries=Tries())))

    def _ask(self, method, path, **request):
        return persistently(lambda: self._api.request(method, path, **request).raise_for_status()).json()

    def _say(self, name, **message):
        self._ask("POST", f"/chats/{self._chats[name]}/messages", json=message, headers={"Idempotency-Key": "1"})

    def _start_the_day(self, over):
        self._say("Teller", text="Any news?")

    def _show_a_picture(self, over):
        self._say("Viewer", attachments=[self._ask("POST", "/attachments", files=upload(picture()))["id"]])

    def _give_words(self, over):
        """It never learns that they arrived, and so gives them again and again."""
        (asked,) = persistently(lambda: self._ask("GET", "/check-ins"))
        path, words = f"/chats/{asked['chat_id']}/check-in", {"id": asked["id"], "text": "Out of the oven!"}
        sent = self._ask("POST", path, json=words)["message"]["id"]
        for _ in _seconds_until(over):
            assert self._ask("POST", path, json=words)["message"]["id"] == sent

    def _talk_in_an_app(self, over):
        for _ in _seconds_until(over):
            self._history.append({"role": "user", "content": f"Question {len(self._history)}"})
            body = {"model": "App", "messages": [{"role": "system", "content": "An app's own prompt"}, *self._history]}
            (choice,) = self._ask("POST", f"{self._server.url}/v1/chat/completions", json=body)["choices"]
            self._history.append({"role": "assistant", "content": choice["message"]["content"]})

    def _said(self, name):
        return self._ask("GET", f"/chats/{self._chats[name]}/messages")["items"]

    def _of(self, name, page):
        return self._ask("GET", f"/characters/{self._characters[name]}/{page}")

    def outcome(self):
        """How many there are of each."""
        viewed = [(message["kind"], part) for message in self._said("Viewer") for part in message["parts"]]
        return {
            "facts": len(self._of("Noter", "memories")["items"]),
            "threads": len(self._of("Noter", "relationship")["threads"]),
            "follow-ups": sum(message["reason"] == "follow_up" for message in self._said("Asker")),
            "events": sum(len(line["events"]) for line in self._of("Teller", "story")["storylines"]),
            "captions": sum(bool(part["description"]) for kind, part in viewed if kind == "user"),
            "stickers": sum(part["type"] == "sticker" for _, part in viewed),
            "check-ins from a program": len(self._said("Program")),
        }

    def are_done(self, *, hurried):
        if hurried:
            self._skip_back_offs()
        return all(self.outcome().values())

    def verify(self):
        outcome = self.outcome()
        assert outcome == dict.fromkeys(outcome, 1)
        assert [len(self._said(name)) for name in ("Asker", "Teller", "Viewer")] == [1, 2, 2]
        shown, answered = (self._api.get(f"/attachments/{one['attachments'][0]}") for one in self._said("Viewer"))
        assert (shown.content[:4], answered.content) == (b"RIFF", b"waving")
        (app,) = {chat["id"] for chat in ok(self._api.get("/chats"))} - set(self._chats.values())
        assert [one["text"] for one in messages(self._api, app)] == [line["content"] for line in self._history]
