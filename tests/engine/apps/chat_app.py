"""Another chat app, in front of the real engine."""

import json

from dayloom.engine.apps.answering import answer
from dayloom.formats.completions import read_request
from dayloom.store import app_chats


def turns(*texts):
    """A text is the user's, "> text" the character's, and "# text" the system's."""
    roles = {"> ": "assistant", "# ": "system"}
    return [{"role": roles.get(text[:2], "user"), "content": text[2:] if text[:2] in roles else text} for text in texts]


class ChatApp:
    def __init__(self, world, **character):
        self.world = world
        self.character = world.add_character(**character)

    async def send(self, *texts, reply="Fine.", **fields):
        """Gives the answer. The texts are as for `turns`, or messages."""
        self.world.script["reply"] = [reply]
        messages = [turns(text)[0] if isinstance(text, str) else text for text in texts]
        body = {"model": f"Mira@{self.character}", "messages": messages, **fields}
        pieces = []

        async def take(piece):
            pieces.append(piece)

        await answer(self.world.engine, self.world.user, read_request(json.dumps(body).encode()), take)
        return "".join((c.get("message") or c["delta"]).get("content", "") for p in pieces for c in p["choices"])

    @property
    def chat(self):
        with self.world.reading() as reading:
            found = app_chats.find(reading.db, self.character)
        return found and found[0]

    @property
    def recorded(self):
        said = (message for message in self.world.messages(self.chat) if message.kind != "notice")
        return [message.text if message.kind == "user" else f"> {message.text}" for message in said]

    @property
    def note(self):
        relay = self.world.calls("reply")[-1].prompt.relay
        return None if relay.note_at is None else relay.messages[relay.note_at]["content"]
