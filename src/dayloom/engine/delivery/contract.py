"""What a chat platform must offer. A channel translates and sends; the engine decides.

The engine calls `run` and calls it again, with back-off, whenever it ends. While the channel says that it is
connected, the engine hands it one piece at a time, in order for each place and within its `limits`.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Literal, Protocol

from dayloom.errors import DayloomError
from dayloom.formats.parts import MessagePart
from dayloom.i18n import Text
from dayloom.life.routine import Status

Problem = Literal[
    "bad_token",
    "missing_intent",
    "privacy_mode",
    "unreachable",
    "rate_limited",
    "in_use",
    "port_taken",
    "no_client",
    "wrong_role",
    "signed_out",
    "not_installed",
    "unexpected",
]
NEEDS_THE_USER: tuple[Problem, ...] = ("bad_token", "missing_intent", "not_installed")
"""Not tried again until the account is saved: a platform may punish repeated failed logins."""
MAX_FETCH_BYTES = 32 * 1024 * 1024


@dataclass(frozen=True, slots=True)
class Account:
    """What it takes to connect."""

    platform: str
    token: str = field(default="", repr=False)
    address: str = field(default="", repr=False)
    reverse: bool = False
    """Listen at the address rather than connect to it."""


@dataclass(frozen=True, slots=True)
class Person:
    id: str
    name: str
    bot: bool = False


@dataclass(frozen=True, slots=True)
class Place:
    """A room, or the direct chat with the person who has this id."""

    id: str
    name: str = ""
    room: bool = False


@dataclass(frozen=True, slots=True)
class Event:
    """Something that a person did where the bot could see it."""

    key: str
    """The same when the platform delivers this event again."""
    place: Place
    sender: Person
    kind: Literal["message", "poke", "reaction"] = "message"
    text: str = ""
    """What was written, or the reaction's emoji."""
    mentioned: bool = False
    """A real @ of the bot: not its name in the text, an @ of everyone, or the ping of a quote-reply."""
    refers_to: str | None = None
    """The message that is quoted or reacted to, by the id that `send` would return for it."""
    id: str | None = None
    """The message's own id, in that form. With it, the message can be quoted and reacted to."""
    parts: tuple[MessagePart, ...] = ()
    """An `attachment` is the channel's own name for a file, which the engine may hand to `fetch_file`.

    A quote holds the quoted words as the platform shows them.
    """


@dataclass(frozen=True, slots=True)
class Outgoing:
    """Text to send. Nothing in it may take effect as a mention or, unless `Limits.markdown`, as markup."""

    key: str
    """The same on every try; at most 25 characters."""
    place: Place
    text: str
    user_id: int
    chat_id: int
    message_id: int
    character: str | None
    """None for a notice from Dayloom itself."""
    kind: str
    reason: str
    at: datetime
    parts: tuple[MessagePart, ...] = ()
    """Those of the whole message."""
    refers_to: str | None = None
    """The `Event.id` of a message to quote, or to react to. If it cannot be quoted, the text goes without."""


@dataclass(frozen=True, slots=True)
class Limits:
    length: int | None = None
    """Of one message, in UTF-16 units. With a length, text is sent as bubbles; with none, whole."""
    direct_gap: float = 0
    """Seconds between two messages in one direct chat."""
    room_gap: float = 0
    account_gap: float = 0
    """Seconds between two messages to any places."""
    remembers_keys: timedelta = timedelta(0)
    """For how long the platform drops a second send with the same key."""
    markdown: bool = False
    """It takes Markdown as the model wrote it. Otherwise the marks are taken out."""
    stickers: bool = False
    """It has `send_sticker`."""
    reactions: Literal["nowhere", "rooms", "everywhere"] = "nowhere"
    """Where `send_reaction` works."""
    emoji: tuple[str, ...] = ()
    """The only reactions that the platform knows, the most usual first. Empty if any will do."""


class ChannelError(DayloomError):
    """Why a channel is not connected, or works only in part."""

    def __init__(self, problem: Problem, detail: str = "", *, retry_after: float = 0) -> None:
        super().__init__(detail)
        self.problem: Problem = problem
        self.retry_after = retry_after


class SendError(DayloomError):
    """`later`: not sent, worth another try. `refused`: not sent, and will not be. `unknown`: it may have arrived."""

    def __init__(self, outcome: Literal["later", "refused", "unknown"], detail: str, *, retry_after: float = 0) -> None:
        super().__init__(detail)
        self.outcome = outcome
        self.retry_after = retry_after


class FetchError(DayloomError):
    """Why a file could not be had. The user is shown it, so it must not quote the file's address."""


class Listener(Protocol):
    """The engine, as a channel sees it."""

    async def connected(self, bot: Person | None = None, warning: Problem | None = None) -> None:
        """Sending can begin."""

    async def disconnected(self, why: ChannelError) -> None:
        """Sending must wait, while `run` goes on and mends the connection itself."""

    async def receive(self, event: Event) -> None:
        """Returns once the event is stored or turned away, which with files can take a minute or two.

        Await one place's events in turn. Those of different places may overlap. If the platform will not send them
        again, let them finish when `run` is cancelled: their files then get only another second.
        """


class Channel(ABC):
    limits: Limits = Limits()

    @abstractmethod
    async def run(self, listener: Listener) -> None:
        """Connect and pass on events until cancelled. Raises ChannelError when that cannot go on."""

    @abstractmethod
    async def send(self, outgoing: Outgoing) -> str | None:
        """Returns an id for the message, unique within the account, if it has one. Raises SendError."""

    async def send_sticker(self, outgoing: Outgoing, picture: bytes) -> str | None:
        """As `send`. The picture is a WebP, and the text says what it shows."""
        raise NotImplementedError

    async def send_reaction(self, outgoing: Outgoing) -> None:
        """Put the emoji in `text` on the message in `refers_to`. Doing so twice must be harmless. Raises SendError."""
        raise NotImplementedError

    async def fetch_file(self, attachment: str) -> bytes:
        """A file that an event named, from the platform alone and of at most 32 MiB. Raises FetchError.

        The engine asks only for those of people who are let in, and cancels what takes too long.
        """
        raise FetchError(Text("The platform did not hand over the file."))

    async def show_typing(self, place: Place) -> None:  # noqa: B027
        """Called every few seconds while the character writes."""

    async def show_presence(self, status: Status, activity: str) -> None:  # noqa: B027
        """Called on connecting, and when the character's public presence changes."""
