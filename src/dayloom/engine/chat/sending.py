"""What follows when a message has been written, or could not be."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Literal

from dayloom.engine.chat.briefing import message_brief
from dayloom.engine.chat.drafting import Written, failure_of
from dayloom.engine.chat.gestures import after_gestures, with_sticker
from dayloom.engine.chat.incoming import checked_text
from dayloom.engine.chat.obeying import obey, open_crisis
from dayloom.engine.chat.posting import post, post_notice
from dayloom.engine.core.work import Work
from dayloom.errors import InputError, ModelError
from dayloom.i18n import Text
from dayloom.life import check_ins, exchanges, promises, replies, stalling
from dayloom.life.chat import Chat, Owed, Scene, WriteFailure
from dayloom.life.story.telling import with_told
from dayloom.life.timeline import Timeline
from dayloom.life.user import THE_USER
from dayloom.life.verdicts import Due
from dayloom.life.vitals import affinity_after_reply
from dayloom.store import characters
from dayloom.store.journal import LoggedDecision
from dayloom.store.messages import Message, SentSubject
from dayloom.writing.briefs import News
from dayloom.writing.prompt import Prompt
from dayloom.writing.tags import CrisisTag, offered_tags, take_tags

ELSEWHERE = "written_elsewhere"


def send(
    work: Work, scene: Scene, due: Due, written: Written, *, read_up_to: int, told: datetime, news: Sequence[News]
) -> Message:
    member, chat_id = scene.member(due.character), scene.chat.id
    reason = due.reason if due.kind == "check_in" else None
    message = Message(
        due.kind, written.draft.text, work.now, member.name, member.id, reason=reason, read_up_to=read_up_to
    )
    message = with_sticker(work, replace(message, subject=_subject(scene.chat, due)), written.draft.tags)
    message = post(work, chat_id, message, written.prompt)
    scene = work.scene(chat_id)
    if due.kind == "reply":
        owed = scene.chat.seat(member.id).owed
        person = owed.person if owed else THE_USER
        _pay_for_reply(work, scene.chat, member.id, person)
        after_gestures(work, message, written.draft.tags, person)
        chat = replies.after_reply(work.chat(chat_id), member.id, read_up_to, work.now)
    elif due.kind == "exchange":
        chat = exchanges.after_exchange(scene)
    elif due.promise:
        chat = promises.without_promise(scene.chat, due.promise)
    else:
        chat, work.user = check_ins.after_check_in(scene, due)
        chat = exchanges.with_next_exchange(replace(scene, chat=chat), member.id, lines_so_far=0)
    work.save_chat(with_told(chat, member.id, [one.id for one in news], message.number))
    if due.kind != "reply" and Timeline(member, work.settings, work.now).undecided:
        with work.timeline(member.id) as timeline:
            timeline.wrote_first()
    obey(work, message, written.draft.tags, told=told)
    return message


def _subject(chat: Chat, due: Due) -> SentSubject | None:
    if (subject := due.subject) is None or not subject.text:
        return None
    sources = tuple(number for thread in chat.threads if thread.id in subject.threads for number in thread.sources)
    if subject.kind == "unsettled" and chat.standing:
        sources = chat.standing.sources
    return SentSubject(subject.kind, subject.text, subject.threads, subject.event, subject.storyline, sources)


def record_reply(work: Work, chat_id: int, character_id: int, text: str) -> Message:
    """One that an embedding program wrote and delivered itself. It counts as any other, and so do its tags."""
    chat = work.chat(chat_id)
    if character_id not in chat.members:
        raise InputError(Text("Character {id} is not in this chat.", id=character_id), field="character")
    member = work.character(character_id)
    text, tags = take_tags(checked_text(text), offered_tags(chat, member, "reply"))
    text = checked_text(text)
    # Their hints had this news.
    news = message_brief(work, chat_id, character_id, "reply", up_to=chat.messages).news if member.story.events else ()
    message = post_reply(work, chat_id, character_id, text, news)
    if CrisisTag() in tags:
        open_crisis(work, chat_id, chat.guest or THE_USER)
    obey(work, message, tags, told=work.now)
    return message


def post_reply(
    work: Work,
    chat_id: int,
    character_id: int,
    text: str,
    news: Sequence[News],
    prompt: Prompt | None = None,
    read_up_to: int | None = None,
) -> Message:
    """One that has been delivered already. Its tags are left to the caller."""
    chat, name = work.chat(chat_id), work.character(character_id).name
    message = Message("reply", text, work.now, name, character_id, reason=ELSEWHERE, read_up_to=read_up_to)
    message = post(work, chat_id, message, prompt)
    work.save_chat(with_told(work.chat(chat_id), character_id, [one.id for one in news], message.number))
    _pay_for_reply(work, chat, character_id, chat.guest or THE_USER)
    work.save_chat(replies.after_reply(work.chat(chat_id), character_id, read_up_to or message.number, work.now))
    return message


def _pay_for_reply(work: Work, chat: Chat, character_id: int, person: str) -> None:
    """Energy for affinity (8.2)."""
    weight = 1 if chat.kind == "direct" else work.settings.group_chat.persona_weight
    with work.timeline(character_id) as timeline:
        timeline.spend(weight)
    affinity = affinity_after_reply(characters.affinity(work.db, character_id, person), weight)
    characters.save_affinity(work.db, work.user.id, character_id, person, affinity)


def give_up(work: Work, scene: Scene, due: Due, outcome: Written | ModelError) -> None:
    """On this try: the rules say whether there will be another (4.4, 5.14)."""
    chat, failure = scene.chat, failure_of(outcome)
    unusable = failure.cause in stalling.UNUSABLE
    # So that new model settings take it up again, as they do after an error.
    work.user = replace(work.user, usage=replace(work.user.usage, model_failed=True))
    if due.kind == "reply":
        _reply_failed(work, scene, due, failure, outcome.retry_after if isinstance(outcome, ModelError) else None)
    elif due.kind == "exchange":
        work.save_chat(replace(chat, exchange=None))
    elif due.promise:
        _promise_failed(work, scene, due.promise)
    elif unusable:
        work.save_chat(check_ins.after_lost_check_in(scene, failure))
    elif failure.cause != "refused_key":  # That pauses check-ins (9.5), and spends nothing.
        work.save_chat(check_ins.after_failed_check_in(scene, failure))
    if due.kind != "reply" or unusable:
        what: Literal["draft_dropped", "check_in_failed"] = "draft_dropped" if unusable else "check_in_failed"
        work.log_decision(LoggedDecision(due.character, work.now, what, failure.cause, "", chat.id))


def _reply_failed(work: Work, scene: Scene, due: Due, failure: WriteFailure, retry_after: float | None) -> None:
    chat = stalling.after_failed_reply(scene.chat, due.character, failure, work.now, retry_after)
    work.save_chat(chat)
    # A platform has no Retry button. Only the owner can mend the model, so nobody else is told.
    reason = _notice_for(chat.seat(due.character).owed)
    if chat.external and chat.users_own and reason and reason != _notice_for(scene.chat.seat(due.character).owed):
        post_notice(work, chat.id, reason, name=scene.member(due.character).name)


def _notice_for(owed: Owed | None) -> str | None:
    if owed is None or owed.stalled is None:
        return None
    return "reply_delayed" if owed.stalled.retry_at else "reply_failed"


def _promise_failed(work: Work, scene: Scene, promise_id: int) -> None:
    """After the last try the product gives the reminder itself: the person is counting on one."""
    promise = scene.chat.promise(promise_id)
    chat = promises.after_failed_promise(scene.chat, promise_id, work.now)
    work.save_chat(chat)
    if promise and not chat.promise(promise_id):
        post_notice(work, chat.id, "promise_failed", name=scene.member(promise.character).name, about=promise.about)
