"""What the caller's model calls have used and cost."""

from typing import Annotated

from fastapi import APIRouter, Query

from dayloom.engine.users.usage import MOST_DAYS, UsageReport, usage_report
from dayloom.web.context import EngineDep, UserId

router = APIRouter(prefix="/usage", tags=["usage"])


@router.get("")
def get_usage(engine: EngineDep, user: UserId, days: Annotated[int, Query(ge=1, le=MOST_DAYS)] = 30) -> UsageReport:
    """Over the last `days` in the caller's zone, today among them."""
    with engine.reading(user) as reading:
        return usage_report(reading, days)
