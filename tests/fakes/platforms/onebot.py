"""A OneBot v11 implementation, as the standard describes it, with the extensions that NapCat documents."""

import asyncio
import base64
import re
import socket
from contextlib import suppress

import aiohttp
from aiohttp import web

from tests.fakes.platforms.base import BOT, NAMES, OWNER, RETRY_AFTER, ROOM, SIGNATURE, Platform


class OneBotServer(Platform):
    """Forward WebSocket: Dayloom connects to it."""

    token = "onebot-secret-TOKEN"
    max_length = 4500

    def __init__(self):
        super().__init__()
        self.socket = None
        self.connections = 0
        self.napcat = True
        self.busy_handshakes = 0
        self.calls, self.path = [], "/app/.config/QQ/file"

    @property
    def account(self):
        return {"platform": "onebot", "token": self.token, "address": f"ws://127.0.0.1:{self.port}"}

    def routes(self):
        return [web.get("/", self.accept)]

    async def say(self, text, *, sender=OWNER, room=False, mention=False, quote=None, files=(), **fields):
        said = self.record(ROOM if room else sender, text, writer=sender)
        segments = [{"type": "reply", "data": {"id": str(quote.id)}}] if quote else []
        segments.append({"type": "text", "data": {"text": f"{text} " if mention else text}})
        segments += [{"type": "at", "data": {"qq": str(BOT)}}] if mention else []
        segments += map(self.segment, files)
        self.last = {"post_type": "message", "message_type": "private", "message_id": said.id}
        self.last |= {"user_id": sender, "sender": {"nickname": NAMES[sender]}, "message": segments}
        self.last |= ({"message_type": "group", "group_id": ROOM} if room else {}) | fields
        await self.push(self.last)
        return said

    def segment(self, file):
        name = self.keep(file)
        data = {"file": name, "url": f"{self.origin}/files/{name}?rkey={SIGNATURE}", "file_size": len(file.data or b"")}
        return {
            "picture": {"type": "image", "data": data | {"sub_type": 0, "summary": ""}},
            "sticker": {"type": "image", "data": data | {"sub_type": 1, "summary": f"[{file.name or '动画表情'}]"}},
            "voice": {"type": "record", "data": data | {"path": f"/app/.config/QQ/{name}.amr"}},
            "document": {"type": "file", "data": {"file": file.name, "file_id": name, "file_size": data["file_size"]}},
        }[file.kind]

    def local_file(self, name):
        """NapCat downloads it to its own disk, and adds the content if it converts it or is set to."""
        self.fetches.append(name)
        content = {"base64": base64.b64encode(self.files[name].data).decode()} if self.napcat else {}
        return {"data": {"file": self.path, "url": self.path} | content}

    def stored_message(self, id):
        message = self.history[id]
        where = {"message_type": "group", "group_id": ROOM} if message.to == ROOM else {"message_type": "private"}
        sender = {"user_id": message.writer, "nickname": NAMES[message.writer]}
        return {"data": where | {"sender": sender, "message": [{"type": "text", "data": {"text": message.text}}]}}

    async def react(self, sent, emoji, *, sender=OWNER):
        notice = {"post_type": "notice", "notice_type": "group_msg_emoji_like", "group_id": ROOM, "user_id": sender}
        await self.push(notice | {"message_id": sent.id, "likes": [{"emoji_id": str(ord(emoji)), "count": 1}]})

    async def poke(self, *, sender=OWNER, target=BOT):
        notice = {"post_type": "notice", "notice_type": "notify", "sub_type": "poke", "time": next(self.ids)}
        await self.push(notice | {"group_id": ROOM, "user_id": sender, "target_id": target})

    async def heartbeat(self, *, online):
        await self.push({"post_type": "meta_event", "meta_event_type": "heartbeat", "status": {"online": online}})

    async def repeat(self):
        await self.push(self.last)

    async def drop(self):
        dropped, self.socket = self.socket, None
        dropped.get_extra_info("socket").shutdown(socket.SHUT_RDWR)

    async def push(self, event):
        async with asyncio.timeout(20):
            while self.socket is None:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        await self.socket.send_json({"time": 1, "self_id": BOT} | event)

    async def accept(self, request):
        if self.busy_handshakes:
            self.busy_handshakes -= 1
            return web.Response(status=429, headers={"Retry-After": str(RETRY_AFTER)})
        allowed = request.headers.get("Authorization") == f"Bearer {self.token}"
        if not allowed and not self.napcat:
            return web.Response(status=403)
        connection = web.WebSocketResponse()
        await connection.prepare(request)
        if allowed:
            await self.converse(connection)
        else:
            await connection.send_json({"status": "failed", "retcode": 1403, "data": None, "echo": None})
            await connection.close()
        return connection

    async def converse(self, connection):
        self.socket = connection
        self.connections += 1
        try:
            await self.push({"post_type": "meta_event", "meta_event_type": "lifecycle", "sub_type": "connect"})
            async for frame in connection:
                if frame.type == aiohttp.WSMsgType.TEXT:
                    call = frame.json()
                    if result := await self.perform(call["action"], call["params"]):
                        await connection.send_json({"status": "ok", "retcode": 0, "echo": call["echo"]} | result)
        finally:
            if self.socket is connection:
                self.socket = None

    async def perform(self, action, params):
        self.calls.append((action, params))
        match action:
            case "get_login_info":
                return {"data": {"user_id": BOT, "nickname": NAMES[BOT]}}
            case "get_group_info":
                return {"data": {"group_id": ROOM, "group_name": "Book club"}}
            case "get_group_member_info" | "get_stranger_info" if params["user_id"] in NAMES:
                return {"data": {"nickname": NAMES[params["user_id"]]}}
            case "send_private_msg" | "send_group_msg":
                return await self.send_message(params["group_id" if "group" in action else "user_id"], params)
            case "get_msg" if params["message_id"] in self.history:
                return self.stored_message(params["message_id"])
            case "get_record" | "get_file" if action == "get_file" or params["out_format"] == "mp3":
                return self.local_file(params.get("file") or params["file_id"])
            case "set_msg_emoji_like" if self.napcat and self.history[params["message_id"]].to == ROOM:
                return await self.set_reaction(params["message_id"], int(params["emoji_id"]))
            case "set_input_status" if self.napcat:
                self.typing.append(params["user_id"])
            case "set_online_status" if self.napcat:
                self.presence.append(params["status"])
            case _:
                return {"status": "failed", "retcode": 1404, "data": None}
        return {"data": None}

    async def set_reaction(self, target, emoji):
        if (fault := self.next_fault()) == "refuse":
            return {"status": "failed", "retcode": 1200, "message": "find msg by msgid error"}
        self.reactions.append((target, {66: "❤"}.get(emoji) or chr(emoji)))
        if fault == "cut":
            await self.drop()
        return None if fault else {"data": {"result": 0}}

    async def send_message(self, to, params):
        message, fault = params["message"], self.next_fault()
        if fault in ("429", "refuse"):
            return {"status": "failed", "retcode": 1429 if fault == "429" else 1200, "message": "Not sent"}
        data = {} if isinstance(message, str) else {segment["type"]: segment["data"] for segment in message}
        quotes = int(data["reply"]["id"]) if "reply" in data else None
        if quotes and quotes not in self.history:
            return {"status": "failed", "retcode": 1200, "message": "No such message"}
        picture = base64.b64decode(data["image"]["file"].removeprefix("base64://")) if "image" in data else None
        if isinstance(message, str):
            text, effects = message, [] if params.get("auto_escape") else re.findall(r"\[CQ:\w+", message)
        else:
            text = "".join(segment["data"].get("text", "") for segment in message)
            effects = [segment["type"] for segment in message if segment["type"] not in ("text", "reply", "image")]
        sent = self.post(to, text, effects, quotes=quotes, picture=picture)
        if fault == "cut":
            await self.drop()
        return None if fault else {"data": {"message_id": sent.id}}


class OneBotClient(OneBotServer):
    """Reverse WebSocket: it connects to Dayloom, and keeps trying."""

    role = "Universal"

    @property
    def account(self):
        return super().account | {"reverse": True}

    async def __aenter__(self):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.task = asyncio.create_task(self.dial())
        return self

    async def __aexit__(self, *error):
        self.task.cancel()
        await asyncio.wait([self.task])

    async def dial(self):
        async with aiohttp.ClientSession() as session:
            while True:
                headers = {"X-Self-ID": str(BOT), "X-Client-Role": self.role, "Authorization": f"Bearer {self.token}"}
                with suppress(aiohttp.ClientError, OSError):
                    async with session.ws_connect(f"ws://127.0.0.1:{self.port}/ws", headers=headers) as connection:
                        await self.converse(connection)
                await asyncio.sleep(0.05)
