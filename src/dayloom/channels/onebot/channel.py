"""QQ, through a OneBot v11 implementation such as NapCat. One WebSocket carries events and calls."""

import asyncio
import base64
import hmac
import json
import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from http import HTTPStatus
from itertools import count
from typing import Any
from urllib.parse import parse_qs, urlsplit

from websockets import ConnectionClosed, InvalidStatus, Request, Response, WebSocketException
from websockets.asyncio.client import connect
from websockets.asyncio.connection import Connection
from websockets.asyncio.server import ServerConnection, serve

from dayloom.channels.common.backlog import Steps
from dayloom.channels.common.proxies import usable_proxy
from dayloom.channels.common.redaction import unlogged
from dayloom.channels.common.retry_after import seconds_to_wait
from dayloom.channels.onebot import faces, files
from dayloom.channels.onebot.events import Json, quote_from, translate, unnamed_mentions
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
from dayloom.network import tls_context

CALL_TIMEOUT_SECONDS = 30
MOST_MENTIONS_LOOKED_UP = 20
MAX_FRAME_BYTES = 48 * 1024 * 1024
"""A file of the largest size comes as one frame, in base64."""
# Over WebSocket, an HTTP status comes as a `retcode` that is 1000 higher.
BAD_TOKEN_CODES = (1401, 1403)
TOO_MANY_REQUESTS_CODE = 1429
_MESSAGE_ID = re.compile(r"-?[0-9]{1,20}")
QQ_STATUS: dict[Status, int] = {"online": 10, "idle": 30, "dnd": 50, "offline": 40}


class OneBot(Channel):
    # QQ states no limits and bans accounts that seem automated, so these are cautious.
    limits = Limits(
        length=1500, direct_gap=1, room_gap=2, account_gap=0.5, stickers=True, reactions="rooms", emoji=faces.REACTIONS
    )

    def __init__(self, address: str, token: str, *, reverse: bool) -> None:
        self._address, self._token, self._reverse = address, token, reverse
        self._session: _Session | None = None

    async def run(self, listener: Listener) -> None:
        with unlogged(self._token):
            await (self._listen(listener) if self._reverse else self._dial(listener))

    async def send(self, outgoing: Outgoing) -> str | None:
        # A text segment is never searched for CQ codes.
        return await self._post(outgoing, {"type": "text", "data": {"text": outgoing.text}})

    async def send_sticker(self, outgoing: Outgoing, picture: bytes) -> str | None:
        """With NapCat's `sub_type`, QQ shows it small, as it does a sticker that someone has saved."""
        data = {"file": f"base64://{base64.b64encode(picture).decode()}", "sub_type": 1, "summary": "[动画表情]"}
        return await self._post(outgoing, {"type": "image", "data": data})

    async def send_reaction(self, outgoing: Outgoing) -> None:
        message, emoji = int(str(outgoing.refers_to)), faces.reaction_id(outgoing.text)
        await self._call("set_msg_emoji_like", message_id=message, emoji_id=emoji, set=True)

    async def fetch_file(self, attachment: str) -> bytes:
        return await files.fetch(attachment, self._call)

    async def _post(self, outgoing: Outgoing, segment: Json) -> str | None:
        if outgoing.refers_to:
            try:
                return await self._send(
                    outgoing.place, [{"type": "reply", "data": {"id": outgoing.refers_to}}, segment]
                )
            except SendError as error:  # The quoted message may have been recalled.
                if error.outcome != "refused":
                    raise
        return await self._send(outgoing.place, [segment])

    async def _send(self, place: Place, message: list[Json]) -> str | None:
        if place.room:
            sent = await self._call("send_group_msg", group_id=int(place.id), message=message)
        else:
            sent = await self._call("send_private_msg", user_id=int(place.id), message=message)
        return str(sent["message_id"]) if "message_id" in sent else None

    async def show_typing(self, place: Place) -> None:
        if not place.room:
            with suppress(SendError):  # Only NapCat has this call, and the next.
                await self._call("set_input_status", user_id=int(place.id), event_type=1)

    async def show_presence(self, status: Status, activity: str) -> None:
        with suppress(SendError):
            await self._call("set_online_status", status=QQ_STATUS[status], ext_status=0, battery_status=0)

    async def _call(self, action: str, **params: Any) -> Json:
        if self._session is None:
            raise SendError("later", Text("Not connected"))
        return await self._session.call(action, **params)

    async def _converse(self, socket: Connection, listener: Listener) -> None:
        self._session = _Session(socket, listener)
        await self._session.run()

    async def _dial(self, listener: Listener) -> None:
        headers = {"Authorization": f"Bearer {self._token}"} if self._token else {}
        tls = tls_context() if urlsplit(self._address).scheme == "wss" else None
        # To websockets, socks5 means that names are resolved here, where they may be blocked.
        proxy = (proxy := usable_proxy(self._address)) and proxy.replace("socks5://", "socks5h://", 1)
        try:
            dial = connect(self._address, additional_headers=headers, proxy=proxy, ssl=tls, max_size=MAX_FRAME_BYTES)
            async with dial as socket:
                await self._converse(socket, listener)
        except InvalidStatus as error:
            raise _refusal(error.response) from None
        except (OSError, WebSocketException) as error:
            raise ChannelError("unreachable", str(error)) from None

    async def _listen(self, listener: Listener) -> None:
        arrivals: asyncio.Queue[ServerConnection] = asyncio.Queue()
        current: ServerConnection | None = None

        async def admit(socket: ServerConnection, request: Request) -> Response | None:
            why = self._objection(request)
            if current is not None:
                return socket.respond(HTTPStatus.UNAUTHORIZED if why else HTTPStatus.CONFLICT, "Refused\n")
            if why is None:
                return None
            await listener.disconnected(why)
            status = HTTPStatus.UNAUTHORIZED if why.problem == "bad_token" else HTTPStatus.BAD_REQUEST
            return socket.respond(status, f"{why}\n")

        async def hold(socket: ServerConnection) -> None:
            arrivals.put_nowait(socket)
            await socket.wait_closed()

        address = urlsplit(self._address)
        try:
            server = await serve(hold, address.hostname, address.port, process_request=admit, max_size=MAX_FRAME_BYTES)
        except OSError as error:
            raise ChannelError("port_taken", str(error)) from None
        async with server:
            while True:
                await listener.disconnected(ChannelError("no_client"))
                async with await arrivals.get() as current:
                    await self._converse(current, listener)
                current = None

    def _objection(self, request: Request) -> ChannelError | None:
        offered = [header.partition(" ")[2] for header in request.headers.get_all("Authorization")]
        offered += parse_qs(urlsplit(request.path).query).get("access_token", [])
        if not any(token.isascii() and hmac.compare_digest(token, self._token) for token in offered):
            return ChannelError("bad_token", Text("A client came with another token"))
        if {role.lower() for role in request.headers.get_all("X-Client-Role")} - {"universal"}:
            return ChannelError("wrong_role", Text("Only a Universal client can connect"))
        return None


def _refusal(response: Response) -> ChannelError:
    detail = f"HTTP {response.status_code}"
    if response.status_code in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        return ChannelError("bad_token", detail)
    if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
        return ChannelError("rate_limited", detail, retry_after=seconds_to_wait(response.headers.get("Retry-After")))
    return ChannelError("unreachable", detail)


class _Session:
    """One open socket."""

    def __init__(self, socket: Connection, listener: Listener) -> None:
        self._socket, self._listener = socket, listener
        self._echoes = count(1)
        self._answers: dict[str, asyncio.Future[Json]] = {}
        self._room_names: dict[str, str] = {}
        self._bot: Person | None = None
        self._online = False
        self._closed = False

    async def run(self) -> None:
        backlog = Steps()
        backlog.add(partial(self._set_online, True))
        await backlog.work_during(self._read(backlog))

    async def call(self, action: str, **params: Any) -> Json:
        if self._closed:
            raise SendError("later", Text("Not connected"))
        echo = str(next(self._echoes))
        answer = self._answers[echo] = asyncio.get_running_loop().create_future()
        try:
            async with asyncio.timeout(CALL_TIMEOUT_SECONDS):
                await self._socket.send(json.dumps({"action": action, "params": params, "echo": echo}))
                return _result(await answer)
        except (ConnectionClosed, TimeoutError):
            raise SendError("unknown", Text("OneBot did not answer")) from None
        finally:
            del self._answers[echo]

    async def _read(self, backlog: Steps) -> None:
        try:
            with suppress(ConnectionClosed):
                async for text in self._socket:
                    with suppress(ValueError, RecursionError):
                        self._sort(json.loads(text), backlog)
        finally:
            self._closed = True
            for answer in self._answers.values():
                if not answer.done():
                    answer.set_result({"message": Text("The connection dropped before OneBot answered")})

    def _sort(self, frame: Any, backlog: Steps) -> None:
        match frame:
            case {"echo": str(echo)}:
                if (answer := self._answers.get(echo)) and not answer.done():
                    answer.set_result(frame)
            # NapCat accepts the handshake of a bad token, says this and hangs up.
            case {"retcode": code} if code in BAD_TOKEN_CODES:
                raise ChannelError("bad_token", f"retcode {code}")
            case {"meta_event_type": "heartbeat", "status": {"online": bool(online)}}:
                backlog.add(partial(self._set_online, online))
            case {"post_type": "message" | "notice"}:
                in_room = frame.get("group_id") and frame.get("message_type") != "private"
                backlog.add(partial(self._pass_on, frame), str(frame.get("group_id" if in_room else "user_id")))

    async def _set_online(self, online: bool) -> None:
        if online and not self._online:
            if login := await self._look_up("get_login_info"):
                self._bot, self._online = Person(str(login["user_id"]), login["nickname"], bot=True), True
                await self._listener.connected(self._bot)
        elif self._online and not online:
            self._online = False
        if not self._online and not self._closed:
            await self._listener.disconnected(ChannelError("signed_out"))

    async def _pass_on(self, frame: Json) -> None:
        bot = self._bot or Person(str(frame["self_id"]), "")
        people = unnamed_mentions(frame, bot)[:MOST_MENTIONS_LOOKED_UP]
        names = await asyncio.gather(*(self._name_of(person, frame.get("group_id")) for person in people))
        if event := translate(frame, bot, dict(zip(people, names, strict=True))):
            await self._listener.receive(await self._with_names(await self._with_quote(event, bot)))

    async def _with_quote(self, event: Event, bot: Person) -> Event:
        """A reply segment holds only an id."""
        if event.kind != "message" or not _MESSAGE_ID.fullmatch(event.refers_to or ""):
            return event
        quoted = await self._look_up("get_msg", message_id=int(str(event.refers_to)))
        return replace(event, parts=(quote_from(quoted, event.place, bot), *event.parts))

    async def _with_names(self, event: Event) -> Event:
        """Notices name nobody, and by the standard a message does not name its room."""
        place, sender = event.place, event.sender
        if not sender.name:
            sender = replace(sender, name=await self._name_of(sender.id, place.id if place.room else None))
        if place.room and not place.name and place.id not in self._room_names:
            group = await self._look_up("get_group_info", group_id=int(place.id))
            self._room_names[place.id] = group.get("group_name") or place.id
        name = place.name or (self._room_names[place.id] if place.room else sender.name)
        return replace(event, place=replace(place, name=name), sender=sender)

    async def _name_of(self, person: str, room: str | int | None) -> str:
        """As the room knows them; as QQ does, if they are not in it."""
        member = await self._look_up("get_group_member_info", group_id=int(room), user_id=int(person)) if room else {}
        profile = member or await self._look_up("get_stranger_info", user_id=int(person))
        return profile.get("card") or profile.get("nickname") or person

    async def _look_up(self, action: str, **params: Any) -> Json:
        try:
            return await self.call(action, **params)
        except SendError:
            return {}


def _result(answer: Json) -> Json:
    if answer.get("status") in ("ok", "async"):
        return data if isinstance(data := answer.get("data"), dict) else {}
    code = answer.get("retcode")
    detail = str(answer.get("wording") or answer.get("message") or f"retcode {code}")
    if code == TOO_MANY_REQUESTS_CODE:
        raise SendError("later", detail)
    # NapCat reports a timeout when QQ did not confirm a message, which may well have gone out.
    raise SendError("unknown" if code is None or "timeout" in detail.lower() else "refused", detail)
