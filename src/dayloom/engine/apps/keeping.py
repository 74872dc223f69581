"""The answer has gone to the app, whole or in part: it is recorded, and its tags are obeyed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from dayloom.engine.apps.app_chat import AppChat
from dayloom.engine.apps.hearing import AwaitedReply
from dayloom.engine.chat.commands import mark_read
from dayloom.engine.chat.incoming import MAX_MESSAGE
from dayloom.engine.chat.obeying import obey, open_crisis
from dayloom.engine.chat.rewording import add_alternative, choose_alternative, reword
from dayloom.engine.chat.sending import post_reply
from dayloom.engine.core.work import Work
from dayloom.errors import NotFoundError
from dayloom.formats.text import storable
from dayloom.life.app_history import AppLine, HeldLine, Strand
from dayloom.life.direction import needs_direction, with_direction_wanted
from dayloom.life.user import THE_USER
from dayloom.store.messages import Message
from dayloom.writing.notices import notice
from dayloom.writing.prompt import Prompt
from dayloom.writing.tags import CrisisTag, Tag


@dataclass(frozen=True, slots=True)
class GivenReply:
    texts: Sequence[str]
    """One for each choice that was asked for. The first is the reply, and the others are its other wordings."""
    tags: Sequence[Tag]
    prompt: Prompt
    whole: bool
    """If not, it was stopped or it failed. Most apps keep what they got; its next history says if this one did."""
    hung_up: bool = False
    """No notice can follow it, so any waits for the next answer."""


def keep(work: Work, awaited: AwaitedReply, given: GivenReply) -> list[str]:
    """Gives the notices that are to close the answer."""
    brief = awaited.brief
    try:
        app = AppChat.find(work, brief.character_id)
    except NotFoundError:
        app = None
    if app is None or app.id != brief.chat_id:  # Deleted meanwhile.
        return []
    before, flagged = work.chat(app.id).messages, CrisisTag() in given.tags
    strand = next((strand for strand in app.record.strands if strand.serial == awaited.strand), None)
    if strand and given.texts and given.texts[0].strip():
        _record(work, app, strand, awaited, given)
    if flagged:
        open_crisis(work, app.id, THE_USER)
    notices = app.notices_since(work, before) if given.tags else []
    if given.hung_up:
        app.record = replace(app.record, unseen=(*app.record.unseen, *(message.number for message in notices)))
    if not (given.hung_up and notices):
        mark_read(work, app.id)  # Or their phone would ring for what they are reading.
    app.save(work)
    _want_direction(work, brief.character_id)
    again = [notice("crisis", work.user.preferences.language)] if flagged and awaited.replaces else []
    return list(dict.fromkeys([*again, *(message.text for message in notices)]))


def _record(work: Work, app: AppChat, strand: Strand, awaited: AwaitedReply, given: GivenReply) -> None:
    """Another request may have overtaken this one: a retry, or the next message after a stop."""
    last, follows = strand.lines[-1] if strand.lines else None, awaited.follows[-1:]
    if strand.lines[-1:] == follows and not (awaited.replaces and last == awaited.replaces):
        taken = None
    elif last and last.role == "assistant" and strand.lines[-2:-1] == follows:
        taken = last
    else:
        return
    if taken not in (None, awaited.replaces) and not given.whole:
        return
    text, *others = (_storable(awaited.stem + text) for text in given.texts)
    old, tags = app.message(work, taken.number) if taken else None, given.tags if given.whole else ()
    if old and awaited.stem:
        message = reword(work, old, replace(old, text=text))
    elif old and text != old.text:
        message, tags = add_alternative(work, old, text, tags, told=awaited.told, prompt=given.prompt), ()
    elif old:
        message = old
    else:
        brief = awaited.brief
        message = post_reply(work, app.id, brief.character_id, text, brief.news, given.prompt, awaited.read_up_to)
    obey(work, message, tags, told=awaited.told)
    _add_wordings(work, message, [other for other in dict.fromkeys(others) if other and other != text])
    held = HeldLine("assistant", AppLine("assistant", text).mark, message.number, ours=True)
    app.record = app.record.with_strand(replace(strand, lines=(*(strand.lines[:-1] if taken else strand.lines), held)))


def _storable(text: str) -> str:
    return storable(text[:MAX_MESSAGE]).strip()


def _add_wordings(work: Work, message: Message, texts: Sequence[str]) -> None:
    for text in texts:
        message = add_alternative(work, message, text, (), told=work.now)
    if texts and message.alternatives:
        choose_alternative(work, message.chat_id, message.id, message.alternatives.chosen - len(texts))


def _want_direction(work: Work, character_id: int) -> None:
    """Only now, so that the day's first answer neither waits for it nor queues behind it."""
    member = work.character(character_id)
    if member.life.direction_wanted_at is None and needs_direction(member, work.settings, work.now):
        work.save_character(with_direction_wanted(member, work.now))
