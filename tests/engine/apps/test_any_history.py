"""Whatever someone does in their app, and however it builds its prompt, the record is what they see there."""

import os
from collections import Counter
from dataclasses import dataclass
from random import Random

import pytest

from tests.engine.apps.chat_app import ChatApp

SEEDS = range(int(os.environ.get("HISTORY_SEEDS", "12")))
WORDS = ["harbour", "violin", "pepper", "glacier", "lantern", "orchard", "quartz", "whistle", "bicycle", "saffron"]
GREETING = "> Evening. The kettle is on."
NOTE = "Keep every reply under fifty words and stay in character."


@dataclass(eq=False)
class Line:
    text: str


class Person:
    def __init__(self, app, chance, *, tells_us):
        self.app, self.chance, self.tells_us = app, chance, tells_us
        self.greets, self.prefill = chance.random() < 0.6, chance.choice([None, None, "> Understood:"])
        self.window = chance.choice([4, 7, 1000, 1000])
        self.examples = chance.choice([[], ["Tea?", "> Always.", "# [Start a new chat]"]])
        self.note = chance.choice([None, f"# {NOTE}", f"[{NOTE}]", NOTE])
        self.chats, self.written = [], []
        self.open_new_chat()

    def open_new_chat(self, lines=None):
        self.lines = lines or [Line(GREETING)] * self.greets
        self.chats.append(self.lines)

    def words(self):
        return " ".join(self.chance.sample(WORDS, 5)) + f" {self.chance.randrange(10**6)}"

    async def ask(self, *, continues=False):
        reply, shown = self.words(), [line.text for line in self.lines[-self.window :]]
        name = str(next(at for at, chat in enumerate(self.chats) if chat is self.lines))
        history = [
            {"role": "assistant" if line.text[0] == ">" else "user", "content": line.text.removeprefix("> ")}
            for line in self.lines
        ]
        hints = {"dayloom": {"chat": name, "history": history, "continues": continues}} if self.tells_us else {}
        if continues:
            ending = self.chance.choice([[], ["# [Continue your last message.]"]]) if not self.tells_us else []
        else:
            ending = list(filter(None, (self.note, self.prefill)))
        await self.app.send("# You are Mira.", *self.examples, *shown, *ending, reply=" " * continues + reply, **hints)
        return reply

    async def write(self):
        first = not any(line.text[0] != ">" for line in self.lines)
        self.lines.append(Line(self.words() if first or self.chance.random() < 0.5 else "ok"))
        self.written.append(self.lines[-1])
        await self.retry()

    async def retry(self):
        self.lines.append(Line(f"> {await self.ask()}"))

    async def swipe(self):
        self.lines.pop()
        await self.retry()

    async def swipe_back(self):
        first = self.lines[-1]
        await self.swipe()
        self.lines[-1] = first
        await self.write()

    async def keep_part(self):
        self.lines[-1] = Line(self.lines[-1].text[:20].strip())
        await self.write()

    async def go_on(self):
        self.lines[-1] = Line(f"{self.lines[-1].text} {await self.ask(continues=True)}")

    async def ask_otherwise(self):
        if len(self.lines) > 3:
            del self.lines[-2:]
            self.lines.append(Line(self.words()))
            self.written.append(self.lines[-1])
            await self.retry()

    async def edit_earlier(self):
        if len(self.lines) > 3 and self.window > 4:
            at = self.chance.choice([-1, -2, -3])
            self.lines[at] = Line(f"{self.lines[at].text} (or so)")
            self.written.append(self.lines[at])
            await self.write()

    async def delete_earlier(self):
        if len(self.lines) > 6 and self.window > 7:
            del self.lines[-4:-2]
            await self.write()

    async def new_chat(self):
        self.open_new_chat()
        await self.write()

    async def branch(self):
        if len(self.lines) > 5:
            self.open_new_chat(self.lines[:-2])
            await self.write()

    async def other_chat(self):
        self.lines = self.chance.choice(self.chats)
        await self.write()


IN_ONE_CHAT = ["write"] * 3 + ["swipe", "swipe_back", "keep_part", "go_on", "ask_otherwise", "edit_earlier"]


@pytest.mark.parametrize("seed", SEEDS)
async def test_the_record_of_one_chat_is_the_chat(world, seed):
    chance = Random(seed)
    person = Person(ChatApp(world), chance, tells_us=seed % 3 == 0)
    await person.write()
    await person.write()
    for step in chance.choices([*IN_ONE_CHAT, "delete_earlier"], k=10):
        await getattr(person, step)()
        assert person.app.recorded == [line.text for line in person.lines], step


@pytest.mark.parametrize("seed", SEEDS[::2])
async def test_new_chats_and_branches_double_nothing(world, seed):
    chance = Random(seed)
    person = Person(ChatApp(world), chance, tells_us=seed % 3 == 0)
    await person.write()
    await person.write()
    for step in chance.choices([*IN_ONE_CHAT, *["new_chat", "branch", "other_chat"] * 2], k=14):
        await getattr(person, step)()
        recorded = Counter(person.app.recorded)
        assert recorded["ok"] <= sum(line.text == "ok" for line in person.written), step
        assert [text for text, count in recorded.items() if count > 1 and not text.startswith("ok")] == [], step
        assert person.lines[-1].text in recorded, step
    if person.tells_us:  # Then a branch is known for one, and no chat loses its first words.
        assert all(chat[person.greets].text in recorded for chat in person.chats if len(chat) < 4)
