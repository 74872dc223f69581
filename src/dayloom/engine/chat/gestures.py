"""A character's reactions and stickers: what a reply may use, and acting on what it did use (12.4)."""

from collections.abc import Sequence
from dataclasses import replace

from dayloom.engine.chat.posting import offers, post_reaction
from dayloom.engine.core.work import Reading, Work
from dayloom.formats.parts import CharacterReaction, StickerPart
from dayloom.life import gestures
from dayloom.life.chat import Chat
from dayloom.life.user import THE_USER
from dayloom.store import attachments, messages, stickers
from dayloom.store.messages import Message
from dayloom.writing.briefs import Gestures, TagName
from dayloom.writing.tags import ReactTag, StickerTag, Tag


def gestures_of(reading: Reading, chat: Chat, character_id: int) -> Gestures:
    """What the chat's platform takes, of what they have."""
    taken = offers(reading, chat)
    theirs = stickers.all_of(reading.db, character_id) if taken.stickers else ()
    return Gestures(taken.reactions, tuple(one.description for one in theirs))


def gesture_tags(chat: Chat, character_id: int, has: Gestures) -> tuple[TagName, ...]:
    allowed: dict[TagName, bool] = {
        "react": has.emoji != () and gestures.may_react(chat, character_id),
        "sticker": bool(has.stickers) and gestures.may_send_sticker(chat, character_id),
    }
    return tuple(tag for tag, is_allowed in allowed.items() if is_allowed)


def with_sticker(work: Work, message: Message, tags: Sequence[Tag]) -> Message:
    """For a message that is about to be posted."""
    assert message.character_id is not None
    if (tag := next((tag for tag in tags if isinstance(tag, StickerTag)), None)) is None:
        return message
    chosen = next((s for s in stickers.all_of(work.db, message.character_id) if s.description == tag.description), None)
    if chosen is None:  # The user took it away while the model wrote.
        return replace(message, text=message.text or f"({tag.description})")
    key = attachments.add(work.db, work.user.id, stickers.file_of(work.db, message.character_id, chosen.id), work.now)
    return replace(message, parts=(*message.parts, StickerPart(chosen.description, key)))


def after_gestures(work: Work, reply: Message, tags: Sequence[Tag], person: str) -> None:
    """The reaction goes on the last message of this person that the reply had read."""
    assert reply.character_id is not None and reply.read_up_to is not None
    if any(isinstance(part, StickerPart) for part in reply.parts):
        work.save_chat(work.chat(reply.chat_id).with_seat(reply.character_id, sticker_in=reply.number))
    emoji = next((tag.emoji for tag in tags if isinstance(tag, ReactTag)), None)
    emoji = emoji and offers(work, work.chat(reply.chat_id)).spelling(emoji)
    if emoji and (answered := messages.latest_by(work.db, reply.chat_id, person, reply.read_up_to)):
        post_reaction(work, answered, CharacterReaction(reply.character_id, emoji))
        work.save_chat(work.chat(reply.chat_id).with_seat(reply.character_id, reacted_in=reply.number))


def swap_reaction(work: Work, reply: Message, emoji: str | None) -> str | None:
    """For another wording of a reply in the user's own chat. Gives the emoji that the last one had put."""
    if reply.kind != "reply" or reply.character_id is None or reply.read_up_to is None:
        return None
    if (answered := messages.latest_by(work.db, reply.chat_id, THE_USER, reply.read_up_to)) is None:
        return None
    last = next((one.emoji for one in answered.reactions if one.character_id == reply.character_id), None)
    if emoji != last:
        messages.set_reaction(work.db, answered, reply.character_id, emoji)
    return last
