"""What a user's model calls have used and cost."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import Any, TypeVar

from dayloom.engine.core.spending import cost_of_sums, spent_this_month
from dayloom.engine.core.views import View
from dayloom.engine.core.work import Reading
from dayloom.errors import InputError
from dayloom.i18n import Text
from dayloom.life.spending import next_month
from dayloom.life.user import limit_reached
from dayloom.life.walltime import at_minute, local_day
from dayloom.store import characters, usage
from dayloom.store.usage import CallSums

MOST_DAYS = 90
"""As long as the log is kept."""

K = TypeVar("K")


class UsageTotals(View):
    calls: int
    failed: int
    """Of those, how many gave no answer or were called off."""
    input_tokens: int
    cached_tokens: int
    """Of the input tokens, those that the provider read from its cache."""
    output_tokens: int
    cost: float | None
    """In US dollars, of the calls that have a price. Null if none has."""
    unpriced_calls: int
    """Those that were answered or used tokens, and are not in `cost`."""


class DayUsage(UsageTotals):
    day: date
    """In the user's zone."""


class CharacterUsage(UsageTotals):
    character_id: int | None
    """Null for the characters that have been deleted, together with calls that were for none."""
    name: str


class NamedUsage(UsageTotals):
    name: str


class MonthUsage(View):
    tokens: int
    cost: float
    limit_reached: bool
    """Calls that nobody asked for are stopped. The limits are in the user's profile."""
    ends_at: datetime


class UsageReport(View):
    total: UsageTotals
    days: list[DayUsage]
    """Every day, oldest first. The other lists have the most tokens first."""
    characters: list[CharacterUsage]
    tasks: list[NamedUsage]
    models: list[NamedUsage]
    """By their names in the settings. Calls that no model answered have an empty one."""
    month: MonthUsage
    """The calendar month so far, however many days were asked for."""


def usage_report(reading: Reading, days: int) -> UsageReport:
    if not 1 <= days <= MOST_DAYS:
        raise InputError(Text("days must be from 1 to {limit}.", limit=MOST_DAYS), field="days")
    user, today = reading.user, local_day(reading.now, reading.user.zone)
    dates = [today - timedelta(days=back) for back in reversed(range(days))]
    logged = usage.sums(reading.db, user.id, [at_minute(day, 0, user.zone) for day in dates])
    found = [replace(each, cost=cost_of_sums(each, reading.settings)) for each in logged]
    names: dict[int | None, str] = {each.id: each.name for each in characters.all_of(reading.db, user)}
    by_day = _grouped(found, lambda each: dates[each.period])
    by_character = _grouped(found, lambda each: each.character_id if each.character_id in names else None)
    spent = spent_this_month(reading)
    return UsageReport(
        total=UsageTotals(**_totals(found)),
        days=[DayUsage(day=day, **by_day.get(day, _totals([]))) for day in dates],
        characters=[CharacterUsage(character_id=id, name=names.get(id, ""), **of) for id, of in by_character.items()],
        tasks=[NamedUsage(name=name, **of) for name, of in _grouped(found, lambda each: each.task).items()],
        models=[NamedUsage(name=name, **of) for name, of in _grouped(found, lambda each: each.model).items()],
        month=MonthUsage(
            tokens=spent.tokens,
            cost=spent.cost,
            limit_reached=limit_reached(user, reading.now),
            ends_at=next_month(reading.now, user.zone),
        ),
    )


def _grouped(found: Iterable[CallSums], key: Callable[[CallSums], K]) -> Mapping[K, dict[str, Any]]:
    groups: defaultdict[K, list[CallSums]] = defaultdict(list)
    for each in found:
        groups[key(each)].append(each)
    totals = [(name, _totals(group)) for name, group in groups.items()]
    return dict(sorted(totals, key=lambda pair: (-pair[1]["input_tokens"] - pair[1]["output_tokens"], str(pair[0]))))


def _totals(found: Sequence[CallSums]) -> dict[str, Any]:
    counts = ("calls", "failed", "input_tokens", "cached_tokens", "output_tokens")
    costs = [each.cost for each in found if each.cost is not None]
    unpriced = (each.calls if each.counted else each.calls - each.failed for each in found if each.cost is None)
    return {name: sum(getattr(each, name) for each in found) for name in counts} | {
        "cost": sum(costs) if costs else None,
        "unpriced_calls": sum(unpriced),
    }
