"""A model and a chat platform of your own: here, a model that shouts, and a scripted person on a console."""

import asyncio
from tempfile import TemporaryDirectory

from dayloom import Answer, Dayloom, ModelError, Prompt
from dayloom.channels import Channel, Event, Listener, Outgoing, Person, Place


class Shouter:
    async def complete(self, prompt: Prompt, *, urgent: bool) -> Answer:
        if prompt.schema:  # Directions and activities want JSON. Without them, the day falls back to the routine.
            raise ModelError("rejected", "This model only chats.")
        return Answer("HELLO THERE!")


class Console(Channel):
    def __init__(self) -> None:
        self.typed: asyncio.Queue[Event] = asyncio.Queue()
        self.answered = asyncio.Event()

    def type(self, key: str, text: str) -> None:
        self.typed.put_nowait(Event(key, Place("sam"), Person("sam", "Sam"), text=text))

    async def run(self, listener: Listener) -> None:
        await listener.connected(Person("bot", "Mira"))
        while True:
            await listener.receive(await self.typed.get())

    async def send(self, outgoing: Outgoing) -> None:
        print(f"{outgoing.character or 'Dayloom'}: {outgoing.text}")
        if outgoing.kind == "reply":
            self.answered.set()


async def main(folder: str) -> None:
    console = Console()
    async with Dayloom(folder, model=Shouter(), channels={"console": lambda account: console}) as loom:
        code = await loom.add_bot(await loom.add_character("Mira"), "console")
        console.type("1", f"/link {code}")
        console.type("2", "Anyone home?")
        await console.answered.wait()


with TemporaryDirectory() as scratch:
    asyncio.run(main(scratch))
