"""Asking for a week, a day, the facts behind them, or a summary."""

from typing import get_args

from dayloom.i18n import Text
from dayloom.life.routine import WEEKDAYS, Routine, Status
from dayloom.life.walltime import Hours
from dayloom.writing.answers import list_schema, object_schema, phrase, without_reasoning
from dayloom.writing.own_script import text_schema, words_pattern
from dayloom.writing.prompt import Answer, ModelLimits, Prompt, Turn, UnusableAnswerError
from dayloom.writing.week.brief import WeekBrief
from dayloom.writing.week.portrait import SHORT, portrait
from dayloom.writing.week.stated import in_24_hours
from dayloom.writing.wording import render

LONGEST_PORTRAIT = 12_000
WEEK_TOKENS = 4000
DAY_TOKENS = 800


_TEXT = {"type": "string"}
_TIME = {"type": "string", "pattern": "^([01][0-9]|2[0-3]):[0-5][0-9]$"}
_DAY = {
    "type": "array",
    "items": object_schema(start=_TIME, activity=_TEXT, status={"type": "string", "enum": list(get_args(Status))}),
}
_PLANS = {"plans": list_schema(object_schema(activity=_TEXT, days=_TEXT, start=_TIME, end=_TIME), 1, 3)}


def week_prompt(brief: WeekBrief, limits: ModelLimits) -> Prompt:
    """For the whole week, or for the brief's day."""
    if limits.small:
        return _facts_prompt(brief)
    tokens = min(WEEK_TOKENS if brief.day is None else DAY_TOKENS, limits.context_size // 2)
    # At about three bytes to a token, this leaves half the context for the answer.
    room = limits.context_size * 3 // 2 - 1800
    shown = "" if brief.action == "rewrite" and brief.day is None else _routine_text(brief.routine, room // 2)
    room -= len("".join([shown, brief.preferences, *brief.wishes]).encode())
    days = [WEEKDAYS[day] for day in brief.days]
    about = portrait(brief, max(SHORT // 2, min(room, LONGEST_PORTRAIT)))
    request = render("week", "request", brief=brief, about=about, shown=shown, days=days)
    system = render("week", "system", brief=brief, days=days)
    schema = object_schema(sleeps={"type": "boolean"}, **dict.fromkeys(days, _DAY))
    warmth = 0.9 if brief.action in ("rewrite", "vary") else 0.3
    return Prompt("week", system, (Turn("user", request),), tokens, warmth, schema, brief=brief)


def summary_prompt(brief: WeekBrief, limits: ModelLimits) -> Prompt:
    shown = _routine_text(brief.routine, 2400 if limits.small else limits.context_size * 2)
    request = render("week", "summary_request", brief=brief, shown=shown)
    return Prompt("week_summary", render("week", "summary_system"), (Turn("user", request),), 300, 0.4, brief=brief)


def read_summary(answer: Answer) -> str:
    text = phrase(without_reasoning(answer.text), 2000)
    if answer.cut_off:
        text = text[: max(map(text.rfind, ".!?。！？")) + 1]
    if not text:
        raise UnusableAnswerError(Text("The model wrote no summary."))
    return text


def _facts_prompt(brief: WeekBrief) -> Prompt:
    wishes = [in_24_hours(wish)[:600] for wish in (brief.preferences, *brief.wishes) if wish.strip()]
    rewrite = brief.action == "rewrite"
    about = portrait(brief, SHORT) if rewrite else ""
    request = render("week", "facts_request", brief=brief, about=about, wishes=wishes, rewrite=rewrite)
    words = text_schema(words_pattern(brief.language, 16))
    facts = {
        "creature": _TEXT,
        "work": words,
        "work_days": _TEXT,
        "work_start": _TIME,
        "work_end": _TIME,
        "goes_to_sleep": _TIME,
        "wakes_up": _TIME,
        "free_time": list_schema(words, 3, 4),
    }
    schema = object_schema(**(facts if rewrite else {}), **(_PLANS if wishes else {}))
    return Prompt("week", render("week", "facts_system"), (Turn("user", request),), 400, 0.2, schema, brief=brief)


def _routine_text(routine: Routine, room: int) -> str:
    """A line for each sort of day, less those that do not fit."""
    alike: dict[str, list[str]] = {}
    for name, blocks in zip(WEEKDAYS, routine.days, strict=True):
        if blocks:
            told = "; ".join(f"{Hours(block.start, block.end)} {block.activity} ({block.status})" for block in blocks)
            alike.setdefault(told, []).append(name)
    lines = [f"{', '.join(names)}: {told}" for told, names in alike.items()]
    while len(lines) > 1 and len("\n".join(lines).encode()) > room:
        del lines[len(lines) // 2 - 1 if len(lines) > 3 else -1]
    return "\n".join(lines)[:room]
