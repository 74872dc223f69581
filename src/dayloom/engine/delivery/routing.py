"""Takes an event from a channel to the chat that it belongs in, if it has one."""

from dataclasses import replace

from dayloom.engine.chat import receiving
from dayloom.engine.chat.incoming import MAX_MESSAGE, Incoming
from dayloom.engine.core.work import Reading, Work
from dayloom.engine.delivery import arrivals
from dayloom.engine.delivery.contract import Event, Person
from dayloom.engine.delivery.fetching import Admission, Fetched
from dayloom.engine.delivery.linking import code_in, link
from dayloom.engine.delivery.places import open_chat, person_key, retitle
from dayloom.formats.parts import QuotePart, StickerPart
from dayloom.formats.text import storable
from dayloom.life import addressing
from dayloom.life.user import THE_USER
from dayloom.life.words import fold
from dayloom.store import channels, messages, outbox
from dayloom.store.channels import StoredAccount, StoredPlace

MAX_WAITING = 100
"""People and rooms that wait to be allowed. Beyond it the oldest are forgotten, until they write again."""
MAX_NAME = 64
NAMESAKE_SPAN = 200
"""For this many messages after someone spoke in a room, their name is theirs alone."""


def admission(reading: Reading, account_id: int, event: Event) -> Admission | None:
    """None if `route` would not store the message, so that its files are not worth fetching."""
    account = channels.account(reading.db, reading.user.id, account_id)
    place = channels.find_place(reading.db, account_id=account.id, remote_id=event.place.id, room=event.place.room)
    if not place or place.standing != "allowed" or account.character_id is None or code_in(event.text) is not None:
        return None
    if place.chat_id and messages.with_key(reading.db, place.chat_id, _key(account, event)):
        return None
    named = addressing.addressed([reading.character(account.character_id)], event.text, ())
    addressed = not place.room or event.mentioned or bool(event.refers_to or named)
    return Admission(place.id, event.sender.id == account.owner_id, addressed)


def route(
    work: Work, account_id: int, event: Event, *, answers: bool = True, fetched: Fetched | None = None
) -> int | None:
    """Gives the chat that the event reached. Without `answers`, an embedding program writes the replies."""
    account = channels.account(work.db, work.user.id, account_id)
    sender = replace(event.sender, name=_tidy(event.sender.name) or event.sender.id)
    if event.kind == "message" and (code := code_in(event.text)) is not None:
        link(work, account, sender, code, in_room=event.place.room)
        return None
    known = outbox.sent_as(work.db, account.id, event.refers_to) if event.refers_to else None
    target = messages.get(work.db, *known) if known else None
    ours = target if target and target.kind != "user" else None
    if event.kind == "reaction":
        # Found by the message, since a platform may not say in which topic a reaction was left.
        place = ours and channels.find_place(work.db, account_id=account.id, chat_id=ours.chat_id)
    else:
        place = _place(work, account, event)
    if not place or place.standing != "allowed" or _says_nothing(event):
        return None
    # The user may have deleted the chat.
    chat_id = place.chat_id or open_chat(work, account, place)
    (character,) = work.chat(chat_id).members
    person = THE_USER if sender.id == account.owner_id else person_key(account, sender.id)
    incoming = Incoming(
        text=event.text[:MAX_MESSAGE],
        kind=event.kind,
        person=person,
        name=_distinct_name(work, chat_id, person, sender) if place.room else sender.name,
        # A platform may mark no account as a bot, but the ones that this server runs are known.
        bot=sender.bot or bool(channels.find_accounts(work.db, platform=account.platform, bot_id=sender.id)),
        mentions=(character,) if event.mentioned else (),
        quotes=character if ours and event.kind == "message" else None,
        reacts_to=ours.id if ours and event.kind == "reaction" else None,
        key=_key(account, event),
        answered_elsewhere=not answers,
    )
    if event.kind == "message" and (event.parts or target):
        # A message of another chat is private to that one.
        quote = arrivals.quote(event, target if target and target.chat_id == chat_id else None)
        parts = (*quote, *arrivals.without_files(event, fetched or {}))
        files = arrivals.keep_files(work, chat_id, fetched or {})
        of_stickers = tuple(id for index, id in files.items() if isinstance(event.parts[index], StickerPart))
        incoming = replace(incoming, parts=parts, attachments=tuple(files.values()), of_stickers=of_stickers)
    stored = receiving.receive(work, chat_id, incoming)
    if event.kind == "message" and event.id and stored and stored.kind == "user":
        outbox.keep_remote_id(work.db, work.user.id, account.id, stored.id, storable(event.id))
    return chat_id


def _key(account: StoredAccount, event: Event) -> str:
    return f"{account.bot_id}:{event.key}"


def _says_nothing(event: Event) -> bool:
    """Some apps send /start when someone opens the chat."""
    bare = event.kind == "message" and all(isinstance(part, QuotePart) for part in event.parts)
    return bare and event.text.strip() in ("", "/start")


def _place(work: Work, account: StoredAccount, event: Event) -> StoredPlace:
    seen, name = event.place, _tidy(event.place.name)
    place = channels.find_place(work.db, account_id=account.id, remote_id=seen.id, room=seen.room)
    if place is None:
        place = channels.add_place(work.db, account, seen.id, name or seen.id, room=seen.room)
        channels.trim_waiting(work.db, account.id, MAX_WAITING)
    elif name and name != place.name:
        channels.change_place(work.db, place.id, name=name)
        retitle(work, place, place.name, name)
    return place


def _distinct_name(work: Work, chat_id: int, person: str, sender: Person) -> str:
    """Anyone can take any name, so a second bearer gets the end of their id too: the model must tell them apart."""
    if person == THE_USER:
        return sender.name
    chat = work.chat(chat_id)
    reserved = {fold(work.user.preferences.name), *(fold(work.character(id).name) for id in chat.members)}
    since = chat.messages - NAMESAKE_SPAN
    if fold(sender.name) in reserved or channels.has_namesake(work.db, chat_id, since, person, sender.name):
        return f"{sender.name} #{sender.id[-4:]}"
    return sender.name


def _tidy(name: str) -> str:
    return " ".join(storable(name).split())[:MAX_NAME]
