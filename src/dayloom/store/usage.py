"""Sums over the log of model calls."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, case, func, literal, select

from dayloom.store.tables import Instant, calls


@dataclass(frozen=True, slots=True)
class CallSums:
    """Of calls that are alike in the first five fields."""

    period: int
    character_id: int | None
    task: str
    model: str
    counted: bool
    """The server said how many tokens they used."""
    calls: int
    failed: int
    input_tokens: int
    cached_tokens: int
    output_tokens: int
    cost: float | None
    """Calls with no price are never summed with those that have one."""


def sums(db: Connection, user: int, starts: Sequence[datetime]) -> list[CallSums]:
    """`starts` are those of the periods, in order. The last has no end."""
    latest_first = [(calls.c.at >= literal(start, Instant), index) for index, start in enumerate(starts)][::-1]
    counted = (calls.c.input_tokens > 0) | (calls.c.output_tokens > 0)
    kinds = (case(*latest_first).label("period"), counted.label("counted"), calls.c.cost.is_(None).label("unpriced"))
    made = select(calls, *kinds).where(calls.c.user_id == user, calls.c.at >= starts[0]).subquery().c
    alike = (made.period, made.character_id, made.task, made.model, made.counted)
    added = (func.sum(column) for column in (made.input_tokens, made.cached_tokens, made.output_tokens, made.cost))
    query = select(*alike, func.count(), func.count(made.error), *added).group_by(*alike, made.unpriced)
    return [CallSums(*row) for row in db.execute(query)]
