"""Run this module when a new format version is released: it writes that version's sample folder, once."""

import asyncio
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from dayloom.data_folder import open_config
from dayloom.engine.character import cards
from dayloom.engine.chat import deleting
from dayloom.engine.chat.drafting import regenerate
from dayloom.engine.delivery.accounts import add_account
from dayloom.engine.delivery.contract import Account, Event, Person, Place
from dayloom.engine.delivery.linking import new_link_code
from dayloom.engine.delivery.routing import route
from dayloom.engine.users import sign_in
from dayloom.formats.media import CleanFile
from dayloom.store import outbox, push, stickers
from dayloom.store.database import FILE_NAME
from dayloom.store.schema import VERSION
from tests.engine.apps.chat_app import ChatApp
from tests.engine.story.samples import day, event
from tests.store.samples import AVATAR, upload
from tests.world import TestWorld

FOLDER = Path(__file__).with_name("formats") / VERSION
EPISODE = {"summary": "Sam told me about the quokka.", "cues": ["quokka"], "facts": ["Sam has a pet quokka."]}
NOTES = {
    "facts": [{"about": "user", "text": "Sam has a pet quokka.", "quote": "I have a quokka."}],
    "threads": [{"about": "the new quokka", "quote": "I have a quokka."}],
    "between": "Glad to have been told.",
}


async def live(world):
    world.set(conversation={"summarize_trigger_messages": 4})
    world.script |= {
        "check_in": [{"error": 500}, "How is the quokka?"],
        "direction": [day(event(), event("the bike", "The chain held", ends=True))],
        "episode": [EPISODE, {"error": 500}],
        "notes": [NOTES, {}],
        "reply": [
            'Noted. [promise: at="2027-01-05 18:00", about="the interview"] [react: 😮] [sticker: Waving]',
            'Back soon. [schedule_update: status="idle", activity="Shopping", duration="1h"]',
            "좋아요. 好的。",
        ],
    }
    mira, jun = cards.add_shipped(world.engine, world.user, "mira"), world.add_character("Jun")
    direct, group = world.add_chat(mira), world.add_chat(mira, jun, exchanges=True)
    gone = world.add_chat(jun)
    with world.work() as work:
        stickers.add(work.db, world.user, mira, "Waving", CleanFile("image/webp", AVATAR, None, 8, 8))
    room = world.add_chat(jun, room=True)
    for text in ("I have a quokka.", "It is small.", "And loud.", "Very loud."):
        world.say(direct, text)
        await world.wait(minutes=30)
    await regenerate(world.engine, world.user, direct, world.messages(direct, "reply")[-1].id)
    world.say(direct, "❤️", kind="reaction")
    world.say(group, "/mute 1h")
    world.say(room, "Jun?", person="lin", name="Lin")
    await world.wait(hours=26)

    with world.work() as work:
        work.user = replace(work.user, preferences=replace(work.user.preferences, persona="A gardener."))
        sign_in.add_token(work, "sample")
        account = add_account(work, Account("telegram", "1:sample"), jun)
        code = new_link_code(work, account).code
        route(work, account, Event("1", Place("7"), Person("7", "Sam"), text=f"/link {code}"))
        (item,) = outbox.next_up(work.db, account, but_for_chats=(), most=1)
        outbox.add_receipt(work.db, item, "7:1")
        device = {"name": "Phone", "address": "https://push.example/1", "public_key": "k", "secret": "s"}
        push.add(work.db, world.user, **device, hide_text=True)
    world.say(gone, "Never mind.")
    await ChatApp(world, name="Noor").send("Hello from an app.", reply="Hello back.")
    with world.work() as work:
        deleting.delete_chat(work, gone)
    world.say(direct, "Still there?", attachments=(upload(world),), reply_to=world.messages(direct)[0].id)


async def write(folder):
    folder.mkdir(parents=True)
    open_config(folder).update({"schedule": {"fallback_theme": "An unhurried day."}})
    world = TestWorld(folder)
    await live(world)
    await world.close()
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        db.executescript("PRAGMA journal_mode=DELETE; PRAGMA page_size=1024; VACUUM")


if __name__ == "__main__":
    asyncio.run(write(FOLDER))
