"""Moving a timeline on (6.4-6.9, 7.3, 7.4, 8.5).

A timeline is stored only up to its open entry. `Timeline` is a working copy that brings it up to now, as far as
that goes without a model, and then names what it needs. Every entry goes through `_begin`, which starts it where
the last one ends: that is why there is never a gap or an overlap.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any, Literal

from dayloom.life import fitting, past_zones, sleep
from dayloom.life.character import Character, Life, OwnOverride, SleepPeriod, dormant_from
from dayloom.life.direction import with_advanced
from dayloom.life.entries import LONGEST_ENTRY, SHORTEST_ENTRY, Entry, Source, Step
from dayloom.life.policy import Policy
from dayloom.life.presence import asleep_until
from dayloom.life.routine import Status
from dayloom.life.story.changes import with_happened
from dayloom.life.story.happening import happens_at
from dayloom.life.trips import Trip, next_change, trip_at, without_trip
from dayloom.life.vitals import Vitals, after_reply, switched, vitals_at, with_mood_moved
from dayloom.life.walltime import LONG_AGO, NEVER, TICK, local_day, minutes

LONGEST_FALLBACK_GAP = minutes(90)
LONGEST_BACKFILL = timedelta(hours=24)
RETRY_MINUTES = (10, 10, 10, 20, 40, 80, 120)
LONGEST_OVERRIDE = timedelta(days=7)
_SLEEPS_KEPT = timedelta(days=3)


@dataclass(frozen=True, slots=True)
class Need:
    """What only a model can say: the activities from `start` on, or those that filled a gap."""

    task: Literal["activity", "backfill"]
    start: datetime
    gap_end: datetime | None = None


@dataclass(frozen=True, slots=True)
class Lived:
    """A finished entry, and how it left them."""

    entry: Entry
    energy: float
    mood: float
    energy_off: bool = False


class Timeline:
    def __init__(self, character: Character, policy: Policy, now: datetime) -> None:
        self.character, self.policy, self.now = character, policy, now
        self.lived: list[Lived] = []

    @property
    def life(self) -> Life:
        return self.character.life

    @property
    def dormant(self) -> bool:
        return self.life.started_at is None or self.now >= dormant_from(self.life, self.policy)

    @property
    def vitals(self) -> Vitals:
        return vitals_at(self.life.vitals, self.life.entry, self.now)

    @property
    def undecided(self) -> bool:
        """A model has yet to say what they are doing now."""
        return self.character.improvises and sleep.entry_end(self.character, self.policy) < self.now

    @property
    def energy_switched(self) -> bool:
        """The setting has changed, and this timeline has yet to follow it (8.5)."""
        was_on = self.life.vitals.frozen_since is None
        return self.life.started_at is not None and self.policy.schedule.energy_enabled != was_on

    @property
    def next_event_at(self) -> datetime:
        """They happen in the order of their hours."""
        coming = self.character.story.coming
        return happens_at(self.character, self.policy, self.now, coming[0]) if coming else NEVER

    def next_due(self) -> datetime | None:
        """A dormant character has no timer (6.10)."""
        if self.life.direction_wanted_at or self.energy_switched:
            return self.life.direction_wanted_at or self.now
        end = min(sleep.entry_end(self.character, self.policy), self.next_event_at)
        return None if self.dormant or end >= dormant_from(self.life, self.policy) else end

    # Moving on

    def catch_up(self, through: datetime | None = None) -> Need | None:
        if self.life.started_at is None:
            return None
        self.follow_energy_switch()
        need = None
        while not need and (start := sleep.entry_end(self.character, self.policy)) <= (through or self.now):
            self._cut(start)
            self.let_events_happen(start)
            if isinstance(entry := self._next_entry(start), Need):
                need = entry
            else:
                self._begin(entry)
        self.let_events_happen(through)
        return need

    def let_events_happen(self, through: datetime | None = None) -> None:
        """Those of their story whose time has come (11.3). While they are dormant it stands still (11.6)."""
        while (at := self.next_event_at) <= (through or self.now) and not self.dormant:
            story, event = self.character.story, self.character.story.coming[0]
            if self.policy.schedule.drama == "off":
                story = replace(story, coming=story.coming[1:])
            else:
                story = with_happened(story, replace(event, at=at))
                vitals = vitals_at(self.life.vitals, self.life.entry, at)
                if at - vitals.at < SHORTEST_ENTRY:  # In a gap that a model has yet to fill, there is no mood to move.
                    self._change(vitals=with_mood_moved(vitals, event.mood, since=at))
            self.character = replace(self.character, story=story)

    def catch_up_without_model(self) -> None:
        """For a look at what cannot be decided yet, and for when no call may be made (9.5)."""
        while need := self.catch_up():
            if need.gap_end:
                self.fill_gap(need, ())
            else:
                self._begin(fitting.fallback(self.character, self.policy, need.start, need.start + minutes(30)))

    def _next_entry(self, start: datetime) -> Entry | Need:
        character, life = self.character, self.life
        if life.woken_at and start >= life.woken_at:
            return self._waking(start)
        if fixed := self._fixed_entry(start):
            self._change(plan=())
            return fixed
        if not character.improvises:
            return fitting.from_routine(character, start, "routine")
        gap_end = life.woken_at or self.now
        if gap_end - start > LONGEST_FALLBACK_GAP:
            self._change(plan=())
            if start + SHORTEST_ENTRY <= gap_end - LONGEST_BACKFILL:
                return self._unremembered(start, gap_end - LONGEST_BACKFILL)
            return Need("backfill", start, gap_end)
        # Less than an entry's worth is only a late timer or a slow model: what comes next starts on time.
        if life.woken_at or gap_end - start >= SHORTEST_ENTRY:
            return fitting.fallback(character, self.policy, start, gap_end)
        if start < life.retry_at:
            return fitting.fallback(character, self.policy, start, life.retry_at)
        return self._from_plan(start) or Need("activity", start)

    def _fixed_entry(self, start: datetime) -> Entry | None:
        """One that no model has a say in."""
        args = self.character, self.policy, start
        return fitting.from_own_word(*args) or fitting.from_sleep_stretch(*args)

    def _from_plan(self, start: datetime) -> Entry | None:
        """Each step is checked when it starts, and one that fails takes the rest with it (6.9)."""
        life, today = self.life, local_day(start, self.character.zone)
        if not life.plan:
            return None
        step, rest = life.plan[0], life.plan[1:]
        self._change(plan=())
        if life.contact_at > life.planned_at and life.replans.on(today) < self.policy.schedule.replans_per_day:
            self._change(replans=life.replans.add(today))
            return None
        if self.refusal(step, start) or (step.kind != "sleep" and self.must_sleep(start)):
            return None
        self._change(plan=rest)
        return fitting.from_step(self.character, step, start, "model")

    def _unremembered(self, start: datetime, limit: datetime) -> Entry:
        source: Source = "routine" if self.character.routine else "fallback"
        return fitting.from_routine(self.character, start, source, limit)

    # A model's answers

    def must_sleep(self, start: datetime) -> bool:
        return fitting.forced_sleep(self.character, self.policy, start) is not None

    def refusal(self, step: Step, start: datetime) -> sleep.Refusal | None:
        if step.kind != "sleep":
            return None
        if start < self.life.heard_at <= start + SHORTEST_ENTRY:  # They were written to while the model thought.
            return "in_conversation"
        return sleep.refusal_of_choice(self.character, self.policy, start)

    def follow(self, need: Need, steps: Sequence[Step], asked_at: datetime) -> None:
        """Take a plan whose first step `refusal` lets through."""
        first, *rest = map(fitting.clamped, steps[: self.policy.schedule.lookahead])
        if first.kind != "sleep" and (forced := fitting.forced_sleep(self.character, self.policy, need.start)):
            first = forced
        self._change(plan=tuple(rest), planned_at=asked_at, failures=0, retry_at=LONG_AGO)
        self._begin(fitting.from_step(self.character, first, need.start, "model"))

    def fail(self, need: Need) -> None:
        wait = minutes(RETRY_MINUTES[min(self.life.failures, len(RETRY_MINUTES) - 1)])
        self._change(failures=self.life.failures + 1, retry_at=self.now + wait)
        self._begin(fitting.fallback(self.character, self.policy, need.start, self.life.retry_at))

    def fill_gap(self, need: Need, steps: Sequence[Step]) -> None:
        """Stretch or squeeze the steps to the gap, around the routine's nights. With none, the routine fills it."""
        end, agenda = need.gap_end or self.now, self.character.agenda
        nights = [s for s in agenda.between(need.start, end) if s.kind == "sleep"] if agenda else []
        free = end - need.start - sum((min(s.end, end) - max(s.start, need.start) for s in nights), timedelta())
        queue = [fitting.clamped(step) for step in steps if not (nights and step.kind == "sleep")]
        scale = free / minutes(1) / sum(step.minutes for step in queue) if queue else 0
        step, left = None, timedelta()
        while (start := sleep.entry_end(self.character, self.policy)) + SHORTEST_ENTRY <= end:
            self._cut(start)
            if fixed := self._fixed_entry(start):
                self._begin(fixed)
                continue
            while queue and left < SHORTEST_ENTRY:
                step = queue.pop(0)
                left += minutes(step.minutes * scale)
            limit = min(end, start + left) if queue else end
            if step is None or self.refusal(step, start):
                entry = self._unremembered(start, limit)
            else:
                longest = replace(step, minutes=LONGEST_ENTRY[step.kind] / minutes(1))
                entry = fitting.from_step(self.character, longest, start, "backfill", limit)
            left -= entry.until - entry.start
            self._begin(entry)

    # Things that happen to them

    def contact(self, *, heard: bool) -> None:
        """A message came. If it is of a kind that wakes (7.1), it ends their sleep and keeps the next one off."""
        if self.life.started_at is None:
            self._change(started_at=self.now, vitals=Vitals(at=self.now))
        self.catch_up(self.now - TICK)  # A message at the very instant of bedtime finds them up.
        if heard:
            self._wake()
            self._keep_up()
        self._change(contact_at=self.now)
        self.catch_up()

    def wrote_first(self) -> None:
        self._keep_up()
        if self.dormant:  # Or their gap would run on to the next message, with no sleep allowed in between.
            self.catch_up_without_model()

    def _keep_up(self) -> None:
        """They are up at this instant: no sleep that is decided later may cover it, or follow at once."""
        in_same_gap = self.life.heard_at >= sleep.entry_end(self.character, self.policy)
        self._change(heard_from=self.life.heard_from if in_same_gap else self.now, heard_at=self.now)

    def watch(self, until: datetime) -> None:
        """Their page or the desktop pet is open, which rouses them as a message would (6.10)."""
        self._change(watched_until=max(until, self.life.watched_until))

    def wake_by_alarm(self) -> None:
        """To keep a promise (5.15). It does not rouse a dormant character, so no model fills their gap."""
        if self.dormant:
            self.catch_up_without_model()
        self.catch_up()
        self._wake()
        self.catch_up()

    def _wake(self) -> None:
        # Before their first entry, they have been asleep for as long as the routine says.
        character = self.character if self.life.entry else replace(self.character, life=Life())
        wakes = asleep_until(character, self.policy, self.now, at=self.now - TICK)
        if wakes and wakes > self.now and self.life.woken_at is None:
            self._cut(self.now)
            self._change(woken_at=self.now)

    def spend(self, weight: float) -> None:
        """A reply costs energy (8.2)."""
        self.catch_up()
        self._change(vitals=after_reply(self.vitals, weight))

    def announce(
        self, status: Status | None, doing: str, duration: timedelta, chat_id: int | None = None, made_in: int = 0
    ) -> None:
        """They said what they are off to do (3.3). It is ignored while the user's override stands."""
        if self.life.user_override:
            return
        self.catch_up()
        entry, earlier = self.life.entry, self.life.own_override
        own = OwnOverride(status, doing, self.now + min(duration, LONGEST_OVERRIDE), self.now, chat_id, made_in)
        self._change(own_override=own, plan=())
        if entry and entry.kind != "sleep" and (doing or (earlier and earlier.activity == entry.doing)):
            self._cut(self.now)
            self.catch_up()

    def change(self, **changes: Any) -> None:
        """Give them another routine, zone or kind of life. The past is lived as it was; the plan no longer holds."""
        self.catch_up()
        before, self.character = self.character, replace(self.character, **changes)
        entry = self.life.entry
        self._change(plan=(), vitals=self.vitals)
        if self.character.zone != before.zone and self.life.started_at:
            left = past_zones.PastZone(before.zone, self.now)
            self._change(past_zones=(*self.life.past_zones, left)[-past_zones.MOST_KEPT :])
        if entry is None:
            return
        followed_routine = entry.source in ("routine", "fallback") or not self.character.improvises
        # What a model chose, it chose with the old week in mind.
        outdated = self.character.routine != before.routine and entry.kind != "sleep" and entry.source != "woken"
        if followed_routine or outdated:
            self._cut(self.now)
            self.catch_up()

    def set_trips(self, trips: tuple[Trip, ...]) -> None:
        """They will be away at other times than was thought (11.5). The plan no longer holds."""
        self.catch_up()
        entry, was_on = self.life.entry, trip_at(self.life.trips, self.now)
        lived_until = entry.start if entry else self.now
        self._change(trips=tuple(trip for trip in trips if trip.end > lived_until), plan=())
        if entry is None or entry.kind == "sleep":
            return
        if trip_at(trips, self.now) != was_on:
            self._cut(self.now)
            self.catch_up()
        else:
            self._cut(next_change(trips, self.now))

    def call_off(self, trip: Trip) -> None:
        """If today was planned around it, the day and what was still to come in it are planned anew."""
        self.set_trips(without_trip(self.life.trips, trip, self.now))
        direction, story = self.life.direction, self.character.story
        if direction and direction.private and local_day(trip.start, self.character.zone) <= direction.day:
            self._change(direction=None)
            coming = tuple(event for event in story.coming if not event.private)
            self.character = replace(self.character, story=replace(story, coming=coming))

    def forget_failures(self) -> None:
        """The model settings changed, so a decision is worth trying at once (6.7)."""
        self._change(failures=0, retry_at=LONG_AGO)
        if (entry := self.life.entry) and entry.source == "fallback" and entry.kind != "sleep":
            self._cut(max(self.now, entry.start + SHORTEST_ENTRY))

    def follow_energy_switch(self) -> None:
        """The past is lived as the switch stood. Then the running entry ends, and the next is decided anew (8.5)."""
        if not self.energy_switched:
            return
        before = self.policy.with_energy(not self.policy.schedule.energy_enabled)
        if sleep.entry_end(self.character, before) + SHORTEST_ENTRY <= self.now:
            past = Timeline(self.character, before, self.now)
            past.catch_up_without_model()
            self.character, self.lived = past.character, self.lived + past.lived
        self._cut(self.now)
        life = self.life
        at = life.entry.until if life.entry else life.vitals.at
        sleeps = life.sleeps
        if running := sleep.running_sleep(life, at):
            sleeps = (*sleeps[:-1], replace(running, leaves_groggy=False))
        self._change(
            vitals=switched(vitals_at(life.vitals, life.entry, at), at), sleeps=sleeps, plan=(), retry_at=LONG_AGO
        )

    # The only ways in which entries change

    def _waking(self, at: datetime) -> Entry:
        sleeps = self.life.sleeps
        if not (sleeps and sleeps[-1].end == at):
            sleeps = (*sleeps, SleepPeriod(at, at, from_routine=True))
        self._change(woken_at=None, plan=(), sleeps=sleeps)
        return fitting.woken(at)

    def _cut(self, at: datetime) -> None:
        life = self.life
        if life.entry is None or at >= life.entry.until:
            return
        at = max(at, life.entry.start)
        sleeps = (*life.sleeps[:-1], replace(life.sleeps[-1], end=at)) if life.entry.kind == "sleep" else life.sleeps
        self._change(entry=replace(life.entry, until=at), sleeps=sleeps)

    def _begin(self, entry: Entry) -> None:
        life, last = self.life, self.life.entry
        own = life.own_override
        leaves_at = own.since if own and own.activity and entry.start < own.since else NEVER
        entry = replace(entry, until=min(entry.until, life.woken_at or NEVER, leaves_at))
        vitals = vitals_at(life.vitals, last, entry.start)
        if last and last.until > last.start:
            self.lived.append(Lived(last, vitals.energy, vitals.mood, vitals.frozen_since is not None))
        sleeps = tuple(kept for kept in life.sleeps if kept.end > entry.start - _SLEEPS_KEPT)
        if entry.kind == "sleep":
            running = sleep.running_sleep(life, entry.start)
            began = running.start if running else entry.start
            sleeps = (*(sleeps[:-1] if running else sleeps), SleepPeriod(began, entry.until, entry.source == "routine"))
        changed = last is not None and (last.kind, last.doing) != (entry.kind, entry.doing)
        life = replace(
            life, entry=entry, vitals=vitals, sleeps=sleeps, changed_at=entry.start if changed else life.changed_at
        )
        self.character = replace(self.character, life=with_advanced(life, entry.advances))

    def _change(self, **changes: Any) -> None:
        self.character = replace(self.character, life=replace(self.life, **changes))
