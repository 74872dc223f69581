"""One POST, signed as the Standard Webhooks specification describes."""

import asyncio
import base64
import hmac
import json
from collections.abc import Mapping
from http import HTTPStatus

import httpx2

from dayloom.channels.common.proxies import httpx_options
from dayloom.channels.common.redaction import unlogged
from dayloom.channels.common.retry_after import seconds_to_wait
from dayloom.clock import SystemClock
from dayloom.engine.delivery.contract import SendError
from dayloom.i18n import Text

TIMEOUT_SECONDS = 15


def client_for(address: str) -> httpx2.AsyncClient:
    """It loads certificates, so make it in a thread. `post` limits the whole exchange instead of each read."""
    return httpx2.AsyncClient(timeout=None, **httpx_options(address))


async def post(client: httpx2.AsyncClient, address: httpx2.URL, secret: bytes, key: str, body: bytes) -> None:
    request = client.stream("POST", address, content=body, headers=_headers(secret, key, body))
    try:
        # The answer's body is never read, so its size does not matter.
        async with asyncio.timeout(TIMEOUT_SECONDS), request as response:
            if response.is_success:
                return
    except (httpx2.HTTPError, TimeoutError) as error:
        raise SendError("later", Text("No answer ({kind})", kind=type(error).__name__)) from None
    raise SendError(
        "refused" if response.status_code == HTTPStatus.GONE else "later",
        f"HTTP {response.status_code}",
        retry_after=seconds_to_wait(response.headers.get("Retry-After")),
    )


async def post_once(address: str, secret: bytes, key: str, event: Mapping[str, object]) -> None:
    """For a machine that does not hold the account's connection."""
    url = httpx2.URL(address)
    with unlogged(str(url)):
        async with await asyncio.to_thread(client_for, address) as client:
            await post(client, url, secret, key, json.dumps(event).encode())


def _headers(secret: bytes, key: str, body: bytes) -> dict[str, str]:
    # The receiver compares this with its own clock, so it is real time whatever the engine runs on.
    stamp = str(int(SystemClock().now().timestamp()))
    signature = hmac.digest(secret, f"{key}.{stamp}.".encode() + body, "sha256")
    return {
        "Content-Type": "application/json",
        "Idempotency-Key": key,
        "webhook-id": key,
        "webhook-timestamp": stamp,
        "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
    }
