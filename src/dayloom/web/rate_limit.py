"""A limit on the rate of requests."""

from functools import cached_property
from typing import TYPE_CHECKING

from starlette.exceptions import HTTPException

from dayloom.i18n import Text

if TYPE_CHECKING:
    from limits.strategies import FixedWindowRateLimiter


class RateLimit:
    """So many a minute for each key, counted by this process."""

    def __init__(self, per_minute: int, what: str) -> None:
        self._per_minute = per_minute
        self._what = what

    @cached_property
    def _limiter(self) -> "FixedWindowRateLimiter":
        from limits.storage import MemoryStorage
        from limits.strategies import FixedWindowRateLimiter

        return FixedWindowRateLimiter(MemoryStorage())

    def spend(self, key: object) -> None:
        from limits import RateLimitItemPerMinute

        if not self._limiter.hit(RateLimitItemPerMinute(self._per_minute), str(key)):
            message = Text(
                "More than {per_minute} {what} in a minute. Wait a minute and try again.",
                per_minute=self._per_minute,
                what=self._what,
            )
            raise HTTPException(429, message, {"Retry-After": "60"})
