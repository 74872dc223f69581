"""The prompt of a `notes` call (10.2). What never changes comes first, so that a server can cache it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta
from functools import partial
from itertools import accumulate

from dayloom.formats.settings import Settings
from dayloom.life.walltime import local
from dayloom.writing.answers import list_schema, object_schema
from dayloom.writing.budget import Budget
from dayloom.writing.notes.example import example_turns
from dayloom.writing.notes.values import DatedMessage, KnownThread, NotesBrief
from dayloom.writing.notes.weak_model import pared_down
from dayloom.writing.phrasebook import mentions
from dayloom.writing.prompt import ModelLimits, Prompt, Turn
from dayloom.writing.quoting import quote_mark
from dayloom.writing.wording import render

SOMEONE_ELSE = "someone else"
_WHO = ("speaker", SOMEONE_ELSE)
_STATES = ("upcoming", "ongoing", "past", "cancelled")
NOTHING_BETWEEN = "none of these"
_BETWEEN = (NOTHING_BETWEEN, "quarrel", "apology", "confession")
_GAP = timedelta(hours=1)
_CALENDAR_DAYS = 8
_MARK_TOKENS, _TURN_TOKENS, _QUOTE_TOKENS = 20, 12, 80
_LEAST_ROOM = 600
"""Tokens for the request. The example gives way to them."""
_KNOWN_SHARE = 3
"""What is already known may always fill a third of the request."""


def notes_prompt(brief: NotesBrief, settings: Settings) -> Prompt:
    budget, opening, room = _frame(brief, settings)
    write = partial(render, "notes", "request", brief=brief, name=brief.character, calendar=calendar(brief))
    brief = pared_down(brief) if budget.small else brief

    def shown(messages: Sequence[DatedMessage], longest: int) -> str:
        return "\n".join(dated_lines(messages, brief.zone, budget, longest))

    chat = shown(brief.messages, _message_room(room))
    known = {
        "facts": _listed(fact.text for fact in brief.facts),
        "threads": _listed(thread.about + _time_of(thread, brief.zone) for thread in brief.threads),
        "promises": _listed(f"{each.about} ({_moment(each.at, brief.zone)})" for each in brief.promises),
        "between": brief.between,
        "earlier": shown(brief.earlier, room // 20),
    }
    request = budget.fill(partial(write, chat=chat), known, room, favour="threads")
    return replace(opening, turns=(*opening.turns, Turn("user", request)))


def fitting(brief: NotesBrief, settings: Settings) -> int:
    """How many of the messages one call can read. It is at least one, since a long message keeps its two ends."""
    budget, _, room = _frame(brief, settings)
    lines = dated_lines(brief.messages, brief.zone, budget, _message_room(room))
    totals = accumulate(budget.tokens(line) + 1 for line in lines)
    return max(1, sum(total <= room - room // _KNOWN_SHARE for total in totals))


def dated_lines(messages: Sequence[DatedMessage], zone: str, budget: Budget, longest: int) -> list[str]:
    """The first of each day and any after a gap carry their time (10.1). Later lines are indented, so none can pose."""
    lines, last = [], None
    for said in messages:
        fresh = last is None or said.at - last >= _GAP or local(said.at, zone).date() != local(last, zone).date()
        mark = f"[{_moment(said.at, zone)}]\n" if fresh else ""
        quote = quote_mark(said.answers, budget, min(longest // 4, _QUOTE_TOKENS)) if said.answers else ""
        text = quote + budget.ends(said.text, max(longest - budget.tokens(quote), longest // 2))
        lines.append(f"{mark}{said.speaker}: " + text.replace("\n", "\n  "))
        last = said.at
    return lines


def _frame(brief: NotesBrief, settings: Settings) -> tuple[Budget, Prompt, int]:
    """The budget, the prompt up to its request, and the tokens that are left for that."""
    limits = ModelLimits.of(settings, "notes")
    budget = Budget.of(limits, 400 if limits.small else 1500)
    trips = not limits.small or any(
        said.by == "character" and mentions(said.text, "goes_away") for said in brief.messages
    )
    system = render("notes", "system", brief=brief, name=brief.character, small=limits.small, trips=trips)
    parts = _parts(room=brief.room, small=limits.small, trips=trips)
    example = example_turns(brief.language, parts)
    opening = Prompt("notes", system, example, budget.answer, 0.1, object_schema(**parts), brief=brief)
    if budget.prompt - budget.tokens(opening.text) < _LEAST_ROOM:
        opening = replace(opening, turns=())
    return budget, opening, budget.prompt - budget.tokens(opening.text) - _TURN_TOKENS


def _message_room(room: int) -> int:
    return room // 2 - _MARK_TOKENS


def _listed(items: Iterable[str]) -> str:
    return "\n".join(f"- {' '.join(item.split())}" for item in items)


def _day(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B %Y}"


def _moment(at: datetime, zone: str) -> str:
    there = local(at, zone)
    return f"{_day(there)}, {there:%H:%M}"


def _time_of(thread: KnownThread, zone: str) -> str:
    return f" ({_moment(thread.at, zone)})" if thread.at else f" ({_day(thread.day)})" if thread.day else ""


def calendar(brief: NotesBrief) -> str:
    """From the day of the last message, which in an old chat is not today."""
    first = local(brief.messages[-1].at if brief.messages else brief.now, brief.zone)
    days = (first.date() + timedelta(days=ahead) for ahead in range(_CALENDAR_DAYS))
    return ", ".join(f"{day:%a} {day.day}" for day in days)


def _parts(*, room: bool, small: bool, trips: bool) -> dict[str, object]:
    """Each quote comes first: a model that has copied the words goes on to describe them, and invents less."""
    text = {"type": "string"}
    fact = object_schema(quote=text, text=text, weight={"type": "integer", "enum": [1, 2, 3]}, replaces=text)
    parts: dict[str, object] = {"facts": list_schema(fact, 0, 3 if small else 10)}
    if room:
        return parts
    who, state, kind = ({"type": "string", "enum": list(names)} for names in (_WHO, _STATES, _BETWEEN))
    event = object_schema(quote=text, time_words=text, about=text, who=who, state=state)
    parts = {"events": list_schema(event, 0, 3 if small else 8), **parts}
    if not small:
        parts["between"] = list_schema(object_schema(quote=text, kind=kind, line=text, mood={"type": "integer"}), 0, 1)
    if trips:
        parts["away"] = list_schema(object_schema(quote=text, doing=text, **{"from": text}, until=text), 0, 1)
    return parts
