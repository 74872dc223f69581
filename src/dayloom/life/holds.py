"""What keeps a check-in from being sent, however long the silence (5.6-5.8, 5.18, 9.5, 9.7, 10.6)."""

from collections.abc import Iterator
from datetime import datetime

from dayloom.life.character import Character
from dayloom.life.chat import Scene
from dayloom.life.pace import daily_limit
from dayloom.life.presence import Presence
from dayloom.life.threads import under_way
from dayloom.life.user import THE_USER, Attention, budget_left, budget_returns, limit_reached
from dayloom.life.verdicts import Hold
from dayloom.life.walltime import local_day, minutes, next_midnight


def undisturbed(scene: Scene, at: datetime) -> Iterator[Hold]:
    """Those that hold even a promise."""
    if scene.chat.channel_paused:
        yield Hold("channel_paused")
    if scene.user.preferences.status == "dnd" and scene.chat.guest is None:
        yield Hold("do_not_disturb")
    if at < scene.chat.muted_until:
        yield Hold("muted", scene.chat.muted_until)


def chat_holds(scene: Scene, at: datetime) -> Iterator[Hold]:
    """Those that stop every member."""
    yield from undisturbed(scene, at)
    user = scene.user
    if at < scene.chat.quiet_until:
        yield Hold("asked_for_quiet", scene.chat.quiet_until)
    if scene.chat.threads:
        yield from under_way(scene.chat, at)
    if user.preferences.quiet_hours and (ends := user.preferences.quiet_hours.end_after(at, user.zone)):
        yield Hold("quiet_hours", ends)
    if scene.chat.options.own_pipeline:  # Its words cost no call.
        return
    if user.usage.key_refused and at < user.usage.check_ins_paused_until:
        yield Hold("key_refused", user.usage.check_ins_paused_until)
    if not budget_left(user, scene.policy, at):
        yield Hold("monthly_limit" if limit_reached(user, at) else "call_budget", budget_returns(user, at))


def attention_holds(scene: Scene, at: datetime) -> Iterator[Hold]:
    """The budget over all of one person's chats."""
    user, allowed = scene.user, scene.user.preferences
    attention = user.usage.attention.get(scene.chat.guest or THE_USER, Attention())
    if allowed.daily_limit is not None and attention.today.on(local_day(at, user.zone)) >= allowed.daily_limit:
        yield Hold("attention_limit", next_midnight(at, user.zone))
    spaced = attention.last_at + minutes(allowed.spacing_minutes)
    if attention.last_chat != scene.chat.id and at < spaced:
        yield Hold("spacing", spaced)


def member_hold(scene: Scene, member: Character, status: Presence, at: datetime, *, spare: int = 0) -> Hold | None:
    """What stops one member. `spare` is how many of the day's slots must be left over."""
    zone = scene.user.zone
    if scene.chat.check_ins.on(local_day(at, zone)) + spare >= daily_limit(member.tuning, scene.chat.options.cap):
        return Hold("daily_limit", next_midnight(at, zone), member.id)
    if status.source in ("asleep", "up_late"):
        return Hold("asleep", status.until, member.id)
    if status.status == "offline":
        return Hold("offline", status.until, member.id)
    return None
