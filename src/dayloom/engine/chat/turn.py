"""A chat's turn: write the reply, check-in, promised message or line of an exchange that is due.

A chat is a state machine whose state is not stored: `life/outlook.py` works it out from the chat and the time.

    state      the outlook says                      event                             next state
    QUIET      nothing has a time, and why           someone writes, or a hold ends    WAITING
    WAITING    who writes next, and when             that time comes                   PREPARING
    PREPARING  it is due, but the writer is asleep   they are woken; their own turn    WRITING
               or their day has no direction yet,    makes it; the notes are taken;
               or a check-in has notes to wait for   or a short wait is over
    WRITING    it is due; a model is being asked     see below

The ways out of WRITING, of which the first that applies is taken:

    no longer wanted (stopped, answered, overtaken)   the draft is dropped                      WAITING or QUIET
    the draft passes its checks                       it is sent, and counted                   WAITING or QUIET
    it fails them, but flags a crisis                 the notice is sent; the reply stays due   WRITING
    it fails them, or the model fails                 the rules put it off, or give it up       WAITING or QUIET

Only WRITING lives outside a transaction, and it stores nothing. After a crash the message is simply still due.
Where a program gives the words, `life/own_pipeline.py` takes the place of WRITING.
"""

from dataclasses import dataclass
from datetime import datetime
from functools import partial

from dayloom.engine.chat.briefing import message_brief
from dayloom.engine.chat.drafting import Written, write
from dayloom.engine.chat.interrupting import while_wanted
from dayloom.engine.chat.obeying import open_crisis
from dayloom.engine.chat.own_pipeline import ask_program, tell_program
from dayloom.engine.chat.sending import give_up, send
from dayloom.engine.core.calls import Calls
from dayloom.engine.core.engine import Engine
from dayloom.engine.core.work import Work
from dayloom.engine.memory.meaning import with_meaning
from dayloom.errors import ModelError
from dayloom.life import notes
from dayloom.life.chat import AskedCheckIn, Chat, Scene
from dayloom.life.direction import needs_direction, with_direction_wanted
from dayloom.life.outlook import outlook, ready_at
from dayloom.life.presence import presence_in
from dayloom.life.replies import same_audience
from dayloom.life.user import budget_left
from dayloom.life.verdicts import Due
from dayloom.store.journal import LoggedDecision
from dayloom.store.timers import Subject
from dayloom.writing.briefs import MessageBrief


@dataclass(frozen=True, slots=True)
class Job:
    due: Due
    began: datetime
    chat: Chat
    """As it stood when the writing began."""
    brief: MessageBrief
    drafts: int


async def chat_turn(engine: Engine, subject: Subject, urgent: bool) -> None:
    job = await engine.do(subject.user, partial(_decide, chat_id=subject.id), urgent=urgent)
    if job is None:
        return
    if isinstance(job, AskedCheckIn):
        await tell_program(engine, subject.user, subject.id, job)
        return
    calls = Calls(engine, job.due.character, asked_for=job.due.kind == "reply" or job.due.promise is not None)
    brief = await with_meaning(engine, subject.user, job.brief, job.due.subject)
    writing = write(engine, calls, brief, job.drafts)
    written = await while_wanted(engine, subject.user, subject.id, partial(_worth_finishing, job), writing)
    await calls.commit(subject.user, partial(_commit, job=job, written=written))


def _decide(work: Work, chat_id: int) -> Job | AskedCheckIn | None:
    due = outlook(work.scene(chat_id)).next
    if due and due.at <= work.now:
        _get_ready(work, chat_id, due)
    if due is None or max(ready_at(work.scene(chat_id), due), notes.waits_until(work.chat(chat_id), due)) > work.now:
        work.refresh_chat(chat_id)
        return None
    chat = work.chat(chat_id)
    if chat.options.own_pipeline and due.kind != "reply":
        return ask_program(work, chat_id, due)
    brief = message_brief(work, chat_id, due.character, due.reason, up_to=chat.messages, subject=due.subject)
    budgeted = due.kind != "reply" and due.promise is None
    return Job(
        due, work.now, chat, brief, drafts=min(2, budget_left(work.user, work.settings, work.now)) if budgeted else 2
    )


def _get_ready(work: Work, chat_id: int, due: Due) -> None:
    """A promise wakes its maker (5.15), and the day's first message asks for the day's direction (6.1).

    A check-in asks for the notes (10.2), and nobody is woken for a promise that those may yet cancel.
    """
    if due.kind == "check_in" and (waiting := notes.before_check_in(work.scene(chat_id))) is not work.chat(chat_id):
        work.save_chat(waiting)
        return
    if due.promise and presence_in(work.scene(chat_id), work.character(due.character)).asleep:
        work.log_decision(LoggedDecision(due.character, work.now, "woken", "promise", chat_id=chat_id))
        with work.timeline(due.character) as timeline:
            timeline.wake_by_alarm()
    member = work.character(due.character)
    if member.life.direction_wanted_at is None and needs_direction(member, work.settings, work.now):
        work.save_character(with_direction_wanted(member, work.now))


def _commit(work: Work, job: Job, written: Written | ModelError | None) -> None:
    chat_id, due = job.chat.id, job.due
    work.refresh_chat(chat_id)
    # A risk that the model saw counts whatever becomes of its draft (9.3).
    flagged = isinstance(written, Written) and written.flags_crisis and not job.brief.crisis
    if flagged and (owed := job.chat.seat(due.character).owed):
        open_crisis(work, chat_id, owed.person)
    scene = work.scene(chat_id)
    if written is None or not _still_wanted(scene, job):
        if due.character in scene.chat.members:
            work.log_decision(LoggedDecision(due.character, work.now, "draft_dropped", "stale", chat_id=chat_id))
    elif isinstance(written, Written) and not written.draft.fault:
        send(work, scene, due, written, read_up_to=job.chat.messages, told=job.began, news=job.brief.news)
    elif not flagged:  # If it was, the reply is still due, and the next turn writes it for a crisis.
        give_up(work, scene, due, written)


def _worth_finishing(job: Job, chat: Chat) -> bool:
    """A check-in stops as soon as someone writes, so that their reply does not wait for a draft that is dropped."""
    if job.due.kind == "reply":
        return _still_owed(job, chat)
    return _progress(chat) == _progress(job.chat) and _debts(chat) == _debts(job.chat)


def _still_wanted(scene: Scene, job: Job) -> bool:
    """A reply is wanted for as long as it is owed (4.5). Anything else must pass every rule again (5.13)."""
    chat, due = scene.chat, job.due
    if due.kind == "reply":
        return _still_owed(job, chat)
    if due.promise is None and _progress(chat) != _progress(job.chat):
        return False
    if due.subject and due.subject.event:  # The user may have corrected or deleted it.
        events = scene.member(due.character).story.events if due.character in chat.members else ()
        if not any((event.id, event.text) == (due.subject.event, due.subject.text) for event in events):
            return False
    same = (due.kind, due.character, due.promise)
    coming = outlook(scene, with_reason=False).coming
    return any((c.kind, c.character, c.promise) == same and c.at <= scene.now for c in coming)


def _still_owed(job: Job, chat: Chat) -> bool:
    """Not once it is stopped, taken back, or overtaken by another person's crisis."""
    if job.due.character not in chat.members or chat.stops != job.chat.stops:
        return False
    owed, was_owed = chat.seat(job.due.character).owed, job.chat.seat(job.due.character).owed
    return bool(owed and was_owed and owed.since == was_owed.since and same_audience(chat, owed, was_owed))


def _progress(chat: Chat) -> object:
    """With what a check-in may be about, which the user can correct or dismiss while it is written."""
    silence = chat.silence and (chat.silence.user_wrote_at, chat.silence.spent)
    return chat.exchange, silence, set(chat.threads), chat.standing


def _debts(chat: Chat) -> object:
    return [seat.owed for seat in chat.seats]
