"""The events of an answer, as changes to threads and promises (10.5). A wrong follow-up is worse than none."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime

from dayloom.life.threads import DAY_ASKED_AT
from dayloom.life.walltime import at_minute, local_day
from dayloom.life.words import contains_word
from dayloom.writing.answers import phrase
from dayloom.writing.notes.naming import bare, meant
from dayloom.writing.notes.prompt import SOMEONE_ELSE
from dayloom.writing.notes.quotes import Quoted
from dayloom.writing.notes.times import named_times
from dayloom.writing.notes.timing import Time, Timing, day_of, is_far, is_past, timing
from dayloom.writing.notes.values import KnownPromise, KnownThread, MovedPromise, NotedThread, NotesBrief
from dayloom.writing.phrasebook import mentions
from dayloom.writing.sentences import is_question
from dayloom.writing.topics import topics

_LONGEST_ABOUT = 120
_LONGEST_WHEN = 120
_ANOTHERS = "an event is someone else's"
_OWNER = re.compile(r"(\w+)['’]s ")
_DANGLING = re.compile(
    r"(?:\b(?:on|at|by|for|in|this)|[,，(（]|(?<!\S)에)\s*$|^\s*(?:'s|’s|的|에 |[,，:])", re.IGNORECASE
)


@dataclass(slots=True)
class EventReader:
    """Takes an answer's events one at a time, so that a later one can be a double of an earlier."""

    brief: NotesBrief
    alone: bool
    """The answer has one event."""
    threads: list[NotedThread] = field(default_factory=list)
    closed: list[int] = field(default_factory=list)
    moved: dict[int, MovedPromise] = field(default_factory=dict)
    cancelled: list[int] = field(default_factory=list)

    def take(self, event: Mapping[str, object], quoted: Quoted) -> str | None:
        """Why it was left out, if it was."""
        about = self._undated(phrase(event.get("about"), _LONGEST_ABOUT))
        is_order = mentions(about, "gives_order") or mentions(about, "asks_for_quiet")
        if bare(about) in ("", bare(self.brief.user)) or is_order:
            return "an event has no usable name"
        state = event.get("state")
        known = self._known(about, cancelled=state == "cancelled")
        if quoted.said.by != "person":
            return "an event is not from a person's message"
        if state in ("past", "cancelled"):
            self._end(known)
            return None
        words = event.get("time_words")
        words = words[:_LONGEST_WHEN].strip() if isinstance(words, str) else ""
        before = (known.at or known.day) if isinstance(known, KnownThread) else known.at if known else None
        found = timing(words, quoted, self.brief, before, alone=self.alone)
        today = local_day(quoted.said.at, self.brief.zone)
        began = found.time and (found.time == today or day_of(found.time, self.brief.zone) < today)
        if began and (state == "ongoing" or (not known and mentions(found.source.sentence, "has_begun"))):
            # "The cat is ill today" does not end at six, and "we got a kitten yesterday" is not over.
            found = replace(found, time=None)
        if found.time and (is_past(found.time, self.brief) or is_far(found.time, self.brief)):
            return "an event is past, or over a year away"
        if isinstance(known, KnownPromise):
            return self._move(known, found.time)
        if doubt := _doubt(event, found):
            # "Mum's operation" is worth asking about, but it is not the person who must not be texted during it.
            if doubt != _ANOTHERS or not _is_named_for_kin(about, found.source.sentence):
                return doubt
            found = replace(found, time=None)
        sources = tuple(sorted({quoted.said.number, found.source.said.number}))
        self._open(_thread(known.about if known else about, sources, found.time or before, known))
        return None

    def close_what_was_told(self) -> None:
        """A person who names a thing after its time has told how it went, though a weak model lists no such event."""
        brief, kept = self.brief, {thread.id for thread in self.threads}
        for thread in brief.threads:
            time = thread.at or (thread.day and at_minute(thread.day, DAY_ASKED_AT, brief.zone))
            since = (said.text for said in brief.messages if time and said.by == "person" and said.at > time)
            name = topics(thread.about) - topics(brief.user)
            if thread.id not in {*kept, *self.closed} and any(name & topics(text) for text in since):
                self.closed.append(thread.id)

    def _undated(self, about: str) -> str:
        """A name outlives its "tomorrow", and the time is kept beside it."""
        for time in reversed(named_times(about, self.brief.now, self.brief.zone)):
            if time.day and time.day.kind not in ("date", "unknown"):
                rest = (_DANGLING.sub("", part) for part in (about[: time.start], about[time.end :]))
                about = " ".join(" ".join(rest).split()) or about
        return about

    def _known(self, about: str, *, cancelled: bool) -> KnownThread | KnownPromise | None:
        """ "The interview" must not move "wake Sam for the interview", so a promise goes by its whole name."""
        for promise in self.brief.promises:
            if bare(promise.about) == bare(about) or topics(promise.about) == topics(about) != set():
                return promise
        thread = meant(about, {each: each.about for each in self.brief.threads if each.id not in self.closed})
        return thread or (meant(about, {each: each.about for each in self.brief.promises}) if cancelled else None)

    def _end(self, known: KnownThread | KnownPromise | None) -> None:
        if isinstance(known, KnownThread):
            self.closed.append(known.id)
            self.threads = [thread for thread in self.threads if thread.id != known.id]
        elif known and known.id not in self.cancelled:
            self.cancelled.append(known.id)
            self.moved.pop(known.id, None)

    def _move(self, promise: KnownPromise, time: Time | None) -> str | None:
        if not isinstance(time, datetime) or time <= self.brief.now:
            return "a promise has no new time"
        if time != promise.at:
            self.moved[promise.id] = MovedPromise(promise.id, time)
        return None

    def _open(self, thread: NotedThread) -> None:
        double = meant(thread.about, {at: each.about for at, each in enumerate(self.threads)})
        for at, each in enumerate(self.threads):
            same_moment = thread.at is not None and each.at == thread.at and None in (each.id, thread.id)
            if at == double or same_moment:
                # What was said last holds, but a time is better than none.
                first, last = sorted((each, thread), key=lambda one: (bool(one.at or one.day), one.sources[-1]))
                named = thread if thread.id is not None else each
                sources = tuple(sorted({*first.sources, *last.sources}))
                self.threads[at] = replace(last, about=named.about, id=named.id, sources=sources)
                return
        self.threads.append(thread)


def _is_named_for_kin(about: str, sentence: str) -> bool:
    """As "Mum's operation" is, and "Idris's gala" after "my son Idris"."""
    owner = _OWNER.match(about)
    by_name = owner is not None and contains_word(sentence, owner[1]) and mentions(sentence, "names_another")
    return by_name or mentions(about, "names_another")


def _doubt(event: Mapping[str, object], found: Timing) -> str | None:
    """The model's word against a follow-up is enough, and so is the sentence's."""
    sentence = found.source.sentence
    anothers = mentions(found.lead_up or sentence, "of_another") and not mentions(sentence, "takes_part")
    if anothers or event.get("who") == SOMEONE_ELSE:
        return _ANOTHERS
    if mentions(str(event.get("about")), "weather"):
        return "an event is the weather"
    about = str(event.get("about")).strip()
    if mentions(about, "names_the_talk") and topics(about).isdisjoint(topics(found.source.passage)):
        return "an event is only the message itself"
    if mentions(sentence, "habit"):
        return "an event is a habit"
    asks_them = mentions(sentence, "addresses_someone") or mentions(sentence, "asks_to_recall")
    if found.time is None and is_question(sentence) and asks_them:
        return "an event is only a question"
    if found.time is None and mentions(sentence, "a_trait") and not mentions(sentence, "has_begun"):
        return "an event is how someone always is"
    if found.time is None and mentions(sentence, "a_grievance"):
        return "an event is how things stand between them"
    if mentions(found.lead_up, "of_the_listener"):
        return "an event is the character's"
    return _why_not_coming(found)


def _why_not_coming(found: Timing) -> str | None:
    sentence = found.source.sentence
    if mentions(sentence, "only_maybe") or mentions(found.lead_up, "only_a_wish"):
        return "an event is only a wish or a maybe"
    if isinstance(found.time, datetime) and found.lead_up and found.time <= found.source.said.at:
        return "an event was before its message"
    if found.either_way and mentions(sentence, "told_as_past") and not _looks_ahead(sentence):
        return "an event is told as past"
    if mentions(sentence, "called_off") and not mentions(sentence, "moved"):
        return "an event is called off"
    return None


def _looks_ahead(sentence: str) -> bool:
    return mentions(sentence, "looks_ahead") or mentions(sentence, "moved")


def _thread(about: str, sources: tuple[int, ...], time: Time | None, known: KnownThread | None) -> NotedThread:
    at, day = (time, None) if isinstance(time, datetime) else (None, time)
    return NotedThread(about, sources, at, day, known.id if known else None)
