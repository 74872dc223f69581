"""What the library does by itself while it is open: its bots, and its logs."""

import asyncio
from datetime import UTC, datetime, timedelta

from sqlalchemy import func, select

from dayloom import Dayloom
from dayloom.engine.delivery import listing, places
from dayloom.store.tables import calls
from dayloom.testing import Simulated, StandInModel
from tests.channels.harness import ShiftedClock
from tests.fakes.platforms.base import GUEST, ROOM, until
from tests.fakes.platforms.onebot import OneBotServer

NOON = datetime(2027, 1, 4, 12, tzinfo=UTC)


async def test_with_its_own_pipeline_the_program_answers_on_bots(tmp_path):
    async def decline(due):
        return ""

    def known_places():
        with loom._engine.reading(loom._owner) as reading:
            return listing.list_accounts(reading)[0].places

    heard = asyncio.Queue()
    options = {"model": StandInModel(), "clock": ShiftedClock(NOON), "write_check_in": decline}
    async with OneBotServer() as qq, Dayloom(tmp_path, on_bot_message=heard.put, **options) as loom:
        mira = await loom.add_character("Mira", life="routine")
        await loom.say(await loom.add_chat(mira), "not through a bot")
        code = await loom.add_bot(mira, "onebot", token=qq.token, address=qq.account["address"])
        await qq.say("knock", sender=GUEST, room=True)
        (room,) = await until(known_places)
        with loom._engine.work(loom._owner) as work:
            places.set_standing(work, listing.list_accounts(work)[0].id, room.id, "allowed")
        await qq.say(f"/link {code}")
        await qq.say("hello")
        await qq.poke(sender=GUEST)
        await qq.say("hello all", sender=GUEST, room=True, mention=True)
        # Each place keeps its own order.
        direct, in_room, _ = sorted([await heard.get() for _ in range(3)], key=lambda message: message.text.strip("*"))
        assert (direct.text, in_room.text[:9]) == ("hello", "hello all")
        with loom._engine.reading(loom._owner) as reading:
            assert [reading.chat(message.chat_id).seat(mira).owed for message in (direct, in_room)] == [None, None]
        await loom.record_reply(in_room.chat_id, mira, "My own words.")
        assert await until(lambda: qq.texts(ROOM)) == ["My own words."]


async def test_old_logs_are_pruned(tmp_path):
    def logged_calls():
        with loom._engine.database.reading() as db:
            return db.scalar(select(func.count()).where(calls.c.at < NOON + timedelta(days=1)))

    async with Simulated(tmp_path, start=NOON) as loom:
        await loom.say(await loom.add_chat(await loom.add_character("Mira"), check_ins=False), "hi")
        await loom.advance(timedelta(minutes=5))
        assert logged_calls()
    async with Dayloom(tmp_path, model=StandInModel(), clock=ShiftedClock(NOON + timedelta(days=92))) as loom:
        await until(lambda: not logged_calls())
