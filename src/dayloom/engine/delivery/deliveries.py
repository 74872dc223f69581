"""The life of an item in the outbox, one transaction a step.

"Exactly once" ends at our database. An item is marked before each try, so a try whose result was lost is known to
have happened. It is made again only where the platform would drop the duplicate, and is otherwise left to the user.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta

from dayloom.engine.core.work import Work
from dayloom.engine.delivery.contract import Limits, Outgoing, Place, SendError
from dayloom.engine.delivery.offers import offered_by
from dayloom.engine.delivery.parts import parts
from dayloom.errors import ConflictError, NotFoundError
from dayloom.formats.parts import StickerPart, in_words
from dayloom.i18n import Text, pack
from dayloom.store import attachments, channels, messages, outbox
from dayloom.store.messages import Delivery, Message
from dayloom.store.outbox import OutboxItem

KEEPS_FOR = timedelta(days=1)
CHECK_IN_KEEPS_FOR = timedelta(minutes=15)
"""The rules chose its moment: much later, it could land in quiet hours."""
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 1.0, 900.0
REACTION_TRIES = 3
"""On a platform, where the chat's messages wait behind it."""
STICKER_PAUSE_SECONDS = 1.0


@dataclass(frozen=True, slots=True)
class Attempt:
    outgoing: Outgoing
    next_pause: float | None
    """Seconds of typing before the next part. None after the last."""
    sticker: bytes | None = None


@dataclass(frozen=True, slots=True)
class _Piece:
    text: str
    pause: float = 0
    sticker: bytes | None = None


def begin(work: Work, item: OutboxItem, limits: Limits) -> Attempt | None:
    """Mark the item's next part as being sent. None if it must not be."""
    if outbox.get(work.db, item.account_id, item.id) != item:
        return None
    message = messages.get(work.db, item.chat_id, item.message_id)
    if item.in_doubt_since and work.now - item.in_doubt_since >= _repeatable_for(item, limits):
        give_up(work, item, item.detail or pack(Text("Interrupted while it was being sent")))
        return None
    if work.now - item.queued_at > _keeps_for(item, message):
        give_up(work, item, item.detail or pack(Text("Not connected in time")))
        return None
    place = channels.find_place(work.db, id=item.place_id) if item.place_id else None
    if item.reaction:
        emoji = offered_by(limits, room=bool(place and place.room)).spelling(item.reaction)
        remaining = [_Piece(emoji)] if emoji else []
    else:
        remaining = _pieces(work, message, limits)[item.part :]  # An edit since the first may have left fewer.
    if not remaining:
        _complete(work, item)
        return None
    outbox.change(work.db, item.id, state="sending", in_doubt_since=item.in_doubt_since or work.now)
    outgoing = Outgoing(
        key=f"{item.key}-{item.part}",
        place=Place(place.remote_id, place.name, place.room) if place else Place(str(item.chat_id)),
        text=remaining[0].text,
        user_id=item.user_id,
        chat_id=item.chat_id,
        message_id=message.id,
        character=message.speaker if message.character_id else None,
        kind=message.kind,
        reason=message.reason or message.kind,
        at=message.at,
        parts=message.parts,
        refers_to=_refers_to(work, item),
    )
    if item.reaction:
        how = replace(outgoing, character=item.reactor, kind="reaction", reason="reaction", parts=())
        return Attempt(replace(how, at=item.queued_at), None)
    return Attempt(outgoing, remaining[1].pause if remaining[1:] else None, remaining[0].sticker)


def _pieces(work: Work, message: Message, limits: Limits) -> list[_Piece]:
    """The text, and then each sticker. One that cannot go as a picture is left out, or with no text goes in words."""
    stickers = [part for part in message.parts if isinstance(part, StickerPart)]
    pictures = []
    for sticker in stickers if limits.stickers else ():
        with suppress(NotFoundError):  # The user has removed it from the set.
            _, picture = attachments.content(work.db, work.user.id, sticker.attachment or "")
            pictures.append(_Piece(sticker.description, STICKER_PAUSE_SECONDS, picture))
    text = message.text or ("" if pictures else in_words(stickers).strip())
    bubbles = parts(text, limits.length, typing=work.settings.pacing.typing, markdown=limits.markdown) if text else []
    return [*(_Piece(bubble.text, bubble.pause) for bubble in bubbles), *pictures]


def _refers_to(work: Work, item: OutboxItem) -> str | None:
    """A reply opens with a quote only if, by now, the room could be in doubt about whom it is for."""
    if item.reaction:
        return outbox.remote_id(work.db, item.account_id, item.message_id)
    if item.answers and item.part == 0 and (answered := channels.talked_over(work.db, item.chat_id, item.answers)):
        return outbox.remote_id(work.db, item.account_id, answered)
    return None


def _repeatable_for(item: OutboxItem, limits: Limits) -> timedelta:
    """How long a try that may have arrived can be made again. A reaction is the same however often it is set."""
    return timedelta.max if item.reaction else limits.remembers_keys


def _keeps_for(item: OutboxItem, message: Message) -> timedelta:
    unasked = message.kind in ("check_in", "exchange") and message.reason != "promise"
    return CHECK_IN_KEEPS_FOR if (unasked or item.reaction) and item.place_id else KEEPS_FOR


def arrived(work: Work, item: OutboxItem, remote_id: str | None, *, last: bool) -> None:
    if outbox.get(work.db, item.account_id, item.id) is None:
        return
    if remote_id is not None:
        outbox.add_receipt(work.db, item, remote_id)
    if last:
        _complete(work, item)
    else:
        outbox.change(work.db, item.id, state="pending", part=item.part + 1, tries=0, in_doubt_since=None, detail="")


def did_not_arrive(work: Work, item: OutboxItem, error: SendError, limits: Limits) -> None:
    """`item` is as it stood before the try, so that a clear failure leaves only the doubt of earlier ones."""
    if error.outcome != "unknown":
        outbox.change(work.db, item.id, state=item.state, in_doubt_since=item.in_doubt_since)
    spent = item.reaction and item.place_id and item.tries + 1 >= REACTION_TRIES
    if spent or error.outcome == "refused" or (error.outcome == "unknown" and not _repeatable_for(item, limits)):
        if current := outbox.get(work.db, item.account_id, item.id):
            give_up(work, current, pack(str(error)))
        return
    backoff = min(FIRST_RETRY_SECONDS * 2 ** min(item.tries, 20), LONGEST_RETRY_SECONDS)
    wait = timedelta(seconds=min(max(backoff, error.retry_after), KEEPS_FOR.total_seconds()))
    outbox.change(work.db, item.id, due_at=work.now + wait, tries=item.tries + 1, detail=pack(str(error)))


def sticker_did_not_arrive(work: Work, item: OutboxItem, error: SendError, limits: Limits) -> None:
    """The words before it have, and stay in the history: a bot may well be allowed to write but not to attach."""
    did_not_arrive(work, item, error, limits)
    if item.part and (current := outbox.get(work.db, item.account_id, item.id)) and current.due_at is None:
        _mark(work, item, "sent")


def give_up(work: Work, item: OutboxItem, detail: str) -> None:
    outcome: Delivery = "unknown" if item.in_doubt_since else "failed"
    outbox.change(work.db, item.id, state=outcome, due_at=None, detail=detail)
    _mark(work, item, outcome)


def send_again(work: Work, account_id: int, item_id: int) -> None:
    """From the part that did not arrive."""
    item = _given_up(work, account_id, item_id)
    if item.place_id and not channels.find_place(work.db, id=item.place_id, standing="allowed"):
        raise ConflictError(Text("Allow this person or room again first."))
    outbox.reopen(work.db, item.id, work.now)
    _mark(work, item, "pending")
    work.touch()


def dismiss(work: Work, account_id: int, item_id: int) -> None:
    outbox.delete(work.db, _given_up(work, account_id, item_id).id)


def _given_up(work: Work, account_id: int, item_id: int) -> OutboxItem:
    item = outbox.get(work.db, channels.account(work.db, work.user.id, account_id).id, item_id)
    if item is None or item.due_at is not None:
        raise NotFoundError(Text("There is no failed delivery {id} in this channel.", id=item_id))
    return item


def _complete(work: Work, item: OutboxItem) -> None:
    outbox.delete(work.db, item.id)
    _mark(work, item, "sent")


def _mark(work: Work, item: OutboxItem, delivery: Delivery) -> None:
    if item.place_id is not None and not item.reaction:
        messages.change(work.db, item.message_id, delivery=delivery)
        work.refresh_chat(item.chat_id)
