"""A program that writes a chat's words over HTTP: it is told what is due, and its answer passes the rules again.

`life/own_pipeline.py` states the state machine.
"""

import asyncio
from dataclasses import replace
from datetime import datetime
from functools import partial

from dayloom.engine.chat.briefing import message_brief
from dayloom.engine.chat.drafting import Written
from dayloom.engine.chat.sending import give_up, record_reply, send
from dayloom.engine.core.engine import Engine
from dayloom.engine.core.views import View
from dayloom.engine.core.work import Reading, Work
from dayloom.engine.memory.meaning import with_meaning
from dayloom.errors import ConflictError, InputError, ModelError
from dayloom.i18n import Text
from dayloom.life import own_pipeline as rules
from dayloom.life.chat import AskedCheckIn
from dayloom.life.outlook import outlook
from dayloom.life.verdicts import Due
from dayloom.store import channels, chats, messages
from dayloom.store.messages import Message
from dayloom.writing.briefs import MessageBrief
from dayloom.writing.draft import read_draft
from dayloom.writing.message import state_hints
from dayloom.writing.prompt import Answer, Prompt

_FAULTS = {
    "empty": Text("These words hold no message: only reasoning, tags, or lines for someone else."),
    "repeat": Text("These words repeat an earlier message."),
    "pressure": Text("These words press the person for being away."),
}
_CLOSED = Text("This check-in is no longer wanted, or its time is up. Nothing was sent.")


class ReplyHints(View):
    hints: str
    """What they know of the person, the time, what they are doing and how they feel, in words for a prompt."""
    recalled: str
    """Older messages and memories that bear on it, under their dates. `hints` holds them too."""


class WantedCheckIn(ReplyHints):
    id: str
    """Give it back with the words."""
    user_id: int
    chat_id: int
    character_id: int
    character: str
    reason: str
    """`check_in`, `plan`, `follow_up`, `promise`, `exchange`, or a moment such as `good_morning`."""
    subject: str
    """What it is about, such as "the interview". Empty for an exchange, or a moment with nothing in particular."""
    expires_at: datetime


async def reply_hints(engine: Engine, user_id: int, chat_id: int, character_id: int) -> ReplyHints:
    def gather() -> MessageBrief:
        with engine.reading(user_id) as reading:
            if character_id not in reading.chat(chat_id).members:
                raise InputError(Text("Character {id} is not in this chat.", id=character_id), field="character")
            return message_brief(reading, chat_id, character_id, "reply", up_to=reading.chat(chat_id).messages)

    brief = await with_meaning(engine, user_id, await engine.off_loop(gather, urgent=True), None)
    hints = await engine.off_loop(partial(state_hints, brief, engine.settings), urgent=True)
    return ReplyHints(hints=hints.text, recalled=hints.recalled)


def record_reply_once(work: Work, chat_id: int, character_id: int, text: str, key: str | None) -> Message:
    """Its keys are apart from those of the user's messages, so a program may use one for a question and its answer."""
    key = key and f"reply:{key}"
    if key and (earlier := messages.with_key(work.db, work.chat(chat_id).id, key)):
        return earlier
    message = record_reply(work, chat_id, character_id, text)
    messages.change(work.db, message.id, key=key)
    return message


def ask_program(work: Work, chat_id: int, due: Due) -> AskedCheckIn | None:
    """In a chat's turn. Gives what the program is to be told now: saved first, since it may answer at once."""
    scene = work.scene(chat_id)
    asked = rules.asked_about(scene.chat, due, work.now)
    if asked and asked.until <= work.now:
        _close(work, chat_id)
        silent = ModelError("timeout", Text("Your program gave no words for this check-in in time."))
        give_up(work, work.scene(chat_id), due, silent)
        return None
    if asked is None:
        brief = message_brief(work, chat_id, due.character, due.reason, up_to=scene.chat.messages, subject=due.subject)
        asked = rules.newly_asked(scene, due, f"due_{work.new_seed():012x}", (one.id for one in brief.news))
    work.save_chat(replace(scene.chat, asked=replace(asked, tell_at=work.now + rules.TELL_AGAIN_AFTER)))
    return asked


async def tell_program(engine: Engine, user_id: int, chat_id: int, asked: AskedCheckIn) -> None:
    def followers() -> list[channels.StoredAccount]:
        with engine.database.reading() as db:
            ids = (id for id, _ in channels.followers(db, user_id))
            return [account for id in ids for account in channels.find_accounts(db, id=id)]

    def heard(work: Work) -> None:
        chat = work.chat(chat_id)
        if chat.asked and chat.asked.id == asked.id:
            work.save_chat(replace(chat, asked=replace(chat.asked, tell_at=asked.until)))

    if engine.announce and (accounts := await engine.off_loop(followers)):
        if (wanted := await _wanted(engine, user_id, chat_id)) is None or wanted.id != asked.id:
            return
        event = {"type": "check_in.due", "timestamp": asked.at.isoformat(), "data": wanted.model_dump(mode="json")}
        if not all(await asyncio.gather(*(engine.announce(account, asked.id, event) for account in accounts))):
            return
    await engine.do(user_id, heard)


async def wanted_check_ins(engine: Engine, user_id: int) -> list[WantedCheckIn]:
    """For a program that would rather ask than be told."""

    def asking() -> list[int]:
        with engine.database.reading() as db:
            return [chat.id for chat in chats.all_of(db, user_id) if chat.asked]

    found = [await _wanted(engine, user_id, chat_id) for chat_id in await engine.off_loop(asking, urgent=True)]
    return [wanted for wanted in found if wanted]


async def _wanted(engine: Engine, user_id: int, chat_id: int) -> WantedCheckIn | None:
    """The hints are never stored, so they cannot outlive what the user deletes."""

    def gather() -> tuple[AskedCheckIn, MessageBrief] | None:
        with engine.reading(user_id) as reading:
            asked = _open_question(reading, chat_id)
            return (asked, _brief(reading, chat_id, asked)) if asked else None

    if (gathered := await engine.off_loop(gather)) is None:
        return None
    asked, brief = gathered
    due = asked.due
    brief = await with_meaning(engine, user_id, brief, due.subject)
    hints = await engine.off_loop(partial(state_hints, brief, engine.settings))
    return WantedCheckIn(
        id=asked.id,
        user_id=user_id,
        chat_id=chat_id,
        character_id=due.character,
        character=brief.card.name,
        reason=due.reason,
        subject=due.subject.text if due.subject else "",
        hints=hints.text,
        recalled=hints.recalled,
        expires_at=asked.until,
    )


def answer_check_in(engine: Engine, user_id: int, chat_id: int, id: str, text: str) -> Message | None:
    """With no words it is let go. Words that fail the checks are refused, and others may be tried."""
    with engine.work(user_id) as work:
        if earlier := messages.with_key(work.db, work.chat(chat_id).id, _key(id)):
            return earlier
        if (asked := work.chat(chat_id).asked) and asked.id == id and work.now < asked.until:
            wanted = _open_question(work, chat_id)
            _close(work, chat_id)  # If only its subject has changed, the next turn asks anew.
            if wanted:
                return _take_words(work, chat_id, asked, text)
    raise ConflictError(_CLOSED)


def _take_words(work: Work, chat_id: int, asked: AskedCheckIn, text: str) -> Message | None:
    brief, scene, answer = _brief(work, chat_id, asked), work.scene(chat_id), Answer(text)
    if not text.strip():
        give_up(work, scene, asked.due, ModelError("empty", Text("Your program let this check-in go.")))
        return None
    draft = read_draft(answer, brief)
    if draft.fault:
        raise InputError(_FAULTS[draft.fault], field="text")
    hints = state_hints(brief, work.settings)  # All that we know of their prompt.
    prompt = Prompt("check_in", hints.text, (), max_tokens=0, temperature=0, recalled=hints.recalled)
    news = [one for one in brief.news if one.id in asked.news]
    due = replace(asked.due, at=work.now)
    sent = send(work, scene, due, Written(draft, prompt, answer), read_up_to=asked.read_up_to, told=asked.at, news=news)
    messages.change(work.db, sent.id, key=_key(asked.id))
    return sent


def _open_question(reading: Reading, chat_id: int) -> AskedCheckIn | None:
    """Every rule is applied again (5.13)."""
    scene = reading.scene(chat_id)
    for due in outlook(scene).coming:
        if (asked := rules.asked_about(scene.chat, due, scene.now)) and scene.now < asked.until:
            return asked if rules.subject_stands(scene, asked, due) else None
    return None


def _brief(reading: Reading, chat_id: int, asked: AskedCheckIn) -> MessageBrief:
    due, up_to = asked.due, reading.chat(chat_id).messages
    return message_brief(reading, chat_id, due.character, due.reason, up_to=up_to, subject=due.subject)


def _close(work: Work, chat_id: int) -> None:
    work.save_chat(replace(work.chat(chat_id), asked=None))


def _key(id: str) -> str:
    return f"check-in:{id}"
