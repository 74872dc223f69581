"""A day's model calls and tokens, and the share of a reply's prompt that a server can cache, from the call log."""

import asyncio
import json
from collections import Counter
from datetime import datetime, timedelta
from itertools import pairwise
from os.path import commonprefix
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Any

from dayloom.formats.card_file import write_card
from dayloom.formats.cast import shipped
from dayloom.simulation.play import play
from dayloom.simulation.scenario import Scenario
from dayloom.writing.budget import Budget
from dayloom.writing.prompt import ModelLimits

START = datetime.fromisoformat("2027-01-04")
DAYS_IN_CONTACT = 7
DAYS_TO_DORMANCY = 1
LIFE_TASKS = ("direction", "activity", "backfill")


def fortnight() -> Scenario:
    """A week of two talks a day, of ten lines each, and then a week of silence."""
    talks = [START + timedelta(days=day, hours=hour) for day in range(DAYS_IN_CONTACT) for hour in (12, 19)]
    times = [talk + timedelta(minutes=6 * line) for talk in talks for line in range(10)]
    text = "This is a line of about the length that people write."
    return Scenario.model_validate(
        {
            "start": START,
            "end": START + timedelta(days=14),
            "characters": [{"card": "mira.json"}],
            "chats": [{"id": "dm", "characters": ["Mira"]}],
            "events": [{"at": at, "do": "say", "chat": "dm", "text": text} for at in times],
        }
    )


def day_of(call: dict[str, Any]) -> int:
    return (datetime.fromisoformat(call["at"]).date() - START.date()).days


def typical_day(calls: list[dict[str, Any]]) -> dict[str, float]:
    """Means over the week in contact. The stand-in counts no tokens, so they are estimated as a prompt's room is."""
    estimate, totals = Budget.of(ModelLimits(), answer=0).tokens, Counter[str]()
    for call in calls:
        if day_of(call) < DAYS_IN_CONTACT:
            for task in (call["task"], "all"):
                totals.update({f"{task}_calls": 1, f"{task}_prompt_tokens": estimate(call["prompt"])})
    return {name: total / DAYS_IN_CONTACT for name, total in sorted(totals.items())}


def figures(lines: list[dict[str, Any]]) -> dict[str, float]:
    calls = [line for line in lines if line["event"] == "model_call"]
    by_day = Counter(day_of(call) for call in calls if call["task"] in LIFE_TASKS)
    prompts = [call["prompt"] for call in calls if call["task"] == "reply"]
    shared = sum(len(commonprefix(pair)) for pair in pairwise(prompts))  # noqa: RUF071
    return typical_day(calls) | {
        "life_calls_a_day_in_contact": mean(by_day[day] for day in range(DAYS_IN_CONTACT)),
        "most_life_calls_in_a_day": max(by_day.values()),
        "life_calls_while_dormant": sum(n for day, n in by_day.items() if day >= DAYS_IN_CONTACT + DAYS_TO_DORMANCY),
        "shared_prefix": shared / sum(map(len, prompts[1:])),
    }


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        Path(folder, "mira.json").write_bytes(write_card(shipped("mira"), "json", START.date()))
        log = asyncio.run(play(fortnight(), cards=Path(folder)))
    print(json.dumps({name: round(value, 2) for name, value in figures(log).items()}, indent=1))
