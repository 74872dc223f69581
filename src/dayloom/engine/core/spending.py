"""What the logged calls cost, and the month's tally that the limit reads (9.7).

The tally is kept with the user, so that the rules need no query, and only while there is a limit.
"""

from dataclasses import replace

from dayloom.engine.core.recovery import after_lifted_limit
from dayloom.engine.core.work import Reading, Work
from dayloom.formats.settings import Settings
from dayloom.life.spending import MonthlySpend, month_of
from dayloom.life.user import has_monthly_limit, limit_reached
from dayloom.life.walltime import at_minute
from dayloom.store import usage
from dayloom.store.usage import CallSums


def cost_of_sums(sums: CallSums, settings: Settings) -> float | None:
    """A call keeps the price that it was made at. One that had none takes the model's, once the user gives it."""
    if sums.cost is not None or not sums.counted:
        return sums.cost
    model = next((model for model in settings.models if model.name == sums.model), None)
    return model.cost(sums.input_tokens, sums.cached_tokens, sums.output_tokens) if model else None


def spent_this_month(reading: Reading) -> MonthlySpend:
    """By the log."""
    month = month_of(reading.now, reading.user.zone)
    found = usage.sums(reading.db, reading.user.id, [at_minute(month, 0, reading.user.zone)])
    tokens = sum(each.input_tokens + each.output_tokens for each in found)
    return MonthlySpend(month, tokens, sum(cost_of_sums(each, reading.settings) or 0 for each in found))


def count_again(work: Work, *, was_reached: bool) -> None:
    """After a change to the limit, the zone, the prices or the log itself."""
    if has_monthly_limit(work.user):
        work.user = replace(work.user, usage=replace(work.user.usage, spent=spent_this_month(work)))
    if was_reached and not limit_reached(work.user, work.now):
        after_lifted_limit(work)
