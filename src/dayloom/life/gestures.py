"""How often a character may react to a message, or send a sticker (12.4). A model would do it every time."""

from dayloom.life.chat import Chat

MESSAGES_BETWEEN_REACTIONS = 6
MESSAGES_BETWEEN_STICKERS = 10


def may_react(chat: Chat, character: int) -> bool:
    return _rested(chat, chat.seat(character).reacted_in, MESSAGES_BETWEEN_REACTIONS)


def may_send_sticker(chat: Chat, character: int) -> bool:
    return _rested(chat, chat.seat(character).sticker_in, MESSAGES_BETWEEN_STICKERS)


def _rested(chat: Chat, last: int, between: int) -> bool:
    return not last or chat.messages - last >= between
