"""QQ's own faces, which have numbers, and the emoji that it takes as reactions, which go by code point."""

import sys
from typing import Any

_FIRST_EMOJI = 0x2000
_NEAREST_EMOJI = (
    "0😮 1😕 2😍 3😶 4😎 5😢 6😊 7🤐 8😴 9😭 10😅 11😡 12😜 13😁 14🙂 15🙁 16😎 18😫 19🤮 20🤭 21☺️ 22🙄 23😤 24😋 "
    "25😪 26😱 27😓 28😄 29😌 30💪 31🤬 32🤔 33🤫 34😵 35😖 36😞 37💀 38🔨 39👋 41🥶 42💕 46🐷 49🤗 53🎂 54⚡ 55💣 "
    "56🔪 57⚽ 59💩 60☕ 61🍚 63🌹 64🥀 66❤️ 67💔 69🎁 74☀️ 75🌙 76👍 77👎 78🤝 79✌️ 85😘 86😠 89🍉 96😰 97😅 99👏 "
    "100😳 101😏 104🥱 105😒 106🥺 107😢 108😈 109😚 110😨 111🥺 116😍 118🙏 120👊 122🤟 123🙅 124👌 129👋 144🎉 "
    "147🍭 171🍵 172😉 173😭 174🤷 175😝 178😏 179🐶 180🤩 182😂 187👻 201👍 212🤔 264🤦 271🍉 273🍋"
)
_FACES = {(number := "".join(filter(str.isascii, pair))): pair[len(number) :] for pair in _NEAREST_EMOJI.split()}

_AS_FACES = {"❤️": "66", "🤗": "49", "😢": "5", "🤔": "32", "🤝": "78", "😴": "8"}
REACTIONS = ("👍", "❤️", *"😂😭🎉🤗👏😊😍😢😱🤔🔥👀💪🙏👌✨😄😁😉😘😳😔😏😜😌😓🤝😴🌹🎂☕🍻")


def reaction_id(emoji: str) -> str:
    """For one of `REACTIONS`."""
    return _AS_FACES.get(emoji) or str(ord(emoji))


def reaction_emoji(emoji_id: str) -> str:
    point = int(emoji_id) if emoji_id.isdecimal() else 0
    if _FIRST_EMOJI <= point <= sys.maxunicode and chr(point).isprintable():
        return chr(point)
    return _FACES.get(emoji_id, "[sticker]")


def face_in_text(data: dict[str, Any]) -> str:
    """NapCat gives the names of the newer faces, as "/name" or "[name]"."""
    match data:
        case {"id": id} if str(id) in _FACES:
            return _FACES[str(id)]
        case {"raw": {"faceText": str(name)}} if name := name.strip("/[] "):
            return f"[{name}]"
    return "[sticker]"
