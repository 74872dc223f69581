"""What every client in these tests does."""

import time
from contextlib import suppress
from datetime import UTC, datetime

import httpx

from tests.cluster.harness import PATIENCE
from tests.web.helpers import new_user


def persistently(request):
    """As a good client would, until it gives something true. Nothing that we ask deserves a refusal."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        try:
            with suppress(httpx.TransportError):
                if outcome := request():
                    return outcome
        except httpx.HTTPStatusError as error:
            assert error.response.status_code in (502, 503), error.response.text
        time.sleep(0.25)
    raise TimeoutError


def user_at_noon(server, daily_limit):
    """So the daily limit does not start again in the middle of a test, and the morning's event has happened."""
    zone = f"Etc/GMT{datetime.now(UTC).hour - 12:+d}"
    return new_user(server, zone=zone, status="idle", daily_limit=daily_limit, spacing_minutes=0)
