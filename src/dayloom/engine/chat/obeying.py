"""Acting on the tags in a character's message (3.3, 5.15, 5.18, 9.3), and taking that back (4.6)."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, timedelta

from dayloom.engine.chat.posting import post_notice
from dayloom.engine.core.work import Reading, Work
from dayloom.formats.when import instant_of
from dayloom.life import promises
from dayloom.life.alternatives import Commitments
from dayloom.life.quiet import after_quiet_tag, tagged_quiet_of
from dayloom.life.replies import with_crisis
from dayloom.life.walltime import LONG_AGO
from dayloom.store.messages import Message
from dayloom.writing.tags import PromiseTag, QuietTag, ScheduleUpdate, Tag


def obey(work: Work, message: Message, tags: Iterable[Tag], *, told: datetime) -> None:
    """`told` is the time that the writer knew, from which "in 3 minutes" and "20:00" count."""
    assert message.character_id is not None
    for tag in tags:
        chat, member = work.chat(message.chat_id), work.character(message.character_id)
        match tag:
            case ScheduleUpdate(status, activity, duration):
                with work.timeline(member.id) as timeline:
                    timeline.announce(status, activity, duration, chat.id, message.number)
            case QuietTag(until):
                end = LONG_AGO if until == timedelta(0) else instant_of(until, told, work.user.zone)
                work.save_chat(after_quiet_tag(chat, end, work.now, made_in=message.number))
            case PromiseTag(when, about):
                at = None if when is None else instant_of(when, told, work.user.zone)
                if refusal := promises.why_not_promised(chat, member.id, at, told):
                    # The message has said "Will do!", and the person would rely on it.
                    post_notice(work, chat.id, f"promise_{refusal}", name=member.name, most=promises.MOST_PENDING)
                elif at:
                    work.save_chat(promises.with_promise(chat, member.id, at, about, made_in=message.number))


def commitments_of(reading: Reading, message: Message) -> Commitments:
    """What still stands of its tags."""
    chat, writer = reading.chat(message.chat_id), message.character_id
    own = reading.character(writer).life.own_override if writer in chat.members else None
    said_here = own and (own.chat_id, own.made_in) == (chat.id, message.number) and reading.now < own.until
    return Commitments(
        promises.promises_made_in(chat, message.number),
        chat.quiet_until if tagged_quiet_of(chat, message.number) else None,
        own if said_here else None,
    )


def take_back(work: Work, message: Message) -> Commitments:
    """All but a crisis: a risk that was seen stays seen."""
    standing = commitments_of(work, message)
    chat = promises.without_promises_made_in(work.chat(message.chat_id), message.number)
    if tagged := tagged_quiet_of(chat, message.number):
        chat = replace(chat, quiet_until=tagged.otherwise, tagged_quiet=None)
    work.save_chat(chat)
    if standing.status and message.character_id:
        with work.timeline(message.character_id) as timeline:
            timeline.announce(None, "", timedelta(0))
    return standing


def obey_again(work: Work, message: Message, commitments: Commitments) -> None:
    """At the times that were first meant. What is over by now, or has been overtaken, does not come back."""
    chat, writer, now = work.chat(message.chat_id), message.character_id, work.now
    if writer is None or writer not in chat.members:
        return
    until = commitments.quiet_until
    if until and (until > now or (until == LONG_AGO and message.number == chat.messages)):
        work.save_chat(after_quiet_tag(chat, until, now, made_in=message.number))
    status, current = commitments.status, work.character(writer).life.own_override
    if status and status.until > now and not (current and current.until > now):
        obey(work, message, [ScheduleUpdate(status.status, status.activity, status.until - now)], told=now)
    soonest = now.replace(second=0, microsecond=0)
    coming = (PromiseTag(at - soonest, about) for at, about in commitments.promises if at - soonest >= promises.SOONEST)
    obey(work, message, coming, told=soonest)


def open_crisis(work: Work, chat_id: int, person: str) -> None:
    """For a risk that the model saw. The notice comes once, since a model may flag every reply of a hard talk."""
    scene = work.scene(chat_id)
    if not scene.chat.in_crisis(person, work.now):
        work.save_chat(with_crisis(scene, person))
        post_notice(work, chat_id, "crisis")
