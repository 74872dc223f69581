"""Several engines on one database, each with connections of its own, as separate processes would have."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

from dayloom.engine.chat.incoming import Incoming
from dayloom.engine.chat.receiving import receive
from dayloom.engine.core.engine import Engine
from dayloom.engine.turns import take_turn
from dayloom.engine.users import commands as user_commands
from dayloom.store import messages, timers
from dayloom.store.timers import Subject
from dayloom.writing.prompt import Answer


def at_once(job, count):
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(job, range(count)))


class Rendezvous:
    """A model that answers nobody until all have asked, so that every turn has decided before any commits."""

    def __init__(self, turns, text):
        self._barrier, self._text = asyncio.Barrier(turns), text

    async def complete(self, prompt, *, urgent):
        async with asyncio.timeout(60):
            await self._barrier.wait()
        return Answer(self._text)


async def race(world, open_database, chats, text):
    model = Rendezvous(len(chats), text)

    async def turn(chat):
        with closing(Engine(open_database(), world.clock, model, lambda: world.settings)) as engine:
            await take_turn(engine, Subject("chat", chat, world.user))

    await asyncio.gather(*map(turn, chats))


def move_to_timer(world, chat):
    with world.reading() as reading:
        world.clock.move_to(timers.of(reading.db, Subject("chat", chat, world.user)).due)


async def test_writers_on_one_user_lose_nothing(world, open_database):
    chat = world.add_chat(world.add_character())

    def write(writer):
        with closing(Engine(open_database(), world.clock, None, lambda: world.settings)) as engine:
            for line in range(10):
                with engine.work(world.user) as work:
                    receive(work, chat, Incoming(f"{writer} {line}"))
                    receive(work, chat, Incoming(f"shared {line}", key=str(line)))
                if line % 3 == writer:
                    with engine.database.writing() as db:
                        timers.mark_everything_due(db, world.clock.now())

    at_once(write, 4)
    said = world.messages(chat)
    assert [message.number for message in said] == list(range(1, 51))
    assert len({message.text for message in said}) == 50


async def test_one_turn_taken_three_times_sends_once(world, open_database):
    chat = world.add_chat(world.add_character())
    world.say(chat)
    await world.wait(minutes=1)  # The day's direction is now written.
    world.say(chat)
    for text in ("Hello again.", "The bread came out well."):
        move_to_timer(world, chat)
        await race(world, open_database, [chat] * 3, text)
        await world.wait(minutes=21)  # The notes are now taken, which a check-in would wait for.
    assert [message.kind for message in world.messages(chat)][2:] == ["user", "reply", "check_in"]


async def test_chats_that_race_keep_to_their_users_limit(world, open_database):
    mira = world.add_character()
    chats = [world.add_chat(mira) for _ in range(4)]
    with world.work() as work:
        user_commands.set_preferences(work, replace(work.user.preferences, daily_limit=2))
    for chat in chats:
        world.say(chat)
    await world.wait(minutes=21)  # The notes are now taken, which a check-in would wait for.
    move_to_timer(world, chats[-1])
    await race(world, open_database, chats, "The bread came out well.")
    assert sum(len(world.messages(chat, "check_in")) for chat in chats) == 2


async def test_a_reader_sees_one_instant(world):
    chat = world.add_chat(world.add_character())
    with world.reading() as reading:
        world.say(chat)
        assert messages.all_in(reading.db, chat) == []
    assert len(world.messages(chat)) == 1
