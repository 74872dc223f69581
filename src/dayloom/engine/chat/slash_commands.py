"""Commands typed into a chat (3.2, 5.18). A command is not a message: it resets no wait, and no model sees it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from dayloom.engine.character.commands import set_override
from dayloom.engine.chat.posting import post, post_notice
from dayloom.engine.chat.queries import foreseen_in
from dayloom.engine.core.work import Work
from dayloom.formats.schedule import read_status
from dayloom.formats.when import instant_of, read_when
from dayloom.life.character import Character
from dayloom.life.chat import Chat
from dayloom.life.quiet import without_quiet
from dayloom.life.user import THE_USER
from dayloom.life.walltime import LONG_AGO, NEVER
from dayloom.life.words import fold
from dayloom.store.messages import Message
from dayloom.writing.outlook import describe_outlook, describe_time

# Chinese and Korean keyboards often put no space after the command.
_COMMAND = re.compile(r"(/[a-z]++)(?![-/_'])(.*)", re.DOTALL)
_OPEN_TO_GUESTS = ("/mute", "/unmute", "/help")


def command_in(text: str, chat: Chat, person: str) -> Callable[[Work, int, str | None], Message] | None:
    """The command that this text is, if this person may give it. It is answered with a notice."""
    if not (found := _COMMAND.fullmatch(fold(text))):
        return None
    word, argument = found[1], found[2].strip()
    allowed = person == THE_USER or (person == chat.guest and word in _OPEN_TO_GUESTS)
    if word not in _COMMANDS or not allowed:
        return None
    return lambda work, chat_id, key: _COMMANDS[word](work, chat_id, argument, key)


def _mute(work: Work, chat_id: int, argument: str, key: str | None) -> Message:
    chat, user = work.chat(chat_id), work.user
    if not argument:
        work.save_chat(replace(chat, muted_until=NEVER))
        return post_notice(work, chat_id, "muted", key=key)
    when = read_when(argument)
    if when is None or (until := instant_of(when, work.now, user.zone)) <= work.now:
        return post_notice(work, chat_id, "mute_usage", key=key)
    work.save_chat(replace(chat, muted_until=until))
    words = describe_time(until, zone=user.zone, language=user.preferences.language, now=work.now)
    return post_notice(work, chat_id, "muted_until", key=key, until=words)


def _unmute(work: Work, chat_id: int, _argument: str, key: str | None) -> Message:
    work.save_chat(replace(without_quiet(work.chat(chat_id)), muted_until=LONG_AGO))
    return post_notice(work, chat_id, "unmuted", key=key)


def _status(work: Work, chat_id: int, argument: str, key: str | None) -> Message:
    cast = work.scene(chat_id).cast
    word, *name = argument.split(maxsplit=1) or [""]
    status, member = read_status(word), _named(cast, "".join(name).removeprefix("@"))
    if member is None or (status is None and word != "clear"):
        return post_notice(work, chat_id, "status_usage", key=key, names=[member.name for member in cast])
    set_override(work, member.id, status)
    if status is None:
        return post_notice(work, chat_id, "status_cleared", key=key, name=member.name)
    return post_notice(work, chat_id, "status_set", key=key, name=member.name, status=status)


def _named(cast: Sequence[Character], name: str) -> Character | None:
    """Exactly first, then by part. A part that fits several is a miss."""
    exact = [member for member in cast if name in map(fold, (member.name, *member.profile.aliases))]
    fitting = exact or [member for member in cast if name in fold(member.name)]
    return fitting[0] if exact or len(fitting) == 1 else None


def _why(work: Work, chat_id: int, _argument: str, key: str | None) -> Message:
    scene, user = work.scene(chat_id), work.user
    names = {member.id: member.name for member in scene.cast}
    text = describe_outlook(
        foreseen_in(work, chat_id),
        names=names,
        zone=user.zone,
        language=user.preferences.language,
        now=work.now,
        own_pipeline=scene.chat.options.own_pipeline,
    )
    return post(work, chat_id, Message("notice", text, work.now, reason="outlook", key=key))


def _help(work: Work, chat_id: int, _argument: str, key: str | None) -> Message:
    return post_notice(work, chat_id, "help_for_guests" if work.chat(chat_id).guest else "help", key=key)


_COMMANDS = {"/mute": _mute, "/unmute": _unmute, "/status": _status, "/why": _why, "/help": _help}
