"""What a character can send in a chat beside text. What its platform would not take is not offered to the model."""

from dataclasses import dataclass

from dayloom.engine.core.work import Reading
from dayloom.engine.delivery.contract import Limits
from dayloom.life.chat import Chat
from dayloom.store import channels, documents


@dataclass(frozen=True, slots=True)
class Offers:
    reactions: tuple[str, ...] | None = ()
    """The emoji that will do, the most usual first. None if any will."""
    stickers: bool = False

    def takes(self, emoji: str) -> bool:
        return self.spelling(emoji) is not None

    def spelling(self, emoji: str) -> str | None:
        """The platform's own: it may know "❤" and refuse "❤️"."""
        if self.reactions is None:
            return emoji
        return next((known for known in self.reactions if _bare(known) == _bare(emoji)), None)


@dataclass(frozen=True, slots=True)
class _Abilities:
    direct: Offers
    room: Offers


def offers(reading: Reading, chat: Chat) -> Offers:
    if not chat.external:
        return Offers(None, stickers=True)
    place = channels.find_place(reading.db, chat_id=chat.id)
    stored = place and channels.account(reading.db, reading.user.id, place.account_id).abilities
    if not place or not stored:
        return Offers()
    abilities = documents.load(_Abilities, stored)
    return abilities.room if place.room else abilities.direct


def abilities_of(limits: Limits) -> str:
    """To store with the account."""
    return documents.dump(_Abilities(offered_by(limits, room=False), offered_by(limits, room=True)))


def offered_by(limits: Limits, *, room: bool) -> Offers:
    reacts = limits.reactions == "everywhere" or (room and limits.reactions == "rooms")
    return Offers((limits.emoji or None) if reacts else (), limits.stickers)


def _bare(emoji: str) -> str:
    return emoji.replace("\N{VARIATION SELECTOR-16}", "")
