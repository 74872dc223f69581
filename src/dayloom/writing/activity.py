"""What a character does next, or did during a gap: asking for it, and reading the answer (6.4, 6.8, 6.9).

With a routine, or a weak model, the time is cut into slots and the model fills them. Otherwise it plans freely.
"""

import math
import re
from dataclasses import replace
from functools import partial
from itertools import chain, pairwise
from typing import Any

from dayloom.formats.settings import Settings
from dayloom.i18n import Language, Text
from dayloom.life.entries import LONGEST_MINUTES, SHORTEST_MINUTES, Intention, Step
from dayloom.life.routine import Kind
from dayloom.life.words import names_sleep
from dayloom.writing.answers import list_schema, object_schema, phrase, read_data
from dayloom.writing.briefs import ActivityBrief, HistoryLine, Upcoming
from dayloom.writing.budget import Budget, shorten
from dayloom.writing.character import sketch
from dayloom.writing.history import spoken, time_marks
from dayloom.writing.notices import notice
from dayloom.writing.own_script import clause_pattern, text_schema, without_cut_clause
from dayloom.writing.prompt import Answer, ModelLimits, Prompt, Task, Turn, UnusableAnswerError
from dayloom.writing.slots import cut_slots, with_events, with_intentions, with_pastimes
from dayloom.writing.wording import minutes_between, part_of_day, render

_KINDS: tuple[Kind, ...] = ("awake", "rest", "sleep")
_LONGEST_DOING = 100
_USUAL_MINUTES = 60
_LEAD_IN = "is currently "
"""Made to begin so, a weak model goes on with an activity rather than a story or an order."""
_ENGLISH_DOING = f"{_LEAD_IN}[a-z]+ [a-zA-Z][a-zA-Z '-]+[.]?"
"""One clause. Left free, it stops at a bare verb or runs on into scenery."""
_LOST_TIME = re.compile(r" (?:at around\b(?! \d)|(?:at|until|from)\.?$)")
"""What is left of a clock time, for which that clause has no digits."""
_COPIED_SLOT = re.compile(r"^\d\d:\d\d-\d\d:\d\d(?:[^:：]{0,60}[:：])? *")
_LONGEST_KEY, _LONGEST_IN_SCRIPT = 60, 30
_BUSY_PACE = -2
_PLEASED_PACE = 2
_NUMBERS = ("minutes", "energy_pace", "mood_pace", "advances")


def activity_prompt(brief: ActivityBrief, settings: Settings) -> Prompt:
    task: Task = "backfill" if brief.gap_end else "activity"
    limits = ModelLimits.of(settings, task)
    slots = [slot for slot in cut_slots(brief) if slot.kind != "sleep"] if brief.routine or limits.small else []
    count = len(slots) or brief.most
    budget = Budget.of(limits, 60 + 40 * count if limits.small else 600 + 90 * count)
    system = sketch("activity", brief.card, brief.start, budget)
    later_sleep = brief.may_plan_sleep and brief.most > 1
    kinds = [kind for kind in _KINDS if (kind != "sleep" if slots else kind in brief.kinds or later_sleep)]
    keyed = limits.small and bool(slots)
    if keyed:
        slots = with_events(with_pastimes(with_intentions(slots, _intentions(brief))), brief.events)
    write = partial(
        render,
        "activity",
        "request",
        brief=brief,
        name=brief.card.name,
        slots=len(slots),
        keyed=keyed,
        other_clock=any(line.at and line.at.utcoffset() != brief.start.utcoffset() for line in brief.talk),
        kinds=kinds,
        shortest=SHORTEST_MINUTES,
        longest=LONGEST_MINUTES,
        gap=minutes_between(brief.start, brief.gap_end) if brief.gap_end else 0,
    )
    parts = {
        "times": "\n".join(render("activity", "slot", slot=slot) for slot in slots),
        "recent": "; ".join(dict.fromkeys(entry.doing for entry in brief.recent[-6:] if entry.doing)),
        "intentions": "\n".join(
            render("activity", "intention", number=number, intention=intention)
            for number, intention in enumerate(_intentions(brief), 1)
        ),
        "events": "\n".join(render("activity", "event", event=event) for event in brief.events),
        "talk": _talk(brief.talk[-12:]),
    }
    request = budget.fill(write, parts, budget.prompt - budget.tokens(system), favour="times")
    schema = _keyed_schema(slots, brief.language) if keyed else _list_schema(len(slots), kinds, brief.most)
    return Prompt(task, system, (Turn("user", request),), budget.answer, 0.7, schema, brief=brief)


def _talk(lines: tuple[HistoryLine, ...]) -> str:
    said = (shorten(spoken(line, named=True), 200) for line in lines)
    return "\n".join(filter(None, chain.from_iterable(zip(time_marks(lines), said, strict=True))))


def read_steps(answer: Answer, brief: ActivityBrief) -> tuple[Step, ...]:
    """Steps with lengths of their own are taken as they are; steps without are laid into the slots, in order."""
    items = _items(read_data(answer))
    named = [item for item in items if _doing(item)]
    if not named:
        raise UnusableAnswerError(Text("The answer names no activity."))
    if any("minutes" in item for item in named):
        return tuple(_step(item, brief) for item in named)
    steps, slots = [], cut_slots(brief)
    # The answers that give no kind are a weak model's, whose slots were given the intentions.
    for slot in slots if "kind" in named[0] else with_intentions(slots, _intentions(brief)):
        length = minutes_between(slot.start, slot.end)
        if slot.kind == "sleep":
            steps.append(Step("sleep", notice("asleep", brief.language), length, energy_pace=3))
        elif items:
            steps.append(_in_slot(items.pop(0), brief, slot, length))
        else:
            break
    return tuple(steps) or (_step(named[0], brief),)


def _keyed_schema(slots: list[Upcoming], language: Language) -> dict[str, object]:
    """A weak model loses count in a list. Here it has just written each slot's name when it fills that slot."""
    names = (
        re.findall("[a-z]+", shorten(slot.activity.lower(), _LONGEST_KEY)) or [part_of_day(slot.start)]
        for slot in slots
    )
    text = text_schema(_ENGLISH_DOING if language == "en" else clause_pattern(language, _LONGEST_IN_SCRIPT))
    return object_schema(**{"_".join([str(at), *words]): text for at, words in enumerate(names, 1)})


def _list_schema(slots: int, kinds: list[Kind], most: int) -> dict[str, object]:
    whole = {"type": "integer"}
    step = object_schema(
        kind={"type": "string", "enum": kinds},
        doing={"type": "string"},
        **({} if slots else {"minutes": whole}),
        energy_pace=whole,
        mood_pace=whole,
        advances=whole,
    )
    return object_schema(steps=list_schema(step, slots or 1, slots or most))


def _items(data: object) -> list[dict[str, Any]]:
    """One step, a list of them, an object that holds either, or a weak model's numbered slots."""
    if isinstance(data, dict) and all(key[:1].isdigit() and isinstance(value, str) for key, value in data.items()):
        doings = (_COPIED_SLOT.sub("", doing).removeprefix(_LEAD_IN) for doing in data.values())
        whole = [without_cut_clause(_LOST_TIME.sub("", doing), _LONGEST_IN_SCRIPT) for doing in doings]
        # Stuck, it writes one thing in every slot. What a slot is for says more.
        return [{"doing": "" if doing == last else doing} for last, doing in pairwise(["", *whole])]
    if isinstance(data, dict) and "doing" not in data:
        data = [item for value in data.values() for item in (value if isinstance(value, list) else [value])]
    return [item for item in (data if isinstance(data, list) else [data]) if isinstance(item, dict)]


def _step(item: dict[str, Any], brief: ActivityBrief) -> Step:
    kind = phrase(item.get("kind"), 10).lower()
    minutes, energy, mood, number = (_number(item.get(key)) for key in _NUMBERS)
    intentions = _intentions(brief)
    return Step(
        kind if kind in _KINDS else "sleep" if names_sleep(_doing(item)) else "awake",
        _doing(item),
        _USUAL_MINUTES if minutes is None else minutes,
        None if energy is None else round(energy),
        round(mood or 0),
        intentions[int(number) - 1].id if number and 1 <= number <= len(intentions) else None,
    )


def _in_slot(item: dict[str, Any], brief: ActivityBrief, slot: Upcoming, minutes: float) -> Step:
    step = replace(_step(item, brief), minutes=minutes, doing=_doing(item) or slot.activity)
    if "kind" in item:
        return step
    # A weak model gives only the words: asked for numbers or feelings, it picks at random. The rest is inferred.
    advances = next((each.id for each in _intentions(brief) if each.text == slot.activity), None)
    return replace(
        step,
        kind="rest" if step.kind == "sleep" else slot.kind,
        energy_pace=_BUSY_PACE if slot.status == "dnd" else None,
        mood_pace=_PLEASED_PACE if advances else 0,
        advances=advances,
    )


def _doing(item: dict[str, Any]) -> str:
    return phrase(item.get("doing"), _LONGEST_DOING).rstrip(".。")


def _intentions(brief: ActivityBrief) -> tuple[Intention, ...]:
    return brief.direction.intentions if brief.direction else ()


def _number(value: Any) -> float | None:
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return number if math.isfinite(number) else None
