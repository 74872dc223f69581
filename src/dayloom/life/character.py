"""A character as the rules see them."""

from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import Literal

from dayloom.life.agenda import Agenda, agenda_of
from dayloom.life.entries import Direction, Entry, Step
from dayloom.life.past_zones import LivedDays, PastZone
from dayloom.life.policy import Policy
from dayloom.life.routine import Routine, Status
from dayloom.life.story.values import Story
from dayloom.life.trips import AgendaWithTrips, Trip
from dayloom.life.tuning import Tuning
from dayloom.life.vitals import Vitals
from dayloom.life.walltime import LONG_AGO, DailyCount

LifeMode = Literal["improvised", "routine"]
NO_STORY = Story()


@dataclass(frozen=True, slots=True)
class CharacterProfile:
    """What the user says of a character, beyond their card."""

    name: str
    aliases: tuple[str, ...] = ()
    zone: str | None = None
    """None follows the user's."""
    country: str | None = None
    life: LifeMode = "improvised"


@dataclass(frozen=True, slots=True)
class SleepPeriod:
    """Back-to-back sleep entries, as one. The end of a running one is its expected end."""

    start: datetime
    end: datetime
    from_routine: bool
    leaves_groggy: bool = True


@dataclass(frozen=True, slots=True)
class OwnOverride:
    """What a character said they are off to do (3.3)."""

    status: Status | None
    activity: str
    until: datetime
    since: datetime = LONG_AGO
    chat_id: int | None = None
    made_in: int = 0
    """The number of the message that said so, in that chat."""


@dataclass(frozen=True, slots=True)
class Life:
    """Every fact that their presence, vitals and next activity follow from."""

    started_at: datetime | None = None
    entry: Entry | None = None
    """The open entry. Once it has ended there is a gap, which their next turn fills."""
    vitals: Vitals = field(default_factory=Vitals)
    changed_at: datetime = LONG_AGO
    """When the activity last changed."""
    sleeps: tuple[SleepPeriod, ...] = ()
    """Those of the last few days."""
    past_zones: tuple[PastZone, ...] = ()

    contact_at: datetime = LONG_AGO
    """The last message to them, in any chat."""
    watched_until: datetime = LONG_AGO
    """Their page or the desktop pet is open."""
    heard_from: datetime = LONG_AGO
    heard_at: datetime = LONG_AGO
    """The last message of a kind that wakes (7.1); `heard_from` is the first, if several came during a gap."""
    woken_at: datetime | None = None
    """They were woken during a gap, which therefore ends here."""

    plan: tuple[Step, ...] = ()
    planned_at: datetime = LONG_AGO
    replans: DailyCount = field(default_factory=DailyCount)
    failures: int = 0
    retry_at: datetime = LONG_AGO

    direction: Direction | None = None
    direction_wanted_at: datetime | None = None

    user_override: Status | None = None
    own_override: OwnOverride | None = None
    trips: tuple[Trip, ...] = ()
    """In order. One that is over may still be here."""


@dataclass(frozen=True, slots=True)
class Renewal:
    """Whether a new routine is generated each week (2.6)."""

    weekly: bool = False
    week: date = date.min
    """The Monday of the week in which the routine was last saved."""
    failed_on: date = date.min
    error: str = ""


@dataclass(frozen=True, slots=True)
class Character:
    id: int
    profile: CharacterProfile
    zone: str
    """Their own, or else the user's."""
    tuning: Tuning = field(default_factory=Tuning)
    routine: Routine | None = None
    life: Life = field(default_factory=Life)
    renewal: Renewal = field(default_factory=Renewal)
    story: Story = NO_STORY

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def agenda(self) -> Agenda | None:
        agenda = agenda_of(self.routine, self.zone) if self.routine else None
        return AgendaWithTrips(agenda, self.life.trips) if agenda and self.life.trips else agenda

    @property
    def days(self) -> LivedDays:
        return LivedDays(self.life.past_zones, self.zone)

    @property
    def improvises(self) -> bool:
        return self.profile.life == "improvised"


def dormant_from(life: Life, policy: Policy) -> datetime:
    """From then on their life costs nothing: no model call and no timer (6.10)."""
    return max(life.contact_at + timedelta(hours=policy.schedule.dormant_after_hours), life.watched_until)
