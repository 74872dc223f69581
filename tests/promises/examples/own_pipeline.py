"""Keep your own prompts and model, and let Dayloom say when to write and why. Here a day passes on a virtual clock."""

import asyncio
from datetime import UTC, datetime, timedelta
from tempfile import TemporaryDirectory

from dayloom import CheckInDue, Message
from dayloom.testing import Simulated

WORKDAY = [
    {"time": "09:00-17:00", "activity": "bakery shift", "status": "dnd"},
    {"time": "23:00-07:00", "activity": "asleep", "status": "offline"},
]
OPENERS = {"after_busy": "Done for the day!", "good_night": "Off to bed.", "good_morning": "Up with the birds."}


async def write_check_in(due: CheckInDue) -> str:
    # Your pipeline goes here, with due.hints in its prompt.
    return OPENERS.get(due.reason, "Thinking of you.")


def deliver(message: Message) -> None:
    print(f"{message.at:%a %H:%M} ({message.reason}) {message.text}")


async def main(folder: str) -> None:
    monday_noon = datetime(2027, 1, 4, 12, tzinfo=UTC)
    async with Simulated(folder, start=monday_noon, write_check_in=write_check_in, on_message=deliver) as loom:
        mira = await loom.add_character("Mira", schedule={"days": {"Monday": WORKDAY}}, life="routine")
        chat = await loom.add_chat(mira)
        await loom.say(chat, "What are you up to?")
        print(await loom.hints(chat, mira))
        await loom.record_reply(chat, mira, "Elbow-deep in dough. Later!")
        await loom.advance(timedelta(days=1))


with TemporaryDirectory() as scratch:
    asyncio.run(main(scratch))
