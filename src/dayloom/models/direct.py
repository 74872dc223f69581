"""Calls that need no vendor's library: one request, and JSON back."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any, TypeVar

from dayloom.models.endpoint import Endpoint
from dayloom.models.failures import refusal_in

if TYPE_CHECKING:
    import httpx2

    from dayloom.models.connection import ModelHttp

T = TypeVar("T")


def connect(endpoint: Endpoint) -> "ModelHttp":
    """Call it in a thread: these are slow to import."""
    from dayloom.models import exchange  # noqa: F401
    from dayloom.models.connection import ModelHttp

    return ModelHttp(endpoint)


async def post(http: "ModelHttp", endpoint: Endpoint, route: str, read: Callable[[Any], T], **content: Any) -> T:
    return await answer_to(http.post(f"{endpoint.url}/{route}", **content), endpoint, read)


async def answer_to(request: Awaitable["httpx2.Response"], endpoint: Endpoint, read: Callable[[Any], T]) -> T:
    """What `read` makes of the answer, or a ModelError, also where `read` trips over its shape."""
    import httpx2

    from dayloom.models.exchange import explain

    try:
        response = await request
        if response.is_success:
            return read(response.json())
    except (httpx2.HTTPError, httpx2.InvalidURL, ValueError, LookupError, TypeError, AttributeError) as error:
        raise explain(error, endpoint) from None
    raise refusal_in(response, endpoint)
