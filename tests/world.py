"""The real engine on a virtual clock, with short ways to do what tests do most."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from dayloom.clock.virtual import VirtualClock
from dayloom.engine.character.commands import add_character
from dayloom.engine.chat import commands as chat_commands
from dayloom.engine.chat.incoming import Incoming
from dayloom.engine.chat.receiving import receive
from dayloom.engine.core.events import Call
from dayloom.engine.users import commands as user_commands
from dayloom.formats.card import Card
from dayloom.formats.config import merged, settings_from
from dayloom.formats.schedule import schedule_from
from dayloom.life.character import CharacterProfile
from dayloom.life.chat import Options
from dayloom.life.outlook import outlook
from dayloom.life.routine import WEEKDAYS
from dayloom.life.tuning import Tuning
from dayloom.life.user import Preferences
from dayloom.simulation.scripted import ScriptedModel
from dayloom.simulation.world import World
from dayloom.store import messages
from dayloom.store.database import Database

MONDAY = datetime(2027, 1, 4, tzinfo=UTC)
NIGHTS = ("23:00-07:00", "asleep", "offline")
MODEL = {
    "api_providers": [{"name": "home", "base_url": "http://127.0.0.1:9/v1", "api_key": "new"}],
    "models": [{"name": "m", "api_provider": "home", "model_identifier": "m"}],
}
"""Settings that count as a change of model. The scripted one still answers."""


def every_day(*blocks, **tuning):
    """A schedule object from (time, activity, status) blocks."""
    day = [{"time": time, "activity": activity, "status": status} for time, activity, status in blocks]
    return {"days": dict.fromkeys(WEEKDAYS, day), "idleResponseDelayMinutes": 0, "dndResponseDelayMinutes": 0} | tuning


class TestWorld(World):
    """It starts on a Monday at 08:00 UTC, with exact times, and a user who has no quiet hours or budget."""

    __test__ = False

    def __init__(self, folder, open_database=None):
        clock = VirtualClock(MONDAY + timedelta(hours=8))
        self.script = {}
        """Scripted answers by task, as in a scenario. Change it at any time."""
        super().__init__(
            open_database or (lambda: Database.in_folder(folder, durable=False)),
            clock,
            ScriptedModel(self.script, clock),
            settings_from({"pacing": {"jitter": 0, "typing": False}}),
        )
        self.user = user_commands.ensure_owner(self.engine)
        with self.work() as work:
            user_commands.set_preferences(
                work, Preferences("Sam", quiet_hours=None, daily_limit=None, spacing_minutes=0)
            )

    def work(self):
        return self.engine.work(self.user)

    def reading(self):
        return self.engine.reading(self.user)

    def set(self, **sections):
        self.change_settings(merged(self.settings, sections))

    def prefer(self, **changes):
        with self.work() as work:
            user_commands.set_preferences(work, replace(work.user.preferences, **changes))

    def add_character(self, name="Mira", schedule=None, life="routine", **card):
        with self.work() as work:
            schedule = schedule and schedule_from(schedule)
            return add_character(
                work, Card(name=name, **card), CharacterProfile(name, life=life), Tuning(), schedule
            ).id

    def add_chat(self, *members, room=False, guest=None, **options):
        with self.work() as work:
            options = Options(**{"autonomous": not room} | options)
            return chat_commands.add_chat(work, members, options, room=room, guest=guest).id

    def say(self, chat, text="hi", **incoming):
        with self.work() as work:
            return receive(work, chat, Incoming(text, **incoming))

    async def wait(self, **length):
        """Let time pass, turns at its very end included. With no length, take the turns that are due now."""
        await self.run_until(self.clock.now() + timedelta(**length) + timedelta(microseconds=1))

    def messages(self, chat, kind=None):
        with self.reading() as reading:
            return [message for message in messages.all_in(reading.db, chat) if kind in (None, message.kind)]

    def check_in_times(self, chat):
        return [f"{message.at:%a %H:%M}" for message in self.messages(chat, "check_in")]

    def calls(self, task=None):
        return [event for event in self.events if isinstance(event, Call) and task in (None, event.prompt.task)]

    def outlook(self, chat):
        with self.reading() as reading:
            return outlook(reading.scene(chat))
