"""Each channel alone, with its real client library, against its loopback platform."""

import asyncio
import logging
import socket
import sys
from contextlib import asynccontextmanager
from datetime import UTC, datetime

import pytest

from dayloom.channels import open_channel
from dayloom.channels.discord.channel import escape
from dayloom.engine.delivery.contract import Account, ChannelError, Outgoing, Person, Place, SendError
from dayloom.formats.parts import PicturePart, QuotePart, StickerPart, VoicePart
from tests.channels.harness import only
from tests.fakes.platforms.base import BOT, GUEST, NAMES, OTHER_BOT, OWNER, ROOM, until
from tests.fakes.platforms.discord import BOT_ROLE, message
from tests.fakes.platforms.telegram import chat

DIRECT = Place(str(OWNER))


class Recorder:
    def __init__(self):
        self.events, self.problems, self.bot, self.warning, self.up = [], [], None, None, False

    async def connected(self, bot=None, warning=None):
        self.bot, self.warning, self.up = bot, warning, True

    async def disconnected(self, why):
        self.problems.append(why.problem)
        self.up = False

    async def receive(self, event):
        self.events.append(event)

    async def next(self):
        await until(lambda: self.events)
        return self.events.pop(0)


@asynccontextmanager
async def running(platform, *, wait=True, **changes):
    channel, heard = open_channel(Account(**platform.account | changes)), Recorder()
    task = asyncio.create_task(channel.run(heard))
    try:
        await until(lambda: heard.up or not wait or task.done())
        if task.done():
            await task
        yield channel, heard
    finally:
        task.cancel()
        await asyncio.wait([task])


async def failure_of(platform, **changes):
    with pytest.raises(ChannelError) as raised:
        await open_channel(Account(**platform.account | changes)).run(Recorder())
    return raised.value


def outgoing(text, place=DIRECT, key="key", **more):
    return Outgoing(key, place, text, 1, 2, 3, "Mira", "reply", "reply", datetime(2027, 1, 4, tzinfo=UTC), **more)


async def test_only_a_real_at_is_a_mention(platform):
    async with running(platform) as (channel, heard):
        assert heard.bot.id == str(BOT)
        await platform.say(f"{NAMES[BOT]}, are you up?", room=True, sender=GUEST)
        named = await heard.next()
        assert (named.mentioned, named.sender) == (False, Person(str(GUEST), "Guest"))
        assert named.place.room
        assert "Book club" in named.place.name

        # Each emoji is two UTF-16 units, which is what Telegram's offsets count.
        await platform.say("😀😀 hello", room=True, mention=True)
        mention = await heard.next()
        assert (mention.mentioned, mention.text) == (True, f"😀😀 hello @{NAMES[BOT]}")

        sent_id = await channel.send(outgoing("hi all", named.place))
        await platform.say("really?", room=True, quote=platform.sent[0])
        quote = await heard.next()
        assert (quote.mentioned, quote.refers_to, quote.text) == (False, sent_id, "really?")

        await platform.react(platform.sent[0], "👍")
        reaction = await heard.next()
        assert (reaction.kind, reaction.text, reaction.refers_to) == ("reaction", "👍", sent_id)
        assert (reaction.place.id, reaction.sender.name) == (named.place.id, "Owner")


async def test_the_longest_text_fits_however_much_must_be_escaped(platform):
    async with running(platform) as (channel, _):
        for index, filler in enumerate(("*", " @abc")):
            text = (filler * channel.limits.length)[: channel.limits.length]
            await channel.send(outgoing(text, key=str(index)))
            assert platform.sent[-1].text == text


async def test_a_send_that_is_cut_off_may_have_arrived(platform):
    async with running(platform) as (channel, _):
        platform.faults.append("cut")
        with pytest.raises(SendError) as raised:
            await channel.send(outgoing("hello"))
    assert raised.value.outcome == "unknown"


@only("onebot", "discord", "telegram")
async def test_a_bad_token_is_named_and_not_quoted(platform):
    error = await failure_of(platform, token="1:wrong-token")
    assert error.problem == "bad_token"
    assert "wrong-token" not in str(error)


@only("onebot", "discord", "telegram")
async def test_a_platform_that_is_down_is_unreachable(platform):
    await platform.runner.cleanup()
    assert (await failure_of(platform)).problem == "unreachable"


@only("onebot", "reverse", "discord", "telegram", "webhook")
async def test_no_secret_reaches_the_log_at_any_level(platform, caplog):
    caplog.set_level(logging.DEBUG)
    async with running(platform) as (channel, _):
        await channel.send(outgoing("hello"))
    assert caplog.records
    assert platform.token not in caplog.text
    assert "secret-path" not in caplog.text


def test_a_missing_library_is_named(monkeypatch):
    monkeypatch.delitem(sys.modules, "dayloom.channels.telegram.channel", raising=False)
    monkeypatch.setitem(sys.modules, "telegram", None)
    with pytest.raises(ChannelError, match=r"dayloom\[telegram\]"):
        open_channel(Account("telegram", "1:a"))


@pytest.mark.parametrize("link", ["https://a.test/@b_c", "https://a.test/~b-c", "https://a.test/B_(c)_d#e"])
def test_discord_gets_no_backslash_in_a_link(link):
    assert escape(f"_see_ {link}~~") == rf"\_see\_ {link}\~\~"


@only("discord")
class TestDiscord:
    async def test_a_missing_intent(self, platform):
        platform.content_intent = False
        assert (await failure_of(platform)).problem == "missing_intent"

    async def test_a_gateway_that_is_down(self, platform):
        platform.gateway_up = False
        assert (await failure_of(platform)).problem == "unreachable"

    async def test_opening_direct_chats_too_fast_is_worth_another_try(self, platform):
        async with running(platform) as (channel, _):
            platform.opens_direct_chats = False
            with pytest.raises(SendError) as raised:
                await channel.send(outgoing("hello"))
        assert raised.value.outcome == "later"

    async def test_a_forward_a_deleted_quote_and_an_embed(self, platform):
        forward = {"message_reference": {"type": 1, "message_id": "5", "channel_id": "6"}}
        forward["message_snapshots"] = [{"message": message(5, 6, GUEST, "from afar")}]
        async with running(platform) as (_, heard):
            await platform.say("", **forward)
            await platform.say("this", quote=await platform.say("oops"), referenced_message=None)
            await platform.say("see", embeds=[{"type": "image", "thumbnail": {"url": f"{platform.origin}/files/a"}}])
            forwarded, _, deleted, linked = [await heard.next() for _ in range(4)]
        assert (forwarded.parts, forwarded.refers_to) == ((QuotePart("", "from afar"),), None)
        assert (deleted.parts, linked.parts) == ((QuotePart(),), ())

    async def test_the_bots_role_is_a_mention_and_everyone_is_not(self, platform):
        async with running(platform) as (_, heard):
            await platform.say(f"<@&{BOT_ROLE}> hi <:wave:123>", room=True, mention_roles=[str(BOT_ROLE)])
            await platform.say("@everyone", room=True, sender=OTHER_BOT, mention_everyone=True)
            role, everyone = await heard.next(), await heard.next()
        assert (role.mentioned, role.text) == (True, f"@{NAMES[BOT]} hi :wave:")
        assert (everyone.mentioned, everyone.sender.bot) == (False, True)


@only("telegram")
class TestTelegram:
    async def test_privacy_mode_is_a_warning(self, platform):
        platform.privacy_mode = True
        async with running(platform) as (_, heard):
            assert heard.warning == "privacy_mode"

    async def test_another_program_on_the_same_bot(self, platform):
        platform.polled_elsewhere = True
        assert (await failure_of(platform)).problem == "in_use"

    async def test_a_command_for_another_bot_is_not_ours(self, platform):
        async with running(platform) as (_, heard):
            await platform.say("/mute@other_bot", room=True)
            await platform.say(f"/mute@{NAMES[BOT].upper()} 2h", room=True)
            assert (await heard.next()).text == "/mute 2h"

    async def test_what_each_kind_of_message_holds(self, platform):
        file = {"file_id": "a", "file_unique_id": "b", "duration": 1, "length": 1, "width": 1, "height": 1}
        file |= {"thumbnail": file | {"file_id": "still"}}
        moving = file | {"type": "regular", "is_animated": True, "is_video": False, "emoji": "🐈"}
        topic = {"message_id": 7, "date": 1, "chat": chat(OWNER), "forum_topic_created": {"name": "A", "icon_color": 1}}
        async with running(platform) as (_, heard):
            for fields, text, parts in (
                ({"audio": file}, "", (VoicePart("a"),)),
                ({"video_note": file}, "[video]", ()),
                ({"document": file | {"mime_type": "image/heic"}}, "", (PicturePart("a"),)),
                ({"document": file | {"file_name": "a.svg", "mime_type": "image/svg+xml"}}, "[file]", ()),
                ({"sticker": moving}, "", (StickerPart("🐈", "still"),)),
                ({"animation": file, "document": file}, "", (StickerPart("", "still"),)),
                ({"reply_to_message": topic}, "", ()),
            ):
                await platform.say(None, **fields)
                event = await heard.next()
                assert (event.text, event.parts) == (text, parts)

    async def test_a_quote_is_the_stretch_that_was_marked(self, platform):
        async with running(platform) as (_, heard):
            await platform.say("why?", quote=platform.record(OWNER, "One. Two.", writer=OWNER), marked="Two.")
            assert (await heard.next()).parts == (QuotePart("Owner", "Two."),)

    async def test_a_topic_is_answered_in_that_topic(self, platform):
        async with running(platform) as (channel, heard):
            await platform.say("hello", room=True, is_topic_message=True, message_thread_id=7)
            await channel.send(outgoing("hi", (await heard.next()).place))
        assert (platform.sent[0].to, platform.topics) == (ROOM, ["7"])


@only("onebot")
class TestOneBot:
    async def test_a_refused_handshake_is_a_bad_token(self, platform):
        platform.napcat = False
        assert (await failure_of(platform, token="wrong")).problem == "bad_token"

    async def test_a_429_says_how_long_to_wait(self, platform):
        platform.busy_handshakes = 1
        error = await failure_of(platform)
        assert (error.problem, error.retry_after) == ("rate_limited", 1)

    async def test_a_qq_account_that_is_signed_out_and_in_again(self, platform):
        async with running(platform) as (_, heard):
            await platform.heartbeat(online=False)
            await until(lambda: heard.problems == ["signed_out"])
            await platform.heartbeat(online=True)
            await until(lambda: heard.up)

    async def test_only_a_poke_of_the_bot_counts(self, platform):
        async with running(platform) as (_, heard):
            await platform.poke(target=GUEST)
            await platform.poke(sender=GUEST)
            poke = await heard.next()
        assert (poke.kind, poke.sender.name, poke.place.id) == ("poke", "Guest", str(ROOM))

    async def test_frames_that_make_no_sense_do_not_stop_the_next(self, platform):
        async with running(platform) as (_, heard):
            for junk in ("not json", "[]", "[" * 100_000, '{"post_type": "message", "message_type": "group"}'):
                await platform.socket.send_str(junk)
            await platform.say("still here")
            assert (await heard.next()).text == "still here"


@only("reverse")
class TestReverseOneBot:
    @pytest.mark.parametrize(
        ("token", "role", "problem"), [("wrong", "Universal", "bad_token"), ("right", "Event", "wrong_role")]
    )
    async def test_a_client_that_is_set_up_wrongly(self, platform, token, role, problem):
        platform.token, platform.role = token, role
        async with running(platform, wait=False, token="right") as (_, heard):
            await until(lambda: problem in heard.problems)
        assert platform.connections == 0

    async def test_a_port_that_is_taken(self, platform):
        with socket.create_server(("127.0.0.1", 0)) as taken:
            error = await failure_of(platform, address=f"ws://127.0.0.1:{taken.getsockname()[1]}")
        assert error.problem == "port_taken"
