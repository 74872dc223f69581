"""A user with a row in every table."""

from dayloom.engine.chat.deleting import delete_chat
from dayloom.engine.chat.drafting import regenerate
from dayloom.engine.delivery import accounts, deliveries, places
from dayloom.engine.delivery.contract import Account, Limits
from dayloom.engine.users.sign_in import add_token
from dayloom.formats.avatars import read_avatar
from dayloom.formats.media import CleanFile
from dayloom.store import app_chats, attachments, channels, characters, memories, outbox, push, stickers, vectors
from dayloom.store.journal import LoggedDecision
from dayloom.store.tables import metadata
from tests.engine.diary.samples import BAKER, episode, remember
from tests.engine.story.samples import day, event
from tests.web.helpers import picture

AVATAR = read_avatar(picture())


def upload(world):
    with world.work() as work:
        return attachments.add(work.db, world.user, CleanFile("image/webp", AVATAR, b"", 8, 8), work.now)


def add_bot(world, character):
    """Gives the account and the chat of a guest who was let in. Nothing connects to it."""
    with world.work() as work:
        bot = accounts.add_account(work, Account("telegram", "123456:not-a-real-token", "", False), character)
        place = channels.add_place(work.db, channels.account(work.db, world.user, bot), "77", "Guest", room=False)
        places.set_standing(work, bot, place.id, "allowed")
        return bot, channels.find_place(work.db, id=place.id).chat_id


def queued(world, bot):
    with world.reading() as reading:
        return outbox.next_up(reading.db, bot, but_for_chats=(), most=10)


def deliver(world, item, remote_id):
    with world.work() as work:
        assert deliveries.begin(work, item, Limits())
        deliveries.arrived(work, item, remote_id, last=True)


async def fill(world):
    """Gives the owner's own chat."""
    chat = world.add_chat(mira := world.add_character(schedule=BAKER))
    world.script["direction"] = [day(event(part="morning", ends=True))]
    await remember(world, chat, episode("Sam adopted 一只橘猫 🐈", ["cat"], ["Sam has a cat."]))
    world.say(chat, "", attachments=(upload(world),))
    bot, guests = add_bot(world, mira)
    for _ in range(2):
        world.say(guests, person="telegram:77", name="Guest")
        await world.wait(minutes=1)
    await regenerate(world.engine, world.user, chat, world.messages(chat, "reply")[-1].id)
    deliver(world, queued(world, bot)[0], "1")
    await world.wait(hours=6)
    world.say(gone := world.add_chat(mira))
    with world.work() as work:
        delete_chat(work, gone)
        add_token(work, "phone")
        app_chats.add(work.db, world.user, chat)
        device = {"name": "Phone", "address": "https://push.example/1", "public_key": "k", "secret": "s"}
        push.add(work.db, world.user, **device, hide_text=True)
        stickers.add(work.db, world.user, mira, "Waving", CleanFile("image/webp", AVATAR, None, 8, 8))
        characters.save_avatar(work.db, mira, AVATAR)
        vectors.add(work.db, chat, "embedder", dict.fromkeys(vectors.missing(work.db, chat, 0, 1), b"\x00\xff"))
        memories.add_batch(work.db, world.user, chat, 1, 2, work.now)
        work.log_decision(LoggedDecision(mira, work.now, "woken", "message"))
    return chat


def rows(database):
    with database.reading() as db:
        return {table.name: {tuple(row) for row in db.execute(table.select())} for table in metadata.sorted_tables}
