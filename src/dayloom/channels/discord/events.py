"""What a Discord message holds, as text and parts."""

import re

import discord

from dayloom.channels.common.files import part_for
from dayloom.formats.parts import MessagePart, QuotePart, StickerPart, in_words

_CUSTOM_EMOJI = re.compile(r"<a?(:\w{2,32}:)\d+>")
_ESCAPED = re.compile(r"\\(\W|_)")


def content(message: discord.Message) -> tuple[str, tuple[MessagePart, ...]]:
    """With what it quotes. An embed is never read: its address is one that someone typed."""
    for forwarded in message.message_snapshots:
        words, parts = _own_content(forwarded, forwarded.content)
        return "[forwarded]", (QuotePart(text=words), *parts) if words else parts
    text, parts = _own_content(message, message.clean_content)
    if message.type is not discord.MessageType.reply or not message.reference:
        return text, parts
    if not isinstance(quoted := message.reference.resolved, discord.Message):  # It was deleted.
        return text, (QuotePart(), *parts)
    words, held = _own_content(quoted, _ESCAPED.sub(r"\1", quoted.clean_content))
    return text, (QuotePart(quoted.author.display_name, (in_words(held) + words).strip()), *parts)


def _own_content(message: discord.Message | discord.MessageSnapshot, text: str) -> tuple[str, tuple[MessagePart, ...]]:
    words: list[str] = [_CUSTOM_EMOJI.sub(r"\1", text)]
    parts: list[MessagePart] = []
    for file in message.attachments:
        if part := part_for(file.url, file.filename, file.content_type):
            parts.append(part)
        else:
            words.append("[video]" if (file.content_type or "").startswith("video/") else "[file]")
    for sticker in message.stickers:
        drawn = sticker.format is discord.StickerFormatType.lottie  # By the app, from JSON.
        parts.append(StickerPart(sticker.name, None if drawn else sticker.url))
    return " ".join(words).strip(), tuple(parts)
