"""What a `notes` call is shown, and what it may change (10.2)."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal

from dayloom.formats.parts import QuotePart
from dayloom.i18n import Language

About = Literal["person", "character"]
Weight = Literal[1, 2, 3]
"""How much a fact matters: 1 is a detail, and 3 is what a friend must never forget, such as an allergy."""


@dataclass(frozen=True, slots=True)
class DatedMessage:
    """A message, with its time."""

    number: int
    """Whatever the caller knows it by. It comes back in `sources`."""
    at: datetime
    speaker: str
    text: str
    by: Literal["person", "character", "other"] = "person"
    """`character` is the one who takes the notes, and `other` is any other character."""
    answers: QuotePart | None = None
    """What it quotes. That explains it, and is no part of what it says."""


@dataclass(frozen=True, slots=True)
class KnownFact:
    id: int
    text: str
    about: About = "person"


@dataclass(frozen=True, slots=True)
class KnownThread:
    id: int
    about: str
    at: datetime | None = None
    day: date | None = None
    """Only for a thread with a day and no time."""


@dataclass(frozen=True, slots=True)
class KnownPromise:
    id: int
    about: str
    at: datetime


@dataclass(frozen=True, slots=True)
class NotesBrief:
    """Times are aware, in any zone."""

    character: str
    user: str
    zone: str
    """The user's."""
    now: datetime
    language: Language
    messages: tuple[DatedMessage, ...]
    """What is new, oldest first."""
    earlier: tuple[DatedMessage, ...] = ()
    """A few messages from just before, which explain an "it". Nothing is noted from them."""
    facts: tuple[KnownFact, ...] = ()
    """Those that matter most come first, since the last may not fit."""
    threads: tuple[KnownThread, ...] = ()
    promises: tuple[KnownPromise, ...] = ()
    between: str = ""
    room: bool = False
    """A room's notes hold facts alone."""


@dataclass(frozen=True, slots=True)
class NewFact:
    about: About
    name: str
    """Of the person who said it, or of the character."""
    text: str
    """Any date in it is absolute."""
    weight: Weight
    sources: tuple[int, ...]
    replaces: int | None = None
    """The id of a known fact."""


@dataclass(frozen=True, slots=True)
class NotedThread:
    """A new thread, or a known one as it now stands: moved, or only mentioned again."""

    about: str
    sources: tuple[int, ...]
    at: datetime | None = None
    """In UTC."""
    day: date | None = None
    """Only for a thread with a day and no time."""
    id: int | None = None
    """None for a new one."""


@dataclass(frozen=True, slots=True)
class MovedPromise:
    id: int
    at: datetime
    """In UTC."""


@dataclass(frozen=True, slots=True)
class Between:
    """How things stand (10.8)."""

    text: str
    """Empty when what was unsettled is settled."""
    mood: int = 0
    """From -10 to 10."""
    sources: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class NotedAway:
    """A trip that the character spoke of (11.5). It is not yet over."""

    doing: str
    start: datetime
    end: datetime
    sources: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Notes:
    """Checked changes. Every id is one of the brief's, and every source one of its new messages."""

    facts: tuple[NewFact, ...] = ()
    threads: tuple[NotedThread, ...] = ()
    closed_threads: tuple[int, ...] = ()
    moved_promises: tuple[MovedPromise, ...] = ()
    cancelled_promises: tuple[int, ...] = ()
    between: Between | None = None
    """None leaves it as it is."""
    away: NotedAway | None = None
    left_out: tuple[str, ...] = ()
    """Why parts of the answer were not taken, for the log. It holds nobody's words."""
