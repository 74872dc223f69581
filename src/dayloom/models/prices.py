"""What a call cost: by the user's prices, the service's own word, or the table that comes with genai-prices."""

from decimal import Decimal

from genai_prices import Usage, calc_price

from dayloom.formats.settings import ModelEntry
from dayloom.models.endpoint import Endpoint
from dayloom.writing.prompt import Answer


def cost_of(
    entry: ModelEntry, endpoint: Endpoint, answer: Answer, *, cache_writes: int = 0, reported: Decimal | None = None
) -> float | None:
    """In US dollars, or None where that is not known. Nothing is fetched.

    The table is asked by the service's address, and never by a model's name alone: a server of one's own may give its
    model any name.
    """
    if not (answer.input_tokens or answer.output_tokens):  # The server did not count them.
        return None
    if (own := entry.cost(answer.input_tokens, answer.cached_tokens, answer.output_tokens)) is not None:
        return own
    if endpoint.dialect == "openrouter" and reported is not None:
        return float(reported)
    if endpoint.nearby:
        return None
    try:
        usage = Usage(
            input_tokens=answer.input_tokens,
            cache_read_tokens=answer.cached_tokens,
            cache_write_tokens=cache_writes,
            output_tokens=answer.output_tokens,
        )
        name = entry.model_identifier.strip().removeprefix("models/")
        return float(calc_price(usage, name, provider_api_url=endpoint.url).total_price)
    except (LookupError, ValueError):  # Not in the table, or the server's counts do not add up.
        return None
