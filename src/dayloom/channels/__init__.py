"""Chat platforms, and the contract for adding one. Each translates and sends, and decides nothing.

A platform's package says what it is in `__init__.py`, which imports no client library, and how it is reached in
`channel.py`. `registry.py` finds them all.
"""

from dayloom.channels.common.addresses import check_address
from dayloom.channels.registry import open_channel as open_channel
from dayloom.engine.delivery.contract import (
    Account,
    Channel,
    ChannelError,
    Event,
    FetchError,
    Limits,
    Listener,
    Outgoing,
    Person,
    Place,
    SendError,
)
from dayloom.engine.delivery.platforms import Form, FormField, Platform
from dayloom.formats.parts import PicturePart, QuotePart, StickerPart, VoicePart

__all__ = [
    "Account",
    "Channel",
    "ChannelError",
    "Event",
    "FetchError",
    "Form",
    "FormField",
    "Limits",
    "Listener",
    "Outgoing",
    "Person",
    "PicturePart",
    "Place",
    "Platform",
    "QuotePart",
    "SendError",
    "StickerPart",
    "VoicePart",
    "check_address",
]
