"""Discord, through discord.py, which resumes a dropped gateway session and waits out short rate limits itself."""

import io
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial
from http import HTTPStatus
from typing import Any

import aiohttp
import discord
from discord.http import Route

from dayloom.channels.common.backlog import Steps
from dayloom.channels.common.downloads import download
from dayloom.channels.common.proxies import PROXY_ERRORS, aiohttp_connector, usable_proxy
from dayloom.channels.common.redaction import unlogged
from dayloom.channels.common.retry_after import seconds_to_wait
from dayloom.channels.discord.events import content
from dayloom.engine.delivery.contract import (
    Channel,
    ChannelError,
    Event,
    Limits,
    Listener,
    Outgoing,
    Person,
    Place,
    SendError,
)
from dayloom.i18n import Text
from dayloom.life.routine import Status

AUTHENTICATION_FAILED = 4004
OPENING_DIRECT_CHATS_TOO_FAST = 40003
MAY_NOT_QUOTE = 160002
STATUS_TEXT_LENGTH = 128
FILE_ORIGINS = re.compile(r"https://(cdn\.discordapp\.com|media\.discordapp\.net)")
NETWORK_ERRORS = (discord.DiscordException, aiohttp.ClientError, OSError, *PROXY_ERRORS)

# Links are left whole, since a backslash would break them; but no character of markup can hide in one.
_LINK_OR_MARKUP = re.compile(r"(https?://(?:[\w./%?&=#+:,@!$;'()-]|~(?!~))+)|[\\*_~|`<>\[\]#-]|(?<=\d)\.(?= )")


class Discord(Channel):
    # Half of 2,000, because escaping can double a text. Discord remembers a nonce for "a few minutes".
    limits = Limits(length=1000, remembers_keys=timedelta(minutes=2), stickers=True, reactions="everywhere")

    _client: "_Client"

    def __init__(self, token: str) -> None:
        self._token, self._proxy = token, usable_proxy(Route.BASE)

    async def run(self, listener: Listener) -> None:
        self._client = _Client(listener, aiohttp_connector(self._proxy))
        try:
            with unlogged(self._token):
                async with self._client:
                    await self._client.backlog.work_during(self._client.start(self._token))
        except NETWORK_ERRORS as error:
            raise _connection_error(error) from None
        except AttributeError:
            if self._client.ws is not None:
                raise
            # When its very first connection fails, discord.py tries to resume a session that it never had.
            raise ChannelError("unreachable", Text("The gateway did not answer")) from None

    async def send(self, outgoing: Outgoing) -> str:
        return await self._post(outgoing, lambda: {"content": escape(outgoing.text), "suppress_embeds": True})

    async def send_sticker(self, outgoing: Outgoing, picture: bytes) -> str:
        """As a picture: Discord's own stickers belong to a server."""
        file = partial(discord.File, filename="sticker.webp", description=outgoing.text)
        return await self._post(outgoing, lambda: {"file": file(io.BytesIO(picture))})

    async def send_reaction(self, outgoing: Outgoing) -> None:
        try:
            channel = await self._channel(outgoing.place)
            await channel.get_partial_message(int(str(outgoing.refers_to))).add_reaction(outgoing.text)
        except NETWORK_ERRORS as error:
            raise _send_error(error) from None

    async def fetch_file(self, attachment: str) -> bytes:
        return await download(attachment, FILE_ORIGINS)

    async def _post(self, outgoing: Outgoing, body: Callable[[], dict[str, Any]]) -> str:
        """`body` is made anew for each request, since discord.py uses a file up."""
        try:
            channel = await self._channel(outgoing.place)
            how: dict[str, Any] = body() | {"nonce": outgoing.key}
            if outgoing.refers_to:
                quoted = channel.get_partial_message(int(outgoing.refers_to))
                how["reference"] = quoted.to_reference(fail_if_not_exists=False)
            sent = await channel.send(**how)
        except NETWORK_ERRORS as error:
            # A bot may lack Read Message History, and still be allowed to write.
            if outgoing.refers_to and isinstance(error, discord.HTTPException) and error.code == MAY_NOT_QUOTE:
                return await self._post(replace(outgoing, refers_to=None), body)
            raise _send_error(error) from None
        return str(sent.id)

    async def show_typing(self, place: Place) -> None:
        with suppress(*NETWORK_ERRORS):
            await (await self._channel(place)).typing()

    async def show_presence(self, status: Status, activity: str) -> None:
        shown = discord.CustomActivity(activity[:STATUS_TEXT_LENGTH]) if activity else None
        with suppress(*NETWORK_ERRORS):
            await self._client.change_presence(status=discord.Status(status), activity=shown)

    async def _channel(self, place: Place) -> discord.PartialMessageable | discord.DMChannel:
        if place.room:
            return self._client.get_partial_messageable(int(place.id))
        return await self._client.create_dm(discord.Object(int(place.id)))


def escape(text: str) -> str:
    return _LINK_OR_MARKUP.sub(lambda found: found[1] or f"\\{found[0]}", text)


class _Client(discord.Client):
    def __init__(self, listener: Listener, connector: aiohttp.BaseConnector) -> None:
        # Dayloom has no use for voice, so that its libraries are missing is no news.
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            intents=discord.Intents(guilds=True, messages=True, reactions=True, message_content=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=30,
            connector=connector,
        )
        self.listener, self.backlog = listener, Steps()

    async def on_connect(self) -> None:
        assert self.user is not None
        self.backlog.add(partial(self.listener.connected, Person(str(self.user.id), self.user.name, bot=True)))

    on_resumed = on_connect

    async def on_disconnect(self) -> None:
        self.backlog.add(partial(self.listener.disconnected, ChannelError("unreachable", Text("The gateway hung up"))))

    async def on_message(self, message: discord.Message) -> None:
        if message.author == self.user or message.is_system():
            return
        sender = Person(str(message.author.id), message.author.display_name, message.author.bot)
        place = Place(sender.id, sender.name)
        if message.guild:
            name = getattr(message.channel, "name", message.channel.id)
            place = Place(str(message.channel.id), f"{message.guild.name} #{name}", room=True)
        text, parts = content(message)
        replies = message.type is discord.MessageType.reply
        quoted = str(message.reference.message_id) if replies and message.reference else None
        id, mentioned = str(message.id), self._is_mentioned(message)
        self._pass_on(Event(id, place, sender, "message", text, mentioned, quoted, id, parts))

    async def on_raw_reaction_add(self, reaction: discord.RawReactionActionEvent) -> None:
        if self.user and reaction.user_id == self.user.id:
            return
        member, target = reaction.member, str(reaction.message_id)
        sender = Person(str(reaction.user_id), member.display_name if member else "", bool(member and member.bot))
        place = Place(str(reaction.channel_id), room=True) if reaction.guild_id else Place(sender.id)
        emoji = reaction.emoji.name if reaction.emoji.is_unicode_emoji() else f":{reaction.emoji.name}:"
        self._pass_on(Event(f"{target}:{sender.id}:{emoji}", place, sender, "reaction", emoji, refers_to=target))

    def _is_mentioned(self, message: discord.Message) -> bool:
        # `mentions` also holds the ping of a quote-reply, and the text may hold an @ that pings nobody.
        if self.user and self.user.id in message.raw_mentions and self.user in message.mentions:
            return True
        # Discord offers the bot's own role under the same name, and people pick either.
        role = message.guild.self_role if message.guild else None
        return role is not None and role.id in message.raw_role_mentions

    def _pass_on(self, event: Event) -> None:
        self.backlog.add(partial(self.listener.receive, event), event.place.id)


def _retry_after(error: Exception) -> float | None:
    """None unless the error is a rate limit."""
    if isinstance(error, discord.RateLimited):
        return error.retry_after
    if isinstance(error, discord.HTTPException) and error.status == HTTPStatus.TOO_MANY_REQUESTS:
        return seconds_to_wait(error.response.headers.get("Retry-After"))
    return None


def _connection_error(error: Exception) -> ChannelError:
    match error:
        case discord.PrivilegedIntentsRequired():
            return ChannelError("missing_intent")
        case discord.LoginFailure():
            return ChannelError("bad_token")
        case discord.ConnectionClosed(code=code) if code == AUTHENTICATION_FAILED:
            return ChannelError("bad_token")
    if (wait := _retry_after(error)) is not None:
        return ChannelError("rate_limited", retry_after=wait)
    return ChannelError("unreachable", str(error))


def _send_error(error: Exception) -> SendError:
    if (wait := _retry_after(error)) is not None:
        return SendError("later", Text("Rate limited"), retry_after=wait)
    if isinstance(error, discord.HTTPException) and error.status < HTTPStatus.INTERNAL_SERVER_ERROR:
        passing = error.status == HTTPStatus.UNAUTHORIZED or error.code == OPENING_DIRECT_CHATS_TOO_FAST
        return SendError("later" if passing else "refused", str(error))
    never_left = isinstance(error, (aiohttp.ClientConnectorError, *PROXY_ERRORS))
    return SendError("later" if never_left else "unknown", str(error))
