"""All that a prompt may know. The engine fills these in, leaving out whatever must stay private (8.7).

Times are aware and already in the zone of the person they describe.
"""

from dataclasses import dataclass, field, replace
from datetime import date, datetime
from itertools import takewhile
from typing import Literal, NamedTuple

from dayloom.formats.card import Card
from dayloom.formats.parts import QuotePart
from dayloom.i18n import Language
from dayloom.life.entries import Direction, Entry, Intention
from dayloom.life.routine import Kind, Status
from dayloom.life.story.beats import Beat
from dayloom.life.story.values import Story, StoryPerson
from dayloom.life.verdicts import CheckInSubject
from dayloom.writing.notes.values import DatedMessage
from dayloom.writing.recalled import Recalled

_QUESTION_LENGTH = 600


class HistoryLine(NamedTuple):
    """One message of a chat."""

    number: int
    """Its place in the chat. History is trimmed at round numbers, so that the prefix of a prompt stays put."""
    speaker: str
    text: str
    own: bool
    """Written by the character whom the prompt is for."""
    reaction: str = ""
    at: datetime | None = None
    """In the user's zone."""
    quote: QuotePart | None = None


class ProfileFact(NamedTuple):
    text: str
    learned_on: date
    id: int = 0


@dataclass(frozen=True, slots=True)
class OpenThread:
    """Something in the person's life (10.5), in the user's zone. It has a time, a day, or neither."""

    id: int
    about: str
    mentioned_at: datetime
    at: datetime | None = None
    day: date | None = None
    over_at: datetime | None = None
    """From when it is likely to be over."""
    asked: bool = False
    """A check-in has asked how it went, or how it is going."""


class PendingPromise(NamedTuple):
    about: str
    at: datetime
    """In the user's zone."""


TagName = Literal["schedule_update", "promise", "quiet", "crisis", "react", "sticker"]


class Gestures(NamedTuple):
    """What they have beside words in this chat. Whether this message may use it is in the brief's `tags`."""

    emoji: tuple[str, ...] | None = ()
    """The reactions that the platform knows. None if any will do."""
    stickers: tuple[str, ...] = ()
    """The words that the user gave each."""


class RecentFile(NamedTuple):
    number: int
    """Its message's."""
    kind: Literal["picture", "voice", "sticker"]
    captioned: bool
    answered: bool
    picture: bytes | None = None
    """If the model is to be shown it."""


@dataclass(frozen=True, slots=True)
class Addressee:
    """The person being written to."""

    name: str
    now: datetime
    language: Language = "en"
    persona: str = ""
    status: Literal["active", "idle", "dnd"] | None = None
    """None while Invisible, and for anyone but the user."""
    note: str = ""
    affinity: float = 12


@dataclass(frozen=True, slots=True)
class Condition:
    energy: float | None
    """None while energy is switched off."""
    mood: float
    just_woke: bool = False


@dataclass(frozen=True, slots=True)
class Upcoming:
    start: datetime
    end: datetime
    activity: str
    """Empty in a gap of the routine."""
    status: Status = "online"
    kind: Kind = "awake"
    private: bool = False
    """It is a trip, which they told of in a private chat."""


class News(NamedTuple):
    """An event of their story that has happened."""

    id: int
    storyline: str
    text: str
    at: datetime
    told: bool
    """This chat has heard it."""
    ends: bool = False


@dataclass(frozen=True, slots=True)
class MessageBrief:
    """For a reply, a check-in or a line of an exchange."""

    card: Card
    now: datetime
    listener: Addressee
    setting: Literal["direct", "group", "room"]
    others: tuple[str, ...]
    """The names of the other characters in the chat."""
    history: tuple[HistoryLine, ...]
    """The latest messages, oldest first; often more than fit."""
    last_message_at: datetime | None
    """When the person last wrote, before the messages that are being answered."""
    reason: str
    """`reply`, `exchange`, or why a check-in is sent: a moment, `check_in`, `plan`, `follow_up` or `promise`."""
    status: Status
    feeling: Condition
    seed: int
    """Fixed for the chat, so that macros come out the same each time."""
    waiting_since: datetime | None = None
    """When the first of the messages that are being answered came."""
    subject: CheckInSubject | None = None
    doing: str = ""
    earlier: tuple[str, ...] = ()
    """What they have done today, if they are asked."""
    next_up: tuple[Upcoming, ...] = ()
    bedtime_soon: bool = False
    direction: Direction | None = None
    profile: tuple[ProfileFact, ...] = ()
    """What matters most comes first."""
    threads: tuple[OpenThread, ...] = ()
    promises: tuple[PendingPromise, ...] = ()
    standing: str = ""
    """How things stand between them, while something is unsettled (10.8)."""
    recalled: tuple[Recalled, ...] = ()
    """Best first; often more than fits."""
    news: tuple[News, ...] = ()
    """Only what the message is about, or was asked for. Oldest first."""
    people: tuple[StoryPerson, ...] = ()
    """Those of their story whom the news or the question names."""
    trips: tuple[Upcoming, ...] = ()
    tags: tuple[TagName, ...] = ()
    """The command tags that would take effect here."""
    gestures: Gestures = field(default_factory=Gestures)
    files: tuple[RecentFile, ...] = field(default=(), repr=False)
    crisis: bool = False
    chat_id: int = 0
    character_id: int = 0
    rejected: Literal["empty", "repeat", "pressure"] | None = None
    """Why the first draft was turned down, when this is the second."""

    @property
    def question(self) -> str:
        """The last things said since the character spoke."""
        unanswered = takewhile(lambda line: not line.own, self.history[:-6:-1])
        return "\n".join(line.text[-_QUESTION_LENGTH:] for line in unanswered)

    def without_pictures(self, *, but: RecentFile | None = None) -> "MessageBrief":
        """Each is still named, with its description if it has one."""
        return replace(self, files=tuple(file if file is but else file._replace(picture=None) for file in self.files))


class OwnFact(NamedTuple):
    """What a character has said of their own life (11.5)."""

    text: str
    said_on: date
    about_today: bool


@dataclass(frozen=True, slots=True)
class StoryBrief:
    story: Story
    beats: tuple[Beat, ...]
    eventful: bool
    lore: tuple[str, ...]
    room: int
    """How many storylines may begin."""
    days_away: int
    """Since the last direction, those that had none (11.6)."""
    seed: int


@dataclass(frozen=True, slots=True)
class DirectionBrief:
    card: Card
    now: datetime
    user_name: str
    language: Language
    country: str | None
    met_at: datetime | None
    yesterday_theme: str
    carried: tuple[Intention, ...]
    recent_replies: float
    """Roughly how many replies they wrote in the last day."""
    feelings: tuple[Condition, ...]
    """Over the last two days, oldest first; the last is now."""
    routine: tuple[Upcoming, ...]
    facts: tuple[OwnFact, ...] = ()
    trips: tuple[Upcoming, ...] = ()
    story: StoryBrief | None = None
    """None while it is switched off."""
    private: bool = False
    """Something in it came from a private chat."""


@dataclass(frozen=True, slots=True)
class ActivityBrief:
    """For planning ahead from `start`, or for a backfill of the gap from `start` to `gap_end`."""

    card: Card
    start: datetime
    language: Language
    feeling: Condition
    direction: Direction | None
    recent: tuple[Entry, ...]
    routine: tuple[Upcoming, ...]
    """From `start` on, for a day at most. Empty without a routine."""
    kinds: tuple[Kind, ...]
    """What the first activity may be."""
    may_plan_sleep: bool
    """Whether a later one may be sleep: not while energy is off, nor where the routine has the nights."""
    most: int
    awake_hours: float
    talk: tuple[HistoryLine, ...] = ()
    gap_end: datetime | None = None
    events: tuple[News, ...] = ()
    """Those of their story that fall in or just before the time to be filled, whether they have happened or not."""
    trip: str = ""
    """What they are away for, if they are."""
    private: bool = False
    """Something in it came from a private chat."""


@dataclass(frozen=True, slots=True)
class EpisodeBrief:
    card: Card
    zone: str
    """The user's."""
    language: Language
    messages: tuple[DatedMessage, ...]
