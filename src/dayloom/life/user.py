"""The user: their status (3.5) and what they allow."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Literal

from dayloom.i18n import Language
from dayloom.life.policy import Policy
from dayloom.life.spending import MonthlySpend, month_of, next_month
from dayloom.life.walltime import LONG_AGO, NEVER, DailyCount, Hours, local_day, minutes, next_midnight

UserStatus = Literal["active", "idle", "dnd", "invisible"]
BackgroundPause = Literal["key_refused", "monthly_limit", "call_budget"]
THE_USER = ""
"""The user, wherever people are told apart. Anyone else has their platform's id."""
REFUSED_KEY_PAUSE = minutes(6 * 60)


@dataclass(frozen=True, slots=True)
class Preferences:
    name: str = "User"
    language: Language = "en"
    zone: str = "UTC"
    persona: str = ""
    status: UserStatus = "active"
    """As chosen; Active turns Idle by itself."""
    note: str = ""
    quiet_hours: Hours | None = field(default_factory=lambda: Hours(23 * 60, 8 * 60))
    daily_limit: int | None = 12
    spacing_minutes: float = 10
    schedule_preferences: str = ""
    onboarded: bool = False
    monthly_token_limit: int | None = None
    monthly_cost_limit: float | None = None
    """In US dollars."""


@dataclass(frozen=True, slots=True)
class Attention:
    """The check-ins that one person has had, over all their chats (5.8)."""

    today: DailyCount = field(default_factory=DailyCount)
    last_at: datetime = LONG_AGO
    last_chat: int = 0


@dataclass(frozen=True, slots=True)
class UserState:
    active_at: datetime = LONG_AGO
    latest_at: datetime = LONG_AGO
    """About the latest time at which anything of theirs was written, by which a clock that goes back is noticed."""
    attention: dict[str, Attention] = field(default_factory=dict)
    """By person: a guest has limits of their own (5.19)."""
    background_calls: DailyCount = field(default_factory=DailyCount)
    key_refused: bool = False
    """Calls for their life and memory are paused, until any call succeeds or the model settings change."""
    check_ins_paused_until: datetime = LONG_AGO
    """The key that writes messages was refused. Another task's model may have a key of its own, and has no say."""
    model_failed: bool = False
    """Since the model settings last changed: when they next do, whatever gave up is tried again."""
    spent: MonthlySpend = field(default_factory=MonthlySpend)
    """Kept up only while they have a monthly limit."""


@dataclass(frozen=True, slots=True)
class User:
    id: int
    preferences: Preferences = field(default_factory=Preferences)
    usage: UserState = field(default_factory=UserState)

    @property
    def zone(self) -> str:
        return self.preferences.zone


def status_at(user: User, policy: Policy, instant: datetime) -> UserStatus:
    chosen = user.preferences.status
    return "idle" if chosen == "active" and instant >= idle_from(user, policy) else chosen


def idle_from(user: User, policy: Policy) -> datetime:
    """When waits start to be paced as for an Idle user. Invisible is paced as Active."""
    match user.preferences.status:
        case "active":
            return user.usage.active_at + minutes(policy.pacing.idle_after_minutes)
        case "invisible":
            return NEVER
    return LONG_AGO


def background_pause(user: User, policy: Policy, instant: datetime) -> BackgroundPause | None:
    """Why no call may be made that nobody asked for (9.5, 9.7)."""
    if user.usage.key_refused:
        return "key_refused"
    if limit_reached(user, instant):
        return "monthly_limit"
    return None if calls_left(user, policy, instant) else "call_budget"


def calls_left(user: User, policy: Policy, instant: datetime) -> int:
    return 0 if user.usage.key_refused else budget_left(user, policy, instant)


def budget_left(user: User, policy: Policy, instant: datetime) -> int:
    if limit_reached(user, instant):
        return 0
    spent = user.usage.background_calls.on(local_day(instant, user.zone))
    return max(0, policy.conversation.background_calls_per_day - spent)


def budget_returns(user: User, instant: datetime) -> datetime:
    """When a budget that is spent is next given anew."""
    return next_month(instant, user.zone) if limit_reached(user, instant) else next_midnight(instant, user.zone)


def has_monthly_limit(user: User) -> bool:
    return user.preferences.monthly_token_limit is not None or user.preferences.monthly_cost_limit is not None


def limit_reached(user: User, instant: datetime) -> bool:
    """Whether the month's calls have used all that the user allows (9.7)."""
    if not has_monthly_limit(user):
        return False
    spent = user.usage.spent.during(month_of(instant, user.zone))
    return spent.reaches(user.preferences.monthly_token_limit, user.preferences.monthly_cost_limit)


def after_spending(user: User, now: datetime, tokens: int, cost: float) -> User:
    if not has_monthly_limit(user):
        return user
    return replace(user, usage=replace(user.usage, spent=user.usage.spent.add(month_of(now, user.zone), tokens, cost)))


def after_refused_key(usage: UserState, now: datetime, *, for_a_message: bool) -> UserState:
    """A refusal may be a passing fault, so after a long pause one check-in tries the key again (9.5)."""
    paused_until = now + REFUSED_KEY_PAUSE if for_a_message else usage.check_ins_paused_until
    return replace(usage, key_refused=True, check_ins_paused_until=paused_until)
