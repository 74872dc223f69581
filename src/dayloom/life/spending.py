"""The monthly limit on what a user's model calls may use (9.7).

Every call counts toward it, since every call is on the bill. It stops only those that nobody asked for.
"""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from dayloom.life.walltime import at_minute, local_day


@dataclass(frozen=True, slots=True)
class MonthlySpend:
    """It starts again each month."""

    month: date = date.min
    """Its first day."""
    tokens: int = 0
    cost: float = 0
    """In US dollars, of the calls that have a price."""

    def during(self, month: date) -> "MonthlySpend":
        # A move to a zone further west turns the date back, and must not hand out a second allowance.
        return self if month <= self.month else MonthlySpend(month)

    def add(self, month: date, tokens: int, cost: float) -> "MonthlySpend":
        so_far = self.during(month)
        return MonthlySpend(so_far.month, so_far.tokens + tokens, so_far.cost + cost)

    def reaches(self, tokens: int | None, cost: float | None) -> bool:
        # Rounded, so that ten calls of ten cents reach a dollar.
        return (tokens is not None and self.tokens >= tokens) or (cost is not None and round(self.cost, 9) >= cost)


def month_of(instant: datetime, zone: str) -> date:
    return local_day(instant, zone).replace(day=1)


def next_month(instant: datetime, zone: str) -> datetime:
    return at_minute((month_of(instant, zone) + timedelta(days=31)).replace(day=1), 0, zone)
