"""Quotes in both directions, and a character's reactions and stickers."""

import io

from PIL import Image

from dayloom.engine.delivery.offers import Offers, offers
from dayloom.formats.parts import quote_in
from tests.channels.harness import only
from tests.channels.test_adapters import outgoing, running
from tests.fakes.platforms.base import GUEST, OWNER, ROOM, until

three = only("onebot", "discord", "telegram")


async def quoting(rig, platform, chat, quoted, **how):
    before = len(rig.messages(chat, "user"))
    await platform.say("this", quote=quoted, **how)
    (message,) = await until(lambda: rig.messages(chat, "user")[before:])
    quote = quote_in(message.parts)
    return quote.speaker, quote.text, quote.message_id


@three
async def test_a_quote_of_a_bubble_of_a_person_and_of_what_was_never_stored(platform, rig):
    await rig.connect(platform)
    room = await rig.admit(platform, room=True)
    rig.type_at_once()
    rig.answer = "Oh.\n\nThe **zeppelin** is late."
    asked = await platform.say("any news, Mira?", room=True, sender=GUEST)
    await until(lambda: rig.deliveries(room) == ["sent"])
    (question,), (reply,) = rig.messages(room, "user"), rig.messages(room, "reply")
    rig.answer = "Yes."

    assert await quoting(rig, platform, room, asked, room=True) == ("Guest", "any news, Mira?", question.id)
    old = platform.record(ROOM, "from before the bot came", writer=GUEST)
    assert await quoting(rig, platform, room, old, room=True) == ("Guest", old.text, None)
    await platform.react(asked, "👍")
    assert rig.deliveries(room) == ["sent"]  # Neither was a word to the character.

    bubble = platform.sent[1]
    assert await quoting(rig, platform, room, bubble, room=True) == ("Mira", "The zeppelin is late.", reply.id)
    await until(lambda: rig.deliveries(room) == ["sent", "sent"])
    assert ': "The zeppelin is late."]' in rig.last_prompt()
    assert rig.messages(room, "user")[0].reaction is None


@only("onebot")
async def test_a_private_message_cannot_be_quoted_into_a_room(platform, rig):
    chat = await rig.connect(platform)
    room = await rig.admit(platform, room=True)
    secret = await platform.say("my secret")
    await until(lambda: rig.messages(chat, "user"))
    assert await quoting(rig, platform, room, secret, room=True, sender=GUEST) == ("", "", None)


@three
async def test_in_a_room_a_reply_quotes_what_it_answers_once_others_have_spoken(platform, rig):
    await rig.connect(platform)
    room = await rig.admit(platform, room=True)

    async def answer_to(*later, meanwhile=lambda asked: None):
        rig.may_answer.clear()
        sent, stored, prompts = len(platform.sent), len(rig.messages(room, "user")), len(rig.prompts)
        asked = await platform.say("well?", room=True, mention=True)
        await until(lambda: "reply" in [prompt.task for prompt in rig.prompts[prompts:]])
        for how in later:
            await platform.say("anyway", room=True, **how)
        await until(lambda: len(rig.messages(room, "user")) == stored + 1 + len(later))
        meanwhile(asked)
        rig.may_answer.set()
        await until(lambda: len(platform.sent) >= sent + 2)
        return [each.quotes == asked.id if each.quotes else None for each in platform.sent[sent : sent + 2]]

    rig.answer = "One.\n\nTwo."
    rig.type_at_once()
    assert await answer_to({"sender": OWNER}) == [None, None]
    assert await answer_to({"sender": GUEST}) == [True, None]
    assert await answer_to({"sender": GUEST}, meanwhile=lambda asked: platform.history.pop(asked.id)) == [None, None]
    assert await answer_to({"sender": GUEST, "mention": True}) == [True, None]
    assert not any(sent.effects for sent in platform.sent)


@only("discord")
async def test_a_discord_bot_that_may_not_quote_writes_all_the_same(platform):
    platform.reads_history = False
    async with running(platform) as (channel, _):
        await channel.send(outgoing("hello", refers_to=str(platform.record(OWNER, "hi").id)))
    assert [(sent.text, sent.quotes) for sent in platform.sent] == [("hello", None)]


@three
async def test_a_sticker_and_a_reaction_arrive_once(platform, rig):
    await rig.connect(platform)
    room = await rig.admit(platform, room=True)
    sticker = rig.give_sticker("waves")
    rig.answer = "Hello. [sticker: waves] [react: ❤️]"
    platform.faults.extend([None, None, "cut"])
    asked = await platform.say("hi", room=True, mention=True)
    await until(lambda: platform.reactions and not rig.view.unsent)
    assert [(sent.text, sent.picture) for sent in platform.sent] == [("Hello.", None), ("", sticker)]
    # Its answer was cut off, and setting it again does no harm.
    assert {(id, emoji[0]) for id, emoji in platform.reactions} == {(asked.id, "❤")}
    assert (rig.view.failures, rig.deliveries(room), rig.deliveries(room, "user")) == ([], ["sent"], [None])


@three
async def test_a_refused_sticker_or_reaction_is_shown_and_takes_no_words_out_of_history(platform, rig):
    await rig.connect(platform)
    room = await rig.admit(platform, room=True)
    rig.give_sticker("waves")
    rig.answer = "Hello. [sticker: waves] [react: 👍]"
    platform.faults.extend([None, "refuse", "refuse"])
    await platform.say("hi", room=True, mention=True)
    await until(lambda: len(rig.view.failures) == 2)
    assert [failure.text for failure in rig.view.failures] == ["👍", "[sticker: waves]\nHello."]
    assert (rig.deliveries(room), rig.deliveries(room, "user")) == (["sent"], [None])


@three
async def test_what_a_platform_cannot_take_is_not_offered_or_kept(platform, rig):
    chat, name = await rig.connect(platform), platform.account["platform"]
    with rig.engine.reading(rig.user) as reading:
        offered = offers(reading, reading.chat(chat))
    assert (offered == Offers((), stickers=True)) == (name == "onebot")  # QQ has reactions only in groups.
    rig.answer = "Hello. [react: 🐈]"
    await platform.say("hi")
    await until(lambda: rig.deliveries(chat) == ["sent"] and not rig.view.unsent)
    expected = ["🐈"] if name == "discord" else []
    assert [emoji for _, emoji in platform.reactions] == expected
    assert [reaction.emoji for reaction in rig.messages(chat, "user")[0].reactions] == expected
    assert (platform.texts(), rig.view.failures) == (["Hello."], [])


@only("telegram")
async def test_telegram_gets_a_still_sticker_and_only_emoji_that_it_knows(platform):
    first, second = (Image.new("RGB", (600, 300), colour) for colour in ("red", "blue"))
    first.save(moving := io.BytesIO(), "WEBP", append_images=[second], save_all=True)
    async with running(platform) as (channel, _):
        await channel.send_sticker(outgoing("waves"), moving.getvalue())
        for emoji in channel.limits.emoji:
            await channel.send_reaction(outgoing(emoji, refers_to=f"{OWNER}:1"))
    with Image.open(io.BytesIO(platform.sent[0].picture)) as sent:
        assert (sent.format, sent.size, sent.n_frames) == ("WEBP", (512, 256), 1)
    assert len(platform.reactions) == len(channel.limits.emoji)
