"""What happens when a person writes, pokes or reacts. The reply itself is the chat's next turn."""

from collections.abc import Sequence
from dataclasses import replace

from dayloom.engine.chat import slash_commands
from dayloom.engine.chat.attaching import ask_for_captions
from dayloom.engine.chat.incoming import Incoming, check_users_own, checked
from dayloom.engine.chat.posting import post, post_notice
from dayloom.engine.core.work import Work
from dayloom.engine.users.commands import mark_active
from dayloom.formats.parts import files_in
from dayloom.formats.text import storable
from dayloom.life import addressing, replies, room
from dayloom.life.character import Character
from dayloom.life.chat import Chat, Cue
from dayloom.life.check_ins import after_reaction
from dayloom.life.presence import presence_in
from dayloom.life.quiet import after_asking_for_quiet, after_goodnight
from dayloom.life.user import THE_USER
from dayloom.life.walltime import local
from dayloom.store import messages
from dayloom.store.journal import LoggedDecision
from dayloom.store.messages import Message
from dayloom.writing import phrasebook
from dayloom.writing.message import knows_tags, message_budget
from dayloom.writing.notes.days import find_days

_ABOUT_QUIET = 500
POKE = "*pokes you*"


def receive_from_user(work: Work, chat_id: int, incoming: Incoming) -> Message | None:
    """For the API and the library. A channel knows who is where, and calls `receive`."""
    check_users_own(work.chat(chat_id))
    return receive(work, chat_id, incoming)


def receive(work: Work, chat_id: int, incoming: Incoming) -> Message | None:
    """Gives what was stored for it: the message, the notice that answers a command, or the message reacted to."""
    chat = work.chat(chat_id)
    if incoming.key and (earlier := messages.with_key(work.db, chat_id, incoming.key)):
        return earlier
    if incoming.person == THE_USER:
        mark_active(work)
    if incoming.kind == "reaction":
        return _react(work, chat_id, incoming)
    if incoming.kind == "poke":
        return _poke(work, chat_id, incoming)
    incoming = checked(work, chat, incoming)
    crisis = not incoming.bot and work.crisis_check(incoming.text)
    # "/help I want to die" is no request for a list of commands.
    may_be_command = not (crisis or files_in(incoming.parts))
    if may_be_command and (command := slash_commands.command_in(incoming.text, chat, incoming.person)):
        return command(work, chat_id, incoming.key)
    return _message(work, chat_id, incoming, crisis=crisis)


def _message(work: Work, chat_id: int, incoming: Incoming, *, crisis: bool) -> Message:
    person, before = incoming.person, work.chat(chat_id)
    work.save_chat(replies.after_message(work.scene(chat_id), person, crisis=crisis))
    if before.kind == "room":
        message = _in_room(work, chat_id, incoming)
    else:
        message = post(work, chat_id, _stored(work, incoming))
        _call_responders(work, chat_id, incoming)
        _hear_quiet(work, chat_id, incoming.text)
    if incoming.parts or before.kind == "room":
        debts = (owed for seat in work.chat(chat_id).seats for owed in seat.debts)
        message = ask_for_captions(work, message, answered=any(owed.latest == message.number for owed in debts))
    if crisis:
        _give_crisis_notice(work, before, person)
    return message


def after_transcript(work: Work, message: Message, said: str, *, unanswered: bool) -> None:
    """What was said aloud counts as if it had been typed: for a crisis, a goodnight, and who in a group is meant."""
    person, scene = message.person or THE_USER, work.scene(message.chat_id)
    before, crisis = scene.chat, work.crisis_check(said)
    if crisis:
        work.save_chat(replies.with_crisis(scene, person))
    if unanswered and before.kind != "room" and any(seat.owed for seat in before.seats):
        heard = Incoming(f"{said}\n{message.text}".strip(), person=person)
        if _release_unnamed(work, message, heard.text) or crisis:
            _call_responders(work, before.id, heard)
        _hear_quiet(work, before.id, heard.text)
    if crisis:
        _give_crisis_notice(work, before, person)


def _release_unnamed(work: Work, message: Message, text: str) -> bool:
    """A group chose who answers before the words were known. If they name someone, that choice is undone."""
    scene = work.scene(message.chat_id)
    if scene.chat.kind != "group" or not addressing.addressed(scene.cast, text, ()):
        return False
    work.save_chat(released := replies.without_debts_since(scene.chat, message.at))
    return released.seats != scene.chat.seats


def _give_crisis_notice(work: Work, before: Chat, person: str) -> None:
    """In a room it comes once, or anyone could flood it."""
    if not (before.kind == "room" and before.in_crisis(person, work.now)):
        post_notice(work, before.id, "crisis")


def _call_responders(work: Work, chat_id: int, incoming: Incoming) -> None:
    """Outside a room: choose who answers, wake them if it does, and have them owe the reply."""
    scene = work.scene(chat_id)
    mentions = {*incoming.mentions, *(m.id for m in scene.cast if addressing.is_mentioned(m, incoming.text))}
    direct = scene.chat.kind == "direct"
    addressed = () if direct else addressing.addressed(scene.cast, incoming.text, mentions)
    # Whoever is quoted is spoken to, unless the words name someone.
    addressed = addressed or [member for member in scene.cast if member.id == incoming.quotes and not direct]
    responders = scene.cast if direct else replies.group_responders(scene, addressed, mentions)
    for member in scene.cast:
        _reach(work, chat_id, member, incoming, mentioned=member.id in mentions, answers=member in responders)
    for member in responders or scene.cast:
        mentioned, named = member.id in mentions, member in addressed
        _owe(work, chat_id, member.id, incoming, mentioned=mentioned, anyone=not responders, named=named)
    already_waiting = any(seat.owed for seat in scene.chat.seats)
    if not direct and not already_waiting and (first_back := replies.first_back(work.scene(chat_id))):
        post_notice(work, chat_id, "nobody_available", name=first_back.name)


def _hear_quiet(work: Work, chat_id: int, text: str) -> None:
    """A small model is taught no quiet tag. A false match only costs some check-ins."""
    if phrasebook.mentions(text, "goodnight"):
        work.save_chat(after_goodnight(work.scene(chat_id)))
    if phrasebook.mentions(text, "asks_for_quiet") and not knows_tags(message_budget(work.settings, "reply")):
        named = find_days(text[-_ABOUT_QUIET:], local(work.now, work.user.zone))
        until = max((words.day for words in named), default=None)
        work.save_chat(after_asking_for_quiet(work.scene(chat_id), until))


def _in_room(work: Work, chat_id: int, incoming: Incoming) -> Message:
    if not incoming.bot:
        work.save_chat(room.after_person_spoke(work.chat(chat_id)))
    cast = work.scene(chat_id).cast
    addressed = addressing.addressed(cast, incoming.text, incoming.mentions)
    cues = {member.id: _cue(member, incoming, addressed) for member in cast}
    passed = {id: _offer(work, chat_id, work.character(id), cue, incoming) for id, cue in cues.items()}
    unseen_by = tuple(id for id, why in passed.items() if why == "asleep")
    message = post(work, chat_id, replace(_stored(work, incoming), unseen_by=unseen_by))
    for id in (id for id, why in passed.items() if why is None):
        mentioned = cues[id] == "mention"
        _reach(work, chat_id, work.character(id), incoming, mentioned=mentioned, answers=True)
        _owe(work, chat_id, id, incoming, mentioned=mentioned)
    return message


def _owe(work: Work, chat_id: int, character_id: int, incoming: Incoming, **how: bool) -> None:
    if not (incoming.answered_elsewhere or work.chat(chat_id).options.own_pipeline):
        work.save_chat(replies.owe(work.chat(chat_id), character_id, work.now, person=incoming.person, **how))


def _cue(member: Character, incoming: Incoming, addressed: Sequence[Character]) -> Cue:
    if member.id in incoming.mentions:
        return "mention"
    if member.id == incoming.quotes:
        return "quote"
    return "name" if member in addressed else "talk"


def _offer(work: Work, chat_id: int, member: Character, cue: Cue, incoming: Incoming) -> room.Unanswered | None:
    """Put it to the room's gate. Letting ordinary talk go by is not worth a line in the log."""
    scene = work.scene(chat_id)
    passed = room.why_unanswered(scene, member, cue, incoming.person, bot=incoming.bot)
    if passed is None:
        work.save_chat(room.after_answering(scene, member, cue, incoming.person, bot=incoming.bot))
    elif passed == "asleep" or cue != "talk":
        work.log_decision(LoggedDecision(member.id, work.now, "dropped", passed, chat_id=chat_id))
    return passed


def _reach(work: Work, chat_id: int, member: Character, incoming: Incoming, *, mentioned: bool, answers: bool) -> None:
    scene = work.scene(chat_id)
    heard = answers and replies.wakes(scene, member, incoming.person, mentioned=mentioned, pet=incoming.always_wakes)
    if heard and presence_in(scene, member).asleep:
        work.log_decision(LoggedDecision(member.id, work.now, "woken", "message", chat_id=chat_id))
    with work.timeline(member.id) as timeline:
        timeline.contact(heard=heard)


def _poke(work: Work, chat_id: int, incoming: Incoming) -> Message | None:
    """It wakes nobody and ends no silence, and is kept only if it will be answered."""
    scene = work.scene(chat_id)
    poked = [member for member in scene.cast if member.id in incoming.mentions or len(scene.cast) == 1]
    answering = [member for member in poked if _offer(work, chat_id, member, "poke", incoming) is None]
    if not answering:
        return None
    message = post(work, chat_id, replace(_stored(work, incoming), text=POKE, reason="poke"))
    for member in answering:
        with work.timeline(member.id) as timeline:
            timeline.contact(heard=False)
        _owe(work, chat_id, member.id, incoming)
    return message


def _react(work: Work, chat_id: int, incoming: Incoming) -> Message | None:
    if incoming.reacts_to is None:
        message = messages.latest_by_a_character(work.db, chat_id)
    else:
        message = messages.get(work.db, chat_id, incoming.reacts_to)
    if message is None:
        return None
    scene, emoji = work.scene(chat_id), storable(incoming.text)[:32] or None
    asleep = [m for m in scene.cast if scene.chat.kind == "room" and presence_in(scene, m).asleep]
    for member in asleep:
        work.log_decision(LoggedDecision(member.id, work.now, "dropped", "asleep", chat_id=chat_id))
    if not asleep:
        message = replace(message, reaction=emoji)
        messages.change(work.db, message.id, reaction=emoji)
    work.save_chat(after_reaction(scene.chat, work.now) if emoji else scene.chat)
    return message


def _stored(work: Work, incoming: Incoming) -> Message:
    name = work.user.preferences.name if incoming.person == THE_USER else storable(incoming.name) or incoming.person
    return Message(
        "user", incoming.text, work.now, name, person=incoming.person, key=incoming.key, parts=incoming.parts
    )
