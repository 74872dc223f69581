"""The real engine, runner and connections, on a clock that runs at normal speed from any hour."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from dayloom.channels.registry import installed, open_channel
from dayloom.engine.character.commands import add_character
from dayloom.engine.core.engine import Engine
from dayloom.engine.delivery import accounts, linking, listing, places
from dayloom.engine.delivery.connections import Connections
from dayloom.engine.delivery.contract import Account
from dayloom.engine.users import commands as user_commands
from dayloom.formats.card import Card
from dayloom.formats.config import settings_from
from dayloom.formats.media.pictures import clean_picture
from dayloom.formats.schedule import schedule_from
from dayloom.life.character import CharacterProfile
from dayloom.life.presence import presence
from dayloom.life.tuning import Tuning
from dayloom.life.user import Preferences
from dayloom.runners.embedded import EmbeddedRunner
from dayloom.simulation.stand_in import StandInModel
from dayloom.store import messages, stickers
from dayloom.writing.prompt import Answer
from tests.fakes.platforms.base import GUEST, until
from tests.web.helpers import picture
from tests.world import MONDAY, NIGHTS, every_day

PACING = {"jitter": 0, "gather_seconds": 0}


def only(*names):
    return pytest.mark.parametrize("platform", names, indirect=True)


class ShiftedClock:
    def __init__(self, start):
        self.shift = start - datetime.now(UTC)

    def now(self):
        return datetime.now(UTC) + self.shift

    def seconds_until(self, instant):
        return (instant - self.now()).total_seconds()


class Rig:
    """It starts at noon. Mira sleeps from 23:00 to 07:00, and joins no talk unasked."""

    def __init__(self, database):
        self.clock = ShiftedClock(MONDAY + timedelta(hours=12))
        self.settings = settings_from({"pacing": PACING})
        self.engine = Engine(database, self.clock, self, lambda: self.settings, transcriber=self)
        self.user = user_commands.ensure_owner(self.engine)
        self.prompts, self.answer, self.tasks = [], "Hello.", []
        self.may_answer = asyncio.Event()
        self.may_answer.set()
        with self.work() as work:
            user_commands.set_preferences(work, Preferences("Sam", quiet_hours=None))
            week = schedule_from(every_day(NIGHTS, ("09:00-18:00", "baking", "online"), talkativeness=0))
            self.mira = add_character(
                work, Card(name="Mira"), CharacterProfile("Mira", life="routine"), Tuning(), week
            ).id

    async def complete(self, prompt, *, urgent):
        self.prompts.append(prompt)
        if prompt.task == "vision":
            return Answer("A red square.")
        if prompt.task not in ("reply", "check_in"):
            return await StandInModel().complete(prompt, urgent=urgent)
        await self.may_answer.wait()
        return Answer(self.answer)

    async def transcribe(self, recording):
        return Answer("Call me back.")

    def type_at_once(self):
        self.settings = settings_from({"pacing": PACING | {"typing": False}})

    def give_sight(self):
        """The rig still answers every call itself."""
        provider = {"name": "unused", "base_url": "http://model.test/v1"}
        eyes = {"name": "eyes", "api_provider": "unused", "model_identifier": "eyes", "vision": True}
        self.settings = settings_from({"pacing": PACING, "api_providers": [provider], "models": [eyes]})

    def give_sticker(self, description):
        """Gives its picture."""
        file = clean_picture(picture())
        with self.work() as work:
            stickers.add(work.db, self.user, self.mira, description, file)
        return file.data

    def last_prompt(self):
        prompt = [prompt for prompt in self.prompts if prompt.task == "reply"][-1]
        return "\n".join(turn.text for turn in prompt.turns)

    def work(self):
        return self.engine.work(self.user)

    def start(self, opener=open_channel):
        self.runner = EmbeddedRunner(self.engine)
        self.tasks = [asyncio.create_task(job) for job in (self.runner.run(), Connections(self.engine, opener).run())]

    async def stop(self):
        for task in self.tasks:
            task.cancel()
        await asyncio.gather(*self.tasks, return_exceptions=True)

    def skip(self, **length):
        self.clock.shift += timedelta(**length)
        self.runner.wake()

    def add(self, platform, *, all_users=False, **changes):
        account = Account(**platform.account | changes)
        with self.work() as work:
            character = None if account.platform == "webhook" else self.mira
            self.channel = accounts.add_account(work, account, character, all_users=all_users, platforms=installed())

    @property
    def view(self):
        with self.engine.reading(self.user) as reading:
            return listing.get_account(reading, self.channel)

    def place(self, *, room=False, owner=False):
        return next((place for place in self.view.places if (place.room, place.owner) == (room, owner)), None)

    def new_code(self):
        with self.work() as work:
            return linking.new_link_code(work, self.channel).code

    async def connect(self, platform):
        """Add the bot and link its owner."""
        self.add(platform)
        await until(lambda: self.view.state == "connected")
        await platform.say(f"/link {self.new_code()}")
        await until(lambda: platform.sent and not self.view.unsent)
        platform.sent.clear()
        platform.tries.clear()
        return self.place(owner=True).chat_id

    async def admit(self, platform, *, room):
        await platform.say("knock knock", sender=GUEST, room=room)
        self.set_standing(await until(lambda: self.place(room=room)), "allowed")
        return self.place(room=room).chat_id

    def set_standing(self, place, standing):
        with self.work() as work:
            places.set_standing(work, self.channel, place.id, standing)

    def messages(self, chat, kind):
        with self.engine.reading(self.user) as reading:
            return [message for message in messages.all_in(reading.db, chat) if message.kind == kind]

    def deliveries(self, chat, kind="reply"):
        return [message.delivery for message in self.messages(chat, kind)]

    def asleep(self):
        with self.engine.reading(self.user) as reading:
            return presence(reading.character(self.mira), reading.settings, reading.now).asleep
