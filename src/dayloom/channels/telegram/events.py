"""Telegram's messages and reactions, as neutral events."""

import re
from collections.abc import Sequence
from dataclasses import replace

from telegram import Chat, Message, MessageEntity, ReactionTypeEmoji, Update, User

from dayloom.channels.common.files import part_for
from dayloom.engine.delivery.contract import Event, Person, Place
from dayloom.formats.parts import MessagePart, PicturePart, QuotePart, StickerPart, VoicePart, in_words

_COMMAND = re.compile(r"(/\w+)@(\w+)")


def translate(updates: Sequence[Update], me: User) -> Event | None:
    """One update, or all those of an album."""
    events = [event for update in updates if (event := _event(update, me))]
    if len(events) < 2:
        return next(iter(events), None)
    return replace(
        events[0],
        text="\n".join(event.text for event in events if event.text),
        mentioned=any(event.mentioned for event in events),
        parts=tuple(dict.fromkeys(part for event in events for part in event.parts)),
    )


def _event(update: Update, me: User) -> Event | None:
    if update.message:
        return _message(update.message, me)
    reaction = update.message_reaction
    if reaction is None or reaction.user is None:
        return None
    added = [each for each in reaction.new_reaction if each not in reaction.old_reaction]
    if not added:
        return None
    emoji = added[-1].emoji if isinstance(added[-1], ReactionTypeEmoji) else "[sticker]"
    sender, target = _person(reaction.user), f"{reaction.chat.id}:{reaction.message_id}"
    return Event(f"reaction:{update.update_id}", _place(reaction.chat), sender, "reaction", emoji, refers_to=target)


def _message(message: Message, me: User) -> Event | None:
    if (sender := _sender(message)) is None:
        return None
    text, parts = _content(message)
    if command := _COMMAND.match(text):
        if command[2].lower() != str(me.username).lower():
            return None
        text = command[1] + text[command.end() :]
    # Entities count in UTF-16 units, which these two methods know.
    entities = message.parse_entities() | message.parse_caption_entities()
    mentioned = any(
        (entity.type == MessageEntity.MENTION and words.lower() == f"@{me.username}".lower())
        or (entity.user is not None and entity.user.id == me.id)
        for entity, words in entities.items()
    )
    chat, quoted = message.chat, message.reply_to_message
    # In a topic, a message that quotes nothing is a reply to the topic's creation.
    topic = quoted.forum_topic_created if quoted else None
    quoted = None if topic else quoted
    place = _place(chat)
    if place.room and message.is_topic_message:
        name = f"{place.name} / {topic.name}" if topic else ""
        place = Place(f"{chat.id}/{message.message_thread_id}", name, room=True)
    return Event(
        str(message.message_id),
        place,
        sender,
        text=text,
        mentioned=mentioned,
        refers_to=f"{chat.id}:{quoted.message_id}" if quoted else None,
        id=f"{chat.id}:{message.message_id}",
        parts=(*_quote(message, quoted), *parts),
    )


def _quote(message: Message, quoted: Message | None) -> tuple[QuotePart, ...]:
    """`message.quote` is the stretch that the person marked, perhaps in a message of another chat."""
    if not quoted and not message.quote:
        return ()
    text, parts = _content(quoted) if quoted else ("", ())
    words = message.quote.text if message.quote else in_words(parts) + text
    speaker = quoted and _sender(quoted)
    return (QuotePart(speaker.name if speaker else "", words.replace("\N{WORD JOINER}", "").strip()),)


def _content(message: Message) -> tuple[str, tuple[MessagePart, ...]]:
    """A custom emoji needs nothing here: the text holds the plain one that stands for it."""
    text = message.text or message.caption or ""
    if message.photo:
        return text, (PicturePart(max(message.photo, key=lambda size: size.width * size.height).file_id),)
    if sticker := message.sticker:
        still = sticker.thumbnail if sticker.is_animated or sticker.is_video else sticker
        return text, (StickerPart(sticker.emoji or "", still.file_id if still else None),)
    if gif := message.animation:  # It is an MP4, and is given as a document too.
        return text, (StickerPart("", gif.thumbnail.file_id if gif.thumbnail else None),)
    if recording := message.voice or message.audio:
        return text, (VoicePart(recording.file_id),)
    if file := message.document:
        part = part_for(file.file_id, file.file_name, file.mime_type)
        return (text, (part,)) if part else (f"[file] {text}".strip(), ())
    return f"[video] {text}".strip() if message.video or message.video_note else text, ()


def _sender(message: Message) -> Person | None:
    if message.sender_chat:  # An anonymous admin, or someone writing as their channel.
        return Person(str(message.sender_chat.id), message.sender_chat.effective_name or "")
    return _person(message.from_user) if message.from_user else None


def _person(user: User) -> Person:
    return Person(str(user.id), user.full_name, user.is_bot)


def _place(chat: Chat) -> Place:
    return Place(str(chat.id), chat.effective_name or "", room=chat.type != Chat.PRIVATE)
