"""How long a page of search takes in 100,000 messages: in one chat, and spread over 50.

    python benchmarks/search.py [DATABASE_URL]

The messages are made up, a third each in English, Korean and Chinese, of words drawn as in real talk: a few often
and most seldom. Each search is timed up to its JSON. A PostgreSQL database must be empty, and is left full.
"""

import asyncio
import gc
import json
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from datetime import timedelta
from itertools import accumulate
from pathlib import Path
from random import Random

from dayloom.clock import SystemClock
from dayloom.engine.character.commands import add_character
from dayloom.engine.chat.searching import search
from dayloom.engine.chat.transcripts import import_log
from dayloom.engine.core.engine import Engine
from dayloom.engine.turns import take_turn
from dayloom.engine.users.commands import add_user
from dayloom.formats.card import Card
from dayloom.formats.settings import Settings
from dayloom.life.character import CharacterProfile
from dayloom.life.tuning import Tuning
from dayloom.life.user import Preferences
from dayloom.store import timers
from dayloom.store.database import Database
from dayloom.store.timers import Subject

MESSAGES, WORDS, SEARCHES = 100_000, 20_000, 20
SPREADS = (1, 50)

random = Random(1)


def vocabulary(commonest: str, letters: str, shortest: int, longest: int) -> list[str]:
    made_up = ("".join(random.choices(letters, k=random.randint(shortest, longest))) for _ in range(WORDS))
    return [*commonest.split(), *made_up][:WORDS]


ENGLISH = vocabulary("the you i to and a it that is of thank this there", "eeettaaooiinnsshrdlcumwfgypbvk", 3, 9)
KOREAN = vocabulary("오늘 진짜 나는 너무 그냥 고양이가", "".join(map(chr, range(0xAC00, 0xD7A0, 14))), 2, 4)
CHINESE = vocabulary("的 我 你 了 是 今天 什么", "".join(map(chr, range(0x4E00, 0x4E00 + 2500))), 1, 2)
FREQUENCIES = list(accumulate(1 / (rank + 1) for rank in range(WORDS)))

KINDS: dict[str, Callable[[], str]] = {
    "the commonest word": lambda: "the",
    "a common word": lambda: random.choice(ENGLISH[13:60]),
    "a rare word": lambda: random.choice(ENGLISH[5000:]),
    "a word in no message": lambda: "thequokka",
    "two first letters": lambda: random.choice(("th", "yo", "an", "te")),
    "a common and a rare word": lambda: f"the {random.choice(ENGLISH[1000:3000])}",
    "a phrase of common words": lambda: '"{} {}"'.format(*random.sample(ENGLISH[:13], 2)),
    "the commonest Chinese character": lambda: "的",
    "a rare Chinese word": lambda: random.choice(CHINESE[5000:]),
    "a common Korean word": lambda: random.choice(KOREAN[:6]),
    "a rare Korean word": lambda: random.choice(KOREAN[5000:]),
    "an emoji": lambda: "😂",
}


def sentence() -> str:
    words, space = random.choice(((ENGLISH, " "), (KOREAN, " "), (CHINESE, "")))
    said = random.choices(words, cum_weights=FREQUENCIES, k=random.randint(2, 30))
    return space.join(said) + random.choice((".", ".", "?", "!", " 😂"))


async def user_with_chats(engine: Engine, count: int) -> int:
    user = add_user(engine, Preferences("Sam"))
    with engine.work(user) as work:
        character = add_character(work, Card(name="Mira"), CharacterProfile("Mira", life="routine"), Tuning(), None).id
    for _ in range(count):
        times = (work.now - timedelta(minutes=10 * back) for back in range(MESSAGES // count, 0, -1))
        lines = ({"name": "Mira", "send_date": at.isoformat(), "mes": sentence()} for at in times)
        chat = import_log(engine, user, "\n".join(map(json.dumps, lines)).encode(), [character]).id
        while waiting(engine, subject := Subject("index", chat, user)):
            await take_turn(engine, subject)
    return user


def waiting(engine: Engine, subject: Subject) -> bool:
    with engine.database.reading() as db:
        return timers.of(db, subject) is not None


def timed(engine: Engine, user: int, typed: str) -> tuple[float, int]:
    """Milliseconds, and how many were found."""
    began = time.perf_counter()
    with engine.reading(user) as reading:
        found = search(reading, typed)
    found.model_dump_json()
    return (time.perf_counter() - began) * 1000, len(found.items)


def main(database: Database) -> None:
    gc.set_threshold(50_000)  # As the command line does.
    settings = Settings()
    with closing(Engine(database, SystemClock(), None, lambda: settings, threaded=False)) as engine:
        for count in SPREADS:
            began = time.perf_counter()
            user = asyncio.run(user_with_chats(engine, count))
            print(f"{MESSAGES:,} messages in {count}: imported and indexed in {time.perf_counter() - began:.0f} s")
            for kind, typed in KINDS.items():
                times, found = zip(*(timed(engine, user, typed()) for _ in range(SEARCHES)), strict=True)
                median, shown = statistics.median(times), statistics.mean(found)
                print(f"  {kind:<32} median {median:5.1f} ms, slowest {max(times):5.1f} ms, {shown:4.1f} on the page")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Database(sys.argv[1]) if sys.argv[1:] else Database.in_folder(Path(folder), durable=False))
