"""Writing one message: a draft, and one more if the first fails its checks (9.2)."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from dayloom.engine.chat.briefing import message_brief
from dayloom.engine.chat.interrupting import while_wanted
from dayloom.engine.chat.obeying import commitments_of, open_crisis
from dayloom.engine.chat.rewording import add_alternative, check_changeable
from dayloom.engine.chat.seeing import with_fewer_pictures
from dayloom.engine.core.calls import Calls
from dayloom.engine.core.engine import Engine
from dayloom.engine.core.work import Work
from dayloom.engine.memory.meaning import with_meaning
from dayloom.errors import ConflictError, DayloomError, InputError, ModelError, NotFoundError
from dayloom.i18n import Text, pack, unpack
from dayloom.life.alternatives import Alternatives
from dayloom.life.chat import Chat, WriteFailure
from dayloom.life.promises import without_promises_made_in
from dayloom.life.quiet import SAME_CONVERSATION
from dayloom.life.user import THE_USER
from dayloom.life.verdicts import CheckInSubject
from dayloom.life.walltime import LONG_AGO
from dayloom.store import messages
from dayloom.store.messages import Message
from dayloom.writing.answers import NO_MESSAGE, OUT_OF_TOKENS
from dayloom.writing.briefs import MessageBrief
from dayloom.writing.draft import MessageDraft, read_draft, without_old_sentences
from dayloom.writing.lore import may_be_slow
from dayloom.writing.message import message_prompt
from dayloom.writing.prompt import Answer, Prompt
from dayloom.writing.tags import CrisisTag

_FAULTS = {
    "empty": NO_MESSAGE,
    "repeat": Text("The model only repeated an earlier message."),
    "pressure": Text("What the model wrote pressed you for being away, so it was not sent."),
}
_NOT_THEIRS = Text("Only a message that a model wrote for a member can be regenerated.")
_BLANK = Text("The model answered with no text.")


@dataclass(frozen=True, slots=True)
class Written:
    draft: MessageDraft
    prompt: Prompt
    answer: Answer

    @property
    def flags_crisis(self) -> bool:
        return CrisisTag() in self.draft.tags


async def write(engine: Engine, calls: Calls, brief: MessageBrief, drafts: int = 2) -> Written | ModelError:
    build = partial(message_prompt, brief, engine.settings)
    # Slow lore must not hold up other users. The rest stays here, or many check-ins would fill the replies' threads.
    prompt = await engine.off_loop(build, urgent=True) if may_be_slow(brief) else build()
    answer = await calls.ask(prompt)
    if isinstance(answer, ModelError):
        if fewer := with_fewer_pictures(brief, answer):
            return await write(engine, calls, fewer, drafts)
        again = answer.cause == "empty" and drafts > 1
        return await write(engine, calls, replace(brief, rejected="empty"), drafts - 1) if again else answer
    written = Written(without_old_sentences(read_draft(answer, brief), brief), prompt, answer)
    # The notice of a crisis must not wait for a second draft (9.3).
    if written.draft.fault and drafts > 1 and (brief.crisis or not written.flags_crisis):
        return await write(engine, calls, replace(brief, rejected=written.draft.fault), drafts - 1)
    return written


def failure_of(outcome: Written | ModelError) -> WriteFailure:
    """Why nothing can be sent, in words for the chat."""
    if isinstance(outcome, ModelError):
        return WriteFailure(outcome.cause, pack(str(outcome)))
    fault, answer = outcome.draft.fault or "empty", outcome.answer
    if fault == "empty" and answer.cut_off:
        return WriteFailure(fault, pack(OUT_OF_TOKENS))
    return WriteFailure(fault, pack(_FAULTS[fault] if answer.text.strip() else _BLANK))


async def regenerate(engine: Engine, user_id: int, chat_id: int, message_id: int) -> Message:
    """A new wording, beside those that it has. It spends no limit, and on a failure the message is as it was."""
    began = engine.clock.now()
    before, message, brief = await engine.do(
        user_id, partial(_brief_again, chat_id=chat_id, message_id=message_id), urgent=True
    )
    brief = await with_meaning(engine, user_id, brief, message.subject)
    calls = Calls(engine, message.character_id, asked_for=True)
    written = await while_wanted(
        engine, user_id, chat_id, lambda chat: chat.stops == before.stops, write(engine, calls, brief)
    )
    result = await calls.commit(user_id, partial(_replace_words, old=message, written=written, told=began))
    if isinstance(result, DayloomError):
        raise result
    return result


def _brief_again(work: Work, chat_id: int, message_id: int) -> tuple[Chat, Message, MessageBrief]:
    chat = work.chat(chat_id)
    check_changeable(work, chat_id)
    message = messages.get(work.db, chat_id, message_id)
    if message.character_id is None or message.character_id not in chat.members or message.kind == "greeting":
        raise InputError(_NOT_THEIRS, field="message_id")
    up_to = message.number - 1 if message.read_up_to is None else message.read_up_to
    reason = message.reason if message.kind == "check_in" and message.reason else message.kind
    subject: CheckInSubject | None = message.subject
    if subject is None and reason in ("promise", "follow_up"):  # It is no longer known, so the old words tell it.
        subject = CheckInSubject("promise" if reason == "promise" else "afterwards", message.text[:200])
    brief = message_brief(work, chat_id, message.character_id, reason, up_to=up_to, subject=subject)
    return chat, message, _as_if_unwritten(work, message, brief)


def _as_if_unwritten(work: Work, message: Message, brief: MessageBrief) -> MessageBrief:
    """Its promises will go with the old words. Told that they are made, a model would not make them again."""
    others = without_promises_made_in(work.chat(message.chat_id), message.number).promises
    abouts = {promise.at.timestamp(): promise.about for promise in others if promise.character == message.character_id}
    pending = tuple(one._replace(about=abouts[at]) for one in brief.promises if (at := one.at.timestamp()) in abouts)
    # A status or a quiet belongs to its moment, which a message of last week has outlived.
    standing, fresh = commitments_of(work, message), work.now - message.at < SAME_CONVERSATION
    offered = {
        "promise": True,
        "crisis": True,
        "quiet": fresh or (standing.quiet_until or LONG_AGO) > work.now,
        "schedule_update": fresh or standing.status,
    }
    return replace(brief, promises=pending, tags=tuple(tag for tag in brief.tags if offered.get(tag)))


def _replace_words(
    work: Work, old: Message, written: Written | ModelError | None, told: datetime
) -> Message | DayloomError:
    """An error is given back, not raised, so that the call is still logged."""
    chat = work.chat(old.chat_id)
    work.refresh_chat(chat.id)
    if written is None:
        return ConflictError(Text("Regenerating was stopped, and the message is as it was."))
    if isinstance(written, ModelError):
        return written
    if written.flags_crisis:
        open_crisis(work, chat.id, THE_USER)
    if written.draft.fault:
        return ModelError("empty", unpack(failure_of(written).detail))
    try:
        current = messages.get(work.db, chat.id, old.id)
    except NotFoundError as deleted:
        return deleted
    # Choosing another wording meanwhile loses nothing. Only an edit is the user's own word on it.
    if old.text not in (current.alternatives or Alternatives()).texts(current.text):
        return ConflictError(Text("This message was changed while it was being regenerated, and that change was kept."))
    if current.character_id not in chat.members:
        return InputError(_NOT_THEIRS, field="message_id")
    return add_alternative(work, current, written.draft.text, written.draft.tags, told=told, prompt=written.prompt)
