"""Where a message goes once it is saved. It is queued in the same transaction, so that none is lost between."""

from datetime import timedelta
from functools import partial

from dayloom.engine.core.work import Work
from dayloom.engine.delivery.offers import Offers as Offers
from dayloom.engine.delivery.offers import offers as offers
from dayloom.i18n import Text, pack
from dayloom.store import channels, messages, outbox, push
from dayloom.store.messages import Message

BLOCKED = pack(Text("Blocked before it was sent"))
READ_WITHIN = timedelta(seconds=3)
"""A notification waits this long, by when a chat that is in view has been marked read."""


def enqueue(work: Work, message: Message, *, external: bool) -> None:
    """For its chat's platform or else the user's devices, and for each account that is sent a copy of every message."""

    def add(account: int, **changes: object) -> None:
        outbox.add(work.db, work.user.id, account, message, work.now, **changes)

    for follower, platform in channels.followers(work.db, work.user.id):
        if platform != push.PUSH:
            add(follower)
    if not external:
        if notifier := push.account_for(work.db, work.user.id):
            add(notifier, due_at=work.now + READ_WITHIN)
    elif (place := channels.find_place(work.db, chat_id=message.chat_id)) and place.standing == "allowed":
        add(place.account_id, place_id=place.id, answers=_answered(work, message) if place.room else None)
    else:
        messages.change(work.db, message.id, delivery="failed")
        if place:  # Listed with the other failures, so that it can be sent once the place is allowed again.
            add(place.account_id, place_id=place.id, state="failed", due_at=None, detail=BLOCKED)


def enqueue_reaction(work: Work, message: Message, emoji: str, character: str = "") -> None:
    """A character's, to a person's message. Where a channel turns out not to take it, it is dropped."""
    chat = work.chat(message.chat_id)
    reactor = character or work.character(chat.members[0]).name
    add = partial(outbox.add, work.db, work.user.id, message=message, now=work.now, reaction=emoji, reactor=reactor)
    for follower, platform in channels.followers(work.db, work.user.id):
        if platform != push.PUSH:
            add(follower)
    if chat.external:
        place = channels.find_place(work.db, chat_id=message.chat_id, standing="allowed")
        if place and outbox.remote_id(work.db, place.account_id, message.id):
            add(place.account_id, place_id=place.id)


def _answered(work: Work, reply: Message) -> int | None:
    """The last message that the room's gate let through, of those that the reply's writer had read."""
    if reply.kind != "reply" or reply.character_id is None or reply.read_up_to is None:
        return None
    seat = work.chat(reply.chat_id).seat(reply.character_id)
    if seat.owed is None:
        return None
    if seat.owed.latest <= reply.read_up_to:
        return seat.owed.latest
    # Another got through while the reply was written, and has taken the debt over.
    times = [seat.owed.since, *(answer.at for answer in seat.room_answers)]
    return channels.latest_written_at(work.db, reply.chat_id, times, reply.read_up_to)
