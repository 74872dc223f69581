"""What a message's prompt gets of a story: only what it is about, or what was asked for (11.4)."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta

from dayloom.engine.core.work import Reading
from dayloom.formats.past_days import past_days
from dayloom.life.character import Character
from dayloom.life.chat import Chat
from dayloom.life.story.changes import NEWS_FOR
from dayloom.life.story.telling import heard_in, told_in, untold
from dayloom.life.story.values import Story, StoryEvent
from dayloom.life.walltime import at_minute, local, local_day
from dayloom.life.words import contains_word
from dayloom.store import stories
from dayloom.writing.briefs import MessageBrief, News
from dayloom.writing.phrasebook import mentions
from dayloom.writing.recalled import Recalled, asks_something
from dayloom.writing.topics import topics

_MOST_EVENTS, _MOST_RECALLED = 4, 3
_MOST_SEARCHED, _MOST_WORDS = 40, 12
_LONGEST_SPAN = timedelta(days=7)


def with_news(reading: Reading, brief: MessageBrief, *, up_to: int) -> MessageBrief:
    """For the message that follows number `up_to`."""
    chat, member = reading.chat(brief.chat_id), reading.character(brief.character_id)
    if not member.story.made or brief.crisis:
        return brief
    story, told = heard_in(chat, member.story), told_in(chat, member.id, up_to)
    older: list[StoryEvent] = []
    if brief.subject and brief.subject.event:
        own = [event for event in story.events if event.id == brief.subject.event]
        events = [other for event in own for other in story.events_in(event.storyline) if other.at <= event.at]
    elif brief.reason == "reply":
        events, older = _asked_for(reading, chat, member, story, told, brief.question)
    else:
        return brief
    events = sorted(set(events), key=lambda event: (event.at, event.id))[-_MOST_EVENTS:]
    named = [one for one in story.people if any(_has(event, one.name) for event in events)]
    named += [one for one in story.people if one not in named and contains_word(brief.question, one.name)]
    return replace(
        brief,
        news=tuple(News(e.id, e.line, e.text, local(e.at, member.zone), e.id in told, e.ends) for e in events),
        people=tuple(person for person in named if person.who),
        recalled=(*(Recalled("event", local(e.at, member.zone), e.text) for e in older), *brief.recalled),
    )


def _asked_for(
    reading: Reading, chat: Chat, member: Character, story: Story, told: set[int], question: str
) -> tuple[list[StoryEvent], list[StoryEvent]]:
    """What to tell, and what is old and only bears on it."""
    words = topics(question) - topics(f"{member.name} {reading.user.preferences.name}")
    events = [event for event in story.events if _is_named(event, story, question, words)]
    older: list[StoryEvent] = []
    if asks_something(question):
        events += (event for event in _on_days(reading, member, question) if chat.users_own or not event.private)
        for event in _by_words(reading, member, words):
            if event not in events and (chat.users_own or not event.private):
                (events if _is_new(event, told, reading.now) else older).append(event)
    # "Anything new at the bakery?" names an old story, and still asks for what is new.
    wants_news = mentions(question, "asks_for_news") or (not events and mentions(question, "asks_about_day"))
    if wants_news and all(event.id in told for event in events):
        latest = untold(story, told, reading.now)[:1]
        events += [one for last in latest for one in story.events_in(last.storyline) if _is_new(one, told, reading.now)]
    return events, older[:_MOST_RECALLED]


def _is_new(event: StoryEvent, told: set[int], now: datetime) -> bool:
    return event.id not in told and now < event.at + NEWS_FOR


def _has(event: StoryEvent, name: str) -> bool:
    return any(person.name == name for person in event.people) or contains_word(event.text, name)


def _is_named(event: StoryEvent, story: Story, question: str, words: set[str]) -> bool:
    line = story.storyline(event.storyline)
    people = (*(line.people if line else ()), *(person.name for person in event.people))
    return not words.isdisjoint(topics(event.line)) or any(contains_word(question, name) for name in people)


def _on_days(reading: Reading, member: Character, question: str) -> Iterator[StoryEvent]:
    for first, last in past_days(question, local_day(reading.now, reading.user.zone))[0]:
        if last - first < _LONGEST_SPAN:
            start, end = (at_minute(day, 0, member.zone) for day in (first, last + timedelta(days=1)))
            yield from stories.events_between(reading.db, member.id, start, end)


def _by_words(reading: Reading, member: Character, words: set[str]) -> list[StoryEvent]:
    """Best first. Two words in common count, or half of a short question's."""

    def shared(event: StoryEvent) -> int:
        return len(words & topics(f"{event.line} {event.text}"))

    # A stem's last letter may be one that the word does not have: "happi".
    starts = [word[:-1] if len(word) > 4 else word for word in sorted(words, key=lambda w: (-len(w), w))[:_MOST_WORDS]]
    found = reversed(stories.events_with(reading.db, member.id, starts, _MOST_SEARCHED))
    return sorted((event for event in found if shared(event) >= min(2, len(words) / 2)), key=shared, reverse=True)
