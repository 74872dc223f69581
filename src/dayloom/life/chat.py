"""A chat as the rules see it: its switches, and every fact that decides who speaks next."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from typing import Any, Literal

from dayloom.life.character import Character
from dayloom.life.policy import Policy
from dayloom.life.user import THE_USER, User
from dayloom.life.verdicts import Due
from dayloom.life.walltime import LONG_AGO, DailyCount

ChatKind = Literal["direct", "group", "room"]
Cue = Literal["mention", "name", "quote", "poke", "talk"]
"""What in a room might draw an answer."""


@dataclass(frozen=True, slots=True)
class Options:
    title: str = ""
    autonomous: bool = True
    cap: int | None = None
    schedules: bool = True
    schedule_updates: bool = True
    exchanges: bool = False
    life_updates: bool = False
    wake: Literal["always", "never"] = "always"
    reply_rate: int | None = None
    """In a room, in place of `group_chat.max_replies_in_window`. Here 0 is never; there it is no limit."""
    own_pipeline: bool = False
    """A program gives the words of every message, and no model does (5.20)."""


@dataclass(frozen=True, slots=True)
class WriteFailure:
    cause: str
    """A ModelError's cause, a draft's fault, or `stopped`."""
    detail: str = ""
    retry_at: datetime | None = None
    """When it is tried again by itself, if ever."""


@dataclass(frozen=True, slots=True)
class Tries:
    """Failed calls for one message."""

    failed: int = 0
    next_at: datetime = LONG_AGO


@dataclass(frozen=True, slots=True)
class Owed:
    """A reply that one character owes (4.2)."""

    since: datetime
    latest_at: datetime
    latest: int
    """The number of the last message that it must answer."""
    person: str = THE_USER
    mentioned: bool = False
    anyone: bool = False
    """Every member owes it, and the first to answer settles it for all (7.2)."""
    named: bool = False
    """The message named them, though they could not answer it then."""
    hurried: bool = False
    tries: Tries = field(default_factory=Tries)
    stalled: WriteFailure | None = None
    """Why it could not be written, for the chat to show (4.4)."""

    @property
    def stopped(self) -> bool:
        return self.stalled is not None and self.stalled.cause == "stopped"


@dataclass(frozen=True, slots=True)
class RoomAnswer:
    at: datetime
    person: str
    cue: Cue


@dataclass(frozen=True, slots=True)
class Told:
    """An event of a character's story that a chat has heard (11.4)."""

    event: int
    message: int
    """The number of the message that told it."""


@dataclass(frozen=True, slots=True)
class Seat:
    """One character's part in one chat."""

    character: int
    owed: Owed | None = None
    owed_after: tuple[Owed, ...] = ()
    """A person in crisis gets a reply of their own, and others wait here behind it (9.3)."""
    check_ins: DailyCount = field(default_factory=DailyCount)
    moments_used: dict[str, datetime] = field(default_factory=dict)
    room_answers: tuple[RoomAnswer, ...] = ()
    """The recent ones, for the limits on how often they answer in a room (7.7)."""
    bot_answers: int = 0
    told: tuple[Told, ...] = ()
    reacted_in: int = 0
    sticker_in: int = 0
    """The numbers of their last replies that came with a reaction, and with a sticker (12.4)."""

    @property
    def debts(self) -> tuple[Owed, ...]:
        return (self.owed, *self.owed_after) if self.owed else ()


@dataclass(frozen=True, slots=True)
class Silence:
    """The time since the user last wrote (5.1)."""

    user_wrote_at: datetime
    since: datetime
    spent: int = 0
    last_check_in_at: datetime | None = None
    reacted_at: datetime | None = None
    closed: bool = False
    """The long-absence check-in has gone, and was the last."""
    tries: Tries = field(default_factory=Tries)
    opened_at: datetime | None = None
    """When the rules first allow the next check-in. Its delay and jitter count from here, and so count once."""
    lost: int = 0
    """How many of those spent, counting back from the last, could not be written."""
    failure: WriteFailure | None = None
    """Why the last one was lost."""


@dataclass(frozen=True, slots=True)
class Promise:
    id: int
    character: int
    at: datetime
    about: str
    tries: Tries = field(default_factory=Tries)
    made_in: int = 0
    """The number of the reply that made it, or 0 if several did."""
    shares: tuple[tuple[int, str], ...] = ()
    """If several did: the number of each, and what it promised. Each can take back only that."""


@dataclass(frozen=True, slots=True)
class TaggedQuiet:
    """The last message whose tag set or lifted the quiet, so that it can be taken back (4.6)."""

    made_in: int
    otherwise: datetime
    """Until when the chat would be quiet without it."""


Mention = Literal["ahead", "afterwards", "ongoing"]
"""How a check-in can bring up a thread: to wish them well, to ask how it went, or to ask how it is going."""


@dataclass(frozen=True, slots=True)
class Thread:
    """Something in the person's life that a friend would ask about (10.5). It has a time, a day, or neither."""

    id: int
    about: str
    mentioned_at: datetime
    """When the person last spoke of it."""
    at: datetime | None = None
    day: date | None = None
    """In the user's zone."""
    sources: tuple[int, ...] = ()
    """The numbers of the messages that it came from. One that the user added has none."""
    had: tuple[Mention, ...] = ()


@dataclass(frozen=True, slots=True)
class Standing:
    """How things stand between them, when something is unsettled (10.8)."""

    text: str
    at: datetime
    sources: tuple[int, ...] = ()
    raised: bool = False
    """A check-in has been about it."""


@dataclass(frozen=True, slots=True)
class NoteTaking:
    """What notes have yet to read (10.2). Messages are named by their numbers."""

    began_with: int = 0
    """The first message that was ever theirs to read. What is before it is read only on request (10.9)."""
    first: int = 0
    unread: int = 0
    """How many there are from `first` on."""
    reworded: tuple[int, ...] = ()
    """Those that were read, and have been edited since."""
    person_wrote_at: datetime | None = None
    """None when they have read all that people wrote."""
    calls: DailyCount = field(default_factory=DailyCount)
    tries: Tries = field(default_factory=Tries)
    awaited_since: datetime | None = None
    """A check-in is due, and waits for them."""


@dataclass(frozen=True, slots=True)
class OldReading:
    """How far an old chat has been read (10.9). Notes and episodes each have a place in it."""

    last_to_note: int
    last_to_tell: int
    noted: int = 0
    told: int = 0
    calls: int | None = None
    """How many it takes in all, once they have been counted."""
    calls_made: int = 0
    skipped: int = 0
    """Messages for which the model had no usable answer."""
    running: bool = False
    tries: Tries = field(default_factory=Tries)
    error: str | None = None
    done: bool = False


@dataclass(frozen=True, slots=True)
class Exchange:
    """A member is about to answer another's check-in (5.11)."""

    character: int
    at: datetime
    line: int


@dataclass(frozen=True, slots=True)
class AskedCheckIn:
    """A check-in whose words the user's program has been asked for (5.20)."""

    id: str
    due: Due
    at: datetime
    until: datetime
    tell_at: datetime
    """When the webhooks are next told, unless the time is up by then."""
    read_up_to: int
    news: tuple[int, ...] = ()
    """The events of the character's story that its hints held."""


@dataclass(frozen=True, slots=True)
class Chat:
    id: int
    kind: ChatKind
    seats: tuple[Seat, ...]
    seed: int
    options: Options = field(default_factory=Options)
    guest: str | None = None
    """The person in a direct chat that is not the owner's."""
    external: bool = False
    """It lives on another platform, so its messages go through the outbox."""
    channel_paused: bool = False
    """Nothing can reach that platform for now, so nothing unasked is written."""

    messages: int = 0
    """The number of the latest message."""
    remembered_up_to: int = 0
    unremembered: int = 0
    """How many of the messages since then count toward the next episode (8.6)."""
    silence: Silence | None = None
    check_ins: DailyCount = field(default_factory=DailyCount)
    room_answers: DailyCount = field(default_factory=DailyCount)
    muted_until: datetime = LONG_AGO
    quiet_until: datetime = LONG_AGO
    tagged_quiet: TaggedQuiet | None = None
    crises: dict[str, datetime] = field(default_factory=dict)
    """Until when replies to each person skip every wait (9.3)."""
    promises: tuple[Promise, ...] = ()
    promises_made: int = 0
    threads: tuple[Thread, ...] = ()
    """Some may have run out since the chat was saved: read them through `threads.open_threads`."""
    threads_made: int = 0
    standing: Standing | None = None
    notes: NoteTaking = field(default_factory=NoteTaking)
    old_reading: OldReading | None = None
    exchange: Exchange | None = None
    asked: AskedCheckIn | None = None
    awaited_files: dict[str, datetime] = field(default_factory=dict)
    """Those whose caption a reply waits for, and since when (12.2)."""
    stops: int = 0
    """How often Stop was pressed. Whoever is writing a reply sees it rise, on any machine, and hangs up."""

    @property
    def members(self) -> tuple[int, ...]:
        return tuple(seat.character for seat in self.seats)

    @property
    def users_own(self) -> bool:
        """Nobody but the user reads it (8.7)."""
        return self.kind != "room" and self.guest is None

    def in_crisis(self, person: str, at: datetime) -> bool:
        return at < self.crises.get(person, LONG_AGO)

    def promise(self, id: int | None) -> Promise | None:
        return next((promise for promise in self.promises if promise.id == id), None)

    def seat(self, character: int) -> Seat:
        return next(seat for seat in self.seats if seat.character == character)

    def with_seat(self, character: int, **changes: Any) -> "Chat":
        seats = tuple(replace(seat, **changes) if seat.character == character else seat for seat in self.seats)
        return replace(self, seats=seats)

    def with_debts(self, character: int, debts: Iterable[Owed]) -> "Chat":
        first, *rest = tuple(debts) or (None,)
        return self.with_seat(character, owed=first, owed_after=tuple(rest))


@dataclass(frozen=True, slots=True)
class Scene:
    """Everything that a chat's rules read."""

    user: User
    chat: Chat
    cast: tuple[Character, ...]
    """In the order of the chat's seats."""
    policy: Policy
    now: datetime

    def member(self, character: int) -> Character:
        return next(member for member in self.cast if member.id == character)
