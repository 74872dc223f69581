"""The Telegram Bot API, as core.telegram.org/bots/api describes it."""

import asyncio
import json
import re
from contextlib import suppress
from itertools import count

from aiohttp import web
from telegram.constants import ReactionEmoji

from tests.fakes.platforms.base import BOT, NAMES, OTHER_BOT, OWNER, RETRY_AFTER, ROOM, Platform


def units(text):
    return len(text.encode("utf-16-le")) // 2


def user(number):
    return {"id": number, "is_bot": number in (BOT, OTHER_BOT), "first_name": NAMES[number]}


def chat(number):
    if number < 0:
        return {"id": number, "type": "supergroup", "title": "Book club"}
    return {"id": number, "type": "private", "first_name": NAMES[number]}


def failure(code, description, **parameters):
    body = {"ok": False, "error_code": code, "description": description}
    return web.json_response(body | ({"parameters": parameters} if parameters else {}), status=code)


def success(result):
    return web.json_response({"ok": True, "result": result})


class TelegramServer(Platform):
    token = "123456:telegram-secret_TOKEN"
    max_length = 4096

    def __init__(self):
        super().__init__()
        self.updates, self.polls, self.topics = [], set(), []
        self.update_ids = count(1)
        self.arrived = asyncio.Event()
        self.privacy_mode = self.polled_elsewhere = False
        self.username = NAMES[BOT]
        self.path = None
        """What a server in local mode gives for a file."""

    @property
    def account(self):
        return {"platform": "telegram", "token": self.token, "address": f"http://127.0.0.1:{self.port}"}

    def routes(self):
        return [
            web.post("/bot{token}/{method}", self.call),
            web.get(f"/file/bot{self.token}/photos/{{name}}", self.serve_file),
        ]

    async def say(self, text, *, sender=OWNER, room=False, mention=False, quote=None, files=(), **fields):
        """Several files are an album: a message for each, and the caption on the first."""
        said = self.record(ROOM if room else sender, text, writer=sender)
        common = {"date": 1, "from": user(sender), "chat": chat(-ROOM if room else sender)}
        common |= {"media_group_id": str(said.id)} if len(files) > 1 else {}
        if quote:
            common["reply_to_message"] = {"message_id": quote.id, "date": 1, "chat": common["chat"]}
            common["reply_to_message"] |= {"from": user(quote.writer), "text": quote.text}
        if marked := fields.pop("marked", None):
            common["quote"] = {"text": marked, "position": quote.text.index(marked)}
        words, entities = ("caption", "caption_entities") if files else ("text", "entities")
        message = common | {"message_id": said.id, words: text} | (self.media(files[0]) if files else {})
        if mention:
            handle = f"@{NAMES[BOT]}"
            message[entities] = [{"type": "mention", "offset": units(text) + 1, "length": units(handle)}]
            message[words] = f"{text} {handle}"
        self.push({"update_id": next(self.update_ids), "message": message | fields})
        for file in files[1:]:
            self.push({"message": common | {"message_id": next(self.ids)} | self.media(file)})
        return said

    def media(self, file):
        ids, size = {"file_id": self.keep(file), "file_unique_id": "u"}, {"width": 512, "height": 512}
        thumbnail = {"file_id": "thumbnail", "file_unique_id": "t", "width": 90, "height": 90}
        still = {"type": "regular", "is_animated": False, "is_video": False}
        return {
            "picture": {"photo": [thumbnail, ids | size]},
            "voice": {"voice": ids | {"duration": 1, "mime_type": "audio/ogg"}},
            "document": {"document": ids | {"file_name": file.name}},
            "sticker": {"sticker": ids | size | still | {"emoji": file.name}},
        }[file.kind]

    async def react(self, sent, emoji, *, sender=OWNER):
        reaction = {"chat": chat(-ROOM if sent.to == ROOM else sent.to), "message_id": sent.id, "user": user(sender)}
        reaction |= {"date": 1, "old_reaction": [], "new_reaction": [{"type": "emoji", "emoji": emoji}]}
        self.push({"update_id": next(self.update_ids), "message_reaction": reaction})

    async def repeat(self):
        self.push(self.last)

    async def drop(self):
        for transport in self.polls:
            transport.abort()

    def push(self, update):
        self.last = update
        self.updates.append(update | {"update_id": next(self.update_ids)})
        self.arrived.set()

    async def call(self, request):
        if request.match_info["token"] != self.token:
            return failure(401, "Unauthorized")
        form = await request.post()
        match request.match_info["method"]:
            case "getMe":
                me = {"username": self.username, "can_read_all_group_messages": not self.privacy_mode}
                return success(user(BOT) | me)
            case "getUpdates":
                return await self.get_updates(request, form)
            case "getFile" if (file := self.files.get(name := form["file_id"])) and file.data is not None:
                return success({"file_id": name, "file_unique_id": "u", "file_path": self.path or f"photos/{name}"})
            case "getFile" if file and file.name == "huge":
                return failure(400, "Bad Request: file is too big")
            case "getFile":
                return failure(400, "Bad Request: wrong file_id or the file is temporarily unavailable")
            case "setMessageReaction":
                return await self.set_reaction(request, form)
            case "sendMessage" | "sendSticker":
                return await self.send_message(request, form)
            case "sendChatAction" if form["action"] == "typing":
                self.typing.append(abs(int(form["chat_id"])))
                return success(True)
        return failure(404, "Not Found")

    async def get_updates(self, request, form):
        if self.polled_elsewhere:
            return failure(409, "Conflict: terminated by other getUpdates request")
        self.updates = [update for update in self.updates if update["update_id"] >= int(form.get("offset", 0))]
        if not self.updates:
            self.arrived.clear()
            self.polls.add(transport := request.transport)
            try:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.arrived.wait(), float(form.get("timeout", 0)))
            finally:
                self.polls.discard(transport)
        # Reactions come only to a bot that asks for them.
        wanted = set(json.loads(form.get("allowed_updates", '["message"]')))
        return success([update for update in self.updates if wanted & update.keys()][:100])

    async def set_reaction(self, request, form):
        (reaction,), fault = json.loads(form["reaction"]), self.next_fault()
        if fault == "refuse" or reaction["emoji"] not in set(ReactionEmoji):
            return failure(400, "Bad Request: REACTION_INVALID")
        self.reactions.append((int(form["message_id"]), reaction["emoji"]))
        await self.withhold_answer(fault, request)
        return success(True)

    async def send_message(self, request, form):
        text, to, fault = form.get("text", ""), int(form["chat_id"]), self.next_fault()
        if fault == "429":
            return failure(429, f"Too Many Requests: retry after {RETRY_AFTER}", retry_after=RETRY_AFTER)
        if fault == "refuse":
            return failure(403, "Forbidden: bot was blocked by the user")
        if units(text) > self.max_length:
            return failure(400, "Bad Request: message is too long")
        effects = re.findall(r"(?<!\w)@\w{4,32}", text) + [name for name in ("parse_mode", "entities") if name in form]
        quoting = json.loads(form.get("reply_parameters", "{}"))
        quotes = quoting.get("message_id") if quoting.get("message_id") in self.history else None
        if quoting and not quotes and not quoting.get("allow_sending_without_reply"):
            return failure(400, "Bad Request: message to be replied not found")
        picture = form["sticker"].file.read() if "sticker" in form else None
        sent = self.post(abs(to), text.replace("\N{WORD JOINER}", ""), effects, quotes=quotes, picture=picture)
        self.topics.append(form.get("message_thread_id"))
        await self.withhold_answer(fault, request)
        return success({"message_id": sent.id, "date": 1, "chat": chat(to), "from": user(BOT), "text": text})
