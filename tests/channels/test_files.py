"""Pictures, voice notes and stickers that people send on a platform."""

import asyncio
import io
import logging
import wave
from dataclasses import replace

import pytest
from aiohttp import web
from sqlalchemy import func, select

from dayloom.channels.common import downloads
from dayloom.channels.discord import channel as discord
from dayloom.channels.onebot import files as qq_files
from dayloom.channels.telegram import updates
from dayloom.engine.chat import attaching
from dayloom.engine.delivery import arrivals, fetching
from dayloom.engine.delivery.contract import FetchError
from dayloom.formats.media.pictures import clean_picture
from dayloom.formats.media.recordings import clean_recording
from dayloom.formats.parts import StickerPart
from dayloom.store.tables import attachments
from tests.channels.harness import only
from tests.channels.test_adapters import running
from tests.fakes.platforms.base import GUEST, ROOM, SIGNATURE, File, until
from tests.fakes.platforms.telegram import TelegramServer
from tests.web.helpers import picture

PHOTO = File("picture", picture())
three = only("onebot", "discord", "telegram")


@pytest.fixture(autouse=True)
def _decoded_here(monkeypatch):
    """The same decoders, without the half second that a child process takes to start."""
    for module in (attaching, fetching):
        monkeypatch.setattr(module, "clean_file", lambda data, **_: clean_picture(data) or clean_recording(data))


def recording():
    with wave.open(file := io.BytesIO(), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(8000))
    return file.getvalue()


def slow(gate):
    async def serve(request):
        await gate.wait()
        return web.Response(body=PHOTO.data)

    return replace(PHOTO, serve=serve)


async def heard(rig, chat, count):
    await until(lambda: len(rig.messages(chat, "user")) >= count)
    return rig.messages(chat, "user")


def kept(rig):
    with rig.engine.reading(rig.user) as reading:
        return reading.db.scalar(select(func.count()).select_from(attachments))


@three
async def test_an_album_a_voice_note_and_a_sticker_reach_the_model(platform, rig, caplog):
    caplog.set_level(logging.DEBUG)
    chat = await rig.connect(platform)
    await platform.say("", files=[File("sticker", PHOTO.data, "🐈")])
    assert (await heard(rig, chat, 1))[0].parts == (StickerPart("🐈"),)
    assert platform.fetches == []  # No model could have looked at it.

    rig.give_sight()
    await platform.say("my cats", files=[PHOTO, File("document", picture("blue"), "IMG_2.PNG")])
    await platform.say("", files=[File("voice", recording())])
    await platform.repeat()
    await platform.say("", files=[File("sticker", PHOTO.data, "🐈")])
    photo = "[photo: A red square.]\n"
    sticker, seen = "[sticker: 🐈]\n", "[sticker shows: A red square.]\n"
    words = [sticker, f"{photo}{photo}my cats", "[voice note: Call me back.]\n", sticker + seen]
    await until(lambda: [message.words for message in rig.messages(chat, "user")] == words)
    await until(lambda: "Call me back." in rig.last_prompt())
    assert (len(platform.fetches), kept(rig)) == (4, 4)
    assert platform.token not in caplog.text
    assert SIGNATURE not in caplog.text


@three
async def test_a_strangers_file_is_not_fetched_and_a_lost_one_costs_no_text(platform, rig):
    chat = await rig.connect(platform)
    await platform.say("look", sender=GUEST, files=[PHOTO])
    await until(rig.place)
    assert platform.fetches == []

    await platform.say("gone", files=[File("picture", None)])
    await platform.say("a page", files=[File("picture", b"<html>")])
    lost, damaged = await heard(rig, chat, 2)
    assert [(each.text, each.parts[0].unread) for each in (lost, damaged)] == [
        ("gone", "unavailable"),
        ("a page", "unavailable"),
    ]
    assert "damaged" in damaged.parts[0].error
    assert "127.0.0.1" not in lost.parts[0].error


@three
async def test_a_slow_file_holds_up_its_own_place_and_no_other(platform, rig):
    chat = await rig.connect(platform)
    room = await rig.admit(platform, room=True)
    await platform.say("first", room=True, sender=GUEST, files=[slow(gate := asyncio.Event())])
    await platform.say("second", room=True, sender=GUEST)
    await platform.say("hi")
    await until(lambda: rig.deliveries(chat) == ["sent"] and platform.fetches)
    assert rig.messages(room, "user") == []
    gate.set()
    assert [message.words for message in await heard(rig, room, 2)] == ["[photo]\nfirst", "second"]
    assert len(platform.fetches) == 1


@only("onebot", "discord")
async def test_stopping_stores_a_message_that_waits_for_its_file_and_those_behind_it(platform, rig, monkeypatch):
    monkeypatch.setattr(fetching, "LAST_SECONDS", 0.05)
    chat = await rig.connect(platform)
    await platform.say("look", files=[slow(asyncio.Event())])
    await platform.say("and this", files=[slow(asyncio.Event())])
    await platform.say("well?")
    await platform.say("knock knock", sender=GUEST)
    await until(lambda: platform.fetches and rig.place())
    await rig.stop()
    stored = [(each.text, [part.unread for part in each.parts]) for each in rig.messages(chat, "user")]
    assert stored == [("look", ["unavailable"]), ("and this", ["unavailable"]), ("well?", [])]


@only("telegram")
async def test_telegram_keeps_a_message_whose_file_was_being_fetched_when_we_stopped(platform, rig, monkeypatch):
    chat = await rig.connect(platform)
    await platform.say("look", files=[slow(asyncio.Event())])
    await until(lambda: platform.fetches)
    await rig.stop()
    monkeypatch.setattr(fetching, "FETCH_SECONDS", 0.05)
    rig.start()
    (message,) = await heard(rig, chat, 1)
    assert (message.text, message.parts[0].error) == ("look", "The file took too long to fetch.")


@only("telegram")
async def test_an_album_that_comes_in_two_polls_is_one_message(platform, monkeypatch):
    monkeypatch.setattr(updates, "BUSY_POLL_SECONDS", 0.02)
    monkeypatch.setattr(updates, "ALBUM_SECONDS", 0.5)
    async with running(platform) as (_, listener):
        await platform.say("", files=[PHOTO], media_group_id="1")
        await asyncio.sleep(0.05)
        await platform.say("these", files=[PHOTO], media_group_id="1", mention=True)
        album = await listener.next()
    assert (len(album.parts), album.mentioned, album.text) == (2, True, "these @mira_bot")


@only("discord")
async def test_a_room_has_a_ration_of_files_and_keeps_only_the_newest(platform, rig, monkeypatch):
    monkeypatch.setattr(fetching, "RATION", 2)
    monkeypatch.setattr(arrivals, "MOST_KEPT", 3)
    rig.give_sight()
    await rig.connect(platform)
    room = await rig.admit(platform, room=True)
    await platform.say("", room=True, sender=GUEST, files=[File("sticker", PHOTO.data, "wave")])
    await platform.say("", room=True, sender=GUEST, files=[PHOTO] * 4)
    await platform.say("", room=True, sender=GUEST, files=[PHOTO])
    await heard(rig, room, 3)
    assert (len(platform.fetches), rig.prompts) == (2, [])

    # The chatter has used up neither the ration of what is meant for the character, nor anything of the owner's.
    await platform.say("Mira, what is this?", room=True, sender=GUEST, files=[PHOTO])
    await until(lambda: platform.texts(ROOM))
    await platform.say("", room=True, files=[PHOTO])
    await heard(rig, room, 5)
    rig.skip(minutes=10)
    await platform.say("", room=True, sender=GUEST, files=[PHOTO])
    _, flood, _, *later = await heard(rig, room, 6)
    assert [(part.attachment, part.unread) for part in flood.parts] == [(None, "unavailable")] * 4
    assert (all(message.parts[0].attachment for message in later), kept(rig)) == (True, 3)


@only("discord")
async def test_a_download_stays_on_the_platform_and_within_its_size(platform, monkeypatch):
    monkeypatch.setattr(downloads, "MAX_FETCH_BYTES", 1000)

    def address(serve):
        return f"{platform.origin}/files/{platform.keep(replace(PHOTO, serve=serve))}?hm={SIGNATURE}"

    def moved_to(target):
        async def serve(request):
            return web.Response(status=302, headers={"Location": target or str(request.url)})

        return address(serve)

    async def endless(request):
        await (response := web.StreamResponse()).prepare(request)
        while True:
            await response.write(bytes(4096))
            await asyncio.sleep(0)

    assert await downloads.download(moved_to(address(None)), discord.FILE_ORIGINS) == PHOTO.data
    async with TelegramServer() as other:
        elsewhere = f"{other.origin}/files/{other.keep(PHOTO)}"
        for bad, why in (
            (elsewhere, "own servers"),
            (moved_to(elsewhere), "own servers"),
            (moved_to(None), "did not hand over"),
            (address(endless), "larger than"),
        ):
            with pytest.raises(FetchError, match=why):
                await downloads.download(bad, discord.FILE_ORIGINS)
        assert other.fetches == []


@pytest.mark.parametrize(
    ("address", "own"),
    [
        ("https://cdn.discordapp.com/attachments/1/2/a.png?hm=1", True),
        ("https://MEDIA.discordapp.net:443/stickers/1.gif", True),
        ("https://multimedia.nt.qq.com.cn/download?rkey=1", True),
        ("http://gchat.qpic.cn/gchatpic_new/0/0-0-A/0", True),
        ("https://gzc-download.ftn.qq.com/ftn_handler/a", True),
        ("https://cdn.discordapp.com.a.test/a", False),
        ("https://cdn.discordapp.com@a.test/a", False),
        ("https://cdn.discordapp.com:8443/a", False),
        ("https://a.test/gchat.qpic.cn", False),
        ("https://a.test\\.qpic.cn/a", False),
        ("https://notqpic.cn/a", False),
        ("file:///a.png", False),
        ("https://[", False),
    ],
)
def test_which_addresses_are_a_platforms_own(address, own):
    origin = downloads.origin(address)
    assert any(each.fullmatch(origin) for each in (discord.FILE_ORIGINS, qq_files.ORIGINS)) == own


@only("onebot")
async def test_no_address_or_path_in_a_qq_message_is_followed(platform, tmp_path):
    (path := tmp_path / "private.png").write_bytes(PHOTO.data)
    async with running(platform) as (channel, listener), TelegramServer() as other:
        typed = f"{other.origin}/files/{other.keep(PHOTO)}"
        codes = [f"[CQ:{kind},file={at},url={at},path={at}]" for kind in ("image", "record") for at in (typed, path)]
        # An implementation that is not NapCat answers with a path alone.
        platform.napcat, platform.path = False, str(path)
        await platform.say("", message="".join(codes) + f"[CQ:record,file={platform.keep(PHOTO)}]")
        parts = (await listener.next()).parts
        for part in parts:
            with pytest.raises(FetchError):
                await channel.fetch_file(part.attachment)
    asked = [action for action, _ in platform.calls if action in ("get_image", "get_record")]
    assert (len(parts), other.fetches, asked) == (5, [], ["get_record"])


@only("onebot", "reverse")
async def test_a_long_recording_fits_through_the_socket(platform):
    async with running(platform) as (channel, listener):
        await platform.say("", files=[File("voice", long := bytes(2_000_000))])
        assert await channel.fetch_file((await listener.next()).parts[0].attachment) == long


@only("telegram")
async def test_telegrams_limit_is_named_and_a_path_from_a_bot_api_server_is_not_opened(platform, tmp_path):
    (path := tmp_path / "private.png").write_bytes(PHOTO.data)
    platform.path = str(path)
    async with running(platform) as (channel, _):
        with pytest.raises(FetchError, match="20 MB"):
            await channel.fetch_file(platform.keep(File("picture", None, "huge")))
        with pytest.raises(FetchError, match="own servers"):
            await channel.fetch_file(platform.keep(PHOTO))
