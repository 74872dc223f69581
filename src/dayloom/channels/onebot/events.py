"""OneBot v11 events, with NapCat's reactions, as neutral ones."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from dayloom.channels.common.files import part_for
from dayloom.channels.onebot.faces import face_in_text, reaction_emoji
from dayloom.channels.onebot.files import name_file
from dayloom.engine.delivery.contract import Event, Person, Place
from dayloom.formats.parts import MessagePart, PicturePart, QuotePart, StickerPart, VoicePart, in_words

Json = dict[str, Any]

_CQ_CODE = re.compile(r"\[CQ:([^\[\]]*)\]")
_ESCAPES = {"&amp;": "&", "&#91;": "[", "&#93;": "]", "&#44;": ","}
_ESCAPE = re.compile("|".join(_ESCAPES))
_PLACEHOLDERS = {"video": "[video]", "file": "[file]", "forward": "[forwarded]"}
_UNNAMED = ("动画表情", "图片", "表情", "商城表情")
"""What QQ calls a sticker that has no name: "animated sticker", "picture" and the like."""


def translate(frame: Json, bot: Person, names: Mapping[str, str] | None = None) -> Event | None:
    """None for whatever is not someone else's message, poke of the bot, or reaction. `names` are by QQ number."""
    match frame:
        case {"post_type": "message", "message_type": "private" | "group"}:
            event = _message(frame, bot, names or {})
        case {"notice_type": "notify", "sub_type": "poke", "target_id": target} if str(target) == bot.id:
            # In a direct chat NapCat's `user_id` is the friend, whichever side poked.
            sender = Person(str(frame.get("sender_id") or frame["user_id"]), "")
            event = Event(f"poke:{sender.id}:{frame['time']}", _place(frame, sender), sender, "poke")
        case {"notice_type": "group_msg_emoji_like", "likes": [*_, like]} if frame.get("is_add", True):
            sender, target, emoji = Person(str(frame["user_id"]), ""), str(frame["message_id"]), str(like["emoji_id"])
            key = f"reaction:{target}:{sender.id}:{emoji}"
            event = Event(key, _place(frame, sender), sender, "reaction", reaction_emoji(emoji), refers_to=target)
        case _:
            return None
    return None if event.sender.id == bot.id else event


def unnamed_mentions(frame: Json, bot: Person) -> list[str]:
    """The others whom a message mentions by number alone, as the standard and NapCat do."""
    mentions = (segment.get("data") or {} for segment in _segments(frame) if segment["type"] == "at")
    numbers = dict.fromkeys(str(data.get("qq")) for data in mentions if not data.get("name"))
    return [number for number in numbers if number.isdecimal() and number != bot.id]


def _segments(frame: Json) -> Iterable[Json]:
    message = frame.get("message") or []
    return parse_cq(message) if isinstance(message, str) else message


def quote_from(answer: Json, place: Place, bot: Person) -> QuotePart:
    """From the answer to `get_msg`, which is empty if the implementation no longer has the message."""
    # It knows the messages of every chat, and another chat's must not be read out in this one.
    writer = str((answer.get("sender") or {}).get("user_id"))
    if place.room:
        here = answer.get("message_type") == "group" and str(answer.get("group_id", place.id)) == place.id
    else:
        here = answer.get("message_type") == "private" and writer in (place.id, bot.id)
    if not here:
        return QuotePart()
    text, parts = _content(answer, bot, {})
    return QuotePart(_name(answer), (in_words(parts) + text).strip())


def _message(frame: Json, bot: Person, names: Mapping[str, str]) -> Event:
    sender, id = Person(str(frame["user_id"]), _name(frame)), str(frame["message_id"])
    mentioned, quoted = False, None
    for segment in _segments(frame):
        match segment:
            case {"type": "at", "data": {"qq": qq}} if str(qq) == bot.id:
                mentioned = True
            case {"type": "reply", "data": {"id": target}}:
                quoted = str(target)
    text, parts = _content(frame, bot, names)
    # A message's id has 32 bits, and implementations use one again in time.
    return Event(f"{id}:{frame['time']}", _place(frame, sender), sender, "message", text, mentioned, quoted, id, parts)


def _name(frame: Json) -> str:
    profile = frame.get("sender") or {}
    return profile.get("card") or profile.get("nickname") or ""


def _content(frame: Json, bot: Person, names: Mapping[str, str]) -> tuple[str, tuple[MessagePart, ...]]:
    words: list[str] = []
    parts: list[MessagePart] = []
    for segment in _segments(frame):
        kind, data = segment["type"], segment.get("data") or {}
        # A segment that lacks its parameter is left out, and does not cost the message its other words.
        match kind, data:
            case "text", {"text": text}:
                words.append(text)
            case "at", {"qq": qq} if str(qq) == bot.id:
                words.append(f"@{bot.name}")
            case "at", {"qq": qq}:
                words.append("@" + str(data.get("name") or names.get(str(qq), qq)).removeprefix("@"))
            case "face", _:
                words.append(face_in_text(data))
            case _ if part := _part(kind, data):
                parts.append(part)
            case _:
                words.append(_PLACEHOLDERS.get(kind, ""))
    return "".join(words).strip(), tuple(parts)


def _part(kind: str, data: Json) -> MessagePart | None:
    if kind == "record":
        return VoicePart(name_file(kind, data))
    if kind == "file":
        return part_for(name_file(kind, data), str(data.get("name") or data.get("file")))
    if kind not in ("image", "mface"):
        return None
    # NapCat gives a sticker as an image: a bought one with its `emoji_id`, a saved one with a `sub_type`.
    if kind == "image" and "emoji_id" not in data and str(data.get("sub_type") or data.get("subType") or 0) == "0":
        return PicturePart(name_file(kind, data))
    name = str(data.get("summary") or "").strip("[] ")
    return StickerPart("" if name in _UNNAMED else name, name_file("image", data))


def _place(frame: Json, sender: Person) -> Place:
    # A private message that was begun from a group carries that group's id too.
    if frame.get("group_id") and frame.get("message_type") != "private":
        return Place(str(frame["group_id"]), frame.get("group_name") or "", room=True)
    return Place(sender.id, sender.name)


def parse_cq(message: str) -> Iterator[Json]:
    """The segments of a message in the string format."""
    for index, piece in enumerate(_CQ_CODE.split(message)):
        if index % 2:
            kind, *parameters = piece.split(",")
            pairs = (parameter.partition("=") for parameter in parameters)
            yield {"type": kind, "data": {name: _unescape(value) for name, _, value in pairs}}
        elif piece:
            yield {"type": "text", "data": {"text": _unescape(piece)}}


def _unescape(text: str) -> str:
    return _ESCAPE.sub(lambda found: _ESCAPES[found[0]], text)
