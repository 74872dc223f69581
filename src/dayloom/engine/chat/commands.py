"""Commands on a chat and its messages."""

from collections.abc import Sequence
from dataclasses import replace

from dayloom.engine.chat.incoming import check_users_own, checked_text
from dayloom.engine.chat.posting import post
from dayloom.engine.chat.rewording import reword
from dayloom.engine.core.work import Work
from dayloom.engine.memory.withdrawing import withdraw
from dayloom.errors import ConflictError, InputError, NotFoundError
from dayloom.formats.parts import attachments_in
from dayloom.i18n import Text
from dayloom.life.chat import Chat, Options, Seat
from dayloom.life.files import without_awaited
from dayloom.life.presence import presence_in
from dayloom.life.promises import without_promise, without_promises_made_in
from dayloom.life.replies import who_replies_now
from dayloom.life.stalling import after_stop, tried_afresh
from dayloom.life.walltime import local
from dayloom.store import characters, chats, messages, quotes
from dayloom.store.journal import LoggedDecision
from dayloom.store.messages import Message
from dayloom.writing.macros import expand

MAX_MEMBERS = 20


def add_chat(
    work: Work,
    members: Sequence[int],
    options: Options | None = None,
    *,
    room: bool = False,
    guest: str | None = None,
    external: bool = False,
) -> Chat:
    """Direct with one member, a group with several. It starts empty: see `greet`."""
    members = [work.character(id).id for id in dict.fromkeys(members)]
    if not 1 <= len(members) <= MAX_MEMBERS:
        raise InputError(Text("A chat needs from 1 to {limit} characters.", limit=MAX_MEMBERS), field="characters")
    chat = Chat(
        id=chats.add(work.db, work.user.id, members),
        kind="room" if room else "direct" if len(members) == 1 else "group",
        seats=tuple(map(Seat, members)),
        seed=work.new_seed(),
        options=options or Options(autonomous=not room),
        guest=guest,
        external=external,
    )
    work.save_chat(chat)
    return chat


def greet(work: Work, chat_id: int, choice: int = 0) -> None:
    """Each member opens with their card's greeting: the first or, if they have it, that alternate, counted from 1."""
    scene = work.scene(chat_id)
    cards = [characters.card(work.db, member.id) for member in scene.cast]
    if choice > max(len(card.alternate_greetings) for card in cards):
        raise InputError(Text("There is no alternate greeting {choice}.", choice=choice), field="greeting")
    for member, card in zip(scene.cast, cards, strict=True):
        greetings = (card.first_mes, *card.alternate_greetings)
        text = expand(
            greetings[choice if choice < len(greetings) else 0],
            card=card,
            user_name=work.user.preferences.name,
            now=local(work.now, member.zone),
            seed=scene.chat.seed,
        )
        if text := text.strip():
            post(work, chat_id, Message("greeting", text, work.now, member.name, member.id))


def set_options(work: Work, chat_id: int, options: Options) -> None:
    work.save_chat(replace(work.chat(chat_id), options=options))


def mark_read(work: Work, chat_id: int) -> None:
    chat = work.chat(chat_id)
    if chats.mark_read(work.db, chat_id, chat.messages):
        work.refresh_chat(chat_id)


def set_channel_paused(work: Work, chat_id: int, paused: bool) -> None:
    if (chat := work.chat(chat_id)).channel_paused != paused:
        work.save_chat(replace(chat, channel_paused=paused))


def retry(work: Work, chat_id: int) -> None:
    work.save_chat(tried_afresh(work.chat(chat_id)))


def stop(work: Work, chat_id: int) -> None:
    """Whoever is writing sees this commit, and hangs up on the model."""
    work.save_chat(after_stop(work.scene(chat_id)))


def reply_now(work: Work, chat_id: int) -> None:
    """Skips any wait, and so wakes whoever is asleep over an owed reply (4.1)."""
    scene = work.scene(chat_id)
    chat = tried_afresh(scene.chat)
    for id in who_replies_now(scene):
        if presence_in(scene, scene.member(id)).asleep:
            work.log_decision(LoggedDecision(id, work.now, "woken", "reply_now", chat_id=chat_id))
            with work.timeline(id) as timeline:
                timeline.contact(heard=True)
        chat = chat.with_debts(id, (replace(owed, hurried=True) for owed in chat.seat(id).debts))
    work.save_chat(chat)


def cancel_promise(work: Work, chat_id: int, promise_id: int) -> None:
    chat = work.chat(chat_id)
    if chat.promise(promise_id) is None:
        raise NotFoundError(Text("There is no promise {id} in this chat.", id=promise_id))
    work.save_chat(without_promise(chat, promise_id))


def edit_message(work: Work, chat_id: int, message_id: int, text: str, *, chosen: int | None = None) -> Message:
    """Only the chosen wording changes. With `chosen`, the caller says which they take that to be."""
    check_users_own(work.chat(chat_id))
    old = messages.get(work.db, chat_id, message_id)
    message = replace(old, text=checked_text(text, old.parts))
    if message.kind == "notice":
        raise InputError(Text("A notice cannot be edited."), field="message_id")
    if chosen not in (None, old.alternatives.chosen if old.alternatives else 0):
        raise ConflictError(Text("Another wording of this message has been chosen meanwhile. Nothing was changed."))
    return reword(work, old, message)


def delete_message(work: Work, chat_id: int, message_id: int) -> None:
    """Taking back all that a reply was owed to takes back the reply."""
    message = messages.get(work.db, work.chat(chat_id).id, message_id)
    withdraw(work, message, reworded=False)
    messages.delete(work.db, message.id)
    quotes.after_deleting(work.db, message)
    chat = without_awaited(without_promises_made_in(work.chat(chat_id), message.number), attachments_in(message.parts))
    for seat in chat.seats:
        still_owed = (owed for owed in seat.debts if messages.person_wrote_since(work.db, chat_id, owed.since))
        chat = chat.with_debts(seat.character, still_owed)
    work.save_chat(chat)
