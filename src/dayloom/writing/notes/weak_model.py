"""What a weak model is shown. It notes whatever it sees, new or not, and then has no room for the person's news."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from itertools import zip_longest

from dayloom.life.walltime import local, local_day
from dayloom.writing.notes.days import find_days
from dayloom.writing.notes.values import DatedMessage, NotesBrief
from dayloom.writing.phrasebook import mentions
from dayloom.writing.sentences import is_question, sentences
from dayloom.writing.topics import topics

_SHORT_ANSWER = 24
"""Characters. A longer message makes sense without the question."""
_SAME_TALK = timedelta(hours=1)


def pared_down(brief: NotesBrief) -> NotesBrief:
    """With only the facts that the messages could undo, and earlier lines only if they could explain an "it"."""
    said = tuple(_without_small_talk(brief.messages, brief.zone))
    text = "\n".join(one.text for one in said)
    touched, changed = topics(text) - topics(f"{brief.user} {brief.character}"), mentions(text, "tells_of_change")
    earlier = tuple(_without_small_talk(brief.earlier, brief.zone))
    goes_on = earlier and said and (said[0].at - earlier[-1].at < _SAME_TALK or mentions(said[0].text, "moved"))
    return replace(
        brief,
        messages=said,
        earlier=earlier if goes_on else (),
        facts=tuple(fact for fact in brief.facts if changed or touched & topics(fact.text)),
        between="",
    )


def _without_small_talk(messages: Sequence[DatedMessage], zone: str) -> Iterator[DatedMessage]:
    """Of a character's sentences there remain their own plans, and a question that a short answer needs."""
    for said, after in zip_longest(messages, messages[1:]):
        if said.by == "person":
            yield said
            continue
        answered = after is not None and after.by == "person" and len(after.text) <= _SHORT_ANSWER
        kept = (one for one in sentences(said.text) if (answered if is_question(one) else _is_plan(one, said, zone)))
        if text := "".join(kept).strip():
            yield replace(said, text=text)


def _is_plan(sentence: str, said: DatedMessage, zone: str) -> bool:
    """It binds their story (11.5: what they say is true)."""
    ahead = any(words.day > local_day(said.at, zone) for words in find_days(sentence, local(said.at, zone)))
    return ahead and mentions(sentence, "of_oneself") and not mentions(sentence, "addresses_someone")
