"""What every prompt knows, whatever was said: the profile (10.3), open threads and pending promises (10.5)."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import accumulate

from dayloom.writing.briefs import MessageBrief, ProfileFact
from dayloom.writing.budget import Budget
from dayloom.writing.phrasebook import mentions
from dayloom.writing.wording import render

_PROFILE_SHARE = 10
_LINE_TOKENS, _MONTH_TOKENS = 3, 8
_HEADING_TOKENS = {True: 20, False: 70}
"""By whether the model is small."""
_NO_BRACKETS = str.maketrans("[]", "()")
_KOREAN_I = {
    "이": "내가",
    "가": "내가",
    "은": "나는",
    "는": "나는",
    "의": "내",
    "을": "나를",
    "를": "나를",
    "에게": "나에게",
    "도": "나도",
    "와": "나와",
    "과": "나와",
}
"""By the particle that follows the name."""


def in_profile(facts: Iterable[ProfileFact], budget: Budget) -> list[ProfileFact]:
    """The first that fit a tenth of the prompt. The rest are left to recall."""
    room = budget.prompt // _PROFILE_SHARE - _HEADING_TOKENS[budget.small]
    chosen, months = [], set[date]()
    for fact in facts:
        month = fact.learned_on.replace(day=1)
        if (cost := budget.tokens(fact.text) + _LINE_TOKENS + _MONTH_TOKENS * (month not in months)) <= room:
            room -= cost
            chosen.append(fact)
            months.add(month)
    return chosen


def profile_text(brief: MessageBrief, budget: Budget) -> str:
    """Under the month in which each was said, since "is 29" and "has a new job" go stale."""
    months: dict[date, list[str]] = {}
    for fact in in_profile(brief.profile, budget):
        months.setdefault(fact.learned_on.replace(day=1), []).append(f"- {one_line(fact.text)}")
    return "\n".join(line for month in sorted(months) for line in (f"{month:%B %Y}", *months[month]))


def food_allergies(brief: MessageBrief) -> str:
    """If they ask what to eat. A weak model has them in its profile, and still suggests the lobster."""
    facts = brief.profile if brief.reason == "reply" and mentions(brief.question, "asks_what_to_eat") else ()
    return " ".join(one_line(fact.text) for fact in facts if mentions(fact.text, "a_food_allergy"))


def thread_lines(brief: MessageBrief) -> list[str]:
    """The subject of a check-in first, so that it is the last to be left out."""
    first = brief.subject.threads if brief.subject else ()
    return [
        render("message", "thread", thread=thread, about=one_line(thread.about), now=brief.listener.now)
        for thread in sorted(brief.threads, key=lambda thread: thread.id not in first)
    ]


def promise_lines(brief: MessageBrief) -> list[str]:
    return [
        render("message", "promise", at=promise.at, about=one_line(promise.about), now=brief.listener.now)
        for promise in brief.promises
    ]


def news_lines(brief: MessageBrief, budget: Budget) -> list[str]:
    """Newest first. A check-in's own event is in its subject, and a weak model gets what it should tell last of all."""
    latest = next((one.id for one in brief.news[::-1] if not one.told), None) if budget.small else None
    apart = brief.subject.event if brief.subject else latest
    others = [one for one in reversed(brief.news) if one.id != apart][: 1 if budget.small else None]
    return [
        render(
            "message",
            "news",
            news=one,
            text=one_line(f"{one.storyline}: {one.text}"),
            now=brief.now,
            user=brief.listener.name,
        )
        for one in others
    ]


def in_own_words(text: str, brief: MessageBrief) -> str:
    """An event is told of them by name. A weak model either copies that, or takes it for another's and ignores it."""
    names = sorted({brief.card.name, brief.card.nickname, brief.card.name.split()[0]} - {"", "The"}, key=len)
    name, language = f"(?:{'|'.join(map(re.escape, reversed(names)))})", brief.listener.language
    if language == "zh":
        text = re.sub(f" ?(?<![A-Za-z]){name}(?![A-Za-z]) ?", "我", text)
    elif language == "ko":
        text = re.sub(rf"(?<!\w){name}({'|'.join(_KOREAN_I)})(?!\w)", lambda found: _KOREAN_I[found[1]], text)
    elif language == "en":
        name = rf"\b{name}"
        text = re.sub(rf"{name}['’]s\b", "my", text)
        text, leads = re.subn(
            rf"(^|, ){name}\b(?: and (\w+))?", lambda m: f"{m[1]}{m[2] + ' and ' if m[2] else ''}I", text
        )
        text = re.sub(rf"{name}\b", "me", text)
        text = re.sub(r"\b(?:her|his)\b(?= \w)", "my", text) if leads and " and I" not in text else text
    return one_line(text[:1].upper() + text[1:])


def trip_lines(brief: MessageBrief) -> list[str]:
    return [render("message", "trip", trip=trip, doing=one_line(trip.activity), now=brief.now) for trip in brief.trips]


def unheard(brief: MessageBrief) -> str:
    """What has passed since the person last wrote. They wrote first, so no follow-up will ask of it (10.6)."""
    now, last = brief.listener.now, brief.last_message_at
    if brief.reason != "reply" or last is None:
        return ""
    passed = (each for each in brief.threads if each.over_at and last < each.over_at <= now and not each.asked)
    return "; ".join(one_line(each.about) for each in passed)


def later_today(brief: MessageBrief) -> str:
    """On the morning of an interview, a friend does not write only of something else."""
    now, subject = brief.listener.now, brief.subject.threads if brief.subject else ()
    others = (each for each in brief.threads if each.id not in subject)
    coming = (each for each in others if (time := each.at or each.over_at) and now < time)
    return "; ".join(one_line(each.about) for each in coming if (each.at.date() if each.at else each.day) == now.date())


def first_lines(lines: Sequence[str], budget: Budget, room: int) -> str:
    """Whole ones only: a thread that has lost its date would mislead."""
    totals = accumulate(budget.tokens(line) + 1 for line in lines)
    return "\n".join(line for line, total in zip(lines, totals, strict=True) if total <= room)


def one_line(text: str) -> str:
    """With no bracket or line break, nothing that is remembered can end its note or pose as a part of it."""
    return " ".join(text.translate(_NO_BRACKETS).split())
