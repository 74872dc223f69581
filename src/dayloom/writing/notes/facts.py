"""The facts of an answer (10.3). A fact is about whoever said it, so a character cannot make up the person's life."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from dayloom.i18n import Language
from dayloom.life.words import contains_word, fold
from dayloom.writing.answers import phrase
from dayloom.writing.budget import shorten
from dayloom.writing.notes.absolute import with_dates
from dayloom.writing.notes.events import EventReader
from dayloom.writing.notes.naming import bare, meant
from dayloom.writing.notes.quotes import Quoted
from dayloom.writing.notes.times import named_times
from dayloom.writing.notes.timing import day_of
from dayloom.writing.notes.values import About, DatedMessage, NewFact, NotesBrief, Weight
from dayloom.writing.phrasebook import mentions
from dayloom.writing.sentences import is_question, sentences
from dayloom.writing.topics import topics

LONGEST_FACT = 240
_WEIGHTS: dict[str, Weight] = {"1": 1, "2": 2, "3": 3}
_SAID = {"en": "{name} said: “{words}”", "ko": "{name}의 말: “{words}”", "zh": "{name}说过：“{words}”"}


def as_quoted(said: DatedMessage, sentence: str, language: Language, longest: int = LONGEST_FACT) -> str:
    words = shorten(" ".join(re.sub("[“”]", '"', sentence).split()), longest)
    return _SAID[language].format(name=said.speaker, words=words)


def is_order(text: str, character: str) -> bool:
    """For what is noted of a person. Whatever that lays down about the character is an order too."""
    return _is_about(text, character) or mentions(text, "gives_order")


def _is_about(text: str, name: str) -> bool:
    return fold(text).startswith(fold(name)) and contains_word(text, name)


@dataclass(slots=True)
class FactReader:
    brief: NotesBrief
    events: EventReader
    facts: list[NewFact] = field(default_factory=list)
    _misfiled: list[tuple[DatedMessage, str]] = field(default_factory=list)

    def take(self, item: Mapping[str, object], quoted: Quoted) -> str | None:
        """Why it was left out, if it was."""
        said, text = quoted.said, phrase(item.get("text"), LONGEST_FACT)
        if bare(text) in ("", bare(said.speaker)):
            return "a fact has no text"
        if said.by == "other" or (said.by == "character" and _is_about(text, self.brief.user)):
            return "a fact is not from the one it is about"
        if said.by == "character" and is_question(quoted.sentence):
            return "a fact is only the character's question"
        about: About = "character" if said.by == "character" else "person"
        fact = NewFact(about, said.speaker, text, _WEIGHTS.get(str(item.get("weight")), 2), (said.number,))
        if self._is_order(text, quoted):
            if said.by != "person":
                return "a fact is an order"
            fact = replace(fact, text=as_quoted(said, quoted.sentence, self.brief.language), weight=1)
        else:
            known = {each.id: each.text for each in self.brief.facts if each.about == about}
            old = phrase(item.get("replaces"), 2 * LONGEST_FACT)
            fact = replace(fact, text=self._named(text, said.speaker), replaces=meant(old, known) if old else None)
        times = (thread.at or thread.day for thread in self.events.threads if said.number in thread.sources)
        coming = {day_of(time, self.brief.zone) for time in times if time}
        self._add(replace(fact, text=with_dates(fact.text, [said], self.brief.zone, coming)))
        return None

    def take_misfiled(self, event: Mapping[str, object], quoted: Quoted) -> bool:
        """Whether it is no event, but who the person is. A weak model puts whatever it finds into its first list."""
        said, sentence, state = quoted.said, quoted.sentence, event.get("state")
        if state == "cancelled":
            return False
        if mentions(sentence, "a_new_circumstance"):
            self._misfiled.append((said, sentence))
            return False
        introduces = mentions(str(event.get("about")), "an_introduction") and mentions(sentence, "of_oneself")
        lasts = (introduces or mentions(sentence, "a_circumstance")) and not mentions(sentence, "has_begun")
        if not lasts or named_times(sentence, said.at, self.brief.zone):
            return False
        self._misfiled.append((said, sentence))
        return state != "upcoming"  # "I'm a bridesmaid" is both.

    def keep_overlooked(self) -> None:
        """In their own words: what was misfiled, and an allergy or a diet, which no model may let slip."""
        by_model = tuple(self.facts)
        for said in self.brief.messages if not self.brief.room else ():
            for sentence in sentences(said.text) if mentions(said.text, "a_trait") else ():
                if mentions(sentence, "a_trait"):
                    self._keep_words(said, sentence, 3, by_model)
        for said, sentence in self._misfiled:
            self._keep_words(said, sentence, 2, by_model)

    def _keep_words(self, said: DatedMessage, sentence: str, weight: Weight, by_model: Sequence[NewFact]) -> None:
        if said.by != "person" or is_question(sentence) or mentions(sentence, "gives_order"):
            return
        about = topics(sentence) - topics(said.speaker)
        noted = any(said.number in fact.sources and about & topics(fact.text) for fact in by_model)
        known = any(len(about & topics(fact.text)) >= min(2, len(about)) for fact in self.brief.facts)
        if not noted and not known:
            text = with_dates(as_quoted(said, sentence, self.brief.language), [said], self.brief.zone)
            self._add(NewFact("person", said.speaker, text, weight, (said.number,)))

    def is_known(self, item: Mapping[str, object]) -> bool:
        text = bare(phrase(item.get("text"), LONGEST_FACT))
        return any(bare(known.text) == text for known in self.brief.facts)

    def _is_order(self, text: str, quoted: Quoted) -> bool:
        character = self.brief.character if quoted.said.by == "person" else ""
        return is_order(text, character) or mentions(quoted.sentence, "gives_order")

    def _named(self, text: str, name: str) -> str:
        """A weak model leaves "I" as it was, and in a prompt that would be the character."""
        return text if contains_word(text, name) else f"{name}: {text}"

    def _add(self, fact: NewFact) -> None:
        if any(bare(known.text) == bare(fact.text) for known in self.brief.facts):
            return
        for at, each in enumerate(self.facts):
            if bare(each.text) == bare(fact.text):
                self.facts[at] = replace(each, sources=tuple(sorted({*each.sources, *fact.sources})))
                return
        self.facts.append(fact)
