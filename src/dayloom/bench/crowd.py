"""A database of users who each have one character and one chat, in which a check-in is ready to go."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from dayloom.bench import cloning
from dayloom.clock.virtual import VirtualClock
from dayloom.engine.character.commands import add_character
from dayloom.engine.chat import commands as chat_commands
from dayloom.engine.chat.incoming import Incoming
from dayloom.engine.chat.receiving import receive
from dayloom.engine.core.events import Commit
from dayloom.engine.users import commands as user_commands
from dayloom.formats.cast import CAST, shipped
from dayloom.formats.config import settings_from
from dayloom.formats.schedule import schedule_from
from dayloom.life.character import CharacterProfile
from dayloom.life.chat import Chat
from dayloom.life.routine import WEEKDAYS
from dayloom.life.tuning import Tuning
from dayloom.life.user import Preferences
from dayloom.runners.embedded import EmbeddedRunner
from dayloom.runtime import build_engine
from dayloom.simulation.stand_in import StandInModel
from dayloom.simulation.world import World
from dayloom.store.database import Database
from dayloom.store.messages import Message

_SETTINGS = {"pacing": {"jitter": 0, "typing": False}, "conversation": {"background_calls_per_day": 100_000}}
_MORNING = datetime(2027, 1, 4, 8, tzinfo=UTC)
_READY = _MORNING + timedelta(hours=2, minutes=1)
_PASTIME = "at the allotment"
_DAY = [
    {"time": time, "activity": activity, "status": status}
    for time, activity, status in (
        ("07:00-10:00", "a slow morning", "online"),
        ("10:00-12:00", _PASTIME, "online"),
        ("12:00-13:00", "lunch", "idle"),
        ("13:00-19:00", "work", "dnd"),
        ("19:00-23:00", "at home", "online"),
        ("23:00-07:00", "asleep", "offline"),
    )
]


class RunningClock:
    """Real seconds, counted from a fixed morning, so that every run meets the same rules."""

    def __init__(self) -> None:
        self._began = time.perf_counter()

    def now(self) -> datetime:
        return _READY + timedelta(seconds=time.perf_counter() - self._began)

    def seconds_until(self, instant: datetime) -> float:
        return (instant - self.now()).total_seconds()


class Crowd:
    """User, character and chat share an id, from 1 to `size`."""

    def __init__(self, folder: Path, size: int, ready: Chat) -> None:
        self.size, self._ready = size, ready
        settings = settings_from(_SETTINGS)
        self.engine = build_engine(Database.in_folder(folder), RunningClock(), StandInModel(), lambda: settings)

    @classmethod
    async def gather(cls, folder: Path, size: int) -> "Crowd":
        """The first user lives through the real engine, and the rest are copies."""
        ready = await _first_user(folder)
        with closing(Database.in_folder(folder, durable=False)) as database, database.writing() as db:
            cloning.put_off_all(db, _READY + timedelta(minutes=100))
            cloning.clone_first_user(db, ready, range(2, size + 1), _PASTIME)
            cloning.create_floor(db)
        return cls(folder, size, ready)

    def spread(self, count: int, offset: int = 0) -> range:
        """Up to this many ids, from all over the database."""
        step = max(1, self.size // count)
        return range(1 + offset % step, self.size + 1, step)[:count]

    def make_due(self, dues: Iterable[tuple[int, datetime]]) -> None:
        with self.engine.database.writing() as db:
            cloning.rearm(db, self._ready, dues)

    @asynccontextmanager
    async def running(self) -> AsyncIterator["Sent"]:
        loop, sent = asyncio.get_running_loop(), Sent()

        def on_commit(commit: Commit) -> None:
            for event in commit.events:
                if isinstance(event, Message) and event.kind != "user":
                    loop.call_soon_threadsafe(sent[event.kind].put_nowait, (event.chat_id, self.engine.clock.now()))

        unsubscribe = self.engine.subscribe(on_commit)
        runner = asyncio.create_task(EmbeddedRunner(self.engine).run())
        try:
            yield sent
        finally:
            unsubscribe()
            runner.cancel()
            with suppress(asyncio.CancelledError):
                await runner


class Sent(dict[str, "asyncio.Queue[tuple[int, datetime]]"]):
    """By kind: the chat of each message, and when its commit was done."""

    def __missing__(self, kind: str) -> "asyncio.Queue[tuple[int, datetime]]":
        return self.setdefault(kind, asyncio.Queue())


async def _first_user(folder: Path) -> Chat:
    clock = VirtualClock(_MORNING)
    world = World(lambda: Database.in_folder(folder, durable=False), clock, StandInModel(), settings_from(_SETTINGS))
    user = user_commands.add_user(world.engine, Preferences("Sam", daily_limit=None))
    card, schedule = shipped(next(iter(CAST))).card, schedule_from({"days": dict.fromkeys(WEEKDAYS, _DAY)})
    with world.engine.work(user) as work:
        character = add_character(work, card, CharacterProfile(card.name, life="routine"), Tuning(), schedule)
        chat = chat_commands.add_chat(work, [character.id]).id
    for text in ("Morning! How is the day looking?", "I have an interview at ten, wish me luck."):
        with world.engine.work(user) as work:
            receive(work, chat, Incoming(text))
        await world.run_until(clock.now() + timedelta(seconds=1))
    # Far enough for the timeline to reach ten o'clock, and not for the check-in, which is due a second later.
    await world.run_until(_MORNING + timedelta(hours=2, microseconds=1))
    with world.engine.reading(user) as reading:
        ready = reading.chat(chat)
    await world.close()
    return ready
