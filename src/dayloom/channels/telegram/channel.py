"""Telegram, through python-telegram-bot and long polling."""

import asyncio
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

import httpx
from PIL import Image
from telegram import Bot, InputFile, LinkPreviewOptions, ReactionTypeEmoji, ReplyParameters, Update
from telegram.constants import ChatAction
from telegram.error import BadRequest, ChatMigrated, Conflict, Forbidden, InvalidToken, RetryAfter, TelegramError
from telegram.request import HTTPXRequest

from dayloom.channels.common.downloads import NOT_HANDED_OVER, check_stated_size, download, origin
from dayloom.channels.common.proxies import httpx_options
from dayloom.channels.common.redaction import unlogged
from dayloom.channels.telegram.events import translate
from dayloom.channels.telegram.updates import Updates
from dayloom.engine.delivery.contract import (
    Channel,
    ChannelError,
    FetchError,
    Limits,
    Listener,
    Outgoing,
    Person,
    Place,
    Problem,
    SendError,
)
from dayloom.i18n import Text

CONNECTIONS = 128
POLL_SECONDS = 50
SEND_TIMEOUT_SECONDS = 30
STICKER_SIDE = 512

_TOO_BIG = Text("Telegram gives a bot no file of more than 20 MB.")
_BEFORE_SENDING = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout, httpx.ProxyError)
# Telegram finds mentions in plain text too; an invisible joiner after the @ stops it.
_MENTION = re.compile(r"(?<![A-Za-z0-9_])@(?=\w{3})")
# Of the 73 that Telegram takes, spelt as it does, those that a friend might use.
REACTIONS = tuple("👍❤🤣😭🎉🤗👏🥰😍😢😱🤔🔥👀🙏👌💯😁🤩🤯💔😘😎😴🙈🤝🏆🤨😐🥱😇😨🫡🤷🤪👎")


class Telegram(Channel):
    # 4,096 units, less room for the joiners. About 1 message a second in a chat, 20 a minute in a group, 30 a second.
    limits = Limits(
        length=3200,
        direct_gap=1,
        room_gap=3,
        account_gap=1 / 30,
        stickers=True,
        reactions="everywhere",
        emoji=REACTIONS,
    )

    def __init__(self, token: str, address: str) -> None:
        self._token = token
        self._open = False
        self._origin = re.compile(re.escape(origin(address)))
        base_url, files = f"{address.rstrip('/')}/bot", f"{address.rstrip('/')}/file/bot"
        pool = HTTPXRequest(connection_pool_size=CONNECTIONS, httpx_kwargs=httpx_options(base_url))
        with unlogged(token):
            self._bot = Bot(token, base_url=base_url, base_file_url=files, request=pool, get_updates_request=pool)

    async def run(self, listener: Listener) -> None:
        with unlogged(self._token):
            try:
                async with self._bot:
                    self._open = True
                    try:
                        await self._poll(listener)
                    finally:
                        self._open = False
            except TelegramError as error:
                raise _connection_error(error) from None

    async def _poll(self, listener: Listener) -> None:
        me = self._bot.bot
        wanted = [Update.MESSAGE, Update.MESSAGE_REACTION]
        # The first poll returns at once, and shows whether another program is reading this bot's updates.
        updates = await self._bot.get_updates(timeout=0, allowed_updates=wanted)
        warning: Problem | None = None if me.can_read_all_group_messages else "privacy_mode"
        await listener.connected(Person(str(me.id), f"@{me.username}", bot=True), warning)

        async def take_in(group: Sequence[Update]) -> None:
            if event := translate(group, me):
                await listener.receive(event)

        taken = Updates(take_in)
        try:
            while True:
                offset = await taken.offset_after(updates)
                updates = await self._bot.get_updates(offset, timeout=POLL_SECONDS, allowed_updates=wanted)
        finally:
            await taken.stop()

    async def send(self, outgoing: Outgoing) -> str:
        text, no_preview = _MENTION.sub("@\N{WORD JOINER}", outgoing.text), LinkPreviewOptions(is_disabled=True)
        with self._sending():
            sent = await self._bot.send_message(text=text, link_preview_options=no_preview, **_destination(outgoing))
        return f"{sent.chat_id}:{sent.message_id}"

    async def send_sticker(self, outgoing: Outgoing, picture: bytes) -> str:
        sticker = InputFile(await asyncio.to_thread(_still, picture), "sticker.webp")
        with self._sending():
            sent = await self._bot.send_sticker(sticker=sticker, **_destination(outgoing))
        return f"{sent.chat_id}:{sent.message_id}"

    async def send_reaction(self, outgoing: Outgoing) -> None:
        chat, _, message = str(outgoing.refers_to).partition(":")
        with self._sending():
            await self._bot.set_message_reaction(int(chat), int(message), ReactionTypeEmoji(outgoing.text))

    async def fetch_file(self, attachment: str) -> bytes:
        try:
            file = await self._bot.get_file(attachment, read_timeout=SEND_TIMEOUT_SECONDS)
        except TelegramError as error:
            raise FetchError(_TOO_BIG if "too big" in error.message else NOT_HANDED_OVER) from None
        check_stated_size(file.file_size)
        # The library's own download has no limit, and reads a local file if the server names one.
        return await download(file.file_path or "", self._origin)

    @contextmanager
    def _sending(self) -> Iterator[None]:
        if not self._open:
            raise SendError("later", Text("Not connected"))
        try:
            yield
        except TelegramError as error:
            raise _send_error(error) from None

    async def show_typing(self, place: Place) -> None:
        chat, topic = _chat_and_topic(place)
        with suppress(TelegramError):
            await self._bot.send_chat_action(chat, ChatAction.TYPING, message_thread_id=topic)


def _destination(outgoing: Outgoing) -> dict[str, Any]:
    chat, topic = _chat_and_topic(outgoing.place)
    quoted = int(outgoing.refers_to.partition(":")[2]) if outgoing.refers_to else None
    return {
        "chat_id": chat,
        "message_thread_id": topic,
        "reply_parameters": ReplyParameters(quoted, allow_sending_without_reply=True) if quoted else None,
        "read_timeout": SEND_TIMEOUT_SECONDS,
    }


def _still(picture: bytes) -> bytes:
    """Telegram's WebP stickers do not move, and are at most 512 pixels a side."""
    with Image.open(io.BytesIO(picture), formats=["WEBP"]) as image:
        frames = getattr(image, "n_frames", 1)
        if frames == 1 and max(image.size) <= STICKER_SIDE:
            return picture
        image.seek(frames // 2)
        still = image.convert("RGBA")
    still.thumbnail((STICKER_SIDE, STICKER_SIDE))
    still.save(file := io.BytesIO(), "WEBP")
    return file.getvalue()


def _chat_and_topic(place: Place) -> tuple[int, int | None]:
    chat, _, topic = place.id.partition("/")
    return int(chat), int(topic) if topic else None


def _seconds(error: RetryAfter) -> float:
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


def _connection_error(error: TelegramError) -> ChannelError:
    match error:
        case InvalidToken():
            return ChannelError("bad_token")  # Its message quotes the token.
        case Conflict():
            return ChannelError("in_use", error.message)
        case RetryAfter():
            return ChannelError("rate_limited", error.message, retry_after=_seconds(error))
    return ChannelError("unreachable", error.message)


def _send_error(error: TelegramError) -> SendError:
    match error:
        case RetryAfter():
            return SendError("later", error.message, retry_after=_seconds(error))
        case BadRequest() | ChatMigrated() | Forbidden():
            return SendError("refused", error.message)
    never_left = isinstance(error.__cause__, _BEFORE_SENDING)
    return SendError("later" if never_left or isinstance(error, InvalidToken) else "unknown", error.message)
