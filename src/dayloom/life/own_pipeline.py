"""A check-in whose words a program of the user's gives, in place of a model (5.20).

    state     event                                          next state
    none      a check-in is due                              ASKED: webhooks are told, each minute until they hear
    ASKED     the program posts words that pass the checks   none: it is sent, and counted
    ASKED     the program lets it go                         none: it is spent, as one that could not be written
    ASKED     ten minutes pass                               none: a failed try, made again as a model's is (5.14)
    ASKED     the rules no longer want it                    none

All of it is in the chat's own state, so a restart or another machine goes on from there.
"""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from dayloom.life.chat import AskedCheckIn, Chat, Scene
from dayloom.life.verdicts import Due
from dayloom.life.walltime import LONG_AGO, minutes

ANSWER_WITHIN = minutes(10)
TELL_AGAIN_AFTER = minutes(1)


def newly_asked(scene: Scene, due: Due, id: str, news: Iterable[int]) -> AskedCheckIn:
    now = scene.now
    return AskedCheckIn(id, replace(due, held_by=None), now, now + ANSWER_WITHIN, now, scene.chat.messages, tuple(news))


def asked_about(chat: Chat, due: Due, now: datetime) -> AskedCheckIn | None:
    """The open question, if it is about this message. Anything said since ends it, unless it keeps a promise."""
    asked = chat.asked
    if asked is None or not chat.options.own_pipeline or due.at > now:
        return None
    same = (due.kind, due.character, due.promise) == (asked.due.kind, asked.due.character, asked.due.promise)
    return asked if same and (due.promise or chat.messages == asked.read_up_to) else None


def still_asked(scene: Scene, coming: Iterable[Due]) -> AskedCheckIn | None:
    return next(filter(None, (asked_about(scene.chat, due, scene.now) for due in coming)), None)


def waits_for_program_until(scene: Scene, due: Due) -> datetime:
    """A promise that falls due meanwhile is not kept waiting."""
    if (asked := asked_about(scene.chat, due, scene.now)) is None:
        return LONG_AGO
    promised = (promise.at for promise in scene.chat.promises if promise.at > scene.now)
    return min(asked.until, asked.tell_at, *promised)


def subject_stands(scene: Scene, asked: AskedCheckIn, due: Due) -> bool:
    """The user may have corrected or dismissed what the words are about. An activity may end, as for a model's."""
    subject = asked.due.subject
    if subject and subject.event:
        events = scene.member(due.character).story.events
        return any((event.id, event.text) == (subject.event, subject.text) for event in events)
    return subject is None or subject.kind == "activity" or subject == due.subject
