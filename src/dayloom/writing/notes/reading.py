"""A `notes` answer as checked changes (10.2).

An answer that cannot be trusted is refused whole: one that is malformed or huge, quotes what nobody said, or works out
a date that is past or years away. A part that is true to the messages but of no use is only left out.
"""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from dayloom.life.walltime import DAY_MINUTES, at_minute, local
from dayloom.writing.answers import final_answer, phrase, read_object
from dayloom.writing.notes.absolute import with_dates
from dayloom.writing.notes.between import noted_between, overheard_between
from dayloom.writing.notes.days import find_days
from dayloom.writing.notes.events import EventReader
from dayloom.writing.notes.example import example_chat
from dayloom.writing.notes.facts import FactReader
from dayloom.writing.notes.naming import bare
from dayloom.writing.notes.prompt import calendar
from dayloom.writing.notes.quotes import LONGEST_QUOTE, Quoted, find_quote
from dayloom.writing.notes.timing import Time, check_worked_out, is_far, is_past, written_out
from dayloom.writing.notes.values import Between, NotedAway, Notes, NotesBrief
from dayloom.writing.phrasebook import mentions
from dayloom.writing.prompt import Answer, UnusableAnswerError

_LONGEST_ANSWER = 16_000
_MOST_ITEMS = 24
_LONGEST_LINE = 160
_PARTS = ("events", "facts", "between", "away")

_Item = Mapping[str, object]


def read_notes(answer: Answer, brief: NotesBrief, *, small: bool = False) -> Notes:
    parts = _parts(answer)
    events = EventReader(brief, alone=len(parts["events"]) == 1)
    facts = FactReader(brief, events)
    notes, left_out = Notes(between=overheard_between(brief) if small else None), []
    for part in ("facts",) if brief.room else _PARTS:
        for item in parts[part]:
            if part == "facts" and facts.is_known(item):
                continue
            outcome: str | Between | NotedAway | None
            if (quoted := _source(item, brief)) is None:
                outcome = f"one of {part} is from no new message"
            elif part == "events" and facts.take_misfiled(item, quoted):
                continue
            elif part in ("events", "facts"):
                outcome = (events if part == "events" else facts).take(item, quoted)
            else:
                outcome = (noted_between if part == "between" else _away)(item, quoted, brief)
            match outcome:
                case Between():
                    notes = replace(notes, between=outcome)
                case NotedAway():
                    notes = replace(notes, away=outcome)
                case str():
                    left_out.append(outcome)
    events.close_what_was_told()
    facts.keep_overlooked()
    return replace(
        notes,
        facts=tuple(facts.facts),
        threads=tuple(events.threads),
        closed_threads=tuple(events.closed),
        moved_promises=tuple(events.moved.values()),
        cancelled_promises=tuple(events.cancelled),
        left_out=tuple(left_out),
    )


def _parts(answer: Answer) -> dict[str, list[_Item]]:
    if len(final_answer(answer).text) > _LONGEST_ANSWER:
        raise UnusableAnswerError("The notes are too long.")
    data = read_object(answer)
    if data and data.keys().isdisjoint(_PARTS):
        raise UnusableAnswerError("The notes have none of the parts that were asked for.")
    parts = {}
    for part in _PARTS:
        items = data.get(part) or []
        items = [items] if isinstance(items, dict) else items
        if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
            raise UnusableAnswerError(f"The notes' {part} are not a list of objects.")
        if len(items) > _MOST_ITEMS:
            raise UnusableAnswerError("The notes are too long.")
        parts[part] = items
    return parts


def _source(item: _Item, brief: NotesBrief) -> Quoted | None:
    """None for a blank, and for words that the prompt showed as already noted, or as its example or calendar."""
    quote = item.get("quote")
    if not isinstance(quote, str) or not (quote := quote.strip()[:LONGEST_QUOTE]):
        return None
    if quoted := find_quote(quote, brief.messages):
        return quoted
    shown = [fact.text for fact in brief.facts] + [thread.about for thread in brief.threads]
    shown += [example_chat(brief.language), calendar(brief), brief.between, *(one.about for one in brief.promises)]
    if find_quote(quote, brief.earlier) or any(bare(quote) in bare(text) for text in shown):
        return None
    raise UnusableAnswerError("The notes quote what nobody said.")


def _away(item: _Item, quoted: Quoted, brief: NotesBrief) -> NotedAway | str:
    if quoted.said.by != "character":
        return "a trip is not the character's"
    doing, (first, last) = phrase(item.get("doing"), _LONGEST_LINE), _days_away(item, quoted, brief.zone)
    if not (doing and first and last):
        return "a trip has no name or no dates"
    check_worked_out(last, quoted, brief)
    if is_far(first, brief) or is_past(last, brief):
        return "a trip is over, or far off"
    first = brief.now if is_past(first, brief) else first
    start = first if isinstance(first, datetime) else at_minute(first, 0, brief.zone)
    end = last if isinstance(last, datetime) else at_minute(last, DAY_MINUTES, brief.zone)
    if end <= start:
        return "a trip ends before it begins"
    return NotedAway(with_dates(doing, [quoted.said], brief.zone), start, end, (quoted.said.number,))


def _days_away(item: _Item, quoted: Quoted, zone: str) -> tuple[Time | None, Time | None]:
    """As with an event, the days that the sentence names count for more than those that the model works out."""
    first, last = (written_out(str(item.get(end)), zone) for end in ("from", "until"))
    said = local(quoted.said.at, zone)
    named = [words.day for words in find_days(quoted.sentence, said) if words.exact]
    if len(named) > 1:
        return min(named), max(named)
    if named and mentions(quoted.sentence, "until"):
        return said.date(), named[0]
    return first, last
