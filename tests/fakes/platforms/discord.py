"""Discord's gateway and HTTP API, version 10, as its developer documentation describes them."""

import json
import re
from contextlib import suppress
from pathlib import Path

from aiohttp import web

from tests.fakes.platforms.base import BOT, NAMES, OTHER_BOT, OWNER, RETRY_AFTER, ROOM, SIGNATURE, Platform

GUILD, BOT_ROLE = 700000000000000001, 700000000000000002
DM_OFFSET = 1000
"""A direct channel has an id of its own, which here is this much above the person's."""
MESSAGE_CONTENT = 1 << 15
DISPATCH, HEARTBEAT, IDENTIFY, PRESENCE, RESUME, HELLO, HEARTBEAT_ACK = 0, 1, 2, 3, 6, 10, 11


def point_library_at(port, assign=setattr):
    """discord.py has no option for another server."""
    import yarl
    from discord import Asset
    from discord.gateway import DiscordWebSocket
    from discord.http import Route

    from dayloom.channels.discord import channel

    assign(Asset, "BASE", f"http://127.0.0.1:{port}")
    assign(channel, "FILE_ORIGINS", re.compile(re.escape(Asset.BASE)))
    assign(Route, "BASE", f"http://127.0.0.1:{port}/api/v10")
    assign(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"ws://127.0.0.1:{port}/"))


def point_server_at(port, server):
    """The same for a `tests.server.Server` that has not started yet."""
    server._command[1:3] = [
        "-c",
        f"import runpy, sys; sys.path.append({str(Path(__file__).parents[3])!r});"
        f"from tests.fakes.platforms.discord import point_library_at; point_library_at({port});"
        "runpy.run_module('dayloom', run_name='__main__')",
    ]


def user(number):
    bot = number in (BOT, OTHER_BOT)
    return {"id": str(number), "username": NAMES[number], "discriminator": "0", "avatar": None, "bot": bot}


def member(number, roles=()):
    return {"user": user(number), "roles": list(roles), "joined_at": None, "deaf": False, "mute": False, "flags": 0}


def message(number, channel, author, content):
    body = {"id": str(number), "channel_id": str(channel), "author": user(author), "content": content, "type": 0}
    body |= {"timestamp": "2027-01-04T12:00:00+00:00", "edited_timestamp": None, "tts": False, "pinned": False}
    return body | {"mention_everyone": False, "mentions": [], "mention_roles": [], "attachments": [], "embeds": []}


def answer(body, status=200, **headers):
    # discord.py reads JSON only under exactly this type, and trusts a 429 only if it came through Discord's proxy.
    headers |= {"Content-Type": "application/json", "Via": "1.1 google"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


async def body_and_file(request):
    if request.content_type != "multipart/form-data":
        return await request.json(), None
    form = await request.post()
    return json.loads(form["payload_json"]), form["files[0]"].file.read()


class DiscordServer(Platform):
    token = "discord.secret.TOKEN"
    max_length = 2000

    def __init__(self):
        super().__init__()
        self.socket, self.events, self.nonces = None, [], {}
        self.content_intent = self.gateway_up = self.opens_direct_chats = self.reads_history = True
        self.resumes = 0

    @property
    def account(self):
        return {"platform": "discord", "token": self.token}

    def routes(self):
        stickers = web.get("/stickers/{name}", self.serve_file)
        return [web.get("/", self.gateway), stickers, web.route("*", "/api/v10/{path:.*}", self.call)]

    async def say(self, text, *, sender=OWNER, room=False, mention=False, quote=None, files=(), **fields):
        content = f"{text} <@{BOT}>" if mention else text
        said = self.record(ROOM if room else sender, text, writer=sender)
        body = message(said.id, ROOM if room else sender + DM_OFFSET, sender, content)
        body["attachments"] = [self.attachment(file) for file in files if file.kind != "sticker"]
        body["sticker_items"] = [self.sticker(file) for file in files if file.kind == "sticker"]
        if room:
            body |= {"guild_id": str(GUILD), "member": member(sender)}
        if mention or quote:  # A quote-reply pings the person quoted.
            body["mentions"] = [user(BOT)]
        if quote:
            body |= {"type": 19, "message_reference": {"message_id": str(quote.id), "channel_id": body["channel_id"]}}
            body["referenced_message"] = message(quote.id, body["channel_id"], quote.writer, quote.text)
        self.last = ("MESSAGE_CREATE", body | fields)
        await self.dispatch(*self.last)
        return said

    def attachment(self, file):
        url = f"{self.origin}/files/{self.keep(file)}?ex=1&is=2&hm={SIGNATURE}"
        name = {"picture": "IMG_1.jpg", "voice": "voice-message.ogg"}.get(file.kind, file.name)
        return {"id": "1", "filename": name, "size": len(file.data or b""), "url": url, "proxy_url": url}

    def sticker(self, file):
        self.files[f"{(id := next(self.ids))}.png"] = file
        return {"id": str(id), "name": file.name, "format_type": 1}

    async def react(self, sent, emoji, *, sender=OWNER):
        body = {"user_id": str(sender), "message_id": str(sent.id), "message_author_id": str(BOT), "type": 0}
        body |= {"emoji": {"id": None, "name": emoji}, "burst": False, "channel_id": str(sender + DM_OFFSET)}
        if sent.to == ROOM:
            body |= {"channel_id": str(ROOM), "guild_id": str(GUILD), "member": member(sender)}
        await self.dispatch("MESSAGE_REACTION_ADD", body)

    async def repeat(self):
        await self.dispatch(*self.last)

    async def drop(self):
        self.socket = None
        self.transport.abort()

    async def dispatch(self, name, data):
        self.events.append({"op": DISPATCH, "t": name, "s": len(self.events) + 1, "d": data})
        if self.socket is not None:
            with suppress(ConnectionError):
                await self.socket.send_json(self.events[-1])

    async def gateway(self, request):
        if not self.gateway_up:
            return web.Response(status=503)
        socket, self.transport = web.WebSocketResponse(), request.transport
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 45000}})
        async for frame in socket:
            payload = frame.json()
            if payload["op"] == HEARTBEAT:
                await socket.send_json({"op": HEARTBEAT_ACK})
            elif payload["op"] == IDENTIFY:
                await self.identify(socket, payload["d"])
            elif payload["op"] == RESUME:
                self.resumes += 1
                for missed in self.events[payload["d"]["seq"] :]:
                    await socket.send_json(missed)
                self.socket = socket
                await self.dispatch("RESUMED", {})
            elif payload["op"] == PRESENCE:
                self.presence.append((payload["d"]["status"], [each["state"] for each in payload["d"]["activities"]]))
        return socket

    async def identify(self, socket, data):
        if data["token"] != self.token:
            await socket.close(code=4004)
        elif data["intents"] & MESSAGE_CONTENT and not self.content_intent:
            await socket.close(code=4014)
        else:
            self.socket, self.events = socket, []
            ready = {"v": 10, "user": user(BOT), "guilds": [{"id": str(GUILD), "unavailable": True}], "session_id": "s"}
            ready |= {"resume_gateway_url": f"ws://127.0.0.1:{self.port}/", "application": {"id": "1", "flags": 0}}
            await self.dispatch("READY", ready)
            guild = {"id": str(GUILD), "name": "Book club", "unavailable": False, "member_count": 4}
            guild["roles"] = [{"id": str(BOT_ROLE), "name": NAMES[BOT], "tags": {"bot_id": str(BOT)}}]
            guild["channels"] = [{"id": str(ROOM), "type": 0, "name": "general", "position": 0}]
            await self.dispatch("GUILD_CREATE", guild | {"members": [member(BOT, [str(BOT_ROLE)])]})

    async def call(self, request):
        if request.headers.get("Authorization") != f"Bot {self.token}":
            return answer({"message": "401: Unauthorized", "code": 0}, 401)
        match request.match_info["path"].split("/"):
            case ["users", "@me"]:
                return answer(user(BOT))
            case ["oauth2", "applications", "@me"]:
                about = {"id": "1", "name": "Mira", "description": "", "icon": None, "verify_key": "", "flags": 0}
                return answer(about | {"bot_public": False, "bot_require_code_grant": False, "owner": user(OWNER)})
            case ["users", "@me", "channels"] if not self.opens_direct_chats:
                return answer({"message": "You are opening direct messages too fast", "code": 40003}, 403)
            case ["users", "@me", "channels"]:
                person = int((await request.json())["recipient_id"])
                return answer({"id": str(person + DM_OFFSET), "type": 1, "recipients": [user(person)]})
            case ["channels", channel, "typing"]:
                self.typing.append(self.reader(channel))
                return web.Response(status=204)
            case ["channels", _, "messages", target, "reactions", emoji, "@me"] if request.method == "PUT":
                return await self.create_reaction(request, int(target), emoji)
            case ["channels", channel, "messages"]:
                return await self.create_message(request, channel, *await body_and_file(request))
        return answer({"message": "404: Not Found", "code": 0}, 404)

    def reader(self, channel):
        return ROOM if int(channel) == ROOM else int(channel) - DM_OFFSET

    async def create_reaction(self, request, target, emoji):
        if (fault := self.next_fault()) == "refuse":
            return answer({"message": "Missing Permissions", "code": 50013}, 403)
        self.reactions.append((target, emoji))
        await self.withhold_answer(fault, request)
        return web.Response(status=204)

    async def create_message(self, request, channel, body, picture):
        content, nonce, fault = body.get("content") or "", body.get("nonce", ""), self.next_fault()
        if fault == "429":
            limited = {"message": "You are being rate limited.", "retry_after": RETRY_AFTER, "global": False}
            return answer(limited, 429, **{"Retry-After": str(RETRY_AFTER)})
        if fault == "refuse":
            return answer({"message": "Cannot send messages to this user", "code": 50007}, 403)
        if len(content) > self.max_length or len(nonce) > 25:
            return answer({"message": "Invalid Form Body", "code": 50035}, 400)
        reference = body.get("message_reference", {})
        quotes = int(reference["message_id"]) if int(reference.get("message_id", 0)) in self.history else None
        if reference and not self.reads_history:
            return answer({"message": "Cannot reply without permission to read message history", "code": 160002}, 403)
        if reference and not quotes and reference.get("fail_if_not_exists", True):
            return answer({"message": "Invalid Form Body", "code": 50035}, 400)
        if not (body.get("enforce_nonce") and nonce in self.nonces):
            effects = re.findall(r"\*\*|\|\||`|\]\(|<[@#t]|^[#>-]+ ", re.sub(r"\\\W", " ", content), re.MULTILINE)
            if "everyone" in body.get("allowed_mentions", {"parse": ["everyone"]})["parse"]:
                effects += re.findall("@everyone|@here", content)
            effects += ["ping"] if quotes and body.get("allowed_mentions", {}).get("replied_user") else []
            shown = re.sub(r"\\(\W|_)", r"\1", content)
            sent = self.post(self.reader(channel), shown, effects, quotes=quotes, picture=picture)
            self.nonces[nonce] = message(sent.id, channel, BOT, content)
            # A bot hears its own messages too.
            await self.dispatch(
                "MESSAGE_CREATE", self.nonces[nonce] | ({"guild_id": str(GUILD)} if sent.to == ROOM else {})
            )
        await self.withhold_answer(fault, request)
        return answer(self.nonces[nonce])
