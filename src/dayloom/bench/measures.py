"""One function for each figure. docs/performance.md says what they mean."""

import asyncio
import sys
import time
from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from pathlib import Path
from statistics import median, quantiles

from dayloom.bench import cloning
from dayloom.bench.crowd import Crowd
from dayloom.engine.chat.incoming import Incoming
from dayloom.engine.chat.queries import outlook_view
from dayloom.engine.chat.receiving import receive
from dayloom.engine.turns import take_turn
from dayloom.store import messages
from dayloom.store.messages import Message
from dayloom.store.timers import Subject

BASELINE = 1000
ROUNDS = 5
TURNS_A_ROUND = 400
STORM = 10_000
DUE_A_SECOND = 50
SECONDS = 10
HISTORIES = (100, 100_020)
"""Equally far into a block of history. The longer one fills its prompt, and has the rest to recall from."""

Figures = dict[str, float]


async def measure(folder: Path, characters: int) -> Figures:
    crowd = await Crowd.gather(folder / "crowd", characters)
    baseline = await Crowd.gather(folder / "baseline", BASELINE) if characters > BASELINE else None
    talkers = await Crowd.gather(folder / "history", len(HISTORIES))
    try:
        figures: Figures = {"characters": characters}
        figures |= await _throughput(crowd, baseline)
        figures |= await _idle(crowd)
        figures |= await _lateness(crowd)
        figures |= await _replies_in_a_storm(crowd)
        figures |= await _history(talkers)
        return figures | _memory()
    finally:
        for opened in filter(None, (crowd, baseline, talkers)):
            opened.engine.close()


async def _throughput(crowd: Crowd, baseline: Crowd | None) -> Figures:
    """Each round takes all three in turn, so that the machine's moods fall on them alike."""
    rounds = []
    for number in range(ROUNDS + 1):
        turns = await _turns_per_second(crowd, number)
        rounds.append(
            (turns, _floor_per_second(crowd), await _turns_per_second(baseline, number) if baseline else turns)
        )
    del rounds[0]  # It warms the caches.
    figures = {
        "turns_per_second": median(turns for turns, _, _ in rounds),
        "floor_per_second": median(floor for _, floor, _ in rounds),
        "share_of_floor": median(turns / floor for turns, floor, _ in rounds),
    }
    return figures | (
        {"share_of_rate_at_1000": median(turns / small for turns, _, small in rounds)} if baseline else {}
    )


async def _turns_per_second(crowd: Crowd, offset: int) -> float:
    ids = crowd.spread(TURNS_A_ROUND, offset)
    crowd.make_due((id, crowd.engine.clock.now()) for id in ids)
    began = time.perf_counter()
    async with crowd.running() as sent:
        for _ in ids:
            await sent["check_in"].get()
        return len(ids) / (time.perf_counter() - began)


def _floor_per_second(crowd: Crowd) -> float:
    with crowd.engine.database.pool.connect() as db:
        began = time.perf_counter()
        for _ in range(TURNS_A_ROUND * 2):
            cloning.floor_transaction(db)
        return TURNS_A_ROUND * 2 / (time.perf_counter() - began)


async def _idle(crowd: Crowd) -> Figures:
    async with crowd.running():
        await asyncio.sleep(0.5)
        used = time.process_time()
        await asyncio.sleep(SECONDS)
        return {"idle_cpu_percent": 100 * (time.process_time() - used) / SECONDS}


async def _lateness(crowd: Crowd) -> Figures:
    first = crowd.engine.clock.now() + timedelta(seconds=1)
    ids = crowd.spread(DUE_A_SECOND * SECONDS)
    dues = {id: first + timedelta(seconds=place / DUE_A_SECOND) for place, id in enumerate(ids)}
    crowd.make_due(dues.items())
    async with crowd.running() as sent:
        arrivals = [await sent["check_in"].get() for _ in ids]
    return {"lateness_p99_seconds": _p99([(at - dues[chat]).total_seconds() for chat, at in arrivals])}


async def _replies_in_a_storm(crowd: Crowd) -> Figures:
    """From before the message is stored until its reply is, for as long as the check-ins last."""
    engine, ids = crowd.engine, crowd.spread(STORM)
    delays: list[float] = []
    crowd.make_due((id, engine.clock.now()) for id in ids)
    async with crowd.running() as sent:
        while not delays or sent["check_in"].qsize() < len(ids):
            # Someone whose check-in has gone, so that writing takes none out of the storm.
            writer = await sent["check_in"].get()
            sent["check_in"].put_nowait(writer)
            began = engine.clock.now()
            await engine.do(writer[0], partial(receive, chat_id=writer[0], incoming=Incoming("Thanks!")), urgent=True)
            delays.append(((await sent["reply"].get())[1] - began).total_seconds())
            await asyncio.sleep(0.05)
    return {"storm_check_ins": len(ids), "storm_replies": len(delays), "reply_delay_p99_ms": 1000 * _p99(delays)}


async def _history(crowd: Crowd) -> Figures:
    engine = crowd.engine
    for id, length in enumerate(HISTORIES, 1):
        with engine.work(id) as work:
            for first in range(work.chat(id).messages + 1, length + 1, 1000):
                numbers = range(first, min(first + 1000, length + 1))
                lines = [
                    Message("user", f"Line {n % 10} of a long story.", work.now, "Sam", chat_id=id, number=n)
                    for n in numbers
                ]
                messages.add_many(work.db, id, lines)
    turns: dict[int, list[float]] = {1: [], 2: []}
    outlooks: dict[int, list[float]] = {1: [], 2: []}
    for _ in range(80):
        for id in turns:
            crowd.make_due([(id, engine.clock.now())])
            began = time.perf_counter()
            await take_turn(engine, Subject("chat", id, id))
            turns[id].append((turned := time.perf_counter()) - began)
            with engine.reading(id) as reading:
                outlook_view(reading, id)
            outlooks[id].append(time.perf_counter() - turned)
    return {
        "long_history_turn_ratio": median(turns[2]) / median(turns[1]),
        "long_history_outlook_ratio": median(outlooks[2]) / median(outlooks[1]),
    }


def _memory() -> Figures:
    if sys.platform == "win32":
        return {}
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return {"peak_rss_mib": peak / (2**20 if sys.platform == "darwin" else 2**10)}


def _p99(values: Sequence[float]) -> float:
    return quantiles(values, n=100, method="inclusive")[98] if len(values) > 1 else values[0]
