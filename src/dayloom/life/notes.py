"""When a chat's notes are taken (10.2), and what they do to how things stand (10.8).

One call reads all that is new, so a talk costs one call however long it is.
"""

from dataclasses import replace
from datetime import datetime, timedelta

from dayloom.life.chat import Chat, NoteTaking, Scene, Tries
from dayloom.life.user import budget_left, budget_returns
from dayloom.life.verdicts import Due
from dayloom.life.walltime import LONG_AGO, NEVER, local_day, minutes

AFTER_A_TALK = minutes(20)
MOST_UNREAD = 48
MOST_A_DAY = 6
LONGEST_WAIT = minutes(3)
"""A check-in goes without the notes, if they take longer than this."""
RETRY_AFTER = (minutes(5), minutes(30), timedelta(hours=3), timedelta(hours=24))
"""After the last of these, only a person's message or a change of model brings another try."""


def notes_due(scene: Scene) -> datetime | None:
    """When the new messages are to be read."""
    notes = scene.chat.notes
    if notes.unread >= MOST_UNREAD or notes.awaited_since:
        wanted = scene.now
    elif notes.person_wrote_at and scene.chat.kind != "room":
        wanted = notes.person_wrote_at + AFTER_A_TALK
    else:
        return None
    at = max(wanted, _allowed_from(scene))
    return None if at == NEVER else at


def turn_due(scene: Scene) -> datetime | None:
    """For new messages, or for the next part of an old chat."""
    new, old = notes_due(scene), scene.chat.old_reading
    return min(new or NEVER, max(scene.now, old.tries.next_at)) if old and old.running else new


def _allowed_from(scene: Scene) -> datetime:
    notes, user, now = scene.chat.notes, scene.user, scene.now
    if user.usage.key_refused:
        return NEVER
    if notes.calls.on(local_day(now, user.zone)) >= MOST_A_DAY or not budget_left(user, scene.policy, now):
        return max(notes.tries.next_at, budget_returns(user, now))
    return notes.tries.next_at


def before_check_in(scene: Scene) -> Chat:
    """What a person said last may change its subject, or call it off. The day's last call is left to the check-in."""
    chat = scene.chat
    if chat.notes.person_wrote_at is None or chat.notes.awaited_since or chat.kind == "room":
        return chat
    if _allowed_from(scene) > scene.now or budget_left(scene.user, scene.policy, scene.now) < 2:
        return chat
    return replace(chat, notes=replace(chat.notes, awaited_since=scene.now))


def waits_until(chat: Chat, due: Due | None) -> datetime:
    """Only a check-in ever waits for notes."""
    since = chat.notes.awaited_since
    return since + LONGEST_WAIT if since and due and due.kind == "check_in" else LONG_AGO


def with_unread(notes: NoteTaking, number: int, person_wrote_at: datetime | None) -> NoteTaking:
    """A message has come, from a person if it has that time."""
    return replace(
        _after_person(notes, person_wrote_at) if person_wrote_at else notes,
        began_with=notes.began_with or number,
        first=notes.first or number,
        unread=notes.unread + 1,
    )


def with_reworded(notes: NoteTaking, number: int, now: datetime) -> NoteTaking:
    """Its new words are read with the next notes. The first reading of an unread one is still to come."""
    if notes.first and number >= notes.first:
        return notes
    return replace(_after_person(notes, now), reworded=tuple(sorted({*notes.reworded, number})))


def _after_person(notes: NoteTaking, at: datetime) -> NoteTaking:
    tries = notes.tries
    if tries.failed:
        tries = replace(tries, next_at=min(tries.next_at, at + AFTER_A_TALK))
    return replace(notes, person_wrote_at=at, tries=tries)


def after_call(scene: Scene) -> NoteTaking:
    notes = scene.chat.notes
    return replace(notes, calls=notes.calls.add(local_day(scene.now, scene.user.zone)), awaited_since=None)


def after_failure(notes: NoteTaking, now: datetime) -> NoteTaking:
    failed = notes.tries.failed
    return replace(notes, tries=Tries(failed + 1, now + RETRY_AFTER[failed] if failed < len(RETRY_AFTER) else NEVER))


def after_reading(notes: NoteTaking, up_to: int, *, unread: int, of_people: bool) -> NoteTaking:
    """`unread` messages are left after number `up_to`, and `of_people` says whether a person wrote any of them."""
    reworded = tuple(number for number in notes.reworded if number > up_to)
    return replace(
        notes,
        first=notes.first and max(notes.first, up_to + 1),
        unread=unread,
        reworded=reworded,
        person_wrote_at=notes.person_wrote_at if of_people or reworded else None,
        tries=Tries(),
    )
