"""The runner for a virtual clock: it jumps from one timer to the next."""

import asyncio
from datetime import datetime

from dayloom.clock.virtual import VirtualClock
from dayloom.engine.core.engine import Engine
from dayloom.engine.turns import take_turn
from dayloom.life.walltime import NEVER
from dayloom.store import timers
from dayloom.store.timers import Subject, Timer

_ORDER = {"character": 0, "notes": 1, "chat": 2, "episode": 3, "renewal": 4, "index": -1, "caption": -2}
"""At one instant, a character's day moves on before their chats look at it."""


class VirtualRunner:
    def __init__(self, engine: Engine, clock: VirtualClock) -> None:
        self._engine, self._clock = engine, clock
        self._running: dict[Subject, asyncio.Task[None]] = {}

    @property
    def idle(self) -> bool:
        return not self._running

    async def step(self, end: datetime) -> bool:
        """Do the next thing that is due before `end`; with none, move the clock there and give False.

        What is due at `end` itself waits, so that an event of that instant can go first.
        """
        clock = self._clock
        if clock.now() >= end:
            return False
        await self._settle()
        timer, waking = self._next_timer(), min(clock.wakings, default=NEVER)
        at = min(waking, timer.due if timer else NEVER, end)
        clock.move_to(at)
        if at == waking < end:
            clock.wake_sleepers()
        elif timer and at < end:
            turn = asyncio.create_task(take_turn(self._engine, timer.subject, urgent=timer.urgent))
            turn.add_done_callback(lambda _: clock.someone_slept.set())
            self._running[timer.subject] = turn
        await self._settle()
        return at < end

    async def stop(self) -> None:
        for turn in self._running.values():
            turn.cancel()
        await asyncio.gather(*self._running.values(), return_exceptions=True)
        self._running.clear()

    def _next_timer(self) -> Timer | None:
        now = self._clock.now()
        with self._engine.database.reading() as db:
            free = (t for t in timers.earliest(db, len(self._running) + 1) if t.subject not in self._running)
        return min(free, key=lambda timer: (max(timer.due, now), _ORDER[timer.subject.kind]), default=None)

    async def _settle(self) -> None:
        """Wait until every turn has ended or sleeps in a slow model. Virtual time stands still meanwhile."""
        if self.idle:
            return
        for _ in range(3 if self._clock.wakings else 1):  # An interruption takes three passes to reach its turn.
            await asyncio.sleep(0)
        while sum(not turn.done() for turn in self._running.values()) > len(self._clock.wakings):
            self._clock.someone_slept.clear()
            await self._clock.someone_slept.wait()
        for subject in [subject for subject, turn in self._running.items() if turn.done()]:
            self._running.pop(subject).result()
