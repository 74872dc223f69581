"""A message at a set time, which a character may promise in a reply (5.15)."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import reduce
from typing import Literal

from dayloom.life.chat import Chat, Promise, Scene, Tries
from dayloom.life.check_ins import another_try
from dayloom.life.holds import undisturbed
from dayloom.life.verdicts import CheckInSubject, Due
from dayloom.life.walltime import minutes

SOONEST, FURTHEST = minutes(1), timedelta(days=366)
MOST_PENDING = 10
_LONGEST_ABOUT = 500

PromiseRefusal = Literal["unreadable", "too_soon", "too_far", "too_many"]


def why_not_promised(chat: Chat, character: int, at: datetime | None, told: datetime) -> PromiseRefusal | None:
    """Measured from the minute that the model was `told`, so that a slow answer loses no short promise."""
    if at is None:
        return "unreadable"
    if _pending(chat, character, at):
        return None
    if at - told.replace(second=0, microsecond=0) < SOONEST:
        return "too_soon"
    if at - told > FURTHEST:
        return "too_far"
    return "too_many" if len(chat.promises) >= MOST_PENDING else None


def with_promise(chat: Chat, character: int, at: datetime, about: str, *, made_in: int) -> Chat:
    """A second one for the same time joins the first, and one message keeps both."""
    if earlier := _pending(chat, character, at):
        both = _made_of(earlier, (*_shares(earlier), (made_in, about)))
        return replace(chat, promises=tuple(both if kept is earlier else kept for kept in chat.promises))
    promise = Promise(chat.promises_made + 1, character, at, about, made_in=made_in)
    return replace(chat, promises=(*chat.promises, promise), promises_made=promise.id)


def _pending(chat: Chat, character: int, at: datetime) -> Promise | None:
    return next((promise for promise in chat.promises if (promise.character, promise.at) == (character, at)), None)


def _joined(earlier: str, about: str) -> str:
    return earlier if about in earlier else "; ".join(filter(None, (earlier, about)))[:_LONGEST_ABOUT]


def _shares(promise: Promise) -> tuple[tuple[int, str], ...]:
    return promise.shares or ((promise.made_in, promise.about),)


def _made_of(promise: Promise, shares: Sequence[tuple[int, str]]) -> Promise:
    about, (first, *others) = reduce(_joined, (about for _, about in shares)), {reply for reply, _ in shares}
    return replace(promise, about=about, made_in=0 if others else first, shares=tuple(shares) if others else ())


def promises_made_in(chat: Chat, reply: int) -> tuple[tuple[datetime, str], ...]:
    return tuple((one.at, about) for one in chat.promises for made_in, about in _shares(one) if made_in == reply)


def without_promises_made_in(chat: Chat, reply: int) -> Chat:
    left = ((one, [share for share in _shares(one) if share[0] != reply]) for one in chat.promises)
    return replace(chat, promises=tuple(_made_of(one, shares) for one, shares in left if shares))


def without_promise(chat: Chat, promise: int) -> Chat:
    return replace(chat, promises=tuple(kept for kept in chat.promises if kept.id != promise))


def with_promise_moved(chat: Chat, promise: int, at: datetime, now: datetime) -> Chat:
    """A time that could not have been promised leaves it where it is."""
    old = chat.promise(promise)
    if old is None or old.at == at or not SOONEST <= at - now <= FURTHEST:
        return chat
    if _pending(chat, old.character, at):
        chat = without_promise(chat, promise)
        for made_in, about in _shares(old):
            chat = with_promise(chat, old.character, at, about, made_in=made_in)
        return chat
    moved = replace(old, at=at, tries=Tries())
    return replace(chat, promises=tuple(moved if kept is old else kept for kept in chat.promises))


def expiry(scene: Scene, promise: Promise) -> datetime:
    return promise.at + minutes(scene.policy.check_ins.promise_grace_minutes)


def promise_due(scene: Scene, promise: Promise) -> Due | None:
    """None if it will have expired before it may go."""
    at = max(scene.now, promise.at, promise.tries.next_at)
    held_by = max(undisturbed(scene, at), key=lambda hold: hold.until, default=None)
    at = held_by.until if held_by else at
    if at > expiry(scene, promise):
        return None
    subject = CheckInSubject("promise", promise.about)
    return Due("check_in", promise.character, at, "promise", held_by, promise=promise.id, subject=subject)


def after_failed_promise(chat: Chat, promise: int, now: datetime) -> Chat:
    tries = another_try(next(kept.tries for kept in chat.promises if kept.id == promise), now)
    if tries is None:
        return without_promise(chat, promise)
    return replace(chat, promises=tuple(replace(p, tries=tries) if p.id == promise else p for p in chat.promises))
