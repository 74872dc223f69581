"""A file's turn: have a picture described or a voice note transcribed, once (12.1, 12.2).

    the part's `unread`   means                               next
    waiting               its turn is due                     a caption; or `no_model`; or `failed`
    no_model, failed      the reply has gone without it       another try: by itself, on request, or with a new model
    skipped               nobody in its room answered it      `waiting`, if an answer is asked for about it

The caption is stored in the message's part, so history, notes, recall and search all read it as words.
"""

from dataclasses import dataclass, replace
from functools import partial

from dayloom.engine.chat.attaching import set_part
from dayloom.engine.chat.incoming import check_users_own
from dayloom.engine.chat.posting import post_notice
from dayloom.engine.chat.receiving import after_transcript
from dayloom.engine.chat.rewording import reword
from dayloom.engine.core.calls import Calls
from dayloom.engine.core.engine import Engine
from dayloom.engine.core.work import Work
from dayloom.errors import ConflictError, ModelError, NotFoundError
from dayloom.formats.parts import FilePart, PicturePart, VoicePart, file_in, with_caption, with_file
from dayloom.i18n import Language, Text
from dayloom.life import files
from dayloom.store import attachments, messages
from dayloom.store.messages import Message
from dayloom.store.timers import Subject
from dayloom.writing.captions import as_caption, description_prompt, read_description
from dayloom.writing.prompt import UnusableAnswerError

_NOBODY_SEES = ModelError("no_model", Text("No model that sees pictures is set up."))
_NOTICE_EVERY = 40
"""Messages. Each file says why it has no caption; the notice says what to do about it."""


@dataclass(frozen=True, slots=True)
class CaptionJob:
    part: FilePart
    data: bytes
    character_id: int
    language: Language
    awaited: bool


async def caption_turn(engine: Engine, subject: Subject, urgent: bool) -> None:
    if job := await engine.do(subject.user, partial(_decide, file_id=subject.id), urgent=True):
        calls = Calls(engine, job.character_id, asked_for=True, waited_for=job.awaited)
        outcome = await _ask(engine, calls, job)
        await calls.commit(subject.user, partial(_commit, file_id=subject.id, outcome=outcome))


def _decide(work: Work, file_id: int) -> CaptionJob | None:
    file = attachments.uncaptioned(work.db, work.user.id, file_id)
    if file is None or file.next_due is None or file.next_due > work.now:
        return None
    message, part = _sent(work, file.chat_id, file.message_id, file.key)
    chat, data = work.chat(message.chat_id), attachments.for_a_model(work.db, work.user.id, part)
    return CaptionJob(
        part, data or b"", chat.members[0], work.user.preferences.language, file.key in chat.awaited_files
    )


async def _ask(engine: Engine, calls: Calls, job: CaptionJob) -> str | ModelError | UnusableAnswerError:
    if isinstance(job.part, VoicePart):
        answer = await calls.transcribe(job.data)
        return answer if isinstance(answer, ModelError) else as_caption(answer.text)
    if not engine.settings.models_for("vision"):  # A program's own model would describe what it never looked at.
        return _NOBODY_SEES
    return await calls.ask_for(description_prompt(job.data, job.language), read_description)


def _commit(work: Work, file_id: int, outcome: str | ModelError | UnusableAnswerError) -> None:
    """Nothing is done if its message was deleted meanwhile, or the user wrote the caption."""
    if (file := attachments.uncaptioned(work.db, work.user.id, file_id)) is None:
        return
    message, part = _sent(work, file.chat_id, file.message_id, file.key)
    if isinstance(outcome, str):
        _set_caption(work, message, part, outcome)
        return
    chat = work.chat(message.chat_id)
    no_model = isinstance(outcome, ModelError) and outcome.cause == "no_model"
    failures = file.failures + (not no_model)
    again = None if no_model else files.next_try(chat, failures, work.now)
    attachments.put_off(work.db, file_id, failures if chat.users_own else None, again)
    work.set_timer("caption", file_id, again)
    work.user = replace(work.user, usage=replace(work.user.usage, model_failed=True))
    set_part(work, message, replace(part, unread="no_model" if no_model else "failed", error=str(outcome)))
    work.save_chat(files.without_awaited(chat, [file.key]))
    # Only the owner can mend the model. On a platform they cannot see the part, and so are told of a failure too.
    if chat.users_own and file.key in chat.awaited_files and (no_model or chat.external):
        reason = f"cannot_{'see' if isinstance(part, PicturePart) else 'hear'}" if no_model else "caption_failed"
        if not messages.has_notice(work.db, chat.id, reason, since=chat.messages - _NOTICE_EVERY):
            post_notice(work, chat.id, reason, name=work.character(chat.members[0]).name)


def correct_caption(work: Work, chat_id: int, message_id: int, key: str, caption: str) -> Message:
    """Not where others write: the words would be put into their mouths."""
    check_users_own(work.chat(chat_id))
    return _set_caption(work, *_sent(work, chat_id, message_id, key), caption)


def _set_caption(work: Work, message: Message, part: FilePart, caption: str) -> Message:
    key, chat = part.attachment or "", work.chat(message.chat_id)
    part = with_caption(part, as_caption(caption))
    attachments.set_captioned(work.db, message.id, key)
    work.save_chat(files.without_awaited(chat, [key]))
    message = reword(work, message, replace(message, parts=with_file(message.parts, part)))
    if isinstance(part, VoicePart):
        after_transcript(work, message, part.transcript, unanswered=key in chat.awaited_files)
    return message


def try_caption_again(work: Work, chat_id: int, message_id: int, key: str) -> Message:
    message, part = _sent(work, chat_id, message_id, key)
    if part.unread is None:
        raise ConflictError(Text("This file has its words already."))
    work.set_timer("caption", attachments.want_caption(work.db, message.id, key, work.now), work.now)
    return set_part(work, message, replace(part, unread="waiting", error=""))


def _sent(work: Work, chat_id: int, message_id: int, key: str) -> tuple[Message, FilePart]:
    message = messages.get(work.db, work.chat(chat_id).id, message_id)
    if (part := file_in(message.parts, key)) is None:
        raise NotFoundError(Text("There is no such file."))
    return message, part
