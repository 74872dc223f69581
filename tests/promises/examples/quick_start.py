"""A character who answers, and later writes first. Set DAYLOOM_MODEL_URL and DAYLOOM_MODEL, and leave it running."""

import asyncio

from dayloom import Dayloom, Message


async def main() -> None:
    inbox: asyncio.Queue[Message] = asyncio.Queue()
    async with Dayloom("data", on_message=inbox.put) as loom:
        await loom.update_user(name="Sam", zone="Europe/Lisbon")
        mira = await loom.add_character("Mira", "A baker with a dry sense of humour.")
        chat = await loom.add_chat(mira)
        await loom.say(chat, "Morning! How is the bread?")
        while message := await inbox.get():
            print(f"{message.speaker}: {message.text}", flush=True)
            print((await loom.outlook(chat)).text, flush=True)


asyncio.run(main())
